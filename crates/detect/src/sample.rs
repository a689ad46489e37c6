//! Draws non-ASCII bytes from all over a document, and sums what they cost under each model.

use crate::model::{BIT, MODEL_COUNT, MODELS, SYMBOL_COUNT, neighbours, symbol};
use crate::scan::{BLOCK, high_bits, high_run};
use alloc::vec::Vec;
use core::ops::Range;
use encoding_rs::Encoding;

/// A row of costs for each symbol, as `train` in `conformance/accuracy` writes them.
static COSTS: &[u8; SYMBOL_COUNT * MODEL_COUNT] = include_bytes!("costs.bin");

/// A document is read in this many slices, so that no menu or quotation decides alone.
const SLICES: usize = 16;
/// Shorter slices would only add work.
const SHORTEST_SLICE: usize = 256;
/// The size of the hash that recognises a byte between the same neighbours.
const CONTEXT_BITS: u32 = 11;

/// A non-ASCII byte that was counted.
#[derive(Clone, Copy)]
pub struct Counted {
    /// Its offset.
    pub at: usize,
    /// Whether it would be the second byte of a character in a multi-byte encoding.
    pub is_trail: bool,
}

/// What has been drawn from a document so far.
pub struct Sample<'a> {
    /// The document.
    pub bytes: &'a [u8],
    /// The bytes that were counted.
    pub counted: Vec<Counted>,
    /// Their values, as in [`value_bit`].
    pub values: u128,
    /// Their cost under each model.
    pub costs: [u16; MODEL_COUNT],
    seen_contexts: [bool; 1 << CONTEXT_BITS],
    /// The rest of each slice. None starts with a non-ASCII second byte.
    unread: [Range<usize>; SLICES],
}

impl<'a> Sample<'a> {
    /// An empty sample of a document, or `None` if it is all ASCII.
    pub fn of(bytes: &'a [u8]) -> Option<Self> {
        let first = Some(Encoding::ascii_valid_up_to(bytes)).filter(|&at| at < bytes.len())?;
        let length = (bytes.len() - first).div_ceil(SLICES).max(SHORTEST_SLICE);
        let mut start = first;
        let unread = core::array::from_fn(|index| {
            // Each cut moves on to an ASCII byte, after which a character starts in any encoding.
            let cut = bytes.len().min(first + (index + 1) * length);
            let end = if cut <= start { start } else { cut + high_run(&bytes[cut..]) };
            core::mem::replace(&mut start, end)..end
        });
        Some(Sample {
            bytes,
            counted: Vec::with_capacity(256),
            values: 0,
            costs: MODELS.each_ref().map(|model| model.handicap * BIT),
            seen_contexts: [false; 1 << CONTEXT_BITS],
            unread,
        })
    }

    /// Whether the whole document has been read.
    pub fn is_complete(&self) -> bool {
        self.unread.iter().all(Range::is_empty)
    }

    /// Reads on in every slice, for about `quota` bytes in all that are from 0x80 to `ceiling`.
    pub fn draw(&mut self, quota: usize, ceiling: u8) {
        let open = self.unread.iter().filter(|slice| !slice.is_empty()).count();
        for index in 0..SLICES {
            let slice = self.unread[index].clone();
            self.unread[index].start = self.draw_from(slice, quota / open.max(1), ceiling);
        }
    }

    /// Returns where it stopped.
    fn draw_from(&mut self, slice: Range<usize>, quota: usize, ceiling: u8) -> usize {
        let (mut drawn, mut trail) = (0, None);
        for block in slice.clone().step_by(BLOCK) {
            let mut bits = high_bits(&self.bytes[block..], ceiling);
            while bits != 0 {
                let at = block + bits.trailing_zeros() as usize;
                let is_trail = trail == Some(at);
                if at >= slice.end || (drawn >= quota && !is_trail) {
                    return at;
                }
                if !is_padding(self.bytes, at) {
                    self.count(Counted { at, is_trail });
                    drawn += 1;
                }
                trail = (!is_trail).then_some(at + 1);
                bits &= bits - 1;
            }
        }
        slice.end
    }

    /// A byte counts once between the same neighbours: a repeated name or bullet says nothing new.
    fn count(&mut self, counted: Counted) {
        let context @ [before, byte, after] = neighbours(self.bytes, counted.at);
        let hash = u32::from_le_bytes([before, byte, after, 0]).wrapping_mul(0x9E37_79B1);
        let seen = &mut self.seen_contexts[(hash >> (u32::BITS - CONTEXT_BITS)) as usize];
        // Hashes collide, and that must not hide a value.
        if core::mem::replace(seen, true) && self.values & value_bit(byte) != 0 {
            return;
        }
        self.values |= value_bit(byte);
        self.counted.push(counted);
        let row = &COSTS.as_chunks::<MODEL_COUNT>().0[symbol(context, counted.is_trail)];
        self.costs =
            core::array::from_fn(|model| self.costs[model].saturating_add(row[model].into()));
    }
}

/// The bit that stands for a non-ASCII byte in a set of them.
pub fn value_bit(byte: u8) -> u128 {
    1 << (byte & 0x7F)
}

/// Whether the byte at `at` is one of several no-break spaces. Pages are padded with them, and
/// other encodings would read the padding as a long word.
pub fn is_padding(bytes: &[u8], at: usize) -> bool {
    matches!(neighbours(bytes, at), [0xA0, 0xA0, _] | [_, 0xA0, 0xA0])
}
