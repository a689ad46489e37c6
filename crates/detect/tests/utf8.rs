//! The rules of `Utf8Tally`.

use charsniff_detect::Utf8Tally;
use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, GBK, IBM866, SHIFT_JIS, WINDOWS_874, WINDOWS_1250, WINDOWS_1251,
};
use fastrand::Rng;

fn tally(bytes: &[u8]) -> Utf8Tally {
    let mut tally = Utf8Tally::default();
    tally.feed(bytes);
    tally
}

#[test]
fn damage_is_forgiven_only_beside_valid_characters() {
    let cases: [(&str, &[u8], bool); 13] = [
        ("ASCII", b"cafe", false),
        ("valid", b"caf\xC3\xA9", true),
        ("Latin-1 is not a cut character", b"caf\xE9", false),
        ("nor is half a character alone", b"caf\xC3", false),
        ("a cut", b"caf\xC3\xA9 th\xC3", true),
        ("a cut in Japanese", b"\xE6\x97\xA5\xE6\x9C\xAC\xE8\xAA", true),
        ("a stray", b"caf\xC3\xA9 \xA9", true),
        ("a stray that touches a word", b"caf\xC3\xA9\xFF", true),
        ("a stray lead does not eat the next character", b"\xE9\xC3\xA9", true),
        ("more strays than characters", b"caf\xC3\xA9 \xA9 \xE9 ", false),
        ("an overlong form", b"\xE0\x82\xA9", false),
        ("a surrogate", b"\xED\xA0\x80", false),
        ("beyond Unicode", b"\xF4\x90\x80\x80", false),
    ];
    for (rule, bytes, expected) in cases {
        assert_eq!(tally(bytes).is_utf8(), expected, "{rule}");
    }
}

#[test]
fn no_break_spaces_are_one_fault() {
    assert!(tally(&[&b"\xA0\xA0<td>\xA0".repeat(100)[..], "café".as_bytes()].concat()).is_utf8());
}

#[test]
fn legacy_text_that_fits_by_chance_does_not_pass() {
    let cases = [
        (GBK, "学习 目录 联通 图片 模式 小说 没有 一些人"),
        (BIG5, "會議 體育"),
        (EUC_JP, "東京 日本 大学"),
        (EUC_KR, "친구 확인 처음"),
        (SHIFT_JIS, "あるいは 縺れる"),
        (WINDOWS_874, "รถไฟ ของเรา แบบนี้"),
        (WINDOWS_1251, "«Я» Німеччина ВСЁ"),
        (IBM866, "работа также"),
        (WINDOWS_1250, "PÓŁNOCĄ TĚŽKÝ"),
    ];
    for (encoding, words) in cases {
        for text in words.split(' ').chain([words, &words.repeat(100)]) {
            assert!(!tally(&encoding.encode(text).0).is_utf8(), "{text:.40}");
        }
    }
}

#[test]
fn short_valid_text_passes() {
    let rare_scripts = ["Hawaiʻi", "ˈθɪŋ", "көл", "°С", "µΩ", "ợ", "ơ\u{323}", "ݐݑ", "ߊߋ"];
    let single = ('\u{80}'..=char::MAX).step_by(7).map(String::from);
    for text in single.chain(rare_scripts.map(String::from)) {
        assert!(tally(text.as_bytes()).is_utf8(), "{text}");
    }
}

#[test]
fn enough_characters_settle_it_for_good() {
    let mut tally = tally("é".repeat(63).as_bytes());
    assert!(!tally.is_settled());
    tally.feed("é".as_bytes());
    assert!(tally.is_settled());
    tally.feed(&[0xFF; 1000]);
    assert!(tally.is_settled() && tally.is_utf8());
}

#[test]
fn too_many_faults_end_it_for_good() {
    let after_faults = |count| tally(&[vec![0xFF; count], "é".repeat(1000).into()].concat());
    assert!(after_faults(16).is_settled());
    assert!(!after_faults(17).is_settled() && !after_faults(17).is_utf8());
}

#[test]
fn chunking_changes_nothing() {
    let pieces: Vec<_> = "a|word |é|ѧ|ϰ|日|😀".split('|').map(str::as_bytes).collect();
    let mut rng = Rng::with_seed(3);
    for _ in 0..2000 {
        let mut bytes: Vec<u8> =
            (0..rng.u8(..120)).flat_map(|_| pieces[rng.usize(..pieces.len())]).copied().collect();
        for _ in 0..rng.u8(..20) {
            bytes.insert(rng.usize(..=bytes.len()), rng.u8(0x80..));
        }
        let (whole, mut split) = (tally(&bytes), Utf8Tally::default());
        bytes.chunks(rng.usize(1..8)).for_each(|chunk| split.feed(chunk));
        assert_eq!((split.is_utf8(), split.is_settled()), (whole.is_utf8(), whole.is_settled()));
    }
}
