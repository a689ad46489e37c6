//! The scan for a meta's encoding that browsers really run.
//!
//! Browsers do not use the standard's prescan. They tokenize, so they skip a meta inside a script,
//! honour one a megabyte into the head, and ignore one late in the body. The scan is resumable,
//! takes linear time and bounded memory, and builds no tree.
//!
//! ```
//! use charsniff_metascan::{Rules, Scanner};
//! use core::task::Poll;
//!
//! let mut scanner = Scanner::new(Rules::BLINK);
//! assert!(scanner.feed(b"<title><meta charset=gbk></title><meta char").is_pending());
//! let Poll::Ready(Some(found)) = scanner.feed(b"set=koi8-r>") else { panic!() };
//! assert_eq!(found.encoding.name(), "KOI8-R");
//! ```
//!
//! # Limits
//!
//! The tree policies model the tree builder, and are not one. An HTML end tag inside SVG or MathML
//! closes the nearest element of its name in scope: misnested and implied elements are not
//! followed. See also [`MAX_DEPTH`] and [`MAX_VALUE`].
#![no_std]

extern crate alloc;

mod comment;
mod elements;
mod head;
mod meta;
mod name;
mod raw_text;
mod reference;
mod rules;
mod stack;
mod tokenizer;
mod tree;

pub use charsniff_prescan::{Declaration, content::Dialect, label::Labels};
pub use meta::{Form, Meta};
pub use name::Name;
pub use rules::{Duplicate, Policy, Rules};
pub use stack::MAX_DEPTH;
pub use tokenizer::{MAX_VALUE, Tag, Token};

use core::{iter, mem, task::Poll};
use head::Head;
use tokenizer::Tokenizer;
use tree::Effect;

/// A scan of one document, fed in chunks of any size.
#[derive(Clone, Debug)]
pub struct Scanner {
    rules: Rules,
    tokenizer: Tokenizer,
    head: Head,
    attributes: meta::Attributes,
    /// The meta that the latest token completed.
    meta: Option<Meta>,
    found: Option<Declaration>,
}

impl Scanner {
    /// Starts a scan.
    pub fn new(rules: Rules) -> Scanner {
        Scanner {
            rules,
            tokenizer: Tokenizer::default(),
            head: Head::new(rules.policy),
            attributes: meta::Attributes::default(),
            meta: None,
            found: None,
        }
    }

    /// Scans the next chunk. Once the answer is ready, it stays the same.
    ///
    /// If it is still pending at the end of the document, there is no usable meta.
    pub fn feed(&mut self, mut chunk: &[u8]) -> Poll<Option<Declaration>> {
        while self.found.is_none() && !self.is_over() {
            if chunk.is_empty() {
                return Poll::Pending;
            }
            self.next_token(&mut chunk);
            if let Some(meta) = self.meta.take() {
                let encoding = meta.encoding(&self.rules);
                self.found = encoding.map(|encoding| Declaration { encoding, span: meta.span });
            }
        }
        Poll::Ready(self.found.clone())
    }

    fn is_over(&self) -> bool {
        self.head.is_late(self.tokenizer.next_tag_start(), self.tokenizer.offset)
    }

    fn next_token(&mut self, input: &mut &[u8]) -> Option<Token> {
        let (offset, unread) = (self.tokenizer.offset, *input);
        self.tokenizer.reports_text = self.head.heeds_text();
        self.tokenizer.allows_cdata = self.head.tree.is_in_foreign_content();
        let token = self.tokenizer.next(input);
        self.head.consumed(offset, &unread[..unread.len() - input.len()]);
        match token.as_ref()? {
            Token::Text(offset) => self.head.text(*offset),
            Token::Comment(_) => self.head.end_grace(),
            Token::Attribute { name, value } => {
                let (name, text) = (name.as_bytes(), self.tokenizer.value());
                match self.tokenizer.tag().name.as_bytes() {
                    b"meta" => self.attributes.add(name, &text, value.clone(), &self.rules),
                    _ if self.rules.policy == Policy::HeadList => {}
                    element => self.head.tree.attribute(element, name, &text),
                }
            }
            Token::Tag(tag) => self.tag(tag),
        }
        token
    }

    fn tag(&mut self, tag: &Tag) {
        let is_late = self.head.is_late(tag.span.start, tag.span.end);
        let effect = self.head.tag(tag);
        if effect == Effect::OpensRawText {
            self.tokenizer.enter_raw_text();
        } else if tag.name.as_bytes() == b"meta" {
            let meta =
                mem::take(&mut self.attributes).finish(tag.span.clone(), is_late, &self.rules);
            self.meta = meta.filter(|_| effect == Effect::Inserted);
        }
    }
}

/// Every meta of a whole document that holds a label, whether or not it counts.
pub fn metas(document: &[u8], rules: Rules) -> impl Iterator<Item = Meta> {
    metas_until(document, usize::MAX, rules)
}

/// As [`metas`], but it stops reading once every tag that starts by offset `last` has ended.
pub fn metas_until(mut document: &[u8], last: usize, rules: Rules) -> impl Iterator<Item = Meta> {
    let mut scanner = Scanner::new(rules);
    iter::from_fn(move || {
        while scanner.meta.is_none() && scanner.tokenizer.next_tag_start() <= last {
            scanner.next_token(&mut document)?;
        }
        scanner.meta.take()
    })
}

/// The offset of each `<meta` in any letter case, whether it is markup or only text.
pub fn meta_starts(document: &[u8]) -> impl DoubleEndedIterator<Item = usize> {
    let is_meta = |name: &[u8]| name.eq_ignore_ascii_case(b"meta");
    memchr::memchr_iter(b'<', document)
        .filter(move |at| document[at + 1..].get(..4).is_some_and(is_meta))
}

/// The markup of a whole document, as the standard's parser reads it.
pub fn tokens(mut document: &[u8]) -> impl Iterator<Item = Token> {
    let mut scanner = Scanner::new(Rules::STANDARD);
    iter::from_fn(move || scanner.next_token(&mut document))
}
