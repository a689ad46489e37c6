//! `exact` rests on chardetng's internals, so plain chardetng checks it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use charsniff_detect::{Allow, Domain, exact};
use encoding_rs::ISO_2022_JP;
use fastrand::Rng;

const HOSTS: [&str; 8] = ["", "a.com", "a.ru", "a.jp", "a.cz", "a.tw", "a.fr", "a.il"];

fn assert_same_verdict(bytes: &[u8], is_whole: bool, host: &str, allow: Allow) {
    let domain = Domain::from_host(host);
    let mut plain = EncodingDetector::new(match allow.iso_2022_jp {
        true => Iso2022JpDetection::Allow,
        false => Iso2022JpDetection::Deny,
    });
    let saw_non_ascii = plain.feed(bytes, is_whole);
    let utf8 = if allow.utf8 { Utf8Detection::Allow } else { Utf8Detection::Deny };
    let verdict = plain.guess(Some(domain.as_str().as_bytes()), utf8);
    assert_eq!(
        exact(bytes, is_whole, &domain, allow),
        (saw_non_ascii || verdict == ISO_2022_JP).then_some(verdict),
        "{} {is_whole} {host:?} {allow:?}",
        bytes.escape_ascii(),
    );
}

/// Short inputs, because there the least change of a score changes the verdict.
fn random_input(rng: &mut Rng) -> Vec<u8> {
    let pieces: Vec<&[u8]> =
        b"\x1B|\x1B$B|\x1B(B|\x0E| n.|N|M|XI|12|.| | |\xAA|\xBA|\xA9|\xA0|\xC3\xA9|\xE3\x81|\x81\x30"
            .split(|&byte| byte == b'|')
            .collect();
    let mut bytes = Vec::new();
    for _ in 0..rng.usize(..12) {
        match rng.u8(..8) {
            0..3 => bytes.extend(pieces[rng.usize(..pieces.len())]),
            3 => bytes.extend((0..rng.u8(..6)).map(|_| rng.alphanumeric() as u8)),
            4 => bytes.extend((0..rng.u8(..4)).map(|_| rng.u8(..0x80))),
            5 => bytes.push(rng.u8(0x80..)),
            _ => bytes.extend((0..rng.u8(..3)).map(|_| rng.u8(0xC0..))),
        }
    }
    bytes
}

#[test]
fn the_shortcuts_never_change_the_verdict() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..50_000 {
        let allow = Allow { utf8: rng.bool(), iso_2022_jp: rng.bool() };
        let host = HOSTS[rng.usize(..HOSTS.len())];
        assert_same_verdict(&random_input(&mut rng), rng.bool(), host, allow);
    }
}

#[test]
fn the_ends_of_ascii_runs_are_kept() {
    let cases: [&[u8]; 4] = [b"\xA0vN", b"\x1BDxZ\xFB", b"\x1B$B11\xAA", b"\xAA n. N.\xA9,xb"];
    for bytes in cases {
        for host in HOSTS {
            assert_same_verdict(bytes, true, host, Allow { utf8: true, iso_2022_jp: true });
        }
    }
}
