//! From the library's results to the dataclasses of `python/charsniff/_results.py`.

use charsniff::{Clue, Decision, Encoding, Explanation, Profile, Report};
use charsniff_check::{Checked, Converted, Finding, Reading, SideEffects, Span};
use pyo3::types::{PyDict, PyTuple, PyType};
use pyo3::{intern, prelude::*, sync::PyOnceLock};
use std::ops::Range;

pyo3::import_exception!(charsniff._results, Refused);

type Object<'py> = PyResult<Bound<'py, PyAny>>;

pub fn decision<'py>(py: Python<'py>, decision: &Decision) -> Object<'py> {
    static CLASS: Class = Class::named("Decision");
    CLASS.make(py, |fields| add_decision(fields, decision))
}

pub fn report<'py>(py: Python<'py>, report: &Report) -> Object<'py> {
    static CLASS: Class = Class::named("Report");
    CLASS.make(py, |fields| add_report(fields, report))
}

pub fn converted<'py>(
    text: Bound<'py, PyAny>,
    page: &Converted,
    effects: SideEffects,
) -> Object<'py> {
    static CLASS: Class = Class::named("Converted");
    CLASS.make(text.py(), |fields| {
        add_decision(fields, &page.decision)?;
        fields.set_item("text", text)?;
        fields.set_item("is_guess", page.is_guess)?;
        fields.set_item("forms", effects.forms)?;
        fields.set_item("queries", effects.queries)
    })
}

pub fn checked<'py>(py: Python<'py>, checked: &Checked) -> Object<'py> {
    static CLASS: Class = Class::named("Checked");
    CLASS.make(py, |fields| {
        add_decision(fields, &checked.decision)?;
        fields
            .set_item("findings", tuple(py, checked.findings.iter().map(|it| finding(py, it)))?)?;
        fields.set_item("has_errors", checked.has_errors())
    })
}

pub fn explanation<'py>(
    py: Python<'py>,
    explanation: &Explanation,
    places: &[Span],
    readings: &[Reading],
) -> Object<'py> {
    static CLASS: Class = Class::named("Explanation");
    let clues = explanation.clues.iter().zip(places).map(|(it, place)| clue(py, it, place));
    CLASS.make(py, |fields| {
        add_decision(fields, &explanation.decision)?;
        fields.set_item("clues", tuple(py, clues)?)?;
        fields.set_item("readings", tuple(py, readings.iter().map(|it| reading(py, it)))?)
    })
}

/// Every page pays for this, so it leaves out the fields that have their default.
fn add_decision(fields: &Bound<PyDict>, decision: &Decision) -> PyResult<()> {
    let py = fields.py();
    fields.set_item(intern!(py, "encoding"), decision.encoding.name())?;
    fields.set_item(intern!(py, "source"), decision.source.name())?;
    fields.set_item(intern!(py, "confidence"), decision.confidence.name())?;
    if let Some(range) = &decision.span {
        fields.set_item(intern!(py, "span"), span(py, range)?)?;
    }
    let rare = [
        ("override_refused", decision.refusal.map(|refusal| refusal.name())),
        ("overruled", decision.overruled.map(Encoding::name)),
        ("cutoff", decision.cutoff.map(|cutoff| cutoff.name())),
    ];
    let mut given = rare.into_iter().filter(|(_, value)| value.is_some());
    given.try_for_each(|(name, value)| fields.set_item(name, value))
}

fn add_report(fields: &Bound<PyDict>, report: &Report) -> PyResult<()> {
    add_decision(fields, &report.decision)?;
    let flags = [
        ("malformed", report.malformed),
        ("misread_utf8", report.misread_utf8),
        ("suspect", report.suspect),
        ("binary", report.binary),
    ];
    let mut raised = flags.into_iter().filter(|&(_, is_raised)| is_raised);
    raised.try_for_each(|(name, _)| fields.set_item(name, true))
}

fn span<'py>(py: Python<'py>, range: &Range<usize>) -> Object<'py> {
    static CLASS: Class = Class::named("Span");
    CLASS.make(py, |fields| {
        fields.set_item(intern!(py, "start"), range.start)?;
        fields.set_item(intern!(py, "end"), range.end)
    })
}

fn place<'py>(py: Python<'py>, span: &Span) -> Object<'py> {
    static CLASS: Class = Class::named("Place");
    CLASS.make(py, |fields| {
        fields.set_item("start", span.start)?;
        fields.set_item("end", span.end)?;
        fields.set_item("line", span.line)?;
        fields.set_item("column", span.column)
    })
}

fn finding<'py>(py: Python<'py>, finding: &Finding) -> Object<'py> {
    static CLASS: Class = Class::named("Finding");
    CLASS.make(py, |fields| {
        fields.set_item("code", finding.code.name())?;
        fields.set_item("level", finding.level.name())?;
        fields.set_item("message", &finding.message)?;
        fields.set_item("fix", &finding.fix)?;
        fields.set_item("span", place(py, &finding.span)?)
    })
}

fn clue<'py>(py: Python<'py>, clue: &Clue, span: &Span) -> Object<'py> {
    static CLASS: Class = Class::named("Clue");
    CLASS.make(py, |fields| {
        fields.set_item("source", clue.source.name())?;
        fields.set_item("label", &clue.label)?;
        fields.set_item("encoding", clue.encoding.map(Encoding::name))?;
        fields.set_item("span", clue.span.as_ref().map(|_| place(py, span)).transpose()?)?;
        fields.set_item("verdict", clue.verdict.name())?;
        fields.set_item("reason", clue.verdict.to_string())
    })
}

fn reading<'py>(py: Python<'py>, reading: &Reading) -> Object<'py> {
    static CLASS: Class = Class::named("Reading");
    CLASS.make(py, |fields| {
        let profiles = PyTuple::new(py, reading.profiles.iter().map(Profile::name))?;
        fields.set_item("encoding", reading.encoding.name())?;
        fields.set_item("profiles", profiles)?;
        fields.set_item("sample", &reading.sample)
    })
}

fn tuple<'py>(py: Python<'py>, items: impl Iterator<Item = Object<'py>>) -> Object<'py> {
    PyTuple::new(py, items.collect::<PyResult<Vec<_>>>()?).map(Bound::into_any)
}

/// A dataclass, imported at its first use.
struct Class {
    name: &'static str,
    class: PyOnceLock<Py<PyType>>,
}

impl Class {
    const fn named(name: &'static str) -> Class {
        Class { name, class: PyOnceLock::new() }
    }

    /// Fills an instance's `__dict__`, as unpickling does. A frozen dataclass's `__init__` would
    /// take longer than decoding a small page.
    fn make<'py>(
        &self,
        py: Python<'py>,
        fill: impl FnOnce(&Bound<'py, PyDict>) -> PyResult<()>,
    ) -> Object<'py> {
        let class = self.class.import(py, "charsniff._results", self.name)?;
        let object = class.call_method1(intern!(py, "__new__"), (class,))?;
        fill(object.getattr(intern!(py, "__dict__"))?.cast()?)?;
        Ok(object)
    }
}
