//! The media type and the label in Content-Type, as each engine reads them.

mod syntax;

use std::borrow::Cow;
use syntax::{Value, split_values};

/// A kind of document, as far as its encoding goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Media {
    /// `text/html`, and a missing, unparsable or unknown type.
    Html,
    /// `application/xhtml+xml`.
    Xhtml,
    /// Any other XML, such as a feed or SVG.
    Xml,
    /// `text/css`.
    Css,
    /// `application/json`, `text/json` and `+json`.
    Json,
    /// Anything else: plain text and scripts, which cannot declare an encoding.
    Text,
}

impl Media {
    /// Whether this is XHTML or other XML.
    pub fn is_xml(self) -> bool {
        matches!(self, Media::Xhtml | Media::Xml)
    }

    /// <https://mimesniff.spec.whatwg.org/#mime-type-groups>
    fn of(essence: &[u8]) -> Media {
        let is = |name: &str| essence.eq_ignore_ascii_case(name.as_bytes());
        let ends = |suffix: &str| {
            essence[essence.len().saturating_sub(suffix.len())..]
                .eq_ignore_ascii_case(suffix.as_bytes())
        };
        if is("text/html")
            || is("")
            || is("*/*")
            || is("unknown/unknown")
            || is("application/unknown")
        {
            Media::Html
        } else if is("application/xhtml+xml") {
            Media::Xhtml
        } else if is("text/xml") || is("application/xml") || ends("+xml") {
            Media::Xml
        } else if is("application/json") || is("text/json") || ends("+json") {
            Media::Json
        } else if is("text/css") {
            Media::Css
        } else {
            Media::Text
        }
    }
}

/// Whose reading of Content-Type to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeaderDialect {
    /// <https://fetch.spec.whatwg.org/#concept-header-extract-mime-type>
    Fetch,
    /// Fetch, but a value with no charset inherits the latest one, not the first.
    Gecko,
    /// Gecko's, and it also takes `charset= "x"` and `*/*; charset=x`.
    Blink,
    /// WebKitGTK: the last line alone, never split at commas, with loose spaces and quotes.
    WebKit,
}

#[derive(Debug)]
pub(crate) struct ContentType<'a> {
    pub(crate) media: Media,
    pub(crate) label: Option<Cow<'a, [u8]>>,
}

impl ContentType<'_> {
    /// Reads header lines that have a line feed between them.
    pub(crate) fn parse(lines: &[u8], dialect: HeaderDialect) -> ContentType<'_> {
        let value = match dialect {
            HeaderDialect::WebKit => {
                lines.rsplit(|&byte| byte == b'\n').next().and_then(Value::parse_loosely)
            }
            _ => extract(lines, dialect),
        };
        let Value { essence, charset } = value.unwrap_or_default();
        ContentType { media: Media::of(essence), label: charset }
    }
}

/// <https://fetch.spec.whatwg.org/#concept-header-extract-mime-type>
fn extract(lines: &[u8], dialect: HeaderDialect) -> Option<Value<'_>> {
    let is_blink = dialect == HeaderDialect::Blink;
    let mut remembered = None;
    let mut latest: Option<Value> = None;
    for mut value in split_values(lines).filter_map(|value| Value::parse(value, is_blink)) {
        // Step 6.2.
        if value.essence == b"*/*" && !(is_blink && value.charset.is_some()) {
            continue;
        }
        // Steps 6.4 and 6.5.
        let is_same_type =
            latest.is_some_and(|latest| latest.essence.eq_ignore_ascii_case(value.essence));
        if is_same_type && value.charset.is_none() {
            value.charset.clone_from(&remembered);
        } else if !is_same_type || dialect != HeaderDialect::Fetch {
            remembered.clone_from(&value.charset);
        }
        latest = Some(value);
    }
    latest
}
