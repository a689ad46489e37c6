//! The encodings of the web, and UTF-32.

use charsniff_bom::Form;
use std::{error, fmt, str::FromStr};

/// An encoding of the [Encoding Standard](https://encoding.spec.whatwg.org/), or UTF-32.
///
/// Only `repair` and `webkit-2011` choose UTF-32 by themselves. The rest convert from and compare
/// with those of [`encoding_rs`]:
///
/// ```
/// let encoding: charsniff::Encoding = "latin1".parse()?;
/// assert_eq!(encoding.name(), "windows-1252");
/// assert_eq!(encoding, charsniff::encoding_rs::WINDOWS_1252);
/// # Ok::<(), charsniff::UnknownLabel>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Encoding(Repr);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Repr {
    Standard(&'static encoding_rs::Encoding),
    Utf32Le,
    Utf32Be,
}

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Encoding = Encoding(Repr::Standard(&encoding_rs::UTF_8_INIT));
    /// UTF-32, low byte first.
    pub const UTF_32LE: Encoding = Encoding(Repr::Utf32Le);
    /// UTF-32, high byte first.
    pub const UTF_32BE: Encoding = Encoding(Repr::Utf32Be);

    /// The encoding that one of the standard's labels names, or `utf-32`, `utf-32le` or `utf-32be`.
    pub fn for_label(label: &[u8]) -> Option<Encoding> {
        encoding_rs::Encoding::for_label(label)
            .map(Encoding::from)
            .or_else(|| Encoding::utf32(label))
    }

    /// The name, as `document.characterSet` spells it.
    pub fn name(self) -> &'static str {
        match self.0 {
            Repr::Standard(encoding) => encoding.name(),
            Repr::Utf32Le => "UTF-32LE",
            Repr::Utf32Be => "UTF-32BE",
        }
    }

    /// The same encoding in [`encoding_rs`], which has all but UTF-32.
    pub fn as_standard(self) -> Option<&'static encoding_rs::Encoding> {
        match self.0 {
            Repr::Standard(encoding) => Some(encoding),
            Repr::Utf32Le | Repr::Utf32Be => None,
        }
    }

    /// The encoding of the page's form submissions and link queries:
    /// <https://encoding.spec.whatwg.org/#get-an-output-encoding>.
    pub fn output_encoding(self) -> &'static encoding_rs::Encoding {
        self.as_standard().map_or(encoding_rs::UTF_8, encoding_rs::Encoding::output_encoding)
    }

    /// Whether this is UTF-16 or UTF-32.
    pub fn is_wide(self) -> bool {
        self.as_standard().is_none()
            || self == encoding_rs::UTF_16LE
            || self == encoding_rs::UTF_16BE
    }

    /// Whether this is none of UTF-8, UTF-16 and UTF-32.
    pub fn is_legacy(self) -> bool {
        self != Encoding::UTF_8 && !self.is_wide()
    }

    /// Whether ASCII with no ESC, SO or SI decodes to itself.
    pub(crate) fn keeps_plain_ascii(self) -> bool {
        !self.is_wide() && self != encoding_rs::REPLACEMENT
    }

    pub(crate) fn utf32(label: &[u8]) -> Option<Encoding> {
        let is = |name: &[u8]| label.trim_ascii().eq_ignore_ascii_case(name);
        let is_little = is(b"utf-32") || is(b"utf-32le");
        is_little.then_some(Encoding::UTF_32LE).or(is(b"utf-32be").then_some(Encoding::UTF_32BE))
    }

    pub(crate) fn of(form: Form) -> Encoding {
        match form {
            Form::Utf8 => Encoding::UTF_8,
            Form::Utf16Le => encoding_rs::UTF_16LE.into(),
            Form::Utf16Be => encoding_rs::UTF_16BE.into(),
            Form::Utf32Le => Encoding::UTF_32LE,
            Form::Utf32Be => Encoding::UTF_32BE,
        }
    }
}

impl From<&'static encoding_rs::Encoding> for Encoding {
    fn from(encoding: &'static encoding_rs::Encoding) -> Encoding {
        Encoding(Repr::Standard(encoding))
    }
}

impl PartialEq<&'static encoding_rs::Encoding> for Encoding {
    fn eq(&self, other: &&'static encoding_rs::Encoding) -> bool {
        self.as_standard() == Some(other)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Encoding {
    type Err = UnknownLabel;

    fn from_str(label: &str) -> Result<Encoding, UnknownLabel> {
        Encoding::for_label(label.as_bytes()).ok_or_else(|| UnknownLabel(label.to_owned()))
    }
}

/// A label that names no encoding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownLabel(String);

impl fmt::Display for UnknownLabel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "unknown encoding label {:?}", self.0)?;
        if let Some(meant) = charsniff_metascan::Labels::Lax.look_up(self.0.as_bytes()) {
            write!(f, " (did you mean {}?)", meant.name())?;
        }
        f.write_str(
            "; valid labels include utf-8, windows-1252, iso-8859-2, koi8-r, shift_jis and gbk: \
             see https://encoding.spec.whatwg.org/#names-and-labels",
        )
    }
}

impl error::Error for UnknownLabel {}
