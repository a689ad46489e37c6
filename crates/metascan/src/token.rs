//! Pieces of markup.

use crate::Name;
use core::ops::Range;

/// A piece of markup. Offsets count from the start of the document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// A character that is neither white space nor NUL. It is reported only while it can matter:
    /// up to the first text of the body.
    Text(usize),
    /// An attribute. It comes before its tag.
    Attribute {
        /// The attribute's name.
        name: Name,
        /// The value, without its quotes.
        value: Range<usize>,
    },
    /// A start or end tag.
    Tag(Tag),
    /// A comment, a doctype or a CDATA section.
    Comment(Range<usize>),
}

/// A start or end tag.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tag {
    /// The element's name.
    pub name: Name,
    /// Whether it begins with `</`.
    pub is_end: bool,
    /// Whether it ends with `/>`.
    pub is_self_closing: bool,
    /// From `<` to just past `>`.
    pub span: Range<usize>,
}
