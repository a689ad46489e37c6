//! The HTML standard's prescan, step by step and slowly. It shares no code with the library.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252, X_USER_DEFINED};
use std::ops::Range;

/// An encoding, and the bytes that declare it.
pub type Found = (&'static Encoding, Range<usize>);

/// <https://html.spec.whatwg.org/#prescan-a-byte-stream-to-determine-its-encoding>
pub fn prescan(bytes: &[u8]) -> Option<Found> {
    let bytes = &bytes[..bytes.len().min(1024)];
    if bytes.starts_with(b"<\0?\0x\0") {
        return Some((UTF_16LE, 0..6));
    }
    if bytes.starts_with(b"\0<\0?\0x") {
        return Some((UTF_16BE, 0..6));
    }
    Prescan { bytes, position: 0 }.run().ok().or_else(|| xml_encoding(bytes))
}

/// The two corrections that the standard makes to a meta's encoding.
pub fn for_meta(encoding: &'static Encoding) -> &'static Encoding {
    if encoding == X_USER_DEFINED { WINDOWS_1252 } else { never_utf16(encoding) }
}

fn never_utf16(encoding: &'static Encoding) -> &'static Encoding {
    if [UTF_16LE, UTF_16BE].contains(&encoding) { UTF_8 } else { encoding }
}

fn is_space(byte: u8) -> bool {
    b"\t\n\x0C\r ".contains(&byte)
}

struct OutOfBytes;

type Attribute = (Vec<u8>, Vec<u8>);

struct Prescan<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl Prescan<'_> {
    fn byte(&self) -> Result<u8, OutOfBytes> {
        self.bytes.get(self.position).map(u8::to_ascii_lowercase).ok_or(OutOfBytes)
    }

    /// Moves on while `test` holds, and gives the bytes that it passed, in lower case.
    fn collect(&mut self, test: impl Fn(u8) -> bool) -> Result<Vec<u8>, OutOfBytes> {
        let mut passed = Vec::new();
        while test(self.byte()?) {
            passed.push(self.byte()?);
            self.position += 1;
        }
        Ok(passed)
    }

    fn run(&mut self) -> Result<Found, OutOfBytes> {
        loop {
            self.byte()?;
            let start = self.position;
            let rest = &self.bytes[start..];
            let is = |at: usize, test: fn(u8) -> bool| rest.get(at).copied().is_some_and(test);
            let is_letter = |byte: u8| byte.is_ascii_alphabetic();
            if rest.starts_with(b"<!--") {
                while self.byte()? != b'>' || !self.bytes[start..self.position].ends_with(b"--") {
                    self.position += 1;
                }
            } else if is(5, |byte| is_space(byte) || byte == b'/')
                && rest[..5].eq_ignore_ascii_case(b"<meta")
            {
                self.position += 5;
                if let Some(encoding) = self.meta()? {
                    return Ok((encoding, start..self.position + 1));
                }
            } else if (rest.starts_with(b"<") && is(1, is_letter))
                || (rest.starts_with(b"</") && is(2, is_letter))
            {
                self.collect(|byte| !is_space(byte) && byte != b'>')?;
                while self.attribute()?.is_some() {}
            } else if rest.starts_with(b"<") && is(1, |byte| b"!/?".contains(&byte)) {
                self.collect(|byte| byte != b'>')?;
            }
            self.position += 1;
        }
    }

    fn meta(&mut self) -> Result<Option<&'static Encoding>, OutOfBytes> {
        let mut names = Vec::new();
        let mut got_pragma = false;
        let mut need_pragma = None;
        // `Some(None)` is the standard's "failure".
        let mut charset = None;
        while let Some((name, value)) = self.attribute()? {
            if names.contains(&name) {
                continue;
            }
            match &name[..] {
                b"http-equiv" if value == b"content-type" => got_pragma = true,
                b"content" => {
                    if let (Some(encoding), None) = (encoding_in_content(&value), charset) {
                        (charset, need_pragma) = (Some(Some(encoding)), Some(true));
                    }
                }
                b"charset" => {
                    (charset, need_pragma) = (Some(Encoding::for_label(&value)), Some(false));
                }
                _ => {}
            }
            names.push(name);
        }
        if need_pragma.is_none() || (need_pragma == Some(true) && !got_pragma) {
            return Ok(None);
        }
        Ok(charset.flatten().map(for_meta))
    }

    /// <https://html.spec.whatwg.org/#concept-get-attributes-when-sniffing>
    fn attribute(&mut self) -> Result<Option<Attribute>, OutOfBytes> {
        self.collect(|byte| is_space(byte) || byte == b'/')?;
        if self.byte()? == b'>' {
            return Ok(None);
        }
        let mut name = Vec::new();
        loop {
            match self.byte()? {
                b'=' if !name.is_empty() => break,
                byte if is_space(byte) => break,
                b'/' | b'>' => return Ok(Some((name, Vec::new()))),
                byte => name.push(byte),
            }
            self.position += 1;
        }
        self.collect(is_space)?;
        if self.byte()? != b'=' {
            return Ok(Some((name, Vec::new())));
        }
        self.position += 1;
        self.collect(is_space)?;
        let value = match self.byte()? {
            quote @ (b'"' | b'\'') => {
                self.position += 1;
                let value = self.collect(|byte| byte != quote)?;
                self.position += 1;
                value
            }
            _ => self.collect(|byte| !is_space(byte) && byte != b'>')?,
        };
        Ok(Some((name, value)))
    }
}

/// <https://html.spec.whatwg.org/#algorithm-for-extracting-a-character-encoding-from-a-meta-element>
pub fn encoding_in_content(content: &[u8]) -> Option<&'static Encoding> {
    let content = crate::latin1(content).to_ascii_lowercase();
    let mut rest = &content[..];
    let rest = loop {
        rest = rest.split_once("charset")?.1.trim_ascii_start();
        if let Some(value) = rest.strip_prefix('=') {
            break value.trim_ascii_start();
        }
    };
    let label = match rest.chars().next()? {
        quote @ ('"' | '\'') => rest[1..].split_once(quote)?.0,
        _ => rest.split(|next: char| next.is_ascii_whitespace() || next == ';').next()?,
    };
    Encoding::for_label(label.as_bytes())
}

/// <https://html.spec.whatwg.org/#concept-get-xml-encoding-when-sniffing>
fn xml_encoding(bytes: &[u8]) -> Option<Found> {
    let end = bytes.iter().position(|&byte| byte == b'>')?;
    let declaration = crate::latin1(&bytes[..end]);
    let is_control_or_space = |next: char| next <= ' ';
    let rest = declaration.strip_prefix("<?xml")?.split_once("encoding")?.1;
    let rest = rest.trim_start_matches(is_control_or_space).strip_prefix('=')?;
    let rest = rest.trim_start_matches(is_control_or_space);
    let quote = rest.chars().next().filter(|&next| next == '"' || next == '\'')?;
    let label = rest[1..].split_once(quote)?.0;
    if label.contains(is_control_or_space) {
        return None;
    }
    Some((never_utf16(Encoding::for_label(label.as_bytes())?), 0..end + 1))
}
