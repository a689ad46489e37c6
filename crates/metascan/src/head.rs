//! How far each policy looks for a meta.

use crate::raw_text::holds_raw_text;
use crate::tree::{Effect, Tree};
use crate::{Policy, Tag, elements};

/// A meta that starts before this offset counts, wherever it ends.
const UNCONDITIONAL: usize = 1024;
/// Gecko tokenizes in buffers of this size.
const GECKO_BUFFER: usize = 1024;

#[derive(Clone, Debug)]
pub(crate) struct Head {
    policy: Policy,
    /// Unused under [`Policy::HeadList`].
    pub(crate) tree: Tree,
    has_left_list: bool,
    /// When text ends the head, Gecko notices only after the next token, at a CR or at the end of
    /// its buffer. So a meta still counts if it is that token and ends by this offset.
    grace: usize,
}

impl Head {
    pub(crate) fn new(policy: Policy) -> Head {
        Head { policy, tree: Tree::default(), has_left_list: false, grace: 0 }
    }

    /// Whether a meta that starts at `start`, and ends at `end`, comes too late.
    pub(crate) fn is_late(&self, start: usize, end: usize) -> bool {
        let is_open = match self.policy {
            Policy::HeadList => !self.has_left_list,
            Policy::TreeHead => self.tree.is_in_head() || end <= self.grace,
            Policy::TreeAnywhere => true,
        };
        self.tree.is_in_frameset() || !(is_open || start < UNCONDITIONAL)
    }

    pub(crate) fn heeds_text(&self) -> bool {
        self.policy != Policy::HeadList && self.tree.heeds_text()
    }

    pub(crate) fn text(&mut self, offset: usize) {
        if self.tree.is_in_head() {
            self.grace = (offset / GECKO_BUFFER + 1).saturating_mul(GECKO_BUFFER);
        }
        self.tree.text();
    }

    /// Takes note of `read`, the bytes from `offset` that the tokenizer has just consumed.
    pub(crate) fn consumed(&mut self, offset: usize, read: &[u8]) {
        if offset < self.grace && read.contains(&b'\r') {
            self.end_grace();
        }
    }

    pub(crate) fn end_grace(&mut self) {
        self.grace = 0;
    }

    pub(crate) fn tag(&mut self, tag: &Tag) -> Effect {
        self.end_grace();
        if self.policy != Policy::HeadList {
            return self.tree.tag(tag);
        }
        let name = tag.name.as_bytes();
        let opens_head = !tag.is_end && matches!(name, b"html" | b"head");
        self.has_left_list |= !opens_head && !elements::is_on_head_list(name);
        match tag.is_end {
            true => Effect::Ignored,
            false if holds_raw_text(name) => Effect::OpensRawText,
            false => Effect::Inserted,
        }
    }
}

/// Whether `unread`, which begins at `offset`, covers the unconditional part and has no meta there.
pub(crate) fn has_no_meta_in_time(offset: usize, unread: &[u8]) -> bool {
    let rest = unread.get(..UNCONDITIONAL.saturating_sub(offset) + b"meta".len());
    rest.is_some_and(|rest| crate::meta_starts(rest).next().is_none())
}
