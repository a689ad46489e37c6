//! Each cell of the table of manual overrides in `docs/profiles.md`.

use charsniff::encoding_rs::{ISO_8859_5, WINDOWS_1251};
use charsniff::{Decision, Options, Override, Profile, Refusal, Source, decode, sniff};

const TEXT: &str = "На краю острова стоит старый маяк, и каждый вечер на нём зажигают огонь.";

#[derive(Clone, Copy, Debug)]
enum Page {
    Header,
    Meta,
    Xhtml,
    Bom,
}

/// A page in windows-1251 that says otherwise.
fn with_override(page: Page, profile: Profile, choice: Override) -> Decision {
    let (content_type, start): (_, &[u8]) = match page {
        Page::Header => ("text/html; charset=koi8-r", b""),
        Page::Meta => ("text/html", b"<meta http-equiv=content-type content='charset=koi8-r'>"),
        Page::Xhtml => ("application/xhtml+xml", b"<?xml version='1.0' encoding='koi8-r'?>"),
        Page::Bom => ("text/html", b"\xEF\xBB\xBF"),
    };
    let options = Options::new().profile(profile).content_type(content_type);
    let bytes = [start, &WINDOWS_1251.encode(TEXT).0].concat();
    let decision = sniff(&bytes, &options.clone().user_override(choice));
    if decision.refusal.is_some() {
        assert_eq!(
            decision.encoding,
            sniff(&bytes, &options).encoding,
            "a refusal changes nothing"
        );
    }
    decision
}

#[test]
fn a_named_encoding_wins_or_is_refused_with_a_reason() {
    use Refusal::*;
    let anywhere = [None, None, None, Some(Bom)];
    let table = [
        (Profile::DEFAULT, anywhere),
        (Profile::REPAIR, anywhere),
        (Profile::WEBKIT, anywhere),
        (Profile::WEBKIT_2011, anywhere),
        (Profile::IE9, anywhere),
        (Profile::IE11, anywhere),
        (Profile::WHATWG, [None, None, Some(Xml), Some(Bom)]),
        (Profile::GECKO_2011, [None, None, Some(Xml), None]),
        (Profile::FIREFOX, [Some(NamedEncoding); 4]),
        (Profile::CHROME, [Some(Unsupported); 4]),
        (Profile::VALIDOME, [Some(Unsupported); 4]),
    ];
    assert_eq!(table.len(), Profile::ALL.len());
    for (profile, refusals) in table {
        for (page, refusal) in
            [Page::Header, Page::Meta, Page::Xhtml, Page::Bom].into_iter().zip(refusals)
        {
            let decision = with_override(page, profile, ISO_8859_5.into());
            assert_eq!(decision.refusal, refusal, "{profile}, {page:?}");
            let has_won = decision.source == Source::Override && decision.encoding == ISO_8859_5;
            assert_eq!(has_won, refusal.is_none(), "{profile}, {page:?}");
        }
    }
}

#[test]
fn detecting_again_passes_over_labels_or_is_refused_with_a_reason() {
    for &profile in Profile::ALL {
        for page in [Page::Header, Page::Meta, Page::Xhtml, Page::Bom] {
            let expected = match (profile.name(), page) {
                ("firefox", Page::Xhtml) => Some(Refusal::Xml),
                ("firefox", Page::Bom) => Some(Refusal::Bom),
                ("firefox", _) => None,
                _ => with_override(page, profile, ISO_8859_5.into()).refusal,
            };
            let decision = with_override(page, profile, Override::Detect);
            assert_eq!(decision.refusal, expected, "{profile}, {page:?}");
            if expected.is_none() {
                assert_eq!(decision.source, Source::Detector, "{profile}, {page:?}");
                assert_eq!(decision.encoding, WINDOWS_1251, "{profile}, {page:?}");
            }
        }
    }
}

#[test]
fn firefox_repairs_only_what_may_be_wrong() {
    use Refusal::*;
    let legacy = WINDOWS_1251.encode(TEXT).0;
    let cases: [(&str, &[u8], Result<&str, Refusal>); 9] = [
        ("text/html", TEXT.as_bytes(), Ok("UTF-8")),
        ("text/html;charset=utf-8", &legacy, Ok("windows-1251")),
        ("text/html;charset=utf-8", TEXT.as_bytes(), Err(ValidUtf8)),
        ("text/html;charset=utf-16", &legacy, Err(NotAsciiCompatible)),
        ("text/html;charset=iso-2022-kr", &legacy, Err(NotAsciiCompatible)),
        ("text/html;charset=iso-2022-jp", &legacy, Err(NotAsciiCompatible)),
        ("application/json", &legacy, Err(Json)),
        ("text/html", &legacy, Err(AlreadyDetected)),
        ("text/html", b"ASCII", Err(AlreadyDetected)),
    ];
    for (content_type, bytes, expected) in cases {
        let options = Options::new().profile(Profile::FIREFOX).content_type(content_type);
        let decision = sniff(bytes, &options.user_override(Override::Detect));
        assert_eq!(
            decision.refusal.map_or(Ok(decision.encoding.name()), Err),
            expected,
            "{content_type}"
        );
    }
}

#[test]
fn a_mark_that_loses_is_text() {
    let options = Options::new().profile(Profile::GECKO_2011).user_override(WINDOWS_1251);
    assert_eq!(decode(b"\xEF\xBB\xBFa", &options).text, "п»їa");
}
