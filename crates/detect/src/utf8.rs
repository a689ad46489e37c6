//! Recognises UTF-8 in a stream, in spite of a little damage.

use encoding_rs::Encoding;

/// This many valid multi-byte characters settle the question.
const ENOUGH: u32 = 64;
/// Each fault needs this many valid characters to be forgiven.
const PER_FAULT: u32 = 4;

/// Weighs the valid multi-byte characters of a stream against its faults.
#[derive(Clone, Debug, Default)]
pub struct Utf8Tally {
    valid: u32,
    faults: u32,
    partial: [u8; 4],
    partial_len: usize,
}

impl Utf8Tally {
    /// Reads the next bytes.
    pub fn feed(&mut self, mut chunk: &[u8]) {
        while !self.is_settled() && self.faults * PER_FAULT <= ENOUGH {
            if self.partial_len == 0 {
                chunk = &chunk[Encoding::ascii_valid_up_to(chunk)..];
            }
            let Some((&byte, rest)) = chunk.split_first() else { return };
            self.partial[self.partial_len] = byte;
            match str::from_utf8(&self.partial[..=self.partial_len]).map_err(|e| e.error_len()) {
                Ok(_) => (self.valid, self.partial_len) = (self.valid + 1, 0),
                Err(None) => self.partial_len += 1,
                Err(Some(_)) => {
                    self.faults += 1;
                    if core::mem::take(&mut self.partial_len) > 0 {
                        continue;
                    }
                }
            }
            chunk = rest;
        }
    }

    /// Whether the stream is UTF-8 whatever follows.
    pub fn is_settled(&self) -> bool {
        self.valid >= ENOUGH
    }

    /// The verdict if the input ended here. False on pure ASCII.
    pub fn is_utf8(&self) -> bool {
        self.valid > 0 && self.faults * PER_FAULT <= self.valid
    }
}
