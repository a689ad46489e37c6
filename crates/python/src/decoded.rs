//! The result of `decode`.

use crate::results;
use charsniff::Report;
use pyo3::types::{PyDict, PyString, PyType};
use pyo3::{exceptions::PyAttributeError, intern, prelude::*, sync::PyOnceLock};

/// A document's `text`, and the `report` of how it was read.
///
/// The report's fields, such as `encoding` and `suspect`, are also attributes of this.
// The other results are dataclasses, but making one takes as long as decoding a small page.
#[pyclass(frozen, module = "charsniff")]
pub struct Decoded {
    /// The text, without its byte order mark.
    #[pyo3(get)]
    text: Py<PyAny>,
    report: Stored,
}

enum Stored {
    /// The dataclass is made at its first use.
    Native(Report, PyOnceLock<Py<PyAny>>),
    Unpickled(Py<PyAny>),
}

type Parts<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>);

impl Decoded {
    pub fn of(text: Bound<PyAny>, report: Report) -> Decoded {
        Decoded { text: text.unbind(), report: Stored::Native(report, PyOnceLock::new()) }
    }

    fn parts<'py>(&self, py: Python<'py>) -> PyResult<Parts<'py>> {
        Ok((self.text.bind(py).clone(), self.report(py)?))
    }
}

#[pymethods]
impl Decoded {
    #[new]
    fn new(text: Py<PyString>, report: Py<PyAny>) -> Decoded {
        Decoded { text: text.into_any(), report: Stored::Unpickled(report) }
    }

    /// The decision, and whether the bytes bore it out.
    #[getter]
    fn report<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let report = match &self.report {
            Stored::Native(report, made) => {
                made.get_or_try_init(py, || results::report(py, report).map(Bound::unbind))?
            }
            Stored::Unpickled(report) => report,
        };
        Ok(report.bind(py).clone())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Parts<'py>)> {
        Ok((py.get_type::<Decoded>(), self.parts(py)?))
    }

    fn __eq__(&self, py: Python, other: &Decoded) -> PyResult<bool> {
        self.parts(py)?.into_pyobject(py)?.eq(other.parts(py)?)
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self.parts(py)?.into_pyobject(py)?.hash()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let (text, report) = self.parts(py)?;
        Ok(format!("<Decoded: {} characters, {}>", text.len()?, report.repr()?))
    }

    fn __getattr__<'py>(&self, name: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        let report = self.report(name.py())?;
        if !fields(&report)?.contains(name)? {
            let message = format!("'Decoded' object has no attribute '{name}'");
            return Err(PyAttributeError::new_err(message));
        }
        report.getattr(name)
    }

    fn __dir__(&self, py: Python) -> PyResult<Vec<String>> {
        let fields = fields(&self.report(py)?)?.keys().extract::<Vec<String>>()?;
        Ok([fields, vec!["text".into(), "report".into()]].concat())
    }
}

fn fields<'py>(dataclass: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyDict>> {
    Ok(dataclass.getattr(intern!(dataclass.py(), "__dataclass_fields__"))?.cast_into()?)
}
