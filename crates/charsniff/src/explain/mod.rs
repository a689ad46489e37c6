//! What every source said, and why it won or lost.

mod clue;

pub use clue::{Clue, Explanation, Verdict};

use crate::engine::{Engine, Step, View};
use crate::{Decision, Encoding, Media, MetaRules, Options, Override, Source};
use charsniff_metascan::{Form, Meta};
use charsniff_prescan::{Spans, content, css, xml};
use std::{ops::Range, task::Poll};

/// The most metas that are listed, besides the one that wins.
const MAX_METAS: usize = 100;
/// The most bytes of a label that are kept.
const MAX_LABEL: usize = 80;

/// Says what every source says about a whole document, and why it won or lost.
///
/// ```
/// use charsniff::{Options, Source, Verdict};
///
/// let options = Options::new().content_type("text/html; charset=utf-8");
/// let explanation = charsniff::explain(b"<meta charset=koi8-r>", &options);
/// let meta = explanation.clues.iter().find(|clue| clue.source == Source::Meta).unwrap();
/// assert_eq!(meta.verdict, Verdict::Outranked);
/// ```
pub fn explain(bytes: &[u8], options: &Options) -> Explanation {
    let decision = crate::sniff(bytes, options);
    let mut inquiry =
        Inquiry { bytes, options, engine: Engine::new(options), decision, clues: Vec::new() };
    inquiry.ask_caller();
    // A source that the profile lacks is listed too: its author meant it to count.
    let usual =
        [Step::Bom, Step::Header, Step::Meta, Step::XmlDeclaration, Step::CssCharset, Step::Parent];
    let mut steps = options.profile.order.to_vec();
    steps.retain(|&step| step != Step::Detector);
    steps.extend(usual.iter().filter(|step| !options.profile.order.contains(step)));
    steps.into_iter().chain([Step::Detector]).for_each(|step| inquiry.ask(step));
    let default = inquiry.engine.default(options).encoding;
    inquiry.add(Clue { encoding: Some(default), ..Clue::new(Source::Default, Verdict::Outranked) });
    inquiry.conclude()
}

impl Clue {
    fn new(source: Source, verdict: Verdict) -> Clue {
        Clue { source, label: None, encoding: None, span: None, verdict }
    }
}

struct Inquiry<'a> {
    bytes: &'a [u8],
    options: &'a Options,
    engine: Engine,
    decision: Decision,
    clues: Vec<Clue>,
}

