//! The text of `script`, `style`, `title` and their like, where only an end tag is markup.

use crate::name::{Name, ends_tag_name};

/// The longest marker, and the byte that ends it.
const LONGEST_MARKER: u8 = b"</plaintext>".len() as u8;

/// <https://html.spec.whatwg.org/#script-data-escaped-state>
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Escape {
    #[default]
    None,
    /// After `<!--` in a script.
    Single,
    /// After `<!--` and then `<script`, where `</script>` does not end the element.
    Double,
}

/// The search for the end tag of one element.
#[derive(Clone, Debug, Default)]
pub(crate) struct RawText {
    escape: Escape,
    /// The latest bytes, in lower case.
    recent: u128,
    /// How many more bytes may belong to a marker.
    watch: u8,
}

impl RawText {
    /// Gives the offset just past `</element`, if `input` has it and the byte that follows.
    pub(crate) fn find_end(&mut self, element: Name, input: &[u8]) -> Option<usize> {
        let mut at = 0;
        loop {
            if self.watch == 0 {
                self.recent = 0;
                at += match self.escape {
                    Escape::None => memchr::memchr(b'<', &input[at..])?,
                    _ => memchr::memchr2(b'<', b'-', &input[at..])?,
                };
            }
            let byte = *input.get(at)?;
            if self.is_end(element.as_bytes(), byte) {
                return Some(at);
            }
            self.recent = (self.recent << 8) + u128::from(byte.to_ascii_lowercase());
            self.watch = if matches!(byte, b'<' | b'-') { LONGEST_MARKER } else { self.watch - 1 };
            at += 1;
        }
    }

    /// Follows the escapes, and says whether `byte` ends the name of the end tag.
    fn is_end(&mut self, element: &[u8], byte: u8) -> bool {
        if byte != b'-' && !ends_tag_name(byte) {
            return false;
        }
        let recent = self.recent.to_be_bytes();
        let tag = |opener: &[u8]| {
            byte != b'-' && recent.strip_suffix(element).is_some_and(|rest| rest.ends_with(opener))
        };
        let opens_escape = element == b"script" && byte == b'-' && recent.ends_with(b"<!-");
        self.escape = match self.escape {
            Escape::Double if tag(b"</") => Escape::Single,
            _ if tag(b"</") => return element != b"plaintext",
            Escape::None if opens_escape => Escape::Single,
            Escape::Single if tag(b"<") => Escape::Double,
            _ if byte == b'>' && recent.ends_with(b"--") => Escape::None,
            unchanged => unchanged,
        };
        false
    }
}

/// Whether an HTML element holds raw text. For `noscript` that depends on scripting.
pub(crate) fn holds_raw_text(element: &[u8]) -> bool {
    matches!(
        element,
        b"title"
            | b"textarea"
            | b"style"
            | b"script"
            | b"xmp"
            | b"iframe"
            | b"noembed"
            | b"noframes"
            | b"plaintext"
    )
}
