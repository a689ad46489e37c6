//! The encodings that the byte statistics leave in the running.

use crate::model::{BIT, MODELS};
use crate::sample::Sample;
use alloc::vec::Vec;
use encoding_rs::Encoding;

/// The cost of a symbol in text of no known kind: all symbols are equally likely.
const UNKNOWN_COST: usize = 10 * BIT as usize;

/// The encodings whose best model is near the best of all.
pub struct Contenders {
    /// The encoding of the best model.
    pub leader: &'static Encoding,
    /// The others.
    rivals: Vec<&'static Encoding>,
    /// Whether "text of no known kind" is near too, which leaves every encoding in the running.
    is_open: bool,
}

impl Contenders {
    /// The encodings that are at most `lead` bits behind.
    pub fn within(lead: u16, sample: &Sample) -> Self {
        let best = sample.costs.into_iter().min().unwrap_or(0);
        let limit = best.saturating_add(lead * BIT);
        let leader = sample.costs.iter().position(|&cost| cost == best).unwrap_or(0);
        let leader = MODELS[leader].encoding;
        let mut rivals = Vec::new();
        for (model, cost) in MODELS.iter().zip(sample.costs) {
            if cost <= limit && model.encoding != leader && !rivals.contains(&model.encoding) {
                rivals.push(model.encoding);
            }
        }
        let is_open = sample.counted.len() * UNKNOWN_COST <= limit.into() || limit == u16::MAX;
        Contenders { leader, rivals, is_open }
    }

    /// Whether `encoding` is in the running.
    pub fn contains(&self, encoding: &'static Encoding) -> bool {
        self.is_open || encoding == self.leader || self.rivals.contains(&encoding)
    }

    /// A bit for each non-ASCII byte value that the contenders do not all read alike.
    pub fn disputed(&self) -> u128 {
        if self.is_open {
            return u128::MAX;
        }
        self.rivals.iter().fold(0, |bits, rival| bits | differences(self.leader, rival))
    }
}

/// A bit for each non-ASCII byte value that the two may read differently.
fn differences(one: &'static Encoding, other: &'static Encoding) -> u128 {
    if !one.is_single_byte() || !other.is_single_byte() {
        return u128::MAX;
    }
    let bytes: [u8; 128] = core::array::from_fn(|low| 0x80 + low as u8);
    let [one, other] = [one, other].map(|encoding| {
        let mut text = [0; 128];
        let _ =
            encoding.new_decoder_without_bom_handling().decode_to_utf16(&bytes, &mut text, true);
        text
    });
    one.iter().zip(&other).rev().fold(0, |bits, (a, b)| bits << 1 | u128::from(a != b))
}
