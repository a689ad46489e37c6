//! The detectors, each called as its users call it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use charsniff_detect::{Allow, Domain, first_evidence, guess, is_utf8};
use encoding_rs::{Encoding, UTF_8};

pub type Detector = fn(&[u8]) -> Option<&'static Encoding>;

/// Ours, then its peers.
pub const DETECTORS: &[(&str, Detector)] = &[
    ("charsniff", ours),
    ("chardetng", chardetng),
    #[cfg(feature = "compact-enc-det")]
    ("compact_enc_det", compact_enc_det),
];

/// All that the default profile does to find the encoding of undeclared bytes.
pub fn ours(bytes: &[u8]) -> Option<&'static Encoding> {
    let bytes = &bytes[first_evidence(bytes)?.saturating_sub(2)..];
    if is_utf8(bytes) { Some(UTF_8) } else { guess(bytes, &Domain::default()) }
}

pub fn exact(bytes: &[u8]) -> Option<&'static Encoding> {
    let allow = Allow { utf8: true, iso_2022_jp: false };
    charsniff_detect::exact(bytes, true, &Domain::default(), allow)
}

pub fn chardetng(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true).then(|| detector.guess(None, Utf8Detection::Allow))
}

#[cfg(feature = "compact-enc-det")]
fn compact_enc_det(bytes: &[u8]) -> Option<&'static Encoding> {
    // The default hints read more of the feeds right than those for web pages.
    let found = compact_enc_det::detect_encoding(bytes, Default::default());
    let label = if found.mime_name == "CP932" { "Shift_JIS" } else { &found.mime_name };
    Encoding::for_label(label.as_bytes())
}
