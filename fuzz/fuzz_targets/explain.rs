//! `explain` agrees with `sniff`, and every span lies inside the input.
#![no_main]

use charsniff::{Decision, Verdict};
use charsniff_fuzz::Case;
use std::ops::Range;

libfuzzer_sys::fuzz_target!(|case: Case| {
    let decision = charsniff::sniff(&case.page, &case.options);
    assert_inside(&case.page, &decision.span);
    check_explanation(&case, &decision);
});

fn assert_inside(page: &[u8], span: &Option<Range<usize>>) {
    assert!(span.clone().is_none_or(|span| page.get(span).is_some()), "{span:?}");
}

fn check_explanation(case: &Case, decision: &Decision) {
    let explanation = charsniff::explain(&case.page, &case.options);
    assert_eq!(&explanation.decision, decision);
    assert_eq!(explanation.media, case.options.media());
    let winners: Vec<_> = (explanation.clues.iter())
        .filter(|clue| clue.verdict == Verdict::Won)
        .map(|clue| (clue.source, clue.encoding, &clue.span))
        .collect();
    assert_eq!(winners, [(decision.source, Some(decision.encoding), &decision.span)]);
    for clue in &explanation.clues {
        assert_inside(&case.page, &clue.span);
    }
}
