//! Guesses the encoding of text that declares none.
#![no_std]

extern crate alloc;

mod contenders;
mod domain;
mod exact;
mod guess;
mod model;
mod sample;
mod scan;
mod utf8;
mod words;

pub use domain::Domain;
pub use exact::{Allow, exact, is_iso_2022_jp};
pub use guess::guess;
pub use scan::first_evidence;
pub use utf8::Utf8Tally;
