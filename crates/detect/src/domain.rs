//! The top-level domain, as a hint of the language.

use alloc::string::String;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// A top-level domain in the form that chardetng needs. The default is no hint.
#[derive(Clone, Debug, Default)]
pub struct Domain(String);

impl Domain {
    /// The last label of a host, as Firefox takes it. Any string is safe.
    ///
    /// A host with no dot gives no hint, and nor does a label that is not in its ASCII form.
    ///
    /// ```
    /// use charsniff_detect::Domain;
    ///
    /// assert_eq!(Domain::from_host("Example.RU.").as_str(), "ru");
    /// assert_eq!(Domain::from_host("ru").as_str(), "");
    /// ```
    pub fn from_host(ascii_host: &str) -> Domain {
        let host = ascii_host.strip_suffix('.').unwrap_or(ascii_host);
        match host.rsplit_once('.') {
            Some((_, label)) if label.is_ascii() => Domain(label.to_ascii_lowercase()),
            _ => Domain::default(),
        }
    }

    /// The label in lower case, or `""` if there is no hint.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What chardetng answers for this domain when it has no evidence.
    pub fn default_encoding(&self) -> &'static Encoding {
        self.verdict(&EncodingDetector::new(Iso2022JpDetection::Deny))
    }

    /// What `detector` answers for this domain, UTF-8 apart.
    pub(crate) fn verdict(&self, detector: &EncodingDetector) -> &'static Encoding {
        detector.guess(Some(self.0.as_bytes()), Utf8Detection::Deny)
    }
}
