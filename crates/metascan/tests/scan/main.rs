//! Each row is named after its rule, and is scanned whole and in chunks.

mod attributes;
mod policies;
mod tokenizer;
mod tree;

use charsniff_metascan::{Declaration, Rules, Scanner};
use std::task::Poll;

const META: &str = "<meta charset=gbk>";

fn scan_in_chunks(page: &str, rules: Rules, size: usize) -> Poll<Option<Declaration>> {
    let mut scanner = Scanner::new(rules);
    page.as_bytes().chunks(size).fold(Poll::Pending, |_, chunk| scanner.feed(chunk))
}

/// The name of the encoding that `page` declares, or `""`. Chunking must not matter.
fn scan(page: &str, rules: Rules) -> &'static str {
    let whole = scan_in_chunks(page, rules, usize::MAX);
    for size in [1, 2, 3, 7] {
        assert_eq!(scan_in_chunks(page, rules, size), whole, "{page:?} in chunks of {size}");
    }
    // In a long page, the cuts that matter are near its end.
    for cut in page.len().saturating_sub(100)..page.len() {
        let mut scanner = Scanner::new(rules);
        let (first, second) = page.as_bytes().split_at(cut);
        let _ = scanner.feed(first);
        assert_eq!(scanner.feed(second), whole, "{page:?} cut at {cut}");
    }
    match whole {
        Poll::Ready(Some(found)) => found.encoding.name(),
        _ => "",
    }
}

/// Whether a meta that follows `before` counts.
fn is_seen_after(before: &str, rules: Rules) -> bool {
    scan(&format!("{before}{META}"), rules) == "GBK"
}

/// A rule, the markup before a meta, and whether the standard's parser takes that meta.
fn assert_seen(rows: &[(&str, &str, bool)]) {
    for &(rule, before, expected) in rows {
        assert_eq!(is_seen_after(before, Rules::STANDARD), expected, "{rule}: {before:?}");
    }
}

/// As [`assert_seen`], with each of the `names` in place of `@`.
fn assert_seen_for_each(names: &str, rule: &str, before: &str, expected: bool) {
    for name in names.split_whitespace() {
        assert_seen(&[(rule, &before.replace('@', name), expected)]);
    }
}
