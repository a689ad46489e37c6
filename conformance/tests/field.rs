//! The field cases, through every interface.

use std::io::{self, Read};

use charsniff::{Options, Profile, Reader};
use charsniff_conformance::case::Case;
use charsniff_conformance::chunks::Chunking;
use charsniff_conformance::expected::ExpectedFailures;
use charsniff_conformance::run::run;
use charsniff_conformance::suites::field;
use charsniff_html5ever::FromBytes;
use html5ever::tendril::TendrilSink;
use html5ever::{parse_document, serialize};
use markup5ever_rcdom::{RcDom, SerializableHandle};

#[test]
fn each_profile_gives_the_text_expected_of_it() {
    let (suite, expected) = (field::load().unwrap(), ExpectedFailures::listed().unwrap());
    for name in suite.enforced {
        let outcome = run(&suite, name.parse().unwrap(), "", &expected);
        assert!(outcome.problems.is_empty(), "{:#?}", outcome.problems);
        assert!(outcome.passed > 0, "nothing ran under {name}");
    }
}

#[test]
fn every_interface_gives_the_same_answer_in_any_chunks() {
    for case in field::load().unwrap().cases {
        for profile in [Profile::DEFAULT, Profile::REPAIR] {
            assert_interfaces_agree(&case, &case.page.options(profile));
        }
    }
}

fn assert_interfaces_agree(case: &Case, options: &Options) {
    let body = &case.page.body;
    let whole = charsniff::decode(body, options);
    let tree = markup(parse_document(RcDom::default(), Default::default()).one(&*whole.text));
    for chunking in Chunking::ALL {
        let context = format!("{} in {chunking:?}", case.id);

        let (text, report) = chunking.decode(body, options);
        assert_eq!((&*text, &report), (&*whole.text, &whole.report), "Decoder, {context}");

        let mut reader = Reader::new(Trickle::new(chunking.split(body)), options);
        assert_eq!(io::read_to_string(&mut reader).unwrap(), whole.text, "Reader, {context}");
        assert_eq!(reader.report(), Some(&whole.report), "Reader, {context}");

        let parser = parse_document(RcDom::default(), Default::default());
        let (dom, report) =
            parser.from_bytes(options).with_report().from_iter(chunking.split(body));
        assert_eq!((&markup(dom), &report), (&tree, &whole.report), "html5ever, {context}");
    }
}

fn markup(dom: RcDom) -> String {
    let mut markup = Vec::new();
    serialize(&mut markup, &SerializableHandle::from(dom.document), Default::default()).unwrap();
    String::from_utf8(markup).unwrap()
}

/// A source whose reads never cross the end of a chunk.
struct Trickle<'a, I> {
    chunk: &'a [u8],
    later: I,
}

impl<I> Trickle<'_, I> {
    fn new(chunks: I) -> Self {
        Self { chunk: &[], later: chunks }
    }
}

impl<'a, I: Iterator<Item = &'a [u8]>> Read for Trickle<'a, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.is_empty() {
            self.chunk = self.later.next().unwrap_or_default();
        }
        self.chunk.read(buffer)
    }
}
