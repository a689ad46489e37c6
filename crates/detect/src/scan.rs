//! Searches that run over whole documents, and so use vector instructions.

pub(crate) const ESC: u8 = 0x1B;
const SO: u8 = 0x0E;
const SI: u8 = 0x0F;

/// The offset of the first byte that is 0x80 or more, ESC, SO or SI.
///
/// Every encoding that can be guessed reads the bytes before it alike.
pub fn first_evidence(bytes: &[u8]) -> Option<usize> {
    let is_evidence = |byte: u8| (byte >= 0x80) | (byte == ESC) | (byte == SO) | (byte == SI);
    // A block is tested with no branch inside it, which the compiler vectorises.
    let (blocks, _) = bytes.as_chunks::<64>();
    let is_plain = |block: &&[u8; 64]| !block.iter().fold(false, |any, &b| any | is_evidence(b));
    let start = blocks.iter().take_while(is_plain).count() * 64;
    bytes[start..].iter().position(|&byte| is_evidence(byte)).map(|at| start + at)
}
