//! Where the profiles disagree.

use crate::decode_as;
use charsniff::{Encoding, Options, Profile};

/// One way to read a document.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The encoding.
    pub encoding: Encoding,
    /// The profiles that choose it.
    pub profiles: Vec<Profile>,
    /// A short piece of the text, from where it stops being ASCII. Escape it to show it.
    pub sample: String,
}

/// Groups [`Profile::ALL`] by the encoding that each chooses. One reading means that all agree.
pub fn readings(bytes: &[u8], options: &Options) -> Vec<Reading> {
    let mut readings: Vec<Reading> = Vec::new();
    for &profile in Profile::ALL {
        let encoding = charsniff::sniff(bytes, &options.clone().profile(profile)).encoding;
        match readings.iter_mut().find(|reading| reading.encoding == encoding) {
            Some(reading) => reading.profiles.push(profile),
            None => readings.push(Reading {
                encoding,
                profiles: vec![profile],
                sample: sample(bytes, encoding),
            }),
        }
    }
    readings
}

/// About 48 characters, from the word that holds the first byte on which encodings can differ.
fn sample(bytes: &[u8], encoding: Encoding) -> String {
    let mark = charsniff::encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, len)| len);
    let first =
        (mark..bytes.len()).find(|&at| !bytes[at].is_ascii() || bytes[at] == 0x1B).unwrap_or(0);
    let word = bytes[..first]
        .iter()
        .rev()
        .take(16)
        .take_while(|byte| byte.is_ascii_alphanumeric())
        .count();
    let start = if encoding.is_wide() { first.saturating_sub(16) / 4 * 4 } else { first - word };
    let text = decode_as(&bytes[start..bytes.len().min(start + 256)], encoding).text;
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ").chars().take(48).collect()
}
