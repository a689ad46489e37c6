//! A resumable tokenizer over bytes: <https://html.spec.whatwg.org/#tokenization>.

use crate::comment::Comment;
use crate::name::{Name, ends_tag_name};
use crate::raw_text::RawText;
use crate::{Tag, Token, reference};
use alloc::{borrow::Cow, vec::Vec};
use core::ops::Range;
use memchr::memchr;

/// The longest attribute value that is kept. A longer one reads as empty.
pub const MAX_VALUE: usize = 4 << 20;

/// The kind of token that has just ended. Its details stay in the tokenizer, which saves copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Text,
    Attribute,
    Tag,
    Comment,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Data,
    Reference,
    RawText,
    Comment,
    TagOpen,
    EndTagOpen,
    TagName,
    BeforeAttributeName,
    AttributeName,
    AfterAttributeName,
    BeforeAttributeValue,
    QuotedValue,
    UnquotedValue,
    SelfClosing,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tokenizer {
    /// Whether to report [`Event::Text`].
    pub(crate) reports_text: bool,
    /// Whether `<![CDATA[` opens a section, as it does in SVG and MathML.
    pub(crate) allows_cdata: bool,
    /// How many bytes have been read.
    pub(crate) offset: usize,
    /// The latest text.
    text: usize,
    /// The byte that showed it to be text, which is a later one after `<` or `&`.
    pub(crate) text_seen_at: usize,
    /// The latest tag.
    pub(crate) tag: Tag,
    /// The latest attribute.
    pub(crate) attribute: Name,
    pub(crate) value_span: Range<usize>,
    value: Vec<u8>,
    state: State,
    /// Where the current tag, comment or reference began.
    start: usize,
    quote: u8,
    comment: Comment,
    raw_text: RawText,
}

/// How many bytes to consume, the next state, and the token that this completes.
type Step = (usize, State, Option<Event>);

impl Tokenizer {
    /// Consumes `input` up to the end of the next token, or else all of it.
    #[inline(always)]
    pub(crate) fn next(&mut self, input: &mut &[u8]) -> Option<Event> {
        let (mut unread, mut state, mut event) = (*input, self.state, None);
        while event.is_none() && !unread.is_empty() {
            let len;
            (len, state, event) = self.step(state, unread);
            unread = &unread[len..];
            self.offset = self.after(len);
        }
        (*input, self.state) = (unread, state);
        event
    }

    /// The token that has just ended.
    pub(crate) fn token(&self, event: Event) -> Token {
        match event {
            Event::Text => Token::Text(self.text),
            Event::Attribute => {
                Token::Attribute { name: self.attribute, value: self.value_span.clone() }
            }
            Event::Tag => Token::Tag(self.tag.clone()),
            Event::Comment => Token::Comment(self.start..self.offset),
        }
    }

    /// Reads what follows as the text of the element that has just been opened.
    pub(crate) fn enter_raw_text(&mut self) {
        self.raw_text = RawText::default();
        self.state = State::RawText;
    }

    /// The earliest offset at which a meta that is still to be reported can begin.
    pub(crate) fn next_meta_start(&self) -> usize {
        let name = self.tag.name.as_bytes();
        let may_be_in_meta = match self.state {
            State::Data | State::Reference | State::RawText | State::Comment => false,
            State::TagOpen | State::EndTagOpen => true,
            State::TagName => b"meta".starts_with(name),
            _ => name == b"meta" && !self.tag.is_end,
        };
        if may_be_in_meta { self.start } else { self.offset }
    }

