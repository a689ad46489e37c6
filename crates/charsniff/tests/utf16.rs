//! The UTF-16 output agrees with `decode`.

use charsniff::{Encoding, Options, Text, decode, decode_preferring_utf16};

#[test]
fn it_gives_the_same_text_and_report_as_decode() {
    let labels = "utf-8 utf-16le utf-16be utf-32 windows-1252 windows-1253 koi8-r iso-8859-8 \
                  x-user-defined shift_jis euc-jp iso-2022-jp gb18030 big5 euc-kr replacement";
    let pieces: [&[u8]; 8] = [
        b"a ",
        b"\xC3\xA9",
        b"\xAA",
        b"\x88\x62",
        b"\x1B$B",
        b"\xFF\xFE",
        b"\xD8\xD8",
        b"\xDC\xDC",
    ];
    let mut random = fastrand::Rng::with_seed(16);
    let mut buffer = Vec::new();
    for label in labels.split(' ') {
        let options = Options::new().known_encoding(label.parse::<Encoding>().unwrap());
        for _ in 0..200 {
            let kinds = random.usize(1..=pieces.len());
            let count = random.choice([0, 1, 2, 5, 400]).unwrap();
            let bytes: Vec<u8> =
                (0..count).flat_map(|_| pieces[random.usize(..kinds)]).copied().collect();
            let (text, report) = decode_preferring_utf16(&bytes, &options, &mut buffer);
            let text = match text {
                Text::Utf8(text) => text,
                Text::Utf16 => String::from_utf16(&buffer).unwrap().into(),
            };
            let expected = decode(&bytes, &options);
            assert_eq!((text, report), (expected.text, expected.report), "{label}: {bytes:X?}");
        }
    }
}
