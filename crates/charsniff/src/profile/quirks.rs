//! The ways in which profiles differ.

use crate::Media;
use encoding_rs::Encoding;

/// What is guessed when nothing is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detection {
    /// Nothing.
    Off,
    /// The author's text: UTF-8 even if damaged, or else a legacy encoding. Pure ASCII is left to
    /// the default, and HTML is never taken for ISO-2022-JP unless labels are distrusted.
    Text,
    /// Firefox's exact verdict. UTF-8 is guessed for local files only.
    Gecko,
    /// Chrome's policy with our guesses: only the first 256 KiB count, ASCII is windows-1252, and
    /// UTF-8 is guessed for local files only.
    Blink,
}

/// Which faults `charsniff-check` reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Checks {
    /// All that it knows.
    All,
    /// Conflicts, malformed bytes, a declaration in the header alone, and none at all, which is
    /// fatal.
    Validome,
}

/// How an XML declaration counts in HTML.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum XmlInHtml {
    Ignored,
    /// Only if it ends within the prescan's window.
    InWindow,
    AnyLength,
    /// As `AnyLength`, and it ends the meta scan with the first 512 bytes.
    CutsMetaScan,
    /// As `AnyLength`, and it beats a meta that neither WebKit nor Gecko would then take.
    OutvotesLateMeta,
}

/// The rules for media other than HTML.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Types {
    pub(crate) json: Json,
    pub(crate) css_charset: bool,
    /// Whether an undeclared style sheet is UTF-8, and not plain text.
    pub(crate) css_is_utf8: bool,
    /// Where `<?x` gives away UTF-16.
    pub(crate) xml_prefix_in: &'static [Media],
    /// Whether feeds and style sheets that break their rules are read all the same: white space
    /// may precede the XML declaration, and undeclared legacy text is detected.
    pub(crate) is_forgiving: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Json {
    DefaultsToUtf8,
    AlwaysUtf8,
    PlainText,
}

/// What a same-origin frame takes from its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frames {
    pub(crate) inherits_utf16: bool,
    /// ISO-2022-JP and the replacement encoding.
    pub(crate) inherits_escapes: bool,
    pub(crate) inherits_guess: bool,
    pub(crate) unknown_header_blocks: bool,
}

/// The languages whose default is not the standard's.
pub(crate) type Exceptions = &'static [(&'static str, &'static Encoding)];

/// The last resort, if the caller gave no fallback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Defaults {
    /// The standard's table, with exceptions.
    Locale(Exceptions),
    /// Blink's table of domains, and then as `Locale`.
    DomainThenLocale(Exceptions),
    /// chardetng's default for the domain, or UTF-8 for a local file.
    Gecko,
    Windows1252,
}

/// What the encoding menu can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Menu {
    Absent,
    /// It names an encoding, or detects again.
    Full {
        in_xml: bool,
        over_bom: bool,
    },
    /// Firefox's "Repair Text Encoding".
    DetectOnly,
}
