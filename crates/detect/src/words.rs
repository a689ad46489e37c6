//! Puts a close case to chardetng, which knows pairs of letters where the models know single ones.

use crate::Domain;
use crate::exact::condense;
use crate::sample::{Counted, Sample, is_padding, value_bit};
use alloc::vec::Vec;
use chardetng::{EncodingDetector, Iso2022JpDetection};
use core::ops::Range;
use encoding_rs::{DecoderResult, Encoding};

/// A word is cut this far from the byte that it was chosen for.
const REACH: usize = 64;
/// No more words are chosen once they hold this many non-ASCII bytes.
const BUDGET: usize = 256;
/// One word in this many may be set aside as damaged.
const WORDS_PER_STRAY: usize = 3;

/// chardetng's verdict on the words around the sample's bytes, the `disputed` ones first.
///
/// One bad byte makes chardetng rule an encoding out, so what `leader` sees as damage is left out.
pub fn ask_chardetng(
    sample: &Sample,
    disputed: u128,
    leader: &'static Encoding,
    domain: &Domain,
) -> &'static Encoding {
    let whole_characters = |word| without_cut_character(sample.bytes, word, leader);
    let mut words: Vec<_> =
        choose_words(sample, disputed).into_iter().map(whole_characters).collect();
    let sound: Vec<_> = words.iter().copied().filter(|word| is_sound(word, leader)).collect();
    if (words.len() - sound.len()) * WORDS_PER_STRAY <= words.len() {
        words = sound;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&condense(&words.join(&b' ')), true);
    domain.verdict(&detector)
}

/// Words up to the budget. Those with a disputed byte come first, as only they can decide.
fn choose_words(sample: &Sample, disputed: u128) -> Vec<Range<usize>> {
    let bytes = sample.bytes;
    let mut counted = sample.counted.clone();
    counted.sort_by_key(|counted| disputed & value_bit(bytes[counted.at]) == 0);
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut spent = 0;
    for counted in counted {
        if spent < BUDGET && !words.iter().any(|word| word.contains(&counted.at)) {
            let word = word_around(bytes, counted);
            spent += bytes[word.clone()].iter().filter(|byte| !byte.is_ascii()).count();
            words.push(word);
        }
    }
    words
}

fn word_around(bytes: &[u8], Counted { at, is_trail }: Counted) -> Range<usize> {
    let start = match (at.saturating_sub(REACH)..at).rfind(|&at| is_separator(bytes, at)) {
        Some(separator) => separator + 1,
        None if at <= REACH => 0,
        None => at - usize::from(is_trail),
    };
    let farthest = bytes.len().min(at + REACH);
    start..(at..farthest).find(|&at| is_separator(bytes, at)).unwrap_or(farthest)
}

/// Whether the byte at `at` is white space, a tag's bracket or one of several no-break spaces.
fn is_separator(bytes: &[u8], at: usize) -> bool {
    matches!(bytes.get(at), Some(0..=b' ' | b'<' | b'>')) || is_padding(bytes, at)
}

/// A word that no separator ends, less the first half of a character if it ends in one.
fn without_cut_character<'a>(
    bytes: &'a [u8],
    word: Range<usize>,
    encoding: &'static Encoding,
) -> &'a [u8] {
    let may_be_cut = !encoding.is_single_byte() && !is_separator(bytes, word.end);
    let word = &bytes[word];
    let shorter = &word[..word.len().saturating_sub(1)];
    let is_cut = may_be_cut && !is_sound(word, encoding) && is_sound(shorter, encoding);
    if is_cut && !shorter.is_ascii() { shorter } else { word }
}

/// Whether `encoding` reads the word with no error and no C1 control.
fn is_sound(word: &[u8], encoding: &'static Encoding) -> bool {
    let mut text = [0; 2 * REACH + 2];
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (result, _, length) = decoder.decode_to_utf16_without_replacement(word, &mut text, true);
    result == DecoderResult::InputEmpty
        && !text[..length].iter().any(|unit| (0x80..0xA0).contains(unit))
}
