//! The manual override of a browser's encoding menu.

use super::{End, Engine, Step, View, guess::guessed};
use crate::profile::quirks::Menu;
use crate::{Decision, Media, Options, Override, Refusal, Source};
use charsniff_detect::Domain;
use encoding_rs::{ISO_2022_JP, UTF_8};
use std::task::{Poll, ready};

impl Engine {
    pub(super) fn decide_with_menu(&mut self, options: &Options, view: View) -> Poll<Decision> {
        let Some(choice) = options.user_override else { return self.follow_order(options, view) };
        let refusal = self.refusal(choice, options);
        if let (Override::Encoding(encoding), None) = (choice, refusal) {
            return Poll::Ready(Decision::new(encoding, Source::Override, None));
        }
        let usual = ready!(self.follow_order(options, view));
        let result = match refusal {
            Some(refusal) => Err(refusal),
            None if options.profile.menu == Menu::DetectOnly => {
                ready!(self.repair_as_gecko(&usual, view))
            }
            None => return Poll::Ready(usual),
        };
        Poll::Ready(result.unwrap_or_else(|refusal| Decision { refusal: Some(refusal), ..usual }))
    }

    /// The steps to follow: the profile's, or those that heed no label.
    pub(crate) fn order(&self, options: &Options) -> &'static [Step] {
        match self.detects_again(options) {
            true => &[Step::Pattern, Step::Detector],
            false => options.profile.order,
        }
    }

    pub(super) fn detects_again(&self, options: &Options) -> bool {
        options.user_override == Some(Override::Detect)
            && options.profile.menu != Menu::DetectOnly
            && self.refusal(Override::Detect, options).is_none()
    }

    /// The refusals that need no more than the media type and the BOM.
    fn refusal(&self, choice: Override, options: &Options) -> Option<Refusal> {
        let (in_xml, over_bom) = match options.profile.menu {
            Menu::Absent => return Some(Refusal::Unsupported),
            Menu::DetectOnly if choice != Override::Detect => return Some(Refusal::NamedEncoding),
            Menu::DetectOnly if self.media == Media::Json => return Some(Refusal::Json),
            Menu::DetectOnly => (false, false),
            Menu::Full { in_xml, over_bom } => (in_xml, over_bom),
        };
        if self.media.is_xml() && !in_xml {
            return Some(Refusal::Xml);
        }
        (matches!(self.bom, Poll::Ready(Some(_))) && !over_bom).then_some(Refusal::Bom)
    }

    /// Firefox's "Repair Text Encoding", which is offered only where the `usual` load may be wrong.
    fn repair_as_gecko(&mut self, usual: &Decision, view: View) -> Poll<Result<Decision, Refusal>> {
        let is_escaped_html = usual.encoding == ISO_2022_JP && self.media == Media::Html;
        if is_escaped_html || !usual.encoding.keeps_plain_ascii() {
            return Poll::Ready(Err(Refusal::NotAsciiCompatible));
        }
        if !view.is_closed() {
            return Poll::Pending;
        }
        let is_only_cut =
            |error: std::str::Utf8Error| error.error_len().is_none() && view.end != End::Whole;
        if usual.encoding == UTF_8
            && str::from_utf8(self.evidence.bytes(view)).err().is_none_or(is_only_cut)
        {
            return Poll::Ready(Err(Refusal::ValidUtf8));
        }
        let encoding = self.ask_chardetng(&Domain::default(), true, view).unwrap_or(UTF_8);
        Poll::Ready(match usual.source {
            Source::Default => Err(Refusal::AlreadyDetected),
            Source::Detector if usual.encoding == encoding => Err(Refusal::AlreadyDetected),
            _ => Ok(guessed(encoding, self.evidence.first(view))),
        })
    }
}
