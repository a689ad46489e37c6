//! A resumable tokenizer over bytes: <https://html.spec.whatwg.org/#tokenization>.

use crate::comment::Comment;
use crate::name::{Name, ends_tag_name};
use crate::raw_text::RawText;
use crate::reference;
use alloc::{borrow::Cow, vec::Vec};
use core::ops::Range;

/// The longest attribute value that is kept. A longer one reads as empty.
pub const MAX_VALUE: usize = 4 << 20;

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Data,
    Reference,
    RawText,
    Comment(Comment),
    TagOpen,
    EndTagOpen,
    TagName,
    BeforeAttributeName,
    AttributeName,
    AfterAttributeName,
    BeforeAttributeValue,
    QuotedValue(u8),
    UnquotedValue,
    SelfClosing,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tokenizer {
    /// Whether to report [`Token::Text`].
    pub(crate) reports_text: bool,
    /// Whether `<![CDATA[` opens a section, as it does in SVG and MathML.
    pub(crate) allows_cdata: bool,
    /// How many bytes have been read.
    pub(crate) offset: usize,
    state: State,
    /// Where the current tag, comment or reference began.
    start: usize,
    tag: Tag,
    raw_text: RawText,
    attribute: Name,
    value_start: usize,
    value: Vec<u8>,
}

/// How many bytes to consume, the next state, and the token that this completes.
type Step = (usize, State, Option<Token>);

impl Tokenizer {
    /// Consumes `input` up to the end of the next token, or else all of it.
    pub(crate) fn next(&mut self, input: &mut &[u8]) -> Option<Token> {
        while !input.is_empty() {
            let (len, state, token) = self.step(input);
            *input = &input[len..];
            self.offset = self.after(len);
            self.state = state;
            if token.is_some() {
                return token;
            }
        }
        None
    }

    /// Reads what follows as the text of the element that has just been opened.
    pub(crate) fn enter_raw_text(&mut self) {
        self.raw_text = RawText::default();
        self.state = State::RawText;
    }

    /// The earliest offset at which a start tag that is still to be reported can begin.
    pub(crate) fn next_tag_start(&self) -> usize {
        match self.state {
            State::Data | State::Reference | State::RawText | State::Comment(_) => self.offset,
            _ => self.start,
        }
    }

    /// The tag that is being read.
    pub(crate) fn tag(&self) -> &Tag {
        &self.tag
    }

