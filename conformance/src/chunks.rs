//! The ways in which every input is cut up.

use charsniff::{Decoder, Options, Report};

/// How to cut an input into chunks.
#[derive(Clone, Copy, Debug)]
pub enum Chunking {
    /// Chunks of this many bytes.
    Fixed(usize),
    /// Chunks of 1 byte to 4 KiB, mostly short, and the same on every run.
    Random,
    /// A single chunk.
    Whole,
}

impl Chunking {
    /// Every chunking that a case runs under.
    pub const ALL: [Self; 4] = [Self::Fixed(1), Self::Fixed(7), Self::Random, Self::Whole];

    /// Cuts `bytes` into chunks, none of them empty.
    pub fn split(self, mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
        let mut random = fastrand::Rng::with_seed(bytes.len() as u64);
        std::iter::from_fn(move || {
            let size = match self {
                Self::Fixed(size) => size,
                Self::Random => {
                    let longest = 1 << random.u32(1..=12);
                    random.usize(1..=longest)
                }
                Self::Whole => bytes.len(),
            };
            bytes.split_off(..size.min(bytes.len())).filter(|chunk| !chunk.is_empty())
        })
    }

    /// Feeds the chunks of `bytes` to a [`Decoder`].
    pub fn decode(self, bytes: &[u8], options: &Options) -> (String, Report) {
        let mut decoder = Decoder::new(options);
        let mut text = String::new();
        for chunk in self.split(bytes) {
            decoder.feed(chunk, &mut text);
        }
        let report = decoder.finish(&mut text);
        (text, report)
    }
}
