//! Each profile's policy for undeclared text.

use super::{Answer, End, Engine, View};
use crate::{Decision, Detection, Media, Options, Source, report};
use charsniff_detect::{Allow, Domain};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, WINDOWS_1252};
use std::task::{Poll, ready};

/// compact_enc_det reads no further. Recorded: unlabelled.windows-1251-after-270000.
const BLINK_LIMIT: usize = 256 << 10;

type Guess = Poll<Option<&'static Encoding>>;

impl Engine {
    pub(super) fn guess(&mut self, options: &Options, view: View) -> Answer {
        let (guess, limit) = match self.detection(options) {
            Detection::Off => return Poll::Ready(None),
            Detection::Text => (self.guess_text(options, view), usize::MAX),
            Detection::Gecko => (self.guess_as_gecko(options, view), usize::MAX),
            Detection::Blink => (self.guess_as_blink(options, view), BLINK_LIMIT),
        };
        let Some(encoding) = ready!(guess) else { return Poll::Ready(None) };
        Poll::Ready(Some(guessed(
            encoding,
            self.evidence.first(view).filter(|&first| first < limit),
        )))
    }

    fn guess_text(&mut self, options: &Options, view: View) -> Guess {
        let defaults_to_utf8 = self.defaults_to_utf8(options);
        if ready!(self.evidence.is_utf8(view)) {
            return Poll::Ready((!defaults_to_utf8).then_some(UTF_8));
        }
        let evidence = self.evidence.bytes(view);
        if evidence.is_empty() || (defaults_to_utf8 && report::looks_binary(self.start(view).0)) {
            return Poll::Ready(None);
        }
        // In markup, the escapes can hide quotes and angle brackets from a filter.
        let allows_escapes = self.media == Media::Text || options.profile.distrusts_labels;
        if allows_escapes && charsniff_detect::is_iso_2022_jp(evidence) {
            return Poll::Ready(Some(ISO_2022_JP));
        }
        Poll::Ready(charsniff_detect::guess(evidence, &options.origin().domain))
    }

    fn guess_as_gecko(&mut self, options: &Options, view: View) -> Guess {
        if !view.is_closed() {
            return Poll::Pending;
        }
        let origin = options.origin();
        Poll::Ready(self.ask_chardetng(&origin.domain, origin.is_local, view))
    }

    pub(super) fn ask_chardetng(
        &mut self,
        domain: &Domain,
        utf8: bool,
        view: View,
    ) -> Option<&'static Encoding> {
        let allow = Allow { utf8, iso_2022_jp: self.media != Media::Html };
        charsniff_detect::exact(self.evidence.bytes(view), view.end == End::Whole, domain, allow)
    }

    fn guess_as_blink(&mut self, options: &Options, view: View) -> Guess {
        if !view.is_closed() && view.len() < BLINK_LIMIT {
            return Poll::Pending;
        }
        let evidence = self.evidence.bytes(view);
        let unread = view.len().saturating_sub(BLINK_LIMIT);
        let evidence = &evidence[..evidence.len().saturating_sub(unread)];
        let origin = options.origin();
        Poll::Ready(if charsniff_detect::is_utf8(evidence) {
            origin.is_local.then_some(UTF_8)
        } else if charsniff_detect::is_iso_2022_jp(evidence) {
            (self.media != Media::Html).then_some(ISO_2022_JP)
        } else {
            charsniff_detect::guess(evidence, &origin.domain).or(Some(WINDOWS_1252))
        })
    }
}

/// The decision for a guess whose evidence begins at `first`.
pub(super) fn guessed(encoding: &'static Encoding, first: Option<usize>) -> Decision {
    Decision::new(encoding, Source::Detector, first.map(|first| first..first + 1))
}
