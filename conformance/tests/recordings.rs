//! The profiles against the recorded browsers, with no browser.

use charsniff::Profile;
use charsniff_conformance::expected::ExpectedFailures;
use charsniff_conformance::run::run;
use charsniff_conformance::suites::recordings;

fn assert_matches_recordings(profile: Profile) {
    let expected = ExpectedFailures::listed().unwrap();
    let suites = recordings::all().unwrap();
    assert!(!suites.is_empty());
    for suite in suites {
        let outcome = run(&suite, profile, "", &expected);
        assert!(outcome.problems.is_empty(), "{:#?}", outcome.problems);
        assert!(outcome.passed > 0, "nothing ran in {}", suite.name);
    }
}

#[test]
fn chrome_matches_chromium() {
    assert_matches_recordings(Profile::CHROME);
}

#[test]
fn firefox_matches_firefox() {
    assert_matches_recordings(Profile::FIREFOX);
}

#[test]
fn webkit_matches_webkitgtk() {
    assert_matches_recordings(Profile::WEBKIT);
}

#[test]
fn default_matches_the_majority() {
    assert_matches_recordings(Profile::DEFAULT);
}

#[test]
fn explain_names_the_winner_that_sniff_returns() {
    for mut suite in recordings::all().unwrap() {
        // A recording is one case for each browser.
        suite.cases.dedup_by(|a, b| a.id == b.id);
        for case in &suite.cases {
            for &profile in Profile::ALL {
                let (body, options) = (&case.page.body, case.page.options(profile));
                let explained = charsniff::explain(body, &options).decision;
                let sniffed = charsniff::sniff(body, &options);
                assert_eq!(explained, sniffed, "{} under {}", case.id, profile.name());
            }
        }
    }
}
