//! Output for languages whose strings are not UTF-8.

use crate::{Decoded, Document, Options, Report};
use encoding_rs::{Encoding, REPLACEMENT, UTF_8, UTF_16BE, UTF_16LE, mem};
use std::{array, borrow::Cow};

/// Below this many bytes, a table costs more to fill than it saves.
const TABLE_WORTH: usize = 512;

/// Text in the form that was cheapest to reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Text<'a> {
    /// What [`decode`](crate::decode) gives.
    Utf8(Cow<'a, str>),
    /// The buffer holds the text, as valid UTF-16.
    Utf16,
}

/// Like [`decode`](crate::decode), for bindings to Python, JavaScript or Java: legacy text goes
/// straight to UTF-16, and text that is already UTF-8 is still borrowed.
///
/// `buffer` is overwritten, and grows as needed. Use it again to save allocations.
///
/// ```
/// use charsniff::{Options, Text, decode_preferring_utf16};
///
/// let options = Options::new().content_type("text/html; charset=koi8-r");
/// let mut buffer = Vec::new();
/// let (text, _report) = decode_preferring_utf16(b"\xE4\xC1", &options, &mut buffer);
/// assert_eq!((text, buffer), (Text::Utf16, vec![0x414, 0x430]));
/// ```
pub fn decode_preferring_utf16<'a>(
    bytes: &'a [u8],
    options: &Options,
    buffer: &mut Vec<u16>,
) -> (Text<'a>, Report) {
    let document = Document::new(bytes, options);
    let body = document.body;
    let is_as_cheap_in_utf8 = |encoding: &'static Encoding| {
        [UTF_8, REPLACEMENT].contains(&encoding)
            || (encoding.is_ascii_compatible() && Encoding::ascii_valid_up_to(body) == body.len())
    };
    match document.decision.encoding.as_standard() {
        Some(encoding) if !is_as_cheap_in_utf8(encoding) => {
            let malformed = decode(encoding, body, buffer);
            (Text::Utf16, document.report(malformed, false))
        }
        _ => {
            let Decoded { text, report } = document.decode();
            (Text::Utf8(text), report)
        }
    }
}

/// Replaces `units` with the text, and says whether any bytes were malformed.
fn decode(encoding: &'static Encoding, bytes: &[u8], units: &mut Vec<u16>) -> bool {
    if encoding.is_single_byte() && bytes.len() >= TABLE_WORTH {
        return look_up(encoding, bytes, units);
    }
    if [UTF_16LE, UTF_16BE].contains(&encoding) && copy(encoding, bytes, units) {
        return false;
    }
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let room = decoder.max_utf16_buffer_length(bytes.len()).expect("a slice's length has room");
    units.resize(room, 0);
    let (_, _, written, malformed) = decoder.decode_to_utf16(bytes, units, true);
    units.truncate(written);
    malformed
}

/// A table has no branch to mispredict at each space, which makes it over twice as fast as the
/// decoder on Cyrillic or Greek.
fn look_up(encoding: &'static Encoding, bytes: &[u8], units: &mut Vec<u16>) -> bool {
    let high_bytes: [u8; 128] = array::from_fn(|index| 0x80 + index as u8);
    let mut table: [u16; 256] = array::from_fn(|byte| byte as u16);
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (.., has_gaps) = decoder.decode_to_utf16(&high_bytes, &mut table[0x80..], true);
    let unit = |&byte: &u8| table[usize::from(byte)];

    let (blocks, rest) = bytes.as_chunks::<32>();
    units.clear();
    units.reserve(bytes.len());
    for block in blocks {
        // Markup is widened with vector instructions.
        if block.iter().fold(0, |all, byte| all | byte).is_ascii() {
            units.extend(block.iter().copied().map(u16::from));
        } else {
            units.extend(block.iter().map(unit));
        }
    }
    units.extend(rest.iter().map(unit));
    has_gaps && units.contains(&(char::REPLACEMENT_CHARACTER as u16))
}

/// Takes UTF-16 as it is, and says whether it was valid.
fn copy(encoding: &'static Encoding, bytes: &[u8], units: &mut Vec<u16>) -> bool {
    let (pairs, rest) = bytes.as_chunks();
    units.clear();
    if encoding == UTF_16LE {
        units.extend(pairs.iter().copied().map(u16::from_le_bytes));
    } else {
        units.extend(pairs.iter().copied().map(u16::from_be_bytes));
    }
    rest.is_empty() && mem::utf16_valid_up_to(units) == units.len()
}
