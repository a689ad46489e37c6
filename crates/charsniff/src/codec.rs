//! Turns bytes into text, once the encoding is settled.

use crate::Encoding;
use encoding_rs::CoderResult;
use std::{borrow::Cow, fmt};

/// How many bytes are decoded at a time. It bounds the worst-case room that is set aside.
const BLOCK: usize = 64 << 10;
/// From this size on, the memory for a text comes fresh from the system.
const LARGE: usize = 128 << 10;

/// Decodes a whole input, and says whether any of it was malformed.
pub(crate) fn decode_all(encoding: Encoding, bytes: &[u8]) -> (Cow<'_, str>, bool) {
    match encoding.as_standard() {
        Some(standard) if bytes.len() > LARGE && encoding.is_legacy() && !bytes.is_ascii() => {
            return decode_large(standard, bytes);
        }
        Some(standard) => return standard.decode_without_bom_handling(bytes),
        None => {}
    }
    let mut text = String::new();
    let malformed = Codec::new(encoding).decode(bytes, true, &mut text);
    (text.into(), malformed)
}

/// encoding_rs would set aside, and touch, three times the input. This sets aside what the text
/// so far suggests, which saves most of the memory and of the page faults.
fn decode_large(
    encoding: &'static encoding_rs::Encoding,
    bytes: &[u8],
) -> (Cow<'static, str>, bool) {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut text, mut read, mut malformed) = (String::with_capacity(LARGE), 0, false);
    loop {
        let (result, len, had_errors) = decoder.decode_to_string(&bytes[read..], &mut text, true);
        (read, malformed) = (read + len, malformed | had_errors);
        if result == CoderResult::InputEmpty {
            return (text.into(), malformed);
        }
        let expected = (bytes.len() - read) as f64 * text.len() as f64 / read as f64;
        text.reserve_exact((expected * 1.1) as usize + LARGE);
    }
}

/// A streaming decoder that takes a byte order mark for text.
pub(crate) enum Codec {
    Standard { decoder: encoding_rs::Decoder, scratch: String },
    Utf32 { is_big_endian: bool, unit: [u8; 4], len: usize },
}

impl Codec {
    pub(crate) fn new(encoding: Encoding) -> Codec {
        match encoding.as_standard() {
            Some(encoding) => Codec::Standard {
                decoder: encoding.new_decoder_without_bom_handling(),
                scratch: String::new(),
            },
            None => {
                Codec::Utf32 { is_big_endian: encoding == Encoding::UTF_32BE, unit: [0; 4], len: 0 }
            }
        }
    }

    /// Appends to `text`, and says whether any bytes were malformed. Nothing may follow `is_last`.
    pub(crate) fn decode(&mut self, mut bytes: &[u8], is_last: bool, text: &mut String) -> bool {
        let mut malformed = false;
        match self {
            Codec::Standard { decoder, scratch } => loop {
                let block = &bytes[..bytes.len().min(BLOCK)];
                let is_last = is_last && block.len() == bytes.len();
                let room = decoder.max_utf8_buffer_length(block.len()).unwrap_or(BLOCK);
                // encoding_rs touches every spare page of its output on each call. On a large
                // string that would take quadratic time.
                let is_roomy = text.capacity() - text.len() > 8 * room + BLOCK;
                let output = if is_roomy { &mut *scratch } else { &mut *text };
                output.reserve(room);
                let (result, read, had_errors) = decoder.decode_to_string(block, output, is_last);
                text.push_str(scratch);
                scratch.clear();
                malformed |= had_errors;
                bytes = &bytes[read..];
                if bytes.is_empty() && result == CoderResult::InputEmpty {
                    break;
                }
            },
            Codec::Utf32 { is_big_endian, unit, len } => {
                let mut push = |character: Option<char>| {
                    malformed |= character.is_none();
                    text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER));
                };
                for &byte in bytes {
                    unit[*len] = byte;
                    *len = (*len + 1) % 4;
                    if *len == 0 {
                        let code = if *is_big_endian {
                            u32::from_be_bytes(*unit)
                        } else {
                            u32::from_le_bytes(*unit)
                        };
                        push(char::from_u32(code));
                    }
                }
                if is_last && *len > 0 {
                    push(None);
                }
            }
        }
        malformed
    }
}

impl fmt::Debug for Codec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Codec").finish_non_exhaustive()
    }
}
