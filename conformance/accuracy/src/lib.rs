//! Documents with a known encoding, for measuring and training the detector.

use anyhow::{Context, Result};
use detone::IterDecomposeVietnamese;
use encoding_rs::*;
use std::borrow::Cow;
use std::fs;
use std::path::Path;

/// Languages, and the legacy encodings that the web has used for them.
static LEGACY_ENCODINGS: &[(&str, &[&Encoding])] = &[
    (
        "af br ca da de en es eu fi fo fr fy ga gd gl id is it nb nl nn oc pt sq sv wa",
        &[WINDOWS_1252],
    ),
    ("bs cs hr hu pl ro sk sl", &[WINDOWS_1250, ISO_8859_2]),
    ("ku tr", &[WINDOWS_1254]),
    ("et", &[WINDOWS_1252, WINDOWS_1257]),
    ("lt lv", &[WINDOWS_1257, ISO_8859_13, ISO_8859_4]),
    ("vi", &[WINDOWS_1258]),
    ("ru", &[WINDOWS_1251, KOI8_R, IBM866, ISO_8859_5, X_MAC_CYRILLIC]),
    ("uk", &[WINDOWS_1251, KOI8_U, X_MAC_CYRILLIC]),
    ("be bg mk sr", &[WINDOWS_1251, ISO_8859_5]),
    ("el", &[WINDOWS_1253, ISO_8859_7]),
    ("he yi", &[WINDOWS_1255]),
    ("ar", &[WINDOWS_1256, ISO_8859_6]),
    ("fa ur", &[WINDOWS_1256]),
    ("th", &[WINDOWS_874]),
    ("ja", &[SHIFT_JIS, EUC_JP]),
    ("ko", &[EUC_KR]),
    ("zh-cn", &[GBK]),
    ("zh-tw", &[BIG5]),
];

/// Text in a known ASCII-compatible encoding, with at least one non-ASCII byte.
#[derive(Clone)]
pub struct Document {
    /// Its language, or its folder in chardet's suite.
    pub group: String,
    /// The true encoding.
    pub encoding: &'static Encoding,
    /// The encoded text.
    pub bytes: Vec<u8>,
}

impl Document {
    /// The true text.
    pub fn text(&self) -> Cow<'_, str> {
        self.encoding.decode_without_bom_handling(&self.bytes).0
    }

    /// Whether `guess` gives the true text.
    pub fn is_read_by(&self, guess: Option<&'static Encoding>) -> bool {
        guess.is_some_and(|guess| {
            guess == self.encoding
                || guess.decode_without_bom_handling(&self.bytes).0 == self.text()
        })
    }

    /// Another document of the same language and encoding, unless the bytes are all ASCII.
    pub fn with_bytes(&self, bytes: Vec<u8>) -> Option<Document> {
        (!bytes.is_ascii()).then(|| Document { group: self.group.clone(), bytes, ..*self })
    }

    /// The start of a line of text from the middle, at least half as long as asked for.
    pub fn excerpt(&self, characters: usize) -> Option<Document> {
        let lines: Vec<String> = (self.text().split(['<', '>', '\n']))
            .map(|line| line.trim().chars().take(characters).collect::<String>())
            .filter(|line| !line.is_ascii() && line.chars().count() * 2 >= characters)
            .collect();
        self.with_bytes(self.encoding.encode(lines.get(lines.len() / 2)?).0.into_owned())
    }

    /// The start of the document, up to an ASCII byte, so that no character is cut.
    pub fn start(&self, most_bytes: usize) -> Option<Document> {
        let start = &self.bytes[..most_bytes.min(self.bytes.len())];
        self.with_bytes(start[..=start.iter().rposition(u8::is_ascii)?].to_vec())
    }
}

/// Encodes text as an author would have: with the letters that the encoding has in place of those
/// that it lacks, and character references for the rest.
pub fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let older_letter = |letter| match letter {
        'ș' => 'ş',
        'Ș' => 'Ş',
        'ț' => 'ţ',
        'Ț' => 'Ţ',
        'ی' => 'ي',
        other => other,
    };
    let text: String = if encoding == WINDOWS_1258 {
        text.chars().decompose_vietnamese_tones(true).collect()
    } else {
        text.chars().map(older_letter).collect()
    };
    encoding.encode(&text).0.into_owned()
}

/// The texts of one language in a set that `build_corpora.py` made.
pub fn texts(set: &Path, language: &str) -> Result<Vec<String>> {
    let folder = set.join(language);
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().map(|path| Ok(fs::read_to_string(path)?)).collect()
}

/// Each text of a set that `build_corpora.py` made, in each legacy encoding of its language.
pub fn transcoded(set: &Path) -> Result<Vec<Document>> {
    let mut documents = Vec::new();
    for (languages, encodings) in LEGACY_ENCODINGS {
        for language in languages.split(' ') {
            for text in texts(set, language)? {
                documents.extend(encodings.iter().map(|&encoding| Document {
                    group: language.to_owned(),
                    encoding,
                    bytes: encode(&text, encoding),
                }));
            }
        }
    }
    documents.retain(|document| !document.bytes.is_ascii());
    anyhow::ensure!(!documents.is_empty(), "{} holds no documents", set.display());
    Ok(documents)
}

/// The legacy documents of chardet's suite, whose `labels.tsv` starts with a path and an encoding.
pub fn feeds(suite: &Path) -> Result<Vec<Document>> {
    let labels = suite.join("labels.tsv");
    let labels = fs::read_to_string(&labels).with_context(|| labels.display().to_string())?;
    let mut documents = Vec::new();
    for line in labels.lines().skip(1) {
        let mut fields = line.split('\t');
        let path = fields.next().unwrap_or_default();
        let encoding = fields.next().and_then(|label| Encoding::for_label(label.as_bytes()));
        let encoding = encoding.with_context(|| format!("no encoding in {line:?}"))?;
        let bytes = fs::read(suite.join(path)).with_context(|| path.to_owned())?;
        if encoding.is_ascii_compatible() && encoding != UTF_8 && !bytes.is_ascii() {
            let group = path.split('/').nth(1).unwrap_or(path).to_owned();
            documents.push(Document { group, encoding, bytes });
        }
    }
    Ok(documents)
}
