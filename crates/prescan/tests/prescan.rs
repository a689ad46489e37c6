//! The standard's prescan. Each row is named after its rule.

use charsniff_prescan::{WINDOW, first_meta, prescan};

/// A rule, a whole input, and the name of its encoding, or `""` for none.
fn assert_rows(rows: &[(&str, &str, &str)]) {
    for &(rule, page, expected) in rows {
        let page = page.as_bytes();
        assert_eq!(prescan(page).map_or("", |found| found.encoding.name()), expected, "{rule}");
        // A meta is found once its `>` has come, and never before.
        let meta = first_meta(page);
        for len in 0..page.len() {
            let complete = meta.clone().filter(|meta| meta.span.end <= len);
            assert_eq!(first_meta(&page[..len]), complete, "{rule}, cut at {len}");
        }
    }
}

#[test]
fn the_charset_attribute() {
    assert_rows(&[
        ("unquoted", "<meta charset=koi8-r>", "KOI8-R"),
        ("single quotes", "<meta charset='gbk'>", "GBK"),
        ("any letter case", "<META CHARSET=GBK>", "GBK"),
        ("white space around =", "<meta\ncharset\t=\x0C\rgbk >", "GBK"),
        ("a vertical tab is no white space", "<meta\x0Bcharset=gbk>", ""),
        ("the tag must close", "<meta charset=\"koi8-r\"", ""),
        ("a slash belongs to an unquoted value", "<meta charset=koi8-r/>", ""),
        ("a slash may follow the name", "<meta/charset=\"koi8-r\"/>", "KOI8-R"),
        ("a slash ends an attribute's name", "<meta a/charset=gbk>", "GBK"),
        ("no space is needed after a quote", "<meta a=''charset=gbk>", "GBK"),
        ("an attribute with no value comes first", "<meta a charset=gbk>", "GBK"),
        ("a name may begin with =", "<meta = charset=gbk>", "GBK"),
        ("a value may be empty", "<meta charset=><meta charset=gbk>", "GBK"),
        ("a quoted value may hold >", "<meta a='>' charset=gbk>", "GBK"),
        ("the first duplicate wins", "<meta charset=koi8-r charset=gbk>", "KOI8-R"),
        ("even with no value", "<meta charset charset=gbk>", ""),
        ("references are not decoded", "<meta charset='&#103;bk'>", ""),
        ("an unknown label is skipped", "<meta charset=bogus><meta charset=gbk>", "GBK"),
        ("the first meta wins", "<meta charset=gbk><meta charset=big5>", "GBK"),
        ("UTF-16BE means UTF-8", "<meta charset=\" utf-16be \">", "UTF-8"),
        ("UTF-16LE means UTF-8", "<meta charset=utf-16>", "UTF-8"),
        ("x-user-defined is remapped", "<meta charset=x-user-defined>", "windows-1252"),
        ("replacement wins like any other", "<meta charset=iso-2022-kr>", "replacement"),
        ("UTF-7 is unknown", "<meta charset=utf-7>", ""),
    ]);
}

#[test]
fn the_pragma() {
    let pragma = |attributes| format!("<meta http-equiv=content-type {attributes}>");
    assert_rows(&[
        ("the usual form", &pragma("content='text/html; charset=gbk'"), "GBK"),
        ("content first", "<meta content=\"xcharset = gbk;\" http-equiv=Content-Type>", "GBK"),
        ("content needs http-equiv", "<meta content=\"charset=gbk\">", ""),
        ("another pragma", "<meta http-equiv=refresh content=charset=gbk>", ""),
        ("http-equiv is not trimmed", "<meta http-equiv='content-type ' content=charset=gbk>", ""),
        ("the first http-equiv counts", &pragma("http-equiv=x content=charset=gbk"), "GBK"),
        ("the first content counts", &pragma("content=x content=charset=gbk"), ""),
        ("charset beats content", &pragma("content=charset=gbk charset=big5"), "Big5"),
        ("a later unknown charset too", &pragma("content=\"charset=gbk\" charset=bogus"), ""),
        ("an earlier unknown charset too", &pragma("charset=bogus content=charset=gbk"), ""),
    ]);
}

