//! A list of changes to a text.

use super::BOM;
use std::{borrow::Cow, ops::Range};

#[derive(Clone, Default)]
pub(super) struct Edits {
    adds_bom: bool,
    changes: Vec<(Range<usize>, String)>,
}

impl Edits {
    pub(super) fn replace(&mut self, range: Range<usize>, new: impl Into<String>) {
        self.changes.push((range, new.into()));
    }

    pub(super) fn with_bom(self, adds_bom: bool) -> Edits {
        Edits { adds_bom, ..self }
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.adds_bom && self.changes.is_empty()
    }

    pub(super) fn is_only_bom(&self) -> bool {
        self.adds_bom && self.changes.is_empty()
    }

    pub(super) fn apply(mut self, text: Cow<'_, str>) -> Cow<'_, str> {
        let Some(end) =
            self.changes.iter().map(|(range, _)| range.end).max().or(self.adds_bom.then_some(0))
        else {
            return text;
        };
        // The changes are mostly near the start, so the rest is moved and not copied.
        let start = self.preview(&text[..end], usize::MAX);
        let mut text = text.into_owned();
        text.replace_range(..end, &start);
        text.into()
    }

    /// The changed text, or at least its first `len` bytes.
    pub(super) fn preview(&mut self, text: &str, len: usize) -> String {
        self.changes.sort_by_key(|(range, _)| (range.start, range.end));
        let mut changed = String::from(if self.adds_bom { BOM } else { "" });
        let mut copied = 0;
        let last = (text.len()..text.len(), String::new());
        for (range, new) in self.changes.iter().chain([&last]) {
            let Some(kept) = text.get(copied..range.start) else { continue };
            let room = len.saturating_sub(changed.len());
            if let Some(cut) = (room..kept.len()).find(|&at| kept.is_char_boundary(at)) {
                return changed + &kept[..cut];
            }
            changed.extend([kept, new]);
            copied = range.end;
        }
        changed
    }
}
