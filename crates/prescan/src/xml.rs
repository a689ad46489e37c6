//! The XML declaration.

use crate::{Spans, seek, seek_byte};

/// How an XML declaration begins.
pub const OPENER: &[u8] = b"<?xml";

/// Finds the label of an XML declaration at the very start, however long the declaration is:
/// <https://html.spec.whatwg.org/#concept-get-xml-encoding-when-sniffing>.
///
/// Look the label up, and then apply [`ascii_readable`](crate::label::ascii_readable).
pub fn find(bytes: &[u8]) -> Option<Spans> {
    const WORD: &[u8] = b"encoding";
    if !bytes.starts_with(OPENER) {
        return None;
    }
    let declaration = &bytes[..=seek_byte(bytes, 0, b'>')?];
    let word = declaration.windows(WORD.len()).position(|word| word == WORD)?;
    let equals = seek(declaration, word + WORD.len(), |byte| byte > b' ')?;
    let open = seek(declaration, equals + 1, |byte| byte > b' ')?;
    if declaration[equals] != b'=' || !matches!(declaration[open], b'"' | b'\'') {
        return None;
    }
    let label = open + 1..seek_byte(declaration, open + 1, declaration[open])?;
    let is_one_word = declaration[label.clone()].iter().all(|&byte| byte > b' ');
    is_one_word.then_some(Spans { declaration: 0..declaration.len(), label })
}
