//! Finds the encoding of a web page and decodes it, as a browser would.
//!
//! ```
//! let options = charsniff::Options::new().content_type("text/html").url("https://example.ru/");
//! let page = charsniff::decode(b"<meta charset=koi8-r><p>\xE4\xC1", &options);
//! assert_eq!(page.text, "<meta charset=koi8-r><p>Да");
//! assert_eq!(page.report.decision.encoding.name(), "KOI8-R");
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Decode bytes in memory | [`decode`] |
//! | Decode chunks as they arrive | [`Decoder`] |
//! | Read a file or socket as UTF-8 | [`Reader`] |
//! | Learn only the encoding | [`sniff`] |
//! | Learn why | [`explain()`] |
//!
//! They run one engine, by the rules of a [`Profile`]. No input panics, chunking never changes a
//! result, time is linear, and buffering is bounded by [`Options::lookahead`].

mod codec;
mod content_type;
mod decision;
mod decoder;
mod encoding;
mod engine;
mod explain;
mod options;
mod profile;
mod query;
mod reader;
mod report;
mod utf16;

pub use charsniff_metascan::{
    Dialect as ContentDialect, Duplicate, Labels, Policy as MetaPolicy, Rules as MetaRules,
};
pub use content_type::{HeaderDialect, Media};
pub use decision::{Confidence, Cutoff, Decision, Refusal, Source};
pub use decoder::Decoder;
pub use encoding::{Encoding, UnknownLabel};
pub use encoding_rs;
pub use explain::{Clue, Explanation, Verdict, explain};
pub use options::{Options, Override};
pub use profile::{Profile, UnknownProfile, quirks::Checks, quirks::Detection};
pub use reader::Reader;
pub use report::Report;
pub use utf16::{Text, decode_preferring_utf16};

use engine::{Engine, View};
use std::{borrow::Cow, task::Poll};

/// A document's text, and how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded<'a> {
    /// The text, without its byte order mark. It is borrowed if the bytes are already UTF-8.
    ///
    /// It still holds its old declaration. If the next parser obeys that, use
    /// `charsniff_check::to_utf8`.
    pub text: Cow<'a, str>,
    /// The decision, and whether the bytes bore it out.
    pub report: Report,
}

/// Finds the encoding of a whole document, without decoding it.
pub fn sniff(bytes: &[u8], options: &Options) -> Decision {
    decide(&mut Engine::new(options), bytes, options)
}

/// Decodes a whole document. It never fails: malformed bytes become U+FFFD.
///
/// A label is obeyed even if it lies, as in a browser. The report then says so:
///
/// ```
/// let options = charsniff::Options::new().content_type("text/html; charset=iso-8859-1");
/// let page = charsniff::decode("café".as_bytes(), &options);
/// assert_eq!(page.text, "cafÃ©");
/// assert!(page.report.suspect);
/// ```
pub fn decode<'a>(bytes: &'a [u8], options: &Options) -> Decoded<'a> {
    Document::new(bytes, options).decode()
}

/// A document whose encoding is settled.
struct Document<'a> {
    bytes: &'a [u8],
    /// What follows the byte order mark.
    body: &'a [u8],
    /// How much ASCII a stream would have given out before it decided.
    released: usize,
    decision: Decision,
}

impl<'a> Document<'a> {
    fn new(bytes: &'a [u8], options: &Options) -> Document<'a> {
        let mut engine = Engine::new(options);
        let decision = decide(&mut engine, bytes, options);
        let body = &bytes[engine.bom_len(&decision)..];
        Document { bytes, body, released: engine.released, decision }
    }

    fn decode(self) -> Decoded<'a> {
        let (mut text, malformed) = codec::decode_all(self.decision.encoding, self.body);
        if self.decision.encoding == encoding_rs::REPLACEMENT {
            text = String::from_utf8_lossy(&self.bytes[..self.released]) + text;
        }
        // Legacy text is borrowed only when it is all ASCII.
        let is_ascii = !malformed && matches!(text, Cow::Borrowed(_));
        Decoded { text, report: self.report(malformed, is_ascii) }
    }

    fn report(self, malformed: bool, is_ascii: bool) -> Report {
        Report::new(self.decision, malformed, self.bytes, || {
            !is_ascii && charsniff_detect::is_utf8(self.body)
        })
    }
}

fn decide(engine: &mut Engine, bytes: &[u8], options: &Options) -> Decision {
    match engine.run(options, View::whole(bytes)) {
        Poll::Ready(decision) => decision,
        Poll::Pending => unreachable!("the engine decides when no more bytes will come"),
    }
}
