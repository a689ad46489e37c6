//! The runner fails when it should.

use std::process::{Command, Output};

use charsniff::Profile;
use charsniff_conformance::case::{Case, Check, Page, Suite};
use charsniff_conformance::expected::ExpectedFailures;
use charsniff_conformance::run::run;

/// The problems of a suite with the cases `right` and `wrong`, when these are listed as failing.
fn problems(listed: &str) -> Vec<String> {
    let case = |id, name| Case::new(id, Page::declaring("koi8-r"), [Check::encoding(name)]);
    let cases = vec![case("right", "KOI8-R"), case("wrong", "GBK")];
    let suite = Suite::new("s", &["default"], cases).unwrap();
    let list =
        format!("[[failure]]\nreason='r'\nsuite='s'\nprofiles=['default']\ncases=[{listed}]");
    run(&suite, Profile::DEFAULT, "", &ExpectedFailures::parse(&list).unwrap()).problems
}

#[test]
fn only_listed_failures_are_tolerated() {
    assert_eq!(problems("'wrong'"), [""; 0]);
    assert_eq!(problems(""), ["s default wrong: got KOI8-R, wanted GBK"]);
    assert_eq!(problems("'*'"), ["s default right: passes, but is listed"]);
    assert_eq!(problems("'wr*', 'gone'"), ["s default gone: is listed, but there is no such case"]);
}

fn conformance(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_conformance")).args(arguments).output().unwrap()
}

#[test]
fn a_missing_or_empty_suite_is_an_error() {
    let empty = tempfile::tempdir().unwrap();
    for folder in ["encoding", "tests"] {
        std::fs::create_dir(empty.path().join(folder)).unwrap();
    }
    for flag in ["--wpt", "--html5lib", "--chardet"] {
        for path in ["no-such-folder", empty.path().to_str().unwrap()] {
            assert_eq!(conformance(&[flag, path]).status.code(), Some(2), "{flag} {path}");
        }
    }
}

#[test]
fn a_filter_that_matches_nothing_is_an_error() {
    assert_eq!(conformance(&["--case", "no-such-case"]).status.code(), Some(2));
}

#[test]
fn a_failing_case_fails_the_run() {
    let checkout = tempfile::tempdir().unwrap();
    std::fs::create_dir(checkout.path().join("encoding")).unwrap();
    let records = "#data\n<meta charset=gbk>\n#encoding\ngb2312\n\n#data\n<p>\n#encoding\nbig5\n";
    std::fs::write(checkout.path().join("encoding/own.dat"), records).unwrap();
    let path = checkout.path().to_str().unwrap();
    let output = conformance(&["--html5lib", path, "--profile", "whatwg", "--case", "own.dat"]);
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(printed.contains(" 1/2 |"), "{printed}");
    assert!(printed.contains("FAIL html5lib whatwg own.dat#2: got windows-1252, wanted Big5"));
}
