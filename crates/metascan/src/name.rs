//! Tag and attribute names, without allocation.

/// A name in lower case. It keeps 15 bytes, which is more than any name that matters here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Name {
    bytes: [u8; 15],
    len: u8,
}

impl Name {
    /// The name, or the start of a long one.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.len)]
    }

    /// Appends from `input` up to a byte that `ends` the name, and gives that byte's offset.
    pub(crate) fn read(&mut self, input: &[u8], ends: impl Fn(u8) -> bool) -> Option<usize> {
        input.iter().position(|&byte| {
            let is_end = ends(byte);
            if !is_end {
                self.push(byte);
            }
            is_end
        })
    }

    pub(crate) fn push(&mut self, byte: u8) {
        if let Some(slot) = self.bytes.get_mut(usize::from(self.len)) {
            *slot = byte.to_ascii_lowercase();
            self.len += 1;
        }
    }
}

/// Whether `byte` ends a tag name.
pub(crate) fn ends_tag_name(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b'/' || byte == b'>'
}