#[test]
fn what_hides_a_meta() {
    assert_rows(&[
        ("a comment", "<!-- > -> <meta charset=gbk> -->", ""),
        ("a comment ends", "a<!-- - --><meta charset=gbk>", "GBK"),
        ("the opener's dashes count", "<!--><meta charset=koi8-r>", "KOI8-R"),
        ("one of them counts", "<!---><meta charset=gbk>", "GBK"),
        ("--!> closes nothing", "<!-- --!><meta charset=gbk>", ""),
        ("an attribute", "<p title=\"<meta charset=koi8-r>\">", ""),
        ("an attribute with >", "<P title='><meta charset=gbk>'>", ""),
        ("an end tag's attribute", "</p title='><meta charset=gbk>'>", ""),
        ("a slash does not end a tag's name", "<p/a='><meta charset=gbk>'>", "GBK"),
        ("a longer name is another tag", "<metadata charset=gbk>", ""),
        ("an end tag is not a meta", "</meta charset=gbk>", ""),
        ("<! runs to >", "<!a <meta charset=gbk>", ""),
        ("<? runs to >", "<?a <meta charset=gbk>", ""),
        ("</ runs to >", "</ <meta charset=gbk>", ""),
        ("they ignore quotes", "<!a b='><meta charset=gbk>'>", "GBK"),
        ("any other < is text", "a <<meta charset=gbk>", "GBK"),
        ("a script hides nothing", "<script><meta charset=gbk></script>", "GBK"),
    ]);
}

#[test]
fn the_xml_declaration() {
    assert_rows(&[
        ("the usual form", "<?xml version='1.0' encoding='gbk'?>", "GBK"),
        ("a meta beats it", "<?xml encoding=\"gbk\"?><meta charset=koi8-r>", "KOI8-R"),
        ("an unclosed comment follows", "<?xml encoding=\"gbk\"?><!-- ", "GBK"),
        ("x-user-defined stays", "<?xml encoding=\"x-user-defined\"?>", "x-user-defined"),
        ("UTF-16 means UTF-8", "<?xml encoding='utf-16'?>", "UTF-8"),
        ("no spaces are needed", "<?xmlencoding='gbk'>", "GBK"),
        ("controls are skipped", "<?xml encoding \x01= \x0B'gbk'?>", "GBK"),
        ("only at offset 0", " <?xml encoding='gbk'?>", ""),
        ("only in lower case", "<?XML encoding='gbk'?>", ""),
        ("the word too", "<?xml ENCODING='gbk'?>", ""),
        ("only the first word", "<?xml encoding encoding='gbk'?>", ""),
        ("= is needed", "<?xml encoding:'gbk'?>", ""),
        ("quotes are needed", "<?xml encoding=|gbk|?>", ""),
        ("the quotes must match", "<?xml encoding='gbk\"?>", ""),
        ("no space in the label", "<?xml encoding='gbk '?>", ""),
        ("the first > ends it", "<?xml ?><p encoding='gbk'>", ""),
        ("it must close", "<?xml encoding='gbk'", ""),
        ("<?x in UTF-16LE beats a meta", "<\0?\0x\0<meta charset=gbk>", "UTF-16LE"),
        ("<?x in UTF-16BE", "\0<\0?\0x", "UTF-16BE"),
    ]);
}

#[test]
fn a_meta_is_found_at_every_offset_where_it_ends_within_the_window() {
    for meta in ["<meta charset=gbk>", "<META CHARSET=GBK>", "<meta charset=gbk charset>"] {
        for start in 0..=WINDOW {
            let span = start..start + meta.len();
            let expected = (span.end <= WINDOW).then_some(span);
            for tail in [0, 100] {
                let page = " ".repeat(start) + meta + &" ".repeat(tail);
                assert_eq!(prescan(page.as_bytes()).map(|found| found.span), expected);
                assert_eq!(first_meta(page.as_bytes()).map(|found| found.span), expected);
            }
        }
    }
}

#[test]
fn an_xml_declaration_must_end_within_the_window() {
    let span = |len: usize| {
        let page = format!("{:<1$}?><p>", "<?xml encoding='gbk'", len - 2);
        prescan(page.as_bytes()).map(|found| found.span)
    };
    assert_eq!(span(WINDOW), Some(0..WINDOW));
    assert_eq!(span(WINDOW + 1), None);
}
