//! English pages whose only non-ASCII characters are signs such as `£` and `»`.

use encoding_rs::Encoding;

const NO_BREAK_SPACE: u8 = 0xA0;
const MICRO: u8 = 0xB5;

/// Whether every non-ASCII byte is a sign of windows-1252 that touches no word.
///
/// Other encodings have letters there, and the models would read `£5` as Polish `Ł5`.
pub fn has_only_lone_signs(bytes: &[u8]) -> bool {
    // Below `@` there are no letters, and no second bytes of CJK characters but gb18030's rare ones.
    let is_gap = |byte: Option<&u8>| byte.is_none_or(|&byte| byte < b'@' || byte == NO_BREAK_SPACE);
    let mut at = Encoding::ascii_valid_up_to(bytes);
    while let Some(&byte) = bytes.get(at) {
        let (before, after) = (&bytes[..at], bytes.get(at + 1));
        let is_lone = match byte {
            NO_BREAK_SPACE => true,
            MICRO => before.trim_ascii_end().last().is_some_and(u8::is_ascii_digit),
            _ => byte < 0xC0 && is_gap(before.last()) && is_gap(after),
        };
        if !is_lone {
            return false;
        }
        at += 1 + Encoding::ascii_valid_up_to(&bytes[at + 1..]);
    }
    true
}
