//! Builds a `str`.
//!
//! The stable ABI cannot write into a `str`, so CPython must decode something. It takes UTF-16
//! several times faster than UTF-8. Neither that call nor simdutf has a safe wrapper, which is why
//! this file holds the project's only unsafe code. `docs/python.md` says what it gains.

#![allow(unsafe_code)]

use crate::data::Data;
use charsniff::{Options, Report, Text};
use pyo3::{ffi, prelude::*, types::PyString};
use std::{cell::Cell, ptr};

/// A thread keeps a buffer of up to this many code units. With a fresh one for each large page, the
/// allocator returns memory to the system, and faulting it back in costs more than decoding.
const KEPT_UNITS: usize = 4 << 20;

thread_local! {
    static BUFFER: Cell<Vec<u16>> = const { Cell::new(Vec::new()) };
}

/// `charsniff::decode`, to a `str`.
pub fn decode<'py>(data: &Data<'py>, options: &Options) -> PyResult<(Bound<'py, PyAny>, Report)> {
    with_buffer(|buffer| {
        let (ascii, report) =
            data.read(|bytes| match charsniff::decode_preferring_utf16(bytes, options, buffer) {
                (Text::Utf8(text), report) if is_ascii(&text) => (Some(text), report),
                (Text::Utf8(text), report) => {
                    widen(&text, buffer);
                    (None, report)
                }
                (Text::Utf16, report) => (None, report),
            });
        let text = match ascii {
            Some(text) => from_ascii(data.py(), &text),
            None => from_utf16(data.py(), buffer),
        };
        Ok((text?, report))
    })
}

pub fn to_str<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
    if is_ascii(text) {
        return from_ascii(py, text);
    }
    with_buffer(|buffer| {
        widen(text, buffer);
        from_utf16(py, buffer)
    })
}

fn with_buffer<T>(work: impl FnOnce(&mut Vec<u16>) -> T) -> T {
    let mut buffer = BUFFER.take();
    let result = work(&mut buffer);
    if buffer.capacity() <= KEPT_UNITS {
        BUFFER.set(buffer);
    }
    result
}

fn is_ascii(text: &str) -> bool {
    simdutf::validate_ascii_with_errors(text.as_bytes()).error == simdutf::ErrorCode::Success
}

/// Replaces `units` with `text` in UTF-16.
fn widen(text: &str, units: &mut Vec<u16>) {
    units.clear();
    units.reserve(text.len());
    // SAFETY: a `str` is valid UTF-8, and has no more UTF-16 units than bytes, so they fit in what
    // was reserved. simdutf returns how many it wrote.
    unsafe {
        let len =
            simdutf::convert_valid_utf8_to_utf16(text.as_ptr(), text.len(), units.as_mut_ptr());
        units.set_len(len);
    }
}

fn from_ascii<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
    PyString::from_bytes(py, text.as_bytes()).map(Bound::into_any)
}

fn from_utf16<'py>(py: Python<'py>, units: &[u16]) -> PyResult<Bound<'py, PyAny>> {
    // With the order given, a leading U+FEFF stays text.
    let mut order = if cfg!(target_endian = "little") { -1 } else { 1 };
    let size = size_of_val(units) as ffi::Py_ssize_t;
    // SAFETY: `py` shows that the thread is attached. CPython reads `size` bytes of the slice and
    // keeps no pointer. It returns a new reference, or null with an exception set.
    unsafe {
        let text = ffi::PyUnicode_DecodeUTF16(units.as_ptr().cast(), size, ptr::null(), &mut order);
        Bound::from_owned_ptr_or_err(py, text)
    }
}
