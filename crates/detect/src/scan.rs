//! Searches that run over whole documents, and so use vector instructions.

use wide::{CmpLt, i8x16};

/// How many bytes are tested at once.
pub const BLOCK: usize = 64;

pub const ESC: u8 = 0x1B;
const SO: u8 = 0x0E;
const SI: u8 = 0x0F;

/// The offset of the first byte that is 0x80 or more, ESC, SO or SI.
///
/// Every encoding that can be guessed reads the bytes before it alike.
pub fn first_evidence(bytes: &[u8]) -> Option<usize> {
    let is_evidence = |byte: u8| (byte >= 0x80) | (byte == ESC) | (byte == SO) | (byte == SI);
    // A block is tested with no branch inside it, which the compiler vectorises.
    let (blocks, _) = bytes.as_chunks::<BLOCK>();
    let is_plain = |block: &&[u8; BLOCK]| !block.iter().fold(false, |any, &b| any | is_evidence(b));
    let start = blocks.iter().take_while(is_plain).count() * BLOCK;
    bytes[start..].iter().position(|&byte| is_evidence(byte)).map(|at| start + at)
}

/// A bit for each byte of the first block that is from 0x80 to `ceiling`.
#[inline]
pub fn high_bits(bytes: &[u8], ceiling: u8) -> u64 {
    let mut padded = [0; BLOCK];
    let block = bytes.first_chunk().unwrap_or_else(|| {
        padded[..bytes.len()].copy_from_slice(bytes);
        &padded
    });
    // As signed numbers, these bytes are the lowest.
    let limit = i8x16::splat(ceiling.cast_signed() + 1);
    let lanes = block.as_chunks().0.iter().map(|lane| i8x16::new(lane.map(u8::cast_signed)));
    lanes.rev().fold(0, |bits, lane| bits << 16 | lane.cmp_lt(limit).move_mask() as u64)
}

/// How many non-ASCII bytes `bytes` starts with.
pub fn high_run(bytes: &[u8]) -> usize {
    let mut run = 0;
    loop {
        let more = high_bits(&bytes[run..], 0xFF).trailing_ones() as usize;
        run += more;
        if more < BLOCK {
            return run;
        }
    }
}
