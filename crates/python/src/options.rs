//! From keyword arguments to `Options`.

use crate::data::wrong_type;
use charsniff::{Detection, Encoding, Options, Override, Profile};
use charsniff_check::Code;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString, PyTuple};
use std::{borrow::Cow, fmt::Display, str::FromStr};

const NAMES: &str = "content_type, url, profile, locale, parent_encoding, override, \
                     known_encoding, fallback, lookahead, detection, utf32, lax_labels, distrust";

pub fn parse(keywords: Option<&Bound<PyDict>>) -> PyResult<Options> {
    let mut options = Options::new();
    let mut changes = ProfileChanges::default();
    for (name, value) in keywords.into_iter().flatten() {
        let argument = Argument { name: name.extract()?, value: &value };
        match argument.name {
            name if value.is_none() && NAMES.split(", ").any(|known| known == name) => {}
            "content_type" => options = argument.add_content_types(options)?,
            "url" => options = options.url(argument.text()?),
            "profile" => options = options.profile(argument.parse()?),
            "locale" => options = options.locale(argument.text()?),
            "parent_encoding" => options = options.parent_encoding(argument.parse::<Encoding>()?),
            "override" => options = options.user_override(argument.parse::<Override>()?),
            "known_encoding" => options = options.known_encoding(argument.parse::<Encoding>()?),
            "fallback" => options = options.fallback(argument.parse::<Encoding>()?),
            "lookahead" => options = options.lookahead(argument.size()?),
            "detection" => changes.detection = Some(argument.detection()?),
            "utf32" => changes.utf32 = Some(argument.flag()?),
            "lax_labels" => changes.lax_labels = Some(argument.flag()?),
            "distrust" => changes.distrust = Some(argument.flag()?),
            name => {
                let message = format!("unknown option {name:?}; the options are {NAMES}");
                return Err(PyTypeError::new_err(message));
            }
        }
    }
    let profile = changes.apply(options.get_profile());
    Ok(options.profile(profile))
}

/// The codes that `check` is to leave out: one, or any collection of them.
pub fn codes(allow: &Bound<PyAny>) -> PyResult<Vec<Code>> {
    let code = |value: &Bound<PyAny>| Argument { name: "allow", value }.parse();
    if allow.is_instance_of::<PyString>() {
        return Ok(vec![code(allow)?]);
    }
    let items = allow.try_iter().map_err(|_| wrong_type("allow", "a list of codes", allow))?;
    items.map(|item| code(&item?)).collect()
}

/// Kept until the end, since `profile` may come after them.
#[derive(Default)]
struct ProfileChanges {
    detection: Option<Detection>,
    utf32: Option<bool>,
    lax_labels: Option<bool>,
    distrust: Option<bool>,
}

impl ProfileChanges {
    fn apply(self, profile: Profile) -> Profile {
        let profile = self.detection.into_iter().fold(profile, Profile::with_detection);
        let profile = self.utf32.into_iter().fold(profile, Profile::with_utf32);
        let profile = self.lax_labels.into_iter().fold(profile, Profile::with_lax_labels);
        self.distrust.into_iter().fold(profile, Profile::with_distrust)
    }
}

struct Argument<'a, 'py> {
    name: &'a str,
    value: &'a Bound<'py, PyAny>,
}

impl Argument<'_, '_> {
    /// Some HTTP clients keep stray header bytes as lone surrogates, which must not raise.
    fn text(&self) -> PyResult<Cow<'_, str>> {
        let text = self.value.cast::<PyString>().map_err(|_| self.wrong_type("a str"))?;
        Ok(text.to_string_lossy())
    }

    fn parse<T: FromStr<Err: Display>>(&self) -> PyResult<T> {
        self.text()?.parse().map_err(|error| self.wrong_value(error))
    }

    fn flag(&self) -> PyResult<bool> {
        self.value.extract().map_err(|_| self.wrong_type("a bool"))
    }

    fn size(&self) -> PyResult<usize> {
        self.value.extract().map_err(|error: PyErr| {
            if error.is_instance_of::<PyTypeError>(self.value.py()) {
                self.wrong_type("an int")
            } else {
                self.wrong_value(format!("{} is not a number of bytes", self.value))
            }
        })
    }

    fn detection(&self) -> PyResult<Detection> {
        match &*self.text()? {
            "off" => Ok(Detection::Off),
            "text" => Ok(Detection::Text),
            "gecko" => Ok(Detection::Gecko),
            "blink" => Ok(Detection::Blink),
            name => Err(self.wrong_value(format!("{name:?} is not off, text, gecko or blink"))),
        }
    }

    fn add_content_types(&self, options: Options) -> PyResult<Options> {
        if !self.value.is_instance_of::<PyList>() && !self.value.is_instance_of::<PyTuple>() {
            return self.add_content_type(options);
        }
        self.value.try_iter()?.try_fold(options, |options, line| {
            Argument { name: self.name, value: &line? }.add_content_type(options)
        })
    }

    fn add_content_type(&self, options: Options) -> PyResult<Options> {
        if let Ok(bytes) = self.value.cast::<PyBytes>() {
            return Ok(options.append_content_type(bytes.as_bytes()));
        }
        let text = self.text().map_err(|_| self.wrong_type("a str, bytes or a list of them"))?;
        Ok(options.append_content_type(text.as_bytes()))
    }

    fn wrong_type(&self, expected: &str) -> PyErr {
        wrong_type(self.name, expected, self.value)
    }

    fn wrong_value(&self, cause: impl Display) -> PyErr {
        PyValueError::new_err(format!("{}: {cause}", self.name))
    }
}
