//! Guesses the encoding of text that declares none.
#![no_std]

extern crate alloc;

mod domain;
mod exact;
mod scan;
mod utf8;

pub use domain::Domain;
pub use exact::{Allow, exact, is_iso_2022_jp};
pub use scan::first_evidence;
pub use utf8::Utf8Tally;

/// The likeliest legacy encoding, or `None` if the bytes are all ASCII.
pub fn guess(bytes: &[u8], domain: &Domain) -> Option<&'static encoding_rs::Encoding> {
    exact(bytes, false, domain, Allow { utf8: false, iso_2022_jp: false })
}
