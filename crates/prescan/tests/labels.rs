//! Where a label stands in `content` and in a style sheet, and what it names.

use charsniff_prescan::content::{self, Dialect};
use charsniff_prescan::{Spans, WINDOW, css, label::Labels};

#[test]
fn the_label_in_content() {
    let (gbk, none) = (Some("gbk"), None);
    // The answers of the standard, Blink and Gecko.
    let rows = [
        ("the usual form", "text/html; charset=gbk", [gbk; 3]),
        ("any letter case", "CharSet=gbk", [gbk; 3]),
        ("no word boundary", "xcharset=gbk", [gbk; 3]),
        ("white space around =", "charset \t= \ngbk", [gbk; 3]),
        ("a semicolon ends it", "charset=gbk;x", [gbk; 3]),
        ("white space ends it", "charset=gbk x", [gbk; 3]),
        ("double quotes", "charset=\"gbk\"x", [gbk; 3]),
        ("single quotes", "charset='gbk'x", [gbk; 3]),
        ("quotes keep a semicolon", "charset='a;b'", [Some("a;b"); 3]),
        ("the quotes must match", "charset='gbk\"", [none; 3]),
        ("only the first label", "charset=gbk;charset=big5", [gbk; 3]),
        ("no word", "text/html; harset=gbk", [none; 3]),
        ("the word is cut", "charse", [none; 3]),
        ("nothing after the word", "charset ", [none; 3]),
        ("nothing after =", "charset= ", [none; 3]),
        ("a word with no =", "charset charset=gbk", [gbk, gbk, none]),
        ("the search resumes at once", "charsetcharset=gbk", [gbk, gbk, none]),
        ("a broken match", "ccharset=gbk", [gbk, gbk, none]),
        ("a quote in an unquoted label", "charset=gbk'x", [Some("gbk'x"), gbk, Some("gbk'x")]),
        ("a vertical tab", "charset\x0B=gbk", [none, gbk, none]),
    ];
    for (rule, value, expected) in rows {
        let found = [Dialect::Standard, Dialect::Blink, Dialect::Gecko]
            .map(|dialect| content::label(value.as_bytes(), dialect));
        assert_eq!(found, expected.map(|label| label.map(str::as_bytes)), "{rule}");
    }
}

#[test]
fn the_charset_rule_has_one_spelling() {
    let ending_at = |end: usize| format!("{:<1$}\";", "@charset \"gbk", end - 2);
    let rows = [
        ("the usual form", "@charset \"gbk\"; p {}", Some((0..15, 10..13))),
        ("single quotes", "@charset 'gbk';", None),
        ("capitals", "@CHARSET \"gbk\";", None),
        ("two spaces", "@charset  \"gbk\";", None),
        ("a space first", " @charset \"gbk\";", None),
        ("a space before the semicolon", "@charset \"gbk\" ;", None),
        ("no semicolon", "@charset \"gbk\"", None),
        ("it ends with the window", &ending_at(WINDOW), Some((0..WINDOW, 10..WINDOW - 2))),
        ("it ends past the window", &ending_at(WINDOW + 1), None),
    ];
    for (rule, sheet, expected) in rows {
        let expected = expected.map(|(declaration, label)| Spans { declaration, label });
        assert_eq!(css::find(sheet.as_bytes()), expected, "{rule}");
    }
}

fn name(labels: Labels, label: &str) -> Option<&'static str> {
    labels.look_up(label.as_bytes()).map(|encoding| encoding.name())
}

#[test]
fn lax_labels_are_unknown_to_the_standard() {
    let rows = [
        ("UTF-8", "utf_8 'UTF-8' cp65001 utf-8-sig utf8mb4"),
        ("IBM866", "cp-866 win866"),
        ("windows-874", "cp874 tis_620"),
        ("Shift_JIS", "cp932 windows31j shiftjis x_sjis"),
        ("GBK", "ms936 euc-cn"),
        ("EUC-KR", "cp949 euc_kr uhc ks-c-5601-1987"),
        ("Big5", "cp950 big5_hkscs"),
        ("windows-1250", "win-1250 cp-latin2"),
        ("ISO-8859-2", "latin-2"),
        ("windows-1251", "win-1251 ansi_1251 1251"),
        ("windows-1252", "latin-1 windows1252 us_ascii"),
        ("windows-1253", "win1253"),
        ("windows-1254", "win1254"),
        ("windows-1255", "win1255"),
        ("windows-1256", "win1256"),
        ("windows-1257", "win1257"),
        ("windows-1258", "win1258"),
        ("EUC-JP", "euc_jp ujis"),
        ("ISO-2022-JP", "iso2022_jp"),
        ("KOI8-R", "koi8r"),
        ("KOI8-U", "koi8u"),
        ("ISO-8859-15", "latin-9 iso_8859_15"),
        ("macintosh", "mac-roman"),
        ("x-mac-cyrillic", "MacCyrillic x_mac_cyrillic"),
    ];
    for (expected, labels) in rows {
        for label in labels.split(' ') {
            assert_eq!(name(Labels::Lax, label), Some(expected), "{label}");
            assert_eq!(name(Labels::Standard, label), None, "{label}");
        }
    }
}

#[test]
fn lax_labels_change_no_standard_label_and_invent_none() {
    let rows = [
        (" Latin1\n", Some("windows-1252")),
        ("iso-2022-kr", Some("replacement")),
        ("utf-7", None),
        ("", None),
        ("a label that is longer than any other", None),
    ];
    for (label, expected) in rows {
        assert_eq!(name(Labels::Standard, label), expected, "{label}");
        assert_eq!(name(Labels::Lax, label), expected, "{label}");
    }
}
