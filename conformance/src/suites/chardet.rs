//! The real documents of <https://github.com/chardet/chardet>, opened as local files.

use std::path::Path;

use anyhow::Result;
use encoding_rs::Encoding;

use super::{media_type, names_in};
use crate::case::{Case, Check, Page, Suite};

/// Reads `tests/` in a checkout. Each document must give the text that its folder's encoding gives.
pub fn load(checkout: &Path) -> Result<Suite> {
    let tests = checkout.join("tests");
    let mut cases = Vec::new();
    for folder in names_in(&tests)? {
        let Some(encoding) = encoding_of(&folder) else { continue };
        for name in names_in(&tests.join(&folder))? {
            let id = format!("{folder}/{name}");
            let body = fs_err::read(tests.join(&id))?;
            let text = encoding.decode(&body).0.into_owned();
            let page =
                Page { url: format!("file:///{id}"), ..Page::new(body, &[media_type(&name)]) };
            cases.push(Case::new(id, page, [Check::Text(text)]));
        }
    }
    Suite::new("chardet", &["default", "repair"], cases)
}

/// The encoding that a folder is named for, unless the Encoding Standard lacks it.
fn encoding_of(folder: &str) -> Option<&'static Encoding> {
    let for_label = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    match folder {
        "CP932" => Some(encoding_rs::SHIFT_JIS),
        "CP949" => Some(encoding_rs::EUC_KR),
        "MacCyrillic" => Some(encoding_rs::X_MAC_CYRILLIC),
        "MacRoman" => Some(encoding_rs::MACINTOSH),
        // A label, or a label and a word, as in `iso-8859-2-czech`.
        _ => for_label(folder).or_else(|| for_label(folder.rsplit_once('-')?.0)),
    }
}
