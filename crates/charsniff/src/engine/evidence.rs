//! The bytes that a guess rests on: those from the first that is not plain ASCII.

use super::{CONTEXT, View};
use charsniff_detect::Utf8Tally;
use std::task::Poll;

#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    first: Option<usize>,
    searched: usize,
    bom_len: usize,
    tally: Utf8Tally,
    tallied: usize,
}

impl Evidence {
    /// Leaves out a byte order mark.
    pub(super) fn skip(&mut self, bom_len: usize) {
        *self = Evidence { first: Some(0), bom_len, tallied: bom_len, ..Evidence::default() };
    }

    /// The offset of the first byte that is 0x80 or more, ESC, SO or SI.
    pub(super) fn first(&mut self, view: View) -> Option<usize> {
        if self.first.is_none() {
            let found = charsniff_detect::first_evidence(view.from(self.searched));
            self.first = found.map(|at| self.searched + at);
            self.searched = view.len();
        }
        self.first
    }

    /// The evidence so far. It is empty if all is plain ASCII.
    pub(super) fn bytes<'a>(&mut self, view: View<'a>) -> &'a [u8] {
        let first = self.first(view);
        first.map_or(b"", |first| view.from(first.saturating_sub(CONTEXT).max(self.bom_len)))
    }

    /// Whether the evidence is UTF-8. Enough valid characters settle it before the end.
    pub(super) fn is_utf8(&mut self, view: View) -> Poll<bool> {
        if let Some(first) = self.first(view) {
            self.tally.feed(view.from(self.tallied.max(first)));
            self.tallied = view.len();
        }
        match self.tally.is_settled() || view.is_closed() {
            true => Poll::Ready(self.tally.is_utf8()),
            false => Poll::Pending,
        }
    }
}
