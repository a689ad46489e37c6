//! The native part of the Python package. Doc comments here become docstrings, and the types are
//! in `python/charsniff/_native.pyi`.

mod data;
mod decoded;
mod decoder;
mod options;
mod results;
mod text;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    use crate::data::Data;
    use crate::{options, results, text};
    use charsniff::Profile;
    use charsniff_check::Code;
    use pyo3::prelude::*;
    use pyo3::types::{PyDict, PyTuple};

    #[pymodule_export]
    use crate::{decoded::Decoded, decoder::Decoder};

    #[pymodule_init]
    fn add_constants(module: &Bound<PyModule>) -> PyResult<()> {
        let profiles = PyTuple::new(module.py(), Profile::ALL.iter().map(Profile::name))?;
        module.add("PROFILES", profiles)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }

    /// Find the encoding of a whole document, without decoding it.
    ///
    /// The keyword arguments are those of `charsniff.Options`.
    #[pyfunction]
    #[pyo3(signature = (data, **options))]
    fn sniff<'py>(data: Data<'py>, options: Option<&Bound<PyDict>>) -> PyResult<Bound<'py, PyAny>> {
        let options = options::parse(options)?;
        results::decision(data.py(), &data.read(|bytes| charsniff::sniff(bytes, &options)))
    }

    /// Decode a whole document. No input fails: malformed bytes become U+FFFD.
    ///
    /// The keyword arguments are those of `charsniff.Options`.
    #[pyfunction]
    #[pyo3(signature = (
        data, *, content_type = None, url = None, profile = None, locale = None,
        parent_encoding = None, r#override = None, known_encoding = None, fallback = None,
        lookahead = None, detection = None, utf32 = None, lax_labels = None, distrust = None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "`**options` makes a small page a third slower")]
    fn decode<'py>(
        data: Data<'py>,
        content_type: Option<&Bound<'py, PyAny>>,
        url: Option<&Bound<'py, PyAny>>,
        profile: Option<&Bound<'py, PyAny>>,
        locale: Option<&Bound<'py, PyAny>>,
        parent_encoding: Option<&Bound<'py, PyAny>>,
        r#override: Option<&Bound<'py, PyAny>>,
        known_encoding: Option<&Bound<'py, PyAny>>,
        fallback: Option<&Bound<'py, PyAny>>,
        lookahead: Option<&Bound<'py, PyAny>>,
        detection: Option<&Bound<'py, PyAny>>,
        utf32: Option<&Bound<'py, PyAny>>,
        lax_labels: Option<&Bound<'py, PyAny>>,
        distrust: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Decoded> {
        let values = [
            content_type,
            url,
            profile,
            locale,
            parent_encoding,
            r#override,
            known_encoding,
            fallback,
            lookahead,
            detection,
            utf32,
            lax_labels,
            distrust,
        ];
        let (text, report) = text::decode(&data, &options::from_values(values)?)?;
        Ok(Decoded::of(text, report))
    }

    /// Say what every source says about a document, and where the profiles disagree.
    ///
    /// The keyword arguments are those of `charsniff.Options`.
    #[pyfunction]
    #[pyo3(signature = (data, **options))]
    fn explain<'py>(
        data: Data<'py>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let options = options::parse(options)?;
        let (explanation, places, readings) = data.read(|bytes| {
            let explanation = charsniff::explain(bytes, &options);
            let places = charsniff_check::locate_clues(bytes, &explanation);
            (explanation, places, charsniff_check::readings(bytes, &options))
        });
        results::explanation(data.py(), &explanation, &places, &readings)
    }

    /// List the faults in how a document declares its encoding.
    ///
    /// `allow` names codes to leave out, and `deny_warnings` turns warnings into errors. The other
    /// keyword arguments are those of `charsniff.Options`.
    #[pyfunction]
    #[pyo3(signature = (data, *, allow = None, deny_warnings = false, **options))]
    fn check<'py>(
        data: Data<'py>,
        allow: Option<&Bound<PyAny>>,
        deny_warnings: bool,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let allowed: Vec<Code> = allow.map_or(Ok(Vec::new()), options::codes)?;
        let options = options::parse(options)?;
        let checked = data.read(|bytes| charsniff_check::check(bytes, &options)).allow(&allowed);
        results::checked(data.py(), &if deny_warnings { checked.deny_warnings() } else { checked })
    }

    /// Decode a document, and make the declarations that it has say UTF-8. It never refuses.
    ///
    /// Use it when the text goes on to a parser that obeys declarations, or back to a file. The
    /// keyword arguments are those of `charsniff.Options`.
    #[pyfunction]
    #[pyo3(signature = (data, **options))]
    fn to_utf8(data: Data, options: Option<&Bound<PyDict>>) -> PyResult<Decoded> {
        let options = options::parse(options)?;
        let page = data.read(|bytes| charsniff_check::to_utf8(bytes, &options));
        Ok(Decoded::of(text::to_str(data.py(), &page.text)?, page.report))
    }

    /// Rewrite a document with one declaration, of UTF-8, and every other character unchanged.
    ///
    /// It raises `Refused` if the result could be wrong, or could lose something. With `fragments`
    /// it also takes includes, scripts and plain text, and declares nothing in them. The other
    /// keyword arguments are those of `charsniff.Options`.
    #[pyfunction]
    #[pyo3(signature = (data, *, fragments = false, **options))]
    fn convert<'py>(
        data: Data<'py>,
        fragments: bool,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let options = options::parse(options)?;
        let convert =
            if fragments { charsniff_check::convert_fragment } else { charsniff_check::convert };
        let outcome =
            data.read(|bytes| convert(bytes, &options).map(|page| (page.side_effects(), page)));
        match outcome {
            Ok((effects, page)) => {
                results::converted(text::to_str(data.py(), &page.text)?, &page, effects)
            }
            Err(refused) => Err(results::Refused::new_err((refused.name(), refused.to_string()))),
        }
    }
}
