//! The navigation tests of <https://github.com/web-platform-tests/wpt> that concern encodings.
//!
//! No script runs. A case is one input in one context, so counts differ from WPT's subtests.

mod checkout;
mod supplement;
mod upstream;

use std::path::Path;

use anyhow::Result;

use crate::case::Suite;
use checkout::Checkout;

const ENFORCED: &[&str] = &["default", "chrome", "firefox"];

/// The suite `wpt` from a checkout's own files, and `wpt-scripts` from a supplement.
///
/// The supplement lists the cases that upstream builds in scripts. Where it also lists one that
/// was read from the checkout, the two must agree.
pub fn load(checkout: &Path, supplement: Option<&Path>) -> Result<Vec<Suite>> {
    let checkout = Checkout(checkout);
    let mut cases = upstream::cases(&checkout)?;
    let scripted = match supplement {
        Some(path) => Some(supplement::cross_check_and_extend(path, &checkout, &mut cases)?),
        None => None,
    };
    let scripted = scripted.map(|cases| Suite::new("wpt-scripts", ENFORCED, cases));
    [Suite::new("wpt", ENFORCED, cases)].into_iter().chain(scripted).collect()
}