    /// The value of the latest attribute, if its element is one whose values matter.
    pub(crate) fn value(&self) -> Cow<'_, [u8]> {
        reference::decode(if self.value.len() > MAX_VALUE { b"" } else { &self.value })
    }

    #[inline(always)]
    fn step(&mut self, input: &[u8]) -> Step {
        use State::*;
        let all = (input.len(), self.state, None);
        let byte = input[0];
        match (self.state, byte) {
            (Data, b'<') => self.begin(TagOpen),
            (Data, _) if !self.reports_text => {
                memchr::memchr(b'<', input).map_or(all, |at| (at, Data, None))
            }
            (Data, b'&') => {
                self.value.clear();
                self.value.push(byte);
                self.begin(Reference)
            }
            (Data, _) if byte == 0 || byte.is_ascii_whitespace() => (1, Data, None),
            (Data, _) => (1, Data, Some(Token::Text(self.offset))),
            (Reference, _) => self.reference(byte),

            (RawText, _) => self.raw_text.find_end(self.tag.name, input).map_or(all, |at| {
                self.start = self.after(at) - b"</".len() - self.tag.name.as_bytes().len();
                self.tag = Tag { name: self.tag.name, is_end: true, ..Tag::default() };
                (at, BeforeAttributeName, None)
            }),
            (Comment(comment), _) => self.comment(comment, input),

            (TagOpen | EndTagOpen, b'a'..=b'z' | b'A'..=b'Z') => {
                self.tag = Tag { is_end: self.state == EndTagOpen, ..Tag::default() };
                (0, TagName, None)
            }
            (TagOpen, b'/') => (1, EndTagOpen, None),
            (TagOpen, b'!') => (1, Comment(self::Comment::Open), None),
            (EndTagOpen, b'>') => (1, Data, None),
            (TagOpen, b'?') | (EndTagOpen, _) => (0, Comment(self::Comment::Bogus), None),
            (TagOpen, _) => (0, Data, self.reports_text.then_some(Token::Text(self.start))),
            (TagName, _) => {
                let end = self.tag.name.read(input, ends_tag_name);
                end.map_or(all, |at| (at, BeforeAttributeName, None))
            }

            (BeforeAttributeName | AfterAttributeName | BeforeAttributeValue, _)
                if byte.is_ascii_whitespace() =>
            {
                (1, self.state, None)
            }
            (BeforeAttributeName | SelfClosing, b'>') => {
                self.tag.is_self_closing = self.state == SelfClosing;
                self.tag.span = self.start..self.after(1);
                (1, Data, Some(Token::Tag(self.tag.clone())))
            }
            (SelfClosing, _) => (0, BeforeAttributeName, None),
            (BeforeAttributeName, b'/') => (1, SelfClosing, None),
            (BeforeAttributeName, _) => {
                self.attribute = Name::default();
                self.attribute.push(byte);
                self.value.clear();
                (1, AttributeName, None)
            }
            (AttributeName, _) => {
                let end = self.attribute.read(input, |byte| ends_tag_name(byte) || byte == b'=');
                end.map_or(all, |at| (at, AfterAttributeName, None))
            }
            (AfterAttributeName, b'=') => (1, BeforeAttributeValue, None),
            (BeforeAttributeValue, b'"' | b'\'') => {
                self.value_start = self.after(1);
                (1, QuotedValue(byte), None)
            }
            (BeforeAttributeValue, _) => {
                self.value_start = self.offset;
                (0, UnquotedValue, None)
            }
            (AfterAttributeName, _) => {
                self.value_start = self.offset;
                self.read_value(input, Some(0), 0)
            }
            (QuotedValue(quote), _) => self.read_value(input, memchr::memchr(quote, input), 1),
            (UnquotedValue, _) => {
                let end = input.iter().position(|&byte| byte.is_ascii_whitespace() || byte == b'>');
                self.read_value(input, end, 0)
            }
        }
    }

    /// Saturates, so that an endless stream is safe on a 32-bit machine.
    fn after(&self, len: usize) -> usize {
        self.offset.saturating_add(len)
    }

    fn begin(&mut self, state: State) -> Step {
        self.start = self.offset;
        (1, state, None)
    }

    /// Reads a comment or its like. A CDATA section is text, so it goes by the byte if text matters.
    fn comment(&self, mut comment: Comment, input: &[u8]) -> Step {
        let text = self.reports_text && comment.shows_text(input[0]);
        let input = if self.reports_text && self.allows_cdata { &input[..1] } else { input };
        match comment.find_end(input, self.allows_cdata) {
            Some(end) => (end, State::Data, Some(Token::Comment(self.start..self.after(end)))),
            None => {
                (input.len(), State::Comment(comment), text.then_some(Token::Text(self.offset)))
            }
        }
    }

    /// Reads a reference in text, which counts as text unless it stands for white space.
    fn reference(&mut self, byte: u8) -> Step {
        let goes_on = byte.is_ascii_alphanumeric() || byte == b'#';
        let belongs = goes_on || byte == b';';
        if belongs && self.value.len() <= MAX_VALUE {
            self.value.push(byte);
        }
        if goes_on {
            return (1, State::Reference, None);
        }
        let is_space = matches!(*self.value(), [space] if space.is_ascii_whitespace());
        (usize::from(belongs), State::Data, (!is_space).then_some(Token::Text(self.start)))
    }

    /// Reads a value up to `end`, where a closing quote of `quote_len` bytes follows.
    fn read_value(&mut self, input: &[u8], end: Option<usize>, quote_len: usize) -> Step {
        if matches!(self.tag.name.as_bytes(), b"meta" | b"input" | b"annotation-xml") {
            let room = MAX_VALUE + 1 - self.value.len();
            self.value.extend_from_slice(&input[..end.unwrap_or(input.len()).min(room)]);
        }
        let Some(end) = end else { return (input.len(), self.state, None) };
        let token =
            Token::Attribute { name: self.attribute, value: self.value_start..self.after(end) };
        (end + quote_len, State::BeforeAttributeName, Some(token))
    }
}
