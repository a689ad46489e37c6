//! The prescan gives the encoding and the span that the standard's own steps give.
#![no_main]

use charsniff_fuzz::{Case, standard};

libfuzzer_sys::fuzz_target!(|case: Case| {
    let ours = charsniff_prescan::prescan(&case.page).map(|found| (found.encoding, found.span));
    assert_eq!(ours, standard::prescan(&case.page));
});
