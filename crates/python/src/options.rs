//! From keyword arguments to `Options`.

use crate::data::wrong_type;
use charsniff::{Detection, Encoding, Options, Override, Profile};
use charsniff_check::Code;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString, PyTuple};
use std::{borrow::Cow, fmt::Display, str::FromStr};

type Apply = fn(Options, Argument) -> PyResult<Options>;

/// In this order, the profile is set before it is changed.
const OPTIONS: [(&str, Apply); 13] = [
    ("content_type", |options, it| it.add_content_types(options)),
    ("url", |options, it| Ok(options.url(it.text()?))),
    ("profile", |options, it| Ok(options.profile(it.parse()?))),
    ("locale", |options, it| Ok(options.locale(it.text()?))),
    ("parent_encoding", |options, it| Ok(options.parent_encoding(it.parse::<Encoding>()?))),
    ("override", |options, it| Ok(options.user_override(it.parse::<Override>()?))),
    ("known_encoding", |options, it| Ok(options.known_encoding(it.parse::<Encoding>()?))),
    ("fallback", |options, it| Ok(options.fallback(it.parse::<Encoding>()?))),
    ("lookahead", |options, it| Ok(options.lookahead(it.size()?))),
    ("detection", |options, it| Ok(change(options, Profile::with_detection, it.detection()?))),
    ("utf32", |options, it| Ok(change(options, Profile::with_utf32, it.flag()?))),
    ("lax_labels", |options, it| Ok(change(options, Profile::with_lax_labels, it.flag()?))),
    ("distrust", |options, it| Ok(change(options, Profile::with_distrust, it.flag()?))),
];

pub fn parse(keywords: Option<&Bound<PyDict>>) -> PyResult<Options> {
    let names = OPTIONS.map(|(name, _)| name);
    let mut values = [const { None }; OPTIONS.len()];
    for (name, value) in keywords.into_iter().flatten() {
        let name: &str = name.extract()?;
        let index = names.iter().position(|&known| known == name).ok_or_else(|| {
            let names = names.join(", ");
            PyTypeError::new_err(format!("unknown option {name:?}; the options are {names}"))
        })?;
        values[index] = Some(value).filter(|value| !value.is_none());
    }
    from_values(values.each_ref().map(Option::as_ref))
}

/// Takes a value for each of [`OPTIONS`].
pub fn from_values(values: [Option<&Bound<PyAny>>; OPTIONS.len()]) -> PyResult<Options> {
    let mut options = Options::new();
    for (&(name, apply), &value) in OPTIONS.iter().zip(&values) {
        if let Some(value) = value {
            options = apply(options, Argument { name, value })?;
        }
    }
    Ok(options)
}

fn change<T>(options: Options, with: fn(Profile, T) -> Profile, rule: T) -> Options {
    let profile = with(options.get_profile(), rule);
    options.profile(profile)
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