impl Inquiry<'_> {
    fn ask_caller(&mut self) {
        if let Some(known) = self.options.known {
            self.add(Clue {
                encoding: Some(known),
                ..Clue::new(Source::Known, Verdict::Outranked)
            });
        }
        let refused = self.decision.refusal.map(Verdict::Refused);
        let (label, encoding, verdict) = match self.options.user_override {
            None => (None, None, Verdict::Absent),
            Some(Override::Detect) => (Some("detect".to_owned()), None, Verdict::Absent),
            Some(Override::Encoding(encoding)) => (None, Some(encoding), Verdict::Outranked),
        };
        self.add(Clue {
            label,
            encoding,
            ..Clue::new(Source::Override, refused.unwrap_or(verdict))
        });
    }

    fn ask(&mut self, step: Step) {
        let is_used =
            self.options.profile.order.contains(&step) && self.engine.applies(step, self.options);
        let found = match self.engine.answer(step, self.options, View::whole(self.bytes)) {
            Poll::Ready(found) => found.filter(|_| is_used),
            Poll::Pending => None,
        };
        let header;
        let written = |spans: Option<Spans>, offset: usize| {
            let Spans { declaration, label } = spans?;
            Some((&self.bytes[offset..][label], Some(offset..offset + declaration.end)))
        };
        let (source, written) = match step {
            Step::Meta => return self.ask_metas(is_used, found),
            Step::Bom => (Source::Bom, None),
            Step::Header => {
                header = self.options.parse_content_type().label;
                (Source::Header, header.as_deref().map(|label| (label, None)))
            }
            Step::XmlPrefix | Step::Pattern | Step::AlternatingZeros => (Source::Pattern, None),
            Step::Prescan => (Source::Meta, None),
            Step::XmlDeclaration => {
                let indent = self.bytes.len() - self.bytes.trim_ascii_start().len();
                (Source::XmlDeclaration, written(xml::find(&self.bytes[indent..]), indent))
            }
            Step::CssCharset => (Source::CssCharset, written(css::find(self.bytes), 0)),
            Step::Parent => (Source::Parent, None),
            Step::Detector => (Source::Detector, None),
        };
        let mut clue = Clue::new(source, if is_used { Verdict::Absent } else { Verdict::NotUsed });
        if let Some((label, span)) = written {
            clue.encoding = self.options.profile.meta.labels.look_up(label).map(Encoding::from);
            clue.verdict =
                if clue.encoding.is_some() { Verdict::NotUsed } else { Verdict::UnknownLabel };
            (clue.label, clue.span) = (Some(text_of(label)), span);
        }
        if let (Step::Parent, Some((parent, _))) = (step, self.options.parent) {
            (clue.encoding, clue.verdict) = (Some(parent), Verdict::NotInherited);
        }
        if let Some(found) = found {
            clue.verdict = self.verdict_on(&found);
            (clue.encoding, clue.span) = (Some(found.encoding), found.span);
        }
        // Only a style sheet can have this rule, so its absence elsewhere is no news.
        if step != Step::CssCharset || self.engine.media == Media::Css {
            self.add(clue);
        }
    }

    fn ask_metas(&mut self, is_used: bool, first: Option<Decision>) {
        let rules = self.options.profile.meta;
        let has_markup = self.engine.media == Media::Html || self.engine.media == Media::Xhtml;
        self.add(Clue::new(Source::Meta, if is_used { Verdict::Absent } else { Verdict::NotUsed }));
        for (meta, is_markup) in all_metas(if has_markup { self.bytes } else { b"" }, rules) {
            let verdict = match (meta.form, &first) {
                _ if !is_markup => Verdict::NotMarkup,
                _ if !is_used => Verdict::NotUsed,
                (Form::ContentAlone, _) => Verdict::NoPragma,
                (Form::Charset, _) if !rules.honours_charset => Verdict::NotUsed,
                _ if meta.named.is_none() => Verdict::UnknownLabel,
                (_, Some(first)) if first.span.as_ref() == Some(&meta.span) => {
                    self.verdict_on(first)
                }
                (_, Some(_)) if !meta.is_late => Verdict::Outranked,
                _ => Verdict::TooLate,
            };
            let value = &self.bytes[meta.value];
            let in_content =
                content::label(value, rules.dialect).filter(|_| meta.form != Form::Charset);
            let label = Some(text_of(in_content.unwrap_or(value)));
            let encoding = meta.named.map(charsniff_prescan::label::for_meta).map(Encoding::from);
            self.add(Clue {
                source: Source::Meta,
                label,
                encoding,
                span: Some(meta.span),
                verdict,
            });
        }
    }

    /// Why a source that has an answer would not win.
    fn verdict_on(&mut self, found: &Decision) -> Verdict {
        match self.engine.is_contradicted(found, self.options, View::whole(self.bytes)) {
            Poll::Ready(true) => Verdict::Contradicted,
            _ => Verdict::Outranked,
        }
    }

    /// Adds a clue. Steps that share a source give one clue for each thing that they found.
    fn add(&mut self, clue: Clue) {
        let is_silent = |clue: &Clue| clue.encoding.is_none() && clue.label.is_none();
        let mut same_source = self.clues.iter_mut().filter(|old| old.source == clue.source);
        match same_source.find(|old| is_silent(old) || is_silent(&clue) || old.span == clue.span) {
            Some(old)
                if is_silent(old) && (!is_silent(&clue) || old.verdict == Verdict::NotUsed) =>
            {
                *old = clue
            }
            Some(_) => {}
            None => self.clues.push(clue),
        }
    }

    /// Marks the winner, which is the engine's own decision.
    fn conclude(mut self) -> Explanation {
        let Decision { source, encoding, ref span, cutoff, .. } = self.decision;
        let winner = Clue {
            encoding: Some(encoding),
            span: span.clone(),
            ..Clue::new(source, Verdict::Won)
        };
        let is_it =
            |clue: &Clue| clue.source == source && (source != Source::Meta || clue.span == *span);
        let at = self.clues.iter().position(is_it).unwrap_or_else(|| {
            let at = self
                .clues
                .iter()
                .rposition(|clue| clue.source == source)
                .map_or(0, |last| last + 1);
            self.clues.insert(at, winner.clone());
            at
        });
        self.clues[at] = Clue { label: self.clues[at].label.take(), ..winner };
        for clue in self.clues[..at].iter_mut().filter(|clue| clue.verdict == Verdict::Outranked) {
            clue.verdict = match self.options.user_override {
                Some(Override::Detect) if self.decision.refusal.is_none() => Verdict::Outranked,
                _ if self.options.profile.distrusts_labels && cutoff.is_none() => {
                    Verdict::Contradicted
                }
                _ => Verdict::TooLate,
            };
        }
        Explanation { decision: self.decision, media: self.engine.media, clues: self.clues }
    }
}

/// The first metas that hold a label, in order, each with whether it is markup or only text.
fn all_metas(bytes: &[u8], rules: MetaRules) -> Vec<(Meta, bool)> {
    let starts = || charsniff_metascan::meta_starts(bytes);
    // Most pages have no meta in the body, which then needs no tokenizing.
    let Some(last) = starts().next_back() else { return Vec::new() };
    let mut real = charsniff_metascan::metas_until(bytes, last, rules).peekable();
    let metas = starts().take_while(|&start| start <= last).filter_map(|start| {
        if let Some(meta) = real.next_if(|meta| meta.span.start == start) {
            return Some((meta, true));
        }
        let len =
            memchr::memchr(b'<', &bytes[start + 1..]).map_or(bytes.len() - start, |at| at + 1);
        let meta = charsniff_metascan::metas_until(&bytes[start..][..len], 0, rules).next()?;
        let shift = |range: Range<usize>| start + range.start..start + range.end;
        Some((Meta { value: shift(meta.value), span: shift(meta.span), ..meta }, false))
    });
    metas.take(MAX_METAS).collect()
}

fn text_of(label: &[u8]) -> String {
    String::from_utf8_lossy(&label[..label.len().min(MAX_LABEL)]).into_owned()
}
