//! Endless documents that make a sniffer wait, hold or search. `fuzz/limits` measures them too.

/// A start, and then one piece over and over.
pub struct Shape {
    pub name: &'static str,
    pub start: Vec<u8>,
    pub piece: &'static [u8],
}

impl Shape {
    /// The first `len` bytes.
    pub fn take(&self, len: usize) -> Vec<u8> {
        self.start.iter().chain(self.piece.iter().cycle()).copied().take(len).collect()
    }
}

pub fn all() -> Vec<Shape> {
    let deep = |root: &str| (root.to_owned() + &"<g>".repeat(120)).into_bytes();
    let shapes: &[(_, &[u8], &[u8])] = &[
        ("declared", b"<!doctype html><meta charset=koi8-r>", b"<p>\xE4\xC1, \xCE\xC5\xD4.\n"),
        ("undeclared", b"<!doctype html>", b"<p>\xC4\xEE\xE1\xF0\xFB\xE9 \xE4\xE5\xED\xFC.\n"),
        ("undeclared-utf-8", b"<!doctype html>", b"<p>Un caf\xC3\xA9.\n"),
        ("ascii", b"<!doctype html>", b"<p>Plain text.\n"),
        ("one-accent", b"<!doctype html><p>caf\xE9", b" and plain text"),
        ("white-space", b"", b" "),
        ("zeros", b"", b"\0"),
        ("malformed", b"<!doctype html><meta charset=utf-8>", b"\xFF"),
        ("escapes", b"<!doctype html>", b"\x1B$B$\"\x1B(B"),
        ("unclosed-comment", b"<!doctype html><!--", b"- > "),
        ("unclosed-attribute", b"<!doctype html><meta content='", b"charset "),
        ("unclosed-attribute-of-euros", b"<!doctype html><meta content='", b"\x80"),
        ("unclosed-script", b"<!doctype html><script><!--", b"<script>-- </script>"),
        ("unclosed-reference", b"<!doctype html>&#", b"0"),
        ("unclosed-xml-declaration", b"<?xml ", b"encoding "),
        ("unclosed-tags", b"<!doctype html>", b"<meta"),
        ("endless-attributes", b"<!doctype html><meta", b" charset=&#120;"),
        ("unknown-labels", b"<!doctype html>", b"<meta charset=unknown>"),
        ("hidden-metas", b"<!doctype html><!--", b"<meta name=a>"),
        ("repeated-metas", b"<!doctype html><head>", b"<meta charset=gbk>"),
        ("metas-in-a-word", b"<!doctype html><head>", b"<meta charset=gbk>word"),
        ("line-ends", b"<!doctype html><meta charset=gbk>", b"\r"),
        ("nested-templates", b"<!doctype html>", b"<template>a"),
        ("nested-svg", b"<!doctype html>", b"<svg><desc>"),
        ("stray-end-tags", &deep("<!doctype html>"), b"</a>"),
        ("stray-end-tags-in-svg", &deep("<!doctype html><svg>"), b"</a>"),
        ("stray-cells", &deep("<!doctype html>"), b"<td>"),
    ];
    shapes
        .iter()
        .map(|&(name, start, piece)| Shape { name, start: start.to_vec(), piece })
        .collect()
}
