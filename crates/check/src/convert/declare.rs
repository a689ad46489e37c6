//! Gives an HTML document exactly one declaration, and leaves its tree as it was.

use super::edits::Edits;
use super::meta::{self, Meta};
use charsniff::{Detection, Encoding, Media, Options, Profile, Source};
use charsniff_metascan::{Tag, Token, tokens};
use charsniff_prescan::WINDOW;

/// Whether there is a doctype, `html` or `head`. Without one, it may be part of another page.
pub(super) fn is_document(text: &str) -> bool {
    tokens(text.as_bytes()).any(|token| opens_document(&token, text))
}

/// Tries the first meta, then a new one, and then a byte order mark.
pub(super) fn once(text: &str, has_bom: bool) -> Edits {
    let metas = meta::find(text);
    let must_stay = must_stay(text, &metas);
    let without = |skipped: usize| {
        let mut edits = super::relabel_prologue(text, Media::Html).with_bom(has_bom);
        for (meta, &must_stay) in metas.iter().zip(&must_stay).skip(skipped) {
            meta.remove(must_stay, &mut edits);
        }
        edits
    };
    if let Some(first) = metas.first() {
        let mut edits = without(1);
        first.relabel(&mut edits);
        if is_declared_by_meta(&edits.preview(text, WINDOW)) {
            return edits;
        }
    }
    if let Some(at) = place_for_meta(text).filter(|_| !has_bom) {
        let mut edits = without(0);
        let is_xhtml = text.starts_with("<?xml") || text[..at].contains("/xhtml");
        edits.replace(
            at..at,
            if is_xhtml { "<meta charset=\"utf-8\" />" } else { "<meta charset=\"utf-8\">" },
        );
        if is_declared_by_meta(&edits.preview(text, WINDOW)) {
            return edits;
        }
    }
    without(0).with_bom(true)
}

/// Whether every browser, and the standard, finds UTF-8 in a meta that ends in time.
fn is_declared_by_meta(start: &str) -> bool {
    let window = &start.as_bytes()[..start.len().min(WINDOW)];
    let window = window.strip_prefix(super::BOM.as_bytes()).unwrap_or(window);
    [Profile::CHROME, Profile::FIREFOX, Profile::WHATWG].into_iter().all(|profile| {
        let decision = charsniff::sniff(
            window,
            &Options::new().profile(profile.with_detection(Detection::Off)),
        );
        decision.source == Source::Meta && decision.encoding == Encoding::UTF_8
    })
}

fn opens_document(token: &Token, text: &str) -> bool {
    match token {
        Token::Tag(tag) => is_start_of(tag, b"html") || is_start_of(tag, b"head"),
        Token::Comment(span) => text.as_bytes()[span.clone()]
            .get(..9)
            .is_some_and(|start| start.eq_ignore_ascii_case(b"<!doctype")),
        _ => false,
    }
}

fn is_start_of(tag: &Tag, name: &[u8]) -> bool {
    !tag.is_end && tag.name.as_bytes() == name
}

/// After `<head>`, or else just where the parser would open a head by itself. Any sooner, white
/// space and comments would move into the head.
fn place_for_meta(text: &str) -> Option<usize> {
    let mut place = None;
    let (mut has_opened, mut last_end) = (false, 0);
    for token in tokens(text.as_bytes()) {
        let (span, implies_head) = match &token {
            Token::Tag(tag) if is_start_of(tag, b"head") => return Some(tag.span.end),
            Token::Tag(tag) if tag.is_end => (
                tag.span.clone(),
                matches!(tag.name.as_bytes(), b"head" | b"body" | b"html" | b"br"),
            ),
            Token::Tag(tag) => (tag.span.clone(), !is_start_of(tag, b"html")),
            Token::Text(at) => (*at..*at, true),
            Token::Comment(span) => (span.clone(), false),
            Token::Attribute { .. } => continue,
        };
        if span.start >= WINDOW {
            return place;
        }
        if implies_head && has_opened {
            place.get_or_insert(span.start);
        }
        has_opened |= opens_document(&token, text);
        last_end = span.end;
    }
    place.or(Some(text.len() - text[last_end..].trim_ascii_start().len()))
}

/// For each meta, whether the tree would change if its element were removed.
fn must_stay(text: &str, metas: &[Meta]) -> Vec<bool> {
    let mut tags = tokens(text.as_bytes())
        .filter_map(|token| if let Token::Tag(tag) = token { Some(tag) } else { None })
        .peekable();
    let (mut has_head, mut foreign, mut is_delicate) = (false, 0_usize, false);
    let stays = metas.iter().map(|meta| {
        while let Some(tag) = tags.next_if(|tag| tag.span.start < meta.span.start) {
            let name = tag.name.as_bytes();
            if name == b"meta" {
                continue;
            }
            has_head |= !tag.is_end && name != b"html";
            // A meta ends SVG and MathML.
            if matches!(name, b"svg" | b"math") && !tag.is_self_closing {
                foreign = if tag.is_end { foreign.saturating_sub(1) } else { foreign + 1 };
            }
            // Here it ends a mode, or keeps apart two pieces of text that are treated differently.
            is_delicate = match name {
                b"table" | b"pre" | b"listing" => !tag.is_end,
                b"td" | b"th" | b"caption" | b"body" | b"html" => tag.is_end,
                _ => matches!(name, b"colgroup" | b"col" | b"tbody" | b"thead" | b"tfoot" | b"tr"),
            };
        }
        // The text before it could join the text after it, into a tag, a reference or a CRLF.
        let before = text[..meta.span.start]
            .trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '#');
        !has_head || foreign > 0 || is_delicate || before.ends_with(['<', '&', '\r'])
    });
    stays.collect()
}
