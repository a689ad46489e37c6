//! A style sheet's `@charset` rule.

use crate::{Spans, WINDOW, seek_byte};

/// How the rule begins. No other spelling counts.
pub const OPENER: &[u8] = b"@charset \"";

/// Finds the label of a rule at the very start, within the first [`WINDOW`] bytes:
/// <https://drafts.csswg.org/css-syntax/#determine-the-fallback-encoding>.
///
/// Look the label up, and then apply [`ascii_readable`](crate::label::ascii_readable).
pub fn find(bytes: &[u8]) -> Option<Spans> {
    let window = &bytes[..bytes.len().min(WINDOW)];
    if !window.starts_with(OPENER) {
        return None;
    }
    let close = seek_byte(window, OPENER.len(), b'"')?;
    let spans = Spans { declaration: 0..close + 2, label: OPENER.len()..close };
    (window.get(close + 1) == Some(&b';')).then_some(spans)
}
