//! The unscripted encoding records of <https://github.com/html5lib/html5lib-tests>.

use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};
use regex_lite::Regex;

use super::names_in;
use crate::case::{Case, Check, Page, Suite};

/// Reads `encoding/*.dat` in a checkout. Records are numbered from 1.
pub fn load(checkout: &Path) -> Result<Suite> {
    let folder = checkout.join("encoding");
    let record = Regex::new(r"(?s)#data\n(.*?)\n#encoding\n(\S+)")?;
    let mut cases = Vec::new();
    for name in names_in(&folder)?.iter().filter(|name| name.ends_with(".dat")) {
        // Records are in many encodings, so each byte stands for one character.
        let bytes = fs_err::read(folder.join(name))?;
        for (number, found) in (1..).zip(record.captures_iter(&decode_latin1(&bytes))) {
            let id = format!("{name}#{number}");
            let (_, [input, label]) = found.extract();
            let encoding = encoding_rs::Encoding::for_label(label.as_bytes())
                .with_context(|| format!("{id} expects an unknown label"))?;
            let page = Page::new(encode_latin1_lossy(input), &["text/html"]);
            cases.push(Case::new(id, page, [Check::encoding(encoding.name())]));
        }
    }
    Suite::new("html5lib", &["whatwg", "default", "chrome", "firefox", "webkit"], cases)
}
