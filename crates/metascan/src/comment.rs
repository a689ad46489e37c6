//! What follows `<!`: comments, doctypes and CDATA sections.

const CDATA_OPENER: &[u8] = b"[CDATA[";

/// The states of <https://html.spec.whatwg.org/#markup-declaration-open-state> and beyond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Comment {
    #[default]
    Open,
    OpenDash,
    Start,
    StartDash,
    Body,
    EndDash,
    End,
    EndBang,
    /// A doctype too: both end at the first `>`.
    Bogus,
    /// Holds how much of the opener has matched.
    CdataOpen(u8),
    Cdata,
    CdataBracket,
    CdataEnd,
}

impl Comment {
    /// Whether `byte` shows that a CDATA section holds text other than white space.
    pub(crate) fn shows_text(self, byte: u8) -> bool {
        match self {
            Comment::Cdata => !(byte == b']' || byte == 0 || byte.is_ascii_whitespace()),
            Comment::CdataBracket => byte != b']',
            Comment::CdataEnd => byte != b'>',
            _ => false,
        }
    }

    /// Gives the offset just past the closing `>`, if `input` has it.
    pub(crate) fn find_end(&mut self, input: &[u8], allows_cdata: bool) -> Option<usize> {
        use Comment::*;
        let mut at = 0;
        loop {
            at += match self {
                Body => memchr::memchr(b'-', &input[at..])?,
                Bogus => memchr::memchr(b'>', &input[at..])?,
                Cdata => memchr::memchr(b']', &input[at..])?,
                _ => 0,
            };
            let byte = *input.get(at)?;
            at += 1;
            *self = match (*self, byte) {
                (Open, b'-') => OpenDash,
                (OpenDash, b'-') => Start,
                (Start, b'-') => StartDash,
                (Body | EndBang, b'-') => EndDash,
                (StartDash | EndDash | End, b'-') => End,
                (End, b'!') => EndBang,
                (Body | EndDash, _) => Body,

                (Open, b'[') if allows_cdata => CdataOpen(1),
                (CdataOpen(6), b'[') => Cdata,
                (CdataOpen(len), _) if byte == CDATA_OPENER[usize::from(len)] => CdataOpen(len + 1),
                (Cdata, b']') => CdataBracket,
                (CdataBracket | CdataEnd, b']') => CdataEnd,
                (Cdata | CdataBracket, _) => Cdata,

                (_, b'>') => return Some(at),
                (Start | StartDash | End | EndBang, _) => Body,
                (CdataEnd, _) => Cdata,
                (Open | OpenDash | CdataOpen(_) | Bogus, _) => Bogus,
            };
        }
    }
}