    /// The value of the latest attribute, if its element is one whose values matter.
    pub(crate) fn value(&self) -> Cow<'_, [u8]> {
        reference::decode(if self.value.len() > MAX_VALUE { b"" } else { &self.value })
    }

    #[inline(always)]
    fn step(&mut self, state: State, input: &[u8]) -> Step {
        use State::*;
        let all = (input.len(), state, None);
        let byte = input[0];
        match (state, byte) {
            (Data, b'<') => self.begin(0, TagOpen),
            (Data, _) if !self.reports_text => {
                memchr(b'<', input).map_or(all, |at| self.begin(at, TagOpen))
            }
            (Data, b'&') => {
                self.value.clear();
                self.value.push(byte);
                self.begin(0, Reference)
            }
            (Data, _) if byte == 0 || byte.is_ascii_whitespace() => (1, Data, None),
            (Data, _) => (1, Data, self.text_at(self.offset)),
            (Reference, _) => self.reference(byte),

            (RawText, _) => self.raw_text.find_end(self.tag.name, input).map_or(all, |at| {
                self.start = self.after(at) - b"</".len() - self.tag.name.as_bytes().len();
                self.tag.is_end = true;
                (at, BeforeAttributeName, None)
            }),
            (Comment, _) => self.comment(input),

            (TagOpen | EndTagOpen, b'a'..=b'z' | b'A'..=b'Z') => {
                (self.tag.name, self.tag.is_end) = (Name::default(), state == EndTagOpen);
                self.tag_name(input)
            }
            (TagOpen, b'/') => (1, EndTagOpen, None),
            (EndTagOpen, b'>') => (1, Data, None),
            (TagOpen, b'!') => {
                self.comment = self::Comment::Open;
                (1, Comment, None)
            }
            (TagOpen, b'?') | (EndTagOpen, _) => {
                self.comment = self::Comment::Bogus;
                (0, Comment, None)
            }
            (TagOpen, _) => (0, Data, self.text_at(self.start)),
            (TagName, _) => self.tag_name(input),

            (
                BeforeAttributeName | AfterAttributeName | BeforeAttributeValue,
                b'\t' | b'\n' | b'\x0C' | b'\r' | b' ',
            ) => (1, state, None),
            (BeforeAttributeName | SelfClosing, b'>') => {
                self.tag.is_self_closing = state == SelfClosing;
                self.tag.span = self.start..self.after(1);
                (1, Data, Some(Event::Tag))
            }
            (SelfClosing, _) => (0, BeforeAttributeName, None),
            (BeforeAttributeName, b'/') => (1, SelfClosing, None),
            (BeforeAttributeName, _) => {
                self.attribute = Name::default();
                self.value.clear();
                // The first byte belongs to the name, even if it is `=`.
                self.attribute_name(input, 1)
            }
            (AttributeName, _) => self.attribute_name(input, 0),
            (AfterAttributeName, b'=') => (1, BeforeAttributeValue, None),
            (BeforeAttributeValue, b'"' | b'\'') => {
                (self.quote, self.value_span.start) = (byte, self.after(1));
                (1, QuotedValue, None)
            }
            (BeforeAttributeValue, _) => {
                self.value_span.start = self.offset;
                (0, UnquotedValue, None)
            }
            (AfterAttributeName, _) => {
                self.value_span = self.offset..self.offset;
                (0, BeforeAttributeName, Some(Event::Attribute))
            }
            (QuotedValue, _) => self.read_value(input, memchr(self.quote, input), 1).unwrap_or(all),
            (UnquotedValue, _) => {
                let end = input.iter().position(|&byte| byte.is_ascii_whitespace() || byte == b'>');
                self.read_value(input, end, 0).unwrap_or(all)
            }
        }
    }

    /// Saturates, so that an endless stream is safe on a 32-bit machine.
    fn after(&self, len: usize) -> usize {
        self.offset.saturating_add(len)
    }

    /// Begins a tag or a reference with the byte `at`.
    fn begin(&mut self, at: usize, state: State) -> Step {
        self.start = self.after(at);
        (at + 1, state, None)
    }

    fn text_at(&mut self, offset: usize) -> Option<Event> {
        (self.text, self.text_seen_at) = (offset, self.offset);
        self.reports_text.then_some(Event::Text)
    }

    #[inline(always)]
    fn tag_name(&mut self, input: &[u8]) -> Step {
        let end = input.iter().position(|&byte| ends_tag_name(byte));
        self.tag.name.extend(input, end.unwrap_or(input.len()));
        end.map_or((input.len(), State::TagName, None), |end| {
            (end, State::BeforeAttributeName, None)
        })
    }

    #[inline(always)]
    fn attribute_name(&mut self, input: &[u8], skip: usize) -> Step {
        let end = input[skip..]
            .iter()
            .position(|&byte| ends_tag_name(byte) || byte == b'=')
            .map(|end| skip + end);
        self.attribute.extend(input, end.unwrap_or(input.len()));
        end.map_or((input.len(), State::AttributeName, None), |end| {
            (end, State::AfterAttributeName, None)
        })
    }

    /// Reads a comment or its like. A CDATA section is text, so it goes by the byte if text matters.
    fn comment(&mut self, input: &[u8]) -> Step {
        let is_text = self.comment.shows_text(input[0]);
        let input = if self.reports_text && self.allows_cdata { &input[..1] } else { input };
        match self.comment.find_end(input, self.allows_cdata) {
            Some(end) => (end, State::Data, Some(Event::Comment)),
            None => (input.len(), State::Comment, self.text_at(self.offset).filter(|_| is_text)),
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
        (usize::from(belongs), State::Data, self.text_at(self.start).filter(|_| !is_space))
    }

    /// Reads a value up to `end`, where a closing quote of `quote_len` bytes follows.
    #[inline(always)]
    fn read_value(&mut self, input: &[u8], end: Option<usize>, quote_len: usize) -> Option<Step> {
        if matches!(self.tag.name.as_bytes(), b"meta" | b"input" | b"annotation-xml") {
            let room = MAX_VALUE + 1 - self.value.len();
            // Most metas then need one allocation.
            self.value.reserve(64);
            self.value.extend_from_slice(&input[..end.unwrap_or(input.len()).min(room)]);
        }
        self.value_span.end = self.after(end?);
        Some((end? + quote_len, State::BeforeAttributeName, Some(Event::Attribute)))
    }
}
