//! The domain hint, the search for evidence, and ISO-2022-JP.

use charsniff_detect::{Domain, first_evidence, is_iso_2022_jp};
use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

#[test]
fn any_host_gives_a_usable_domain() {
    let cases = [
        ("www.Example.JP", "jp", SHIFT_JIS),
        ("example.ru.", "ru", WINDOWS_1251),
        ("example.xn--p1ai", "xn--p1ai", WINDOWS_1251),
        ("example.ru..", "", WINDOWS_1252),
        ("пример.рф", "", WINDOWS_1252),
        ("ru.", "", WINDOWS_1252),
        ("", "", WINDOWS_1252),
    ];
    for (host, label, default) in cases {
        let domain = Domain::from_host(host);
        assert_eq!((domain.as_str(), domain.default_encoding()), (label, default), "{host}");
    }
}

#[test]
fn evidence_is_found_at_any_offset() {
    for byte in 0..=u8::MAX {
        for at in [0, 1, 63, 64, 127, 128, 149] {
            let mut bytes = [b'a'; 150];
            bytes[at] = byte;
            let is_evidence = matches!(byte, 0x0E | 0x0F | 0x1B | 0x80..);
            assert_eq!(first_evidence(&bytes), is_evidence.then_some(at));
        }
    }
}

#[test]
fn iso_2022_jp_needs_its_escapes() {
    let cases: [(&str, &[u8], bool); 6] = [
        ("kana", b"<p>\x1B$B$3$s\x1B(B", true),
        ("a cut character", b"<p>\x1B$B$3$", true),
        ("ASCII", b"<p>plain", false),
        ("an 8-bit byte", b"\x1B$B$3$s\x1B(B\xE9", false),
        ("terminal colours", b"\x1B[31mred", false),
        ("a terminal reset", b"done\x1B(B\n", false),
    ];
    for (rule, bytes, expected) in cases {
        assert_eq!(is_iso_2022_jp(bytes), expected, "{rule}");
    }
}
