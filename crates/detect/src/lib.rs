//! Guesses the encoding of text that declares none.
//!
//! Ask a [`Utf8Tally`] first, and [`guess`] if it says no. Both forgive a stray byte and a cut last
//! character. [`exact`] gives the verdict of [`chardetng`], and so of Firefox. None of them answers
//! for plain ASCII, which leaves the caller free to use a default.
//!
//! ```
//! use charsniff_detect::{Domain, Utf8Tally, guess};
//! use encoding_rs::{UTF_8, WINDOWS_1251};
//!
//! let detect = |bytes: &[u8]| {
//!     let mut tally = Utf8Tally::default();
//!     tally.feed(bytes);
//!     if tally.is_utf8() { Some(UTF_8) } else { guess(bytes, &Domain::default()) }
//! };
//! assert_eq!(detect(&WINDOWS_1251.encode("<p>Доброе утро").0), Some(WINDOWS_1251));
//! assert_eq!(detect("<p>Доброе утро".as_bytes()), Some(UTF_8));
//! assert_eq!(detect(b"<p>Good morning"), None);
//! ```
#![no_std]

extern crate alloc;

mod contenders;
mod domain;
mod exact;
mod guess;
mod model;
mod sample;
mod scan;
mod signs;
mod utf8;
mod words;

pub use domain::Domain;
pub use exact::{Allow, exact, is_iso_2022_jp};
pub use guess::guess;
pub use scan::first_evidence;
pub use utf8::{Utf8Tally, is_utf8};
