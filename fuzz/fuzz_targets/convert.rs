//! What `convert` writes reads back the same, and converting it again changes nothing.
#![no_main]

use charsniff::{Encoding, Media, Options, Profile, Source, decode, sniff};
use charsniff_check::{Refused, convert, convert_fragment, has_stale_declaration, to_utf8};
use charsniff_fuzz::{Case, spell_out};
use charsniff_metascan::{Rules, metas};
use html5ever::tendril::TendrilSink;
use markup5ever_rcdom::{Handle, NodeData, RcDom};
use std::fmt::Write;

const READERS: [Profile; 5] =
    [Profile::DEFAULT, Profile::WHATWG, Profile::CHROME, Profile::FIREFOX, Profile::WEBKIT];

libfuzzer_sys::fuzz_target!(|case: Case| {
    let page = if case.dice[0].is_ascii() { case.page } else { spell_out(&case.page) };
    let options = case.options.lookahead(usize::MAX);
    let media = options.media();
    check_relabelling(&to_utf8(&page, &options).text, media);

    let Ok(converted) = convert_fragment(&page, &options) else { return };
    let old = decode(&page, &options);
    assert!(!old.report.malformed, "it has lost bytes");
    assert_eq!(converted.decision, old.report.decision);
    match convert(&page, &options) {
        Ok(document) => assert_eq!(document, converted),
        Err(refused) => return assert_eq!(refused, Refused::Fragment),
    }

    let new = converted.text.as_bytes();
    let text = converted.text.strip_prefix('\u{FEFF}').unwrap_or(&converted.text);
    let context = format!("\nold: {:?}\nnew: {:?}", old.text, converted.text);
    // Browsers show a style sheet or JSON as text, by rules that a converter cannot meet.
    let readers = if matches!(media, Media::Css | Media::Json) { &READERS[..2] } else { &READERS };
    for &profile in readers {
        assert_eq!(decode(new, &saved(media).profile(profile)).text, text, "{profile}{context}");
    }
    if let Ok(again) = convert(new, &saved(media)) {
        assert_eq!(again.text, converted.text, "{context}");
    }
    // A style sheet that is served as HTML has its `@charset` corrected too.
    if media == Media::Html && !old.text.contains("@charset") && is_parsed_alike(&old.text) {
        assert_eq!(tree(text), tree(&old.text), "{context}");
    }
});

/// A saved copy keeps its type, and loses the rest of its context.
fn saved(media: Media) -> Options {
    Options::new().content_type(match media {
        Media::Html => "text/html",
        Media::Xhtml => "application/xhtml+xml",
        Media::Xml => "text/xml",
        Media::Css => "text/css",
        Media::Json => "application/json",
        _ => "text/plain",
    })
}

/// No declaration that a browser obeys is left to say anything but UTF-8.
fn check_relabelling(text: &str, media: Media) {
    assert!(!has_stale_declaration(text, media), "{text:?}");
    // The standard's prescan takes a meta from a script's text, which must not change.
    for profile in READERS.into_iter().filter(|&profile| profile != Profile::WHATWG) {
        let decision = sniff(text.as_bytes(), &saved(media).profile(profile));
        if matches!(decision.source, Source::Meta | Source::XmlDeclaration | Source::CssCharset) {
            assert_eq!(decision.encoding, Encoding::UTF_8, "{profile}: {text:?}");
        }
    }
}

/// Chrome obeys a meta that is only text in the tree, as in `noscript`. That text must change.
fn is_parsed_alike(text: &str) -> bool {
    let spans = |rules| metas(text.as_bytes(), rules).map(|meta| meta.span).collect::<Vec<_>>();
    let standard = spans(Rules::STANDARD);
    spans(Rules::BLINK).iter().all(|span| standard.contains(span))
}

/// The quirks mode and the tree, less the metas and the XML declaration.
fn tree(text: &str) -> String {
    let mut opts = html5ever::ParseOpts::default();
    opts.tokenizer.discard_bom = false;
    let dom = html5ever::parse_document(RcDom::default(), opts).one(text);
    let mut outline = format!("{:?}", dom.quirks_mode.get());
    write_node(&dom.document, &mut outline).unwrap();
    outline
}

fn write_node(node: &Handle, outline: &mut String) -> std::fmt::Result {
    match &node.data {
        NodeData::Element { name, .. } if &*name.local == "meta" => return Ok(()),
        NodeData::Comment { contents } if contents.starts_with("?xml") => return Ok(()),
        NodeData::Text { contents } => return outline.write_str(&contents.borrow()),
        NodeData::Element { name, attrs, template_contents, .. } => {
            write!(outline, "({} {}", name.ns.rsplit('/').next().unwrap_or_default(), name.local)?;
            for attribute in attrs.borrow().iter() {
                write!(outline, " {}={:?}", attribute.name.local, &*attribute.value)?;
            }
            template_contents.borrow().iter().try_for_each(|inner| write_node(inner, outline))?;
        }
        other => write!(outline, "({other:?}")?,
    }
    node.children.borrow().iter().try_for_each(|child| write_node(child, outline))?;
    outline.write_char(')')
}
