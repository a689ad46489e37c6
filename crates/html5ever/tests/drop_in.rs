//! `from_bytes` gives the tree that the decoded text gives.

use charsniff::encoding_rs::SHIFT_JIS;
use charsniff_html5ever::{FromBytes, Options};
use html5ever::tendril::TendrilSink;
use html5ever::{QualName, local_name, ns, parse_document, parse_fragment, serialize};
use markup5ever_rcdom::{RcDom, SerializableHandle};

fn html(dom: RcDom) -> String {
    let mut html = Vec::new();
    serialize(&mut html, &SerializableHandle::from(dom.document), Default::default()).unwrap();
    String::from_utf8(html).unwrap()
}

fn assert_same_tree(bytes: &[u8], text: &str) {
    let parser = || parse_document(RcDom::default(), Default::default());
    let expected = html(parser().one(text));
    for size in [1, 2, 3, 7, 4096] {
        assert_eq!(
            html(parser().from_bytes(&Options::new()).from_iter(bytes.chunks(size))),
            expected,
            "{size}"
        );
    }
}

#[test]
fn a_late_meta_needs_no_restart() {
    let text = format!(
        "<title>表</title><style>{}</style><meta charset=shift_jis><p>ソ",
        " ".repeat(9000)
    );
    assert_same_tree(&SHIFT_JIS.encode(&text).0, &text);
}

#[test]
fn a_zero_width_no_break_space_survives_any_chunking() {
    let text = "<meta charset=utf-8><p>\u{FEFF}a\u{FEFF}\u{FEFF}é<b>\u{FEFF}";
    assert_same_tree(text.as_bytes(), text);
}

#[test]
fn a_fragment_comes_with_its_report() {
    let row = QualName::new(None, ns!(html), local_name!("tr"));
    let (dom, report) =
        parse_fragment(RcDom::default(), Default::default(), row, Vec::new(), false)
            .from_bytes(&Options::new().content_type("text/html; charset=utf-8"))
            .with_report()
            .one(&b"<td>a\xFF"[..]);
    assert!(report.malformed && !dom.errors.borrow().is_empty());
    assert_eq!(html(dom), "<html><td>a\u{FFFD}</td></html>");
}
