//! Why each source wins or loses.

use charsniff::encoding_rs::{GBK, UTF_16LE};
use charsniff::{Options, Profile, Refusal, Source, Verdict, Verdict::*, explain};

fn verdicts(source: Source, page: &str, options: Options) -> Vec<Verdict> {
    let clues = explain(page.as_bytes(), &options).clues;
    assert_eq!(clues.iter().filter(|clue| clue.verdict == Won).count(), 1);
    clues.iter().filter(|clue| clue.source == source).map(|clue| clue.verdict).collect()
}

#[test]
fn each_meta_has_its_own_verdict() {
    let page = format!(
        "<!-- <meta charset=big5> --><meta content='charset=big5'><meta charset=bogus>\
         <meta charset=gbk><meta charset=big5><body>{}<meta charset=big5>",
        " ".repeat(1024)
    );
    let expected = [NotMarkup, NoPragma, UnknownLabel, Won, Outranked, TooLate];
    assert_eq!(verdicts(Source::Meta, &page, Options::new()), expected);
}

#[test]
fn other_sources_say_why_they_lost() {
    let typed = |content_type: &str| Options::new().content_type(content_type);
    let cases = [
        (Source::Header, "", typed("text/html;charset=bogus"), UnknownLabel),
        (Source::Header, "\u{FEFF}", typed("text/html;charset=gbk"), Outranked),
        (
            Source::Header,
            "café",
            typed("text/html;charset=latin1").profile(Profile::REPAIR),
            Contradicted,
        ),
        (Source::Meta, "<meta charset='gbk'/>", typed("application/xhtml+xml"), NotUsed),
        (Source::Meta, "<script><meta charset=gbk>", typed("").profile(Profile::WHATWG), Won),
        (Source::XmlDeclaration, "<?xml encoding='gbk'?><meta charset=big5>", typed(""), Outranked),
        (Source::Parent, "", typed("").parent_encoding(UTF_16LE), NotInherited),
        (Source::Override, "\u{FEFF}", typed("").user_override(GBK), Refused(Refusal::Bom)),
        (Source::Detector, "é", typed("").profile(Profile::WEBKIT), NotUsed),
        (Source::Default, "", typed(""), Won),
    ];
    for (source, page, options, expected) in cases {
        assert_eq!(verdicts(source, page, options), [expected], "{source}, {page}");
    }
}
