//! Recognises UTF-8 in a stream, in spite of a little damage.

use core::mem;
use encoding_rs::Encoding;

/// This many valid multi-byte characters settle the question.
const ENOUGH_CHARACTERS: u32 = 64;
/// More faults than this before then settle it the other way.
const MOST_FAULTS: u32 = 16;
/// How much weight of valid characters makes up for one fault.
const FAULT_WEIGHT: u32 = 4;
/// The same for a cut last character.
const CUT_WEIGHT: u32 = 3;

/// Weighs the valid multi-byte characters of a stream against its faults.
///
/// Any chunking gives the same answers.
///
/// ```
/// let is_utf8 = |bytes: &[u8]| {
///     let mut tally = charsniff_detect::Utf8Tally::default();
///     tally.feed(bytes);
///     tally.is_utf8()
/// };
/// assert!(is_utf8(b"caf\xC3\xA9 \xA9 1999"));
/// assert!(!is_utf8(b"caf\xE9"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Utf8Tally {
    characters: u32,
    weight: u32,
    faults: u32,
    has_stray_no_break_space: bool,
    /// The character right before this one, if it is valid and not ASCII.
    previous: Option<char>,
    /// The byte right before this character is an ASCII letter.
    follows_letter: bool,
    /// Some character does not look like two bytes of legacy CJK or Thai.
    is_unlike_legacy: bool,
    /// A fault touches a character, or a rare character touches one of another script.
    has_gibberish: bool,
    partial: Partial,
}

/// The character being read.
#[derive(Clone, Debug, Default)]
struct Partial {
    code: u32,
    length: usize,
    missing: usize,
}

impl Utf8Tally {
    /// Reads the next bytes. It costs nothing once the answer is certain either way.
    pub fn feed(&mut self, mut chunk: &[u8]) {
        if self.characters == 0
            && self.faults == 0
            && self.partial.missing == 0
            && has_enough_valid_characters(chunk)
        {
            self.characters = ENOUGH_CHARACTERS;
        }
        while let [byte, rest @ ..] = chunk
            && !self.is_settled()
            && self.faults <= MOST_FAULTS
        {
            chunk = rest;
            if self.partial.missing > 0 && matches!(byte, 0x80..=0xBF) {
                self.continue_character(*byte);
                continue;
            }
            if mem::take(&mut self.partial.missing) > 0 {
                self.count_fault();
            }
            match byte {
                0x00..=0x7F => {
                    let (ascii, rest) = chunk.split_at(Encoding::ascii_valid_up_to(chunk));
                    self.follows_letter = ascii.last().unwrap_or(byte).is_ascii_alphabetic();
                    self.previous = None;
                    chunk = rest;
                }
                0xC2..=0xF4 => {
                    let length = byte.leading_ones() as usize;
                    self.partial = Partial {
                        code: u32::from(byte & 0x7F >> length),
                        length,
                        missing: length - 1,
                    };
                }
                // Templates pad with Latin-1 no-break spaces. All of them are one fault.
                0xA0 if mem::replace(&mut self.has_stray_no_break_space, true) => {}
                _ => self.count_fault(),
            }
        }
    }

    /// Whether the stream is UTF-8 whatever follows: it has shown 64 valid multi-byte characters.
    pub fn is_settled(&self) -> bool {
        self.characters >= ENOUGH_CHARACTERS
    }

    /// The verdict if the input ended here. False on pure ASCII.
    pub fn is_utf8(&self) -> bool {
        if self.is_settled() || self.faults > MOST_FAULTS {
            return self.is_settled();
        }
        let is_cut = self.partial.missing > 0;
        let damage = self.faults * FAULT_WEIGHT + u32::from(is_cut) * CUT_WEIGHT;
        // A few legacy characters can be valid by chance, as GBK's 学习 is `ѧϰ`.
        let has_gibberish = self.has_gibberish || (is_cut && self.previous.is_some());
        self.characters > 0 && self.weight >= damage && (self.is_unlike_legacy || !has_gibberish)
    }

    fn continue_character(&mut self, byte: u8) {
        self.partial.code = self.partial.code << 6 | u32::from(byte & 0x3F);
        self.partial.missing -= 1;
        if self.partial.missing > 0 {
            return;
        }
        let is_shortest = |character: &char| character.len_utf8() == self.partial.length;
        let Some(character) = char::from_u32(self.partial.code).filter(is_shortest) else {
            return self.count_fault();
        };
        self.characters += 1;
        self.weight += weight(character);
        self.is_unlike_legacy |=
            mem::take(&mut self.follows_letter) || self.partial.length > 2 || byte < 0xA1;
        if let Some(previous) = self.previous.replace(character) {
            let is_same_script = u32::from(previous) >> 8 == u32::from(character) >> 8;
            self.has_gibberish |= !is_same_script && weight(previous).min(weight(character)) == 0;
        }
    }

    fn count_fault(&mut self) {
        self.faults += 1;
        self.follows_letter = false;
        self.has_gibberish |= self.previous.take().is_some();
    }
}

/// The verdict of a [`Utf8Tally`] on bytes that are all at hand.
pub fn is_utf8(bytes: &[u8]) -> bool {
    let mut tally = Utf8Tally::default();
    tally.feed(bytes);
    tally.is_utf8()
}

/// The usual way to settle, with vector instructions: valid from the start, for long enough.
fn has_enough_valid_characters(chunk: &[u8]) -> bool {
    const BLOCK: usize = 128;
    let chunk = &chunk[Encoding::ascii_valid_up_to(chunk)..];
    // Legacy text is mostly turned away here.
    if !matches!(chunk, [0xC2..=0xF4, 0x80..=0xBF, ..]) {
        return false;
    }
    let mut leads = 0;
    let blocks = chunk.as_chunks::<BLOCK>().0.iter().take(256).position(|block| {
        leads += u32::from(block.iter().fold(0, |sum, &byte| sum + u8::from(byte >= 0xC0)));
        // One more, because the last character may be cut.
        leads > ENOUGH_CHARACTERS
    });
    blocks.is_some_and(|last| {
        let start = &chunk[..(last + 1) * BLOCK];
        let rest = &start[Encoding::utf8_valid_up_to(start)..];
        str::from_utf8(rest).err().is_none_or(|error| error.error_len().is_none())
    })
}

/// How surely a valid character was meant, and is not legacy bytes that fit by chance.
fn weight(character: char) -> u32 {
    match u32::from(character) {
        // Ŀ is GBK's 目, and hardly ever itself.
        0x13F => 0,
        // Latin, punctuation, symbols and emoji, whose bytes legacy text seldom forms.
        0xA0..=0x120 | 0x140..=0x160 | 0x2000..=0x27FF | 0x1F000..=0x1FAFF => FAULT_WEIGHT,
        // The Latin letters whose bytes are also common CJK characters.
        0x121..=0x17F => 2,
        // Vietnamese and Romanian letters, and the common combining accents.
        0x1A0..=0x1B0 | 0x218..=0x21B | 0x300..=0x30C | 0x323 => 1,
        // The everyday letters of Greek, Cyrillic, Armenian, Hebrew and Arabic.
        0x386..=0x3CE | 0x400..=0x45F | 0x531..=0x586 | 0x5D0..=0x5EA | 0x60C..=0x669 => 1,
        // Indic scripts, Thai and every later script.
        0x900.. => 2,
        _ => 0,
    }
}
