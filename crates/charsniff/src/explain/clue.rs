//! The parts of an explanation.

use crate::{Decision, Encoding, Media, Refusal, Source};
use std::{fmt, ops::Range};

/// The decision for a document, with every source that was or could have been consulted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// What [`sniff`](crate::sniff) returns.
    pub decision: Decision,
    /// The kind of document.
    pub media: Media,
    /// The sources in the profile's order, with a clue for each meta. Exactly one has won.
    pub clues: Vec<Clue>,
}

/// What one source said.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clue {
    /// The source.
    pub source: Source,
    /// Its label as written, if it has one. This is text from the page: escape it to show it.
    pub label: Option<String>,
    /// The encoding that it gives, or would give if it counted.
    pub encoding: Option<Encoding>,
    /// Where it stands in the document.
    pub span: Option<Range<usize>>,
    /// Why it won or lost.
    pub verdict: Verdict,
}

/// Why a source won or lost. It displays as a reason for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It decided.
    Won,
    /// It said nothing.
    Absent,
    /// An earlier source decided.
    Outranked,
    /// The profile does not consult it for this kind of document.
    NotUsed,
    /// Its label names no encoding.
    UnknownLabel,
    /// A meta that comes after the scan, or the lookahead, has ended.
    TooLate,
    /// A meta in a comment, a script or the like, where it is only text.
    NotMarkup,
    /// A meta with a label in `content` but no `http-equiv=content-type`.
    NoPragma,
    /// A parent's encoding that this frame does not take.
    NotInherited,
    /// The profile distrusts labels, and the bytes contradict this one.
    Contradicted,
    /// A manual override that was refused.
    Refused(Refusal),
}

impl Verdict {
    /// A stable name in lower case, such as `too-late`.
    pub fn name(self) -> &'static str {
        self.name_and_reason().0
    }

    fn name_and_reason(self) -> (&'static str, &'static str) {
        match self {
            Verdict::Won => ("won", "it is the first source with an answer"),
            Verdict::Absent => ("absent", "it says nothing"),
            Verdict::Outranked => ("outranked", "an earlier source has decided"),
            Verdict::NotUsed => ("not-used", "this profile ignores it in this kind of document"),
            Verdict::UnknownLabel => ("unknown-label", "its label names no encoding"),
            Verdict::TooLate => ("too-late", "it comes after the search for a meta has ended"),
            Verdict::NotMarkup => {
                ("not-markup", "it is only text here, as in a comment or a script")
            }
            Verdict::NoPragma => ("no-pragma", "it lacks http-equiv=\"content-type\""),
            Verdict::NotInherited => ("not-inherited", "this frame does not inherit it"),
            Verdict::Contradicted => ("contradicted", "the bytes contradict it"),
            Verdict::Refused(_) => ("refused", "it is refused"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Verdict::Refused(refusal) => write!(f, "it is refused: {refusal}"),
            _ => f.pad(self.name_and_reason().1),
        }
    }
}
