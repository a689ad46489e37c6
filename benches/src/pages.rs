//! Pages of each size and script.

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
use std::{env, fs, path::Path};

/// A language, its encoding, and model-written sentences for the made-up pages.
const KINDS: [(&str, &Encoding, &str); 4] = [
    ("fr", WINDOWS_1252, include_str!("../text/fr.txt")),
    ("ru", WINDOWS_1251, include_str!("../text/ru.txt")),
    ("ja", SHIFT_JIS, include_str!("../text/ja.txt")),
    ("ru", UTF_8, include_str!("../text/ru.txt")),
];
const SIZES: [(&str, usize); 4] =
    [("1KB", 1_000), ("15KB", 15_000), ("1MB", 1_000_000), ("100MB", 100_000_000)];

/// A page, and its right answer.
pub struct Page {
    pub(crate) name: String,
    pub(crate) size: usize,
    pub(crate) is_declared: bool,
    pub(crate) encoding: &'static Encoding,
    pub(crate) bytes: Vec<u8>,
    pub(crate) text: String,
}

pub(crate) fn all() -> impl Iterator<Item = Page> {
    let sizes = &SIZES[..if env::var_os("CHARSNIFF_HUGE").is_some() { 4 } else { 3 }];
    let cases = sizes.iter().flat_map(|&size| {
        [true, false].map(|is_declared| KINDS.map(|kind| (size, is_declared, kind)))
    });
    cases.flatten().map(|((size_name, size), is_declared, (language, encoding, sentences))| {
        let body = match env::var_os("CHARSNIFF_PAGES") {
            Some(folder) => real_body(&Path::new(&folder).join(language)),
            None => made_up_body(sentences),
        };
        let mut bytes = head(is_declared.then_some(encoding)).into_bytes();
        bytes.extend(encoding.encode(&body).0.iter().cycle().take(size - bytes.len()));
        // It ends after a space or a tag, so that no character is cut.
        bytes.truncate(bytes.iter().rposition(|byte| b" >".contains(byte)).unwrap() + 1);
        let text = encoding.decode_without_bom_handling(&bytes).0.into_owned();
        assert_eq!(charsniff::decode(&bytes, &charsniff::Options::new()).text, text);
        let name = format!(
            "{}/{}/{size_name}",
            if is_declared { "declared" } else { "undeclared" },
            encoding.name()
        );
        Page { name, size, is_declared, encoding, bytes, text }
    })
}

fn head(declared: Option<&'static Encoding>) -> String {
    let meta = |encoding: &'static Encoding| {
        format!(
            "<meta http-equiv=\"Content-Type\" content=\"text/html; charset={}\">\n",
            encoding.name()
        )
    };
    format!(
        "<!DOCTYPE html>\n<html lang=\"mul\">\n<head>\n{}<title>Page</title>\n\
         <link rel=\"stylesheet\" href=\"/site.css\">\n</head>\n<body>\n",
        declared.map(meta).unwrap_or_default()
    )
}

fn made_up_body(sentences: &str) -> String {
    let (mut random, sentences) = (fastrand::Rng::with_seed(1), Vec::from_iter(sentences.lines()));
    let section = |number| {
        let [first, second, link] = [(); 3].map(|()| sentences[random.usize(..sentences.len())]);
        format!(
            "<div class=\"section\" id=\"s{number}\">\n  <p class=\"text\">{first} {second}</p>\n  \
             <ul class=\"links\"><li><a href=\"/archive/{number}.html\">{link}</a></li></ul>\n</div>\n"
        )
    };
    (0..500).map(section).collect()
}

/// The bodies of the pages that are more than 2% outside ASCII, from their first such paragraph.
fn real_body(folder: &Path) -> String {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let body = |page: String| {
        let body = &page[page.find("<body")?..page.rfind("</body>")?];
        let start = body
            [..body.find(|character: char| character.is_alphabetic() && !character.is_ascii())?]
            .rfind('<')?;
        (body.bytes().filter(|byte| !byte.is_ascii()).count() * 50 > body.len())
            .then(|| body[start..].to_owned())
    };
    paths.iter().filter_map(|path| body(fs::read_to_string(path).unwrap())).collect()
}
