//! What the byte statistics are about. The trainer compiles this file too.

use encoding_rs::*;

/// Languages as written in one encoding.
#[allow(dead_code, reason = "the trainer and the detector each read some of the fields")]
pub struct Model {
    /// The encoding that the model speaks for.
    pub encoding: &'static Encoding,
    /// The languages that it was trained on. `RU` is Russian in capitals, `<he` is Hebrew in
    /// visual order, and `~ja` is Japanese with half-width katakana.
    pub languages: &'static str,
    /// How many bits it starts behind, because such pages are rare.
    pub handicap: u16,
}

const fn model(encoding: &'static Encoding, languages: &'static str) -> Model {
    rare(encoding, languages, 0)
}

const fn rare(encoding: &'static Encoding, languages: &'static str, handicap: u16) -> Model {
    Model { encoding, languages, handicap }
}

/// The number of models. One byte's costs under all of them fill a cache line.
pub const MODEL_COUNT: usize = 64;

/// The models, in the order of the columns of `costs.bin`. The earlier one wins a tie.
///
/// Sibling encodings get the same languages, so that only the bytes on which they differ part them.
pub static MODELS: [Model; MODEL_COUNT] = [
    // Pages in English, with names from anywhere.
    model(WINDOWS_1252, "fr de es pt it nl sv da br fy wa"),
    model(WINDOWS_1252, "fr"),
    model(WINDOWS_1252, "de"),
    model(WINDOWS_1252, "es gl ga"),
    model(WINDOWS_1252, "pt"),
    model(WINDOWS_1252, "it gd"),
    model(WINDOWS_1252, "ca oc"),
    model(WINDOWS_1252, "nl af sq"),
    model(WINDOWS_1252, "sv fi"),
    model(WINDOWS_1252, "da nb nn"),
    model(WINDOWS_1252, "is fo"),
    model(WINDOWS_1252, "et"),
    model(WINDOWS_1250, "cs"),
    model(WINDOWS_1250, "sk"),
    model(WINDOWS_1250, "pl"),
    model(WINDOWS_1250, "hu"),
    model(WINDOWS_1250, "hr sl"),
    model(WINDOWS_1250, "ro"),
    model(ISO_8859_2, "cs"),
    model(ISO_8859_2, "sk"),
    model(ISO_8859_2, "pl"),
    model(ISO_8859_2, "hu"),
    model(ISO_8859_2, "hr sl"),
    model(ISO_8859_2, "ro"),
    model(WINDOWS_1254, "tr"),
    rare(WINDOWS_1254, "ku", 4),
    model(WINDOWS_1257, "lt"),
    model(WINDOWS_1257, "lv"),
    model(WINDOWS_1257, "et"),
    rare(ISO_8859_13, "lt", 4),
    rare(ISO_8859_13, "lv", 4),
    rare(ISO_8859_4, "lt", 8),
    rare(ISO_8859_4, "lv", 8),
    model(WINDOWS_1258, "vi"),
    model(WINDOWS_1251, "ru bg"),
    model(WINDOWS_1251, "uk be"),
    model(WINDOWS_1251, "sr mk"),
    rare(WINDOWS_1251, "RU UK BG ru uk bg", 4),
    model(KOI8_U, "ru uk bg"),
    rare(KOI8_U, "RU UK BG ru uk bg", 4),
    model(IBM866, "ru bg RU"),
    model(ISO_8859_5, "ru uk bg sr"),
    rare(ISO_8859_5, "RU UK BG SR ru uk bg sr", 4),
    rare(X_MAC_CYRILLIC, "ru bg", 12),
    rare(X_MAC_CYRILLIC, "uk be", 12),
    model(WINDOWS_1253, "el"),
    rare(WINDOWS_1253, "EL el", 4),
    model(ISO_8859_7, "el"),
    rare(ISO_8859_7, "EL el", 4),
    model(WINDOWS_1255, "he"),
    rare(WINDOWS_1255, "yi", 4),
    rare(ISO_8859_8, "<he", 4),
    rare(WINDOWS_1255, "<he", 4),
    model(WINDOWS_1256, "ar"),
    model(WINDOWS_1256, "fa ur"),
    model(ISO_8859_6, "ar"),
    model(WINDOWS_874, "th"),
    model(SHIFT_JIS, "ja"),
    rare(SHIFT_JIS, "~ja", 4),
    model(EUC_JP, "ja"),
    model(EUC_KR, "ko"),
    model(GBK, "zh-cn"),
    rare(GBK, "zh-tw", 4),
    model(BIG5, "zh-tw"),
];

/// Costs are stored in these fractions of a bit.
pub const BIT: u16 = 2;

/// A byte follows a gap, an ASCII letter, or an even or odd run, and the word ends or goes on.
pub const PLACES: usize = 4 * 2;

/// A symbol is a non-ASCII byte with its place.
pub const SYMBOL_COUNT: usize = 128 * PLACES;

/// The symbol of a non-ASCII byte between its neighbours.
///
/// `is_trail` says that an odd number of non-ASCII bytes come right before it.
pub fn symbol([before, byte, after]: [u8; 3], is_trail: bool) -> usize {
    let kind = |byte: u8| usize::from(byte.is_ascii_alphabetic()) + 2 * usize::from(byte >> 7);
    let place = (kind(before) + usize::from(is_trail)) * 2 + kind(after).min(1);
    usize::from(byte & 0x7F) * PLACES + place
}

/// The byte at `at` between its neighbours. A space stands for those outside the document.
pub fn neighbours(bytes: &[u8], at: usize) -> [u8; 3] {
    [at.wrapping_sub(1), at, at + 1].map(|at| bytes.get(at).copied().unwrap_or(b' '))
}
