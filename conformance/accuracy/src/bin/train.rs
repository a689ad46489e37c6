//! Writes the detector's table of costs: how many bits each model needs for each symbol.

#[path = "../../../../crates/detect/src/model.rs"]
mod model;

use anyhow::{Result, ensure};
use charsniff_accuracy::{encode, texts};
use clap::Parser;
use encoding_rs::{Encoding, WINDOWS_1258};
use model::{BIT, MODELS, Model, PLACES, SYMBOL_COUNT, neighbours, symbol};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// Common on the web in any language.
const PUNCTUATION: &str = "\u{A0}‘’“”„«»–—…•·©®™€£°§№´×";
/// The punctuation that often starts a word.
const OPENERS: &str = "\u{A0}‘“”„«»–—…•·";
/// The punctuation that often stands between letters.
const JOINERS: &str = "\u{A0}’´–—…·";
/// The cost of punctuation in a likely place.
const PUNCTUATION_BITS: f64 = 8.0;
/// The cost of punctuation elsewhere, where the byte is more likely another encoding's letter.
const MISPLACED_BITS: f64 = 15.0;
/// The cost of a symbol that training never saw.
const UNSEEN_BITS: f64 = 17.0;
/// The cost of a byte that the encoding lacks: high, but a stray one is outweighed.
const IMPOSSIBLE_BITS: f64 = 24.0;
/// The share of a model that stands for its letters in capitals, as in headings.
const CAPITALS: f64 = 0.02;
/// The share that stands for its letters in any place, as in abbreviations.
const ANY_PLACE: f64 = 0.02;

/// Trains the detector's byte statistics.
#[derive(Parser)]
struct Arguments {
    /// The folder that build_corpora.py filled.
    corpora: PathBuf,
    /// The table to write: crates/detect/src/costs.bin.
    table: PathBuf,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let set = arguments.corpora.join("training");
    let columns = MODELS.iter().map(|model| costs(model, &set)).collect::<Result<Vec<_>>>()?;
    let rows = (0..SYMBOL_COUNT).flat_map(|symbol| columns.iter().map(move |costs| costs[symbol]));
    Ok(std::fs::write(arguments.table, rows.collect::<Vec<u8>>())?)
}

fn costs(model: &Model, set: &Path) -> Result<Vec<u8>> {
    let mut seen = vec![0.0; SYMBOL_COUNT];
    let weight = 1.0 / model.languages.split(' ').count() as f64;
    for tag in model.languages.split(' ') {
        let text = training_text(set, tag)?;
        let plain = shares(&text, model.encoding);
        let capitals = shares(&text.to_uppercase(), model.encoding);
        for (symbol, share) in seen.iter_mut().enumerate() {
            *share += weight * (plain[symbol] * (1.0 - CAPITALS) + capitals[symbol] * CAPITALS);
        }
    }
    let mut costs = Vec::new();
    for (places, byte) in seen.chunks(PLACES).zip(0x80..=0xFF) {
        let anywhere = places.iter().sum::<f64>() / PLACES as f64 * ANY_PLACE;
        costs.extend(places.iter().enumerate().map(|(place, share)| {
            let bits = match character(byte, model.encoding) {
                Some('\u{80}'..='\u{9F}' | '\u{FFFD}') => IMPOSSIBLE_BITS,
                Some(sign) if PUNCTUATION.contains(sign) => punctuation_bits(sign, place),
                _ => -(share + anywhere + (-UNSEEN_BITS).exp2()).log2(),
            };
            (bits * f64::from(BIT)).round() as u8
        }));
    }
    Ok(costs)
}

/// What a byte stands for, if the encoding has one byte to a character.
fn character(byte: u8, encoding: &'static Encoding) -> Option<char> {
    let first = encoding.decode_without_bom_handling(&[byte]).0.chars().next();
    first.filter(|_| encoding.is_single_byte())
}

/// Punctuation costs the same in every language: its use tells of the author's tools.
fn punctuation_bits(sign: char, place: usize) -> f64 {
    let (follows_gap, ends_word) = (place < 2, place.is_multiple_of(2));
    let is_likely = ends_word || if follows_gap { OPENERS } else { JOINERS }.contains(sign);
    if is_likely { PUNCTUATION_BITS } else { MISPLACED_BITS }
}

fn training_text(set: &Path, tag: &str) -> Result<String> {
    let text = texts(set, &tag.trim_start_matches(['<', '~']).to_lowercase())?.concat();
    ensure!(!text.is_empty(), "{} has no text for {tag}", set.display());
    Ok(match tag.as_bytes()[0] {
        // Only what ISO-8859-8 has too, so that windows-1255 ties with it on plain letters.
        b'<' => {
            text.chars().rev().filter(|c| matches!(c, '\0'..='~' | '\u{5D0}'..='\u{5EA}')).collect()
        }
        b'~' => in_half_width(&text),
        b'A'..=b'Z' => text.to_uppercase(),
        _ => text,
    })
}

/// Writes katakana in half-width forms, as pages for Japanese mobile phones did.
fn in_half_width(text: &str) -> String {
    let narrow: HashMap<char, char> =
        ('ｦ'..='ﾟ').flat_map(|half| half.nfkd().map(move |full| (full, half))).collect();
    let narrowed =
        |letter: char| letter.nfd().map(|part| narrow.get(&part)).collect::<Option<String>>();
    text.chars().map(|letter| narrowed(letter).unwrap_or(letter.into())).collect()
}

/// The share of each symbol in the encoded text.
fn shares(text: &str, encoding: &'static Encoding) -> Vec<f64> {
    let bytes = encode(text, encoding);
    let mut counts = vec![0.0; SYMBOL_COUNT];
    let mut is_trail = false;
    for (at, byte) in bytes.iter().enumerate() {
        if !byte.is_ascii() {
            counts[symbol(neighbours(&bytes, at), is_trail)] += 1.0;
        }
        is_trail = !byte.is_ascii() && !is_trail;
    }
    // Where a letter is one byte, shares are of the text's letters. Sibling encodings then pay alike
    // for a letter that both have, whatever else either lacks.
    let total = match encoding.is_single_byte() && encoding != WINDOWS_1258 {
        true => text.chars().filter(|c| !c.is_ascii() && c.is_alphabetic()).count() as f64,
        false => counts.iter().sum(),
    };
    counts.iter().map(|count| count / total).collect()
}
