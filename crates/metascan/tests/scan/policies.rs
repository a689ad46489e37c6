//! How far each engine looks.

use crate::{META, is_seen_after, scan_in_chunks};
use charsniff_metascan::Rules;
use std::task::Poll;

/// Pads `markup` with white space, so that what follows starts at `offset`.
fn up_to(offset: usize, markup: &str) -> String {
    format!("{markup:<offset$}")
}

#[test]
fn in_the_body_a_meta_must_start_in_the_first_1024_bytes() {
    for rules in [Rules::GECKO, Rules::WEBKIT, Rules::BLINK] {
        assert!(is_seen_after(&up_to(1023, "<body>"), rules));
        assert!(!is_seen_after(&up_to(1024, "<body>"), rules));
    }
    assert!(is_seen_after(&up_to(5000, "<body>"), Rules::STANDARD));
}

#[test]
fn later_it_must_be_in_the_head() {
    // Whether Gecko and Blink still look.
    let rows = [
        ("nothing yet", "", [true, true]),
        ("a doctype and a comment", "<!doctype html><!-- <p> -->", [true, true]),
        ("html and head", "<html><head>", [true, true]),
        ("void head elements", "<meta><link><base>", [true, true]),
        ("raw text", "<title><p></title><style>a</style><script>a</script>", [true, true]),
        ("noscript", "<noscript></noscript>", [true, true]),
        ("the end of the head", "</head>", [false, false]),
        ("the end of the document", "</html>", [false, false]),
        ("a body element", "<p>", [false, false]),
        ("a template", "<template></template>", [false, false]),
        ("text", "a", [false, true]),
        ("an object", "<object></object>", [false, true]),
        ("an image in noscript", "<noscript><img></noscript>", [true, false]),
        ("a stray end tag", "</p>", [true, false]),
        ("old head elements", "<basefont><bgsound><noframes></noframes>", [true, false]),
    ];
    for (rule, markup, expected) in rows {
        let before = up_to(2048, markup);
        let seen = [Rules::GECKO, Rules::BLINK].map(|rules| is_seen_after(&before, rules));
        assert_eq!(seen, expected, "{rule}");
    }
}

#[test]
fn blink_builds_no_tree() {
    let rows = [
        ("noscript holds markup", "<noscript>", true),
        ("a frameset hides nothing", "<frameset>", true),
        ("raw text hides it", "<title>", false),
        ("in SVG too", "<svg><title>", false),
        ("an end tag opens none", "</title>", true),
        ("there is no CDATA", "<svg><![CDATA[>", true),
    ];
    for (rule, before, expected) in rows {
        assert_eq!(is_seen_after(before, Rules::BLINK), expected, "{rule}");
    }
}

#[test]
fn gecko_is_a_token_late_in_noticing_text() {
    let text = up_to(1500, "") + "a";
    let rows = [
        ("the next token counts", text.clone(), true),
        ("not after a tag", format!("{text}<link>"), false),
        ("not after a comment", format!("{text}<!---->"), false),
        ("not after a CR", format!("{text}\r"), false),
        ("an earlier CR is harmless", up_to(1500, "\r") + "a", true),
        ("it ends with the buffer", up_to(2048 - META.len(), &text), true),
        ("it ends past the buffer", up_to(2049 - META.len(), &text), false),
        ("a < is text only at the next byte", up_to(1023, "") + "< ", true),
        ("a reference only at its end", up_to(1022, "") + "&#65;", true),
        ("a letter at once", up_to(1023, "") + "a ", false),
        ("later text does not count", up_to(1500, "<p>") + "a", false),
    ];
    for (rule, before, expected) in rows {
        assert_eq!(is_seen_after(&before, Rules::GECKO), expected, "{rule}");
    }
}

#[test]
fn the_scan_ends_as_soon_as_no_meta_can_count() {
    let rows = [
        ("within 1,024 bytes", up_to(1023, "<p>"), false),
        ("at 1,024 bytes", up_to(1024, "<p>"), true),
        ("after a meta", up_to(1024, "<p><meta>"), true),
        ("in an open comment", up_to(1024, "<p><!--"), true),
        ("in open raw text", up_to(1024, "<p><script>"), true),
        ("in another tag that began in time", up_to(2000, "<p><a b='"), true),
        ("in a long name", up_to(1000, "<p>") + "<metadata" + &"a".repeat(100), true),
        ("in a name that may be meta", up_to(1023, "<p>") + "<met", false),
        ("in a name that has ended too soon", up_to(2000, "<p><met"), true),
        ("in an end tag", up_to(2000, "<p></meta"), true),
        ("in a meta that began in time", up_to(2000, "<p><meta"), false),
        ("in the head", up_to(2000, "<head>"), false),
    ];
    for (rule, page, is_over) in rows {
        for rules in [Rules::GECKO, Rules::BLINK] {
            let expected = if is_over { Poll::Ready(None) } else { Poll::Pending };
            assert_eq!(scan_in_chunks(&page, rules, 1), expected, "{rule}");
            assert_eq!(scan_in_chunks(&page, rules, usize::MAX), expected, "{rule}, whole");
        }
    }
}
