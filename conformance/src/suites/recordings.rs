//! What Chromium, Firefox and WebKitGTK did. The format is in `docs/conformance.md`.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::{content_types, from_base64, media_type, names_in, own, read_jsonl};
use crate::case::{Case, Check, Page, Suite};

/// A suite for each file in `recordings/`.
pub fn all() -> Result<Vec<Suite>> {
    let folder = own("recordings");
    let files = names_in(&folder)?.into_iter().filter(|name| name.ends_with(".jsonl"));
    files.map(|name| load(&folder.join(name))).collect()
}

/// Each browser's profile must match its browser, and `default` any two that agree.
pub fn load(path: &Path) -> Result<Suite> {
    let mut cases = Vec::new();
    for recording in read_jsonl::<Recording>(path)? {
        let seen = [&recording.chromium, &recording.firefox, &recording.webkit].map(Seen::encoding);
        let [chromium, firefox, webkit] = seen;
        let majority = if chromium.is_some() && (chromium == firefox || chromium == webkit) {
            chromium
        } else {
            firefox.filter(|_| firefox == webkit)
        };
        let page = recording.page();
        for (profile, encoding) in [
            (&["chrome"], chromium),
            (&["firefox"], firefox),
            (&["webkit"], webkit),
            (&["default"], majority),
        ] {
            cases.extend(encoding.map(|name| Case {
                only_for: Some(profile),
                ..Case::new(&recording.id, page.clone(), [Check::encoding(name)])
            }));
        }
    }
    let name = path.file_stem().context("the path names no file")?.to_string_lossy();
    Suite::new(&name, &["default", "chrome", "firefox", "webkit"], cases)
}

#[derive(Deserialize)]
struct Recording {
    id: String,
    #[serde(flatten)]
    response: Response,
    locale: Option<String>,
    parent: Option<Response>,
    chromium: Seen,
    firefox: Seen,
    webkit: Seen,
}

impl Recording {
    fn page(&self) -> Page {
        let localized =
            |response: &Response| Page { locale: self.locale.clone(), ..response.page() };
        match &self.parent {
            Some(parent) if parent.host == self.response.host => {
                localized(&self.response).framed_by(localized(parent))
            }
            _ => localized(&self.response),
        }
    }
}

#[derive(Deserialize)]
struct Response {
    host: Option<String>,
    #[serde(default)]
    extension: String,
    headers: Vec<String>,
    #[serde(default, deserialize_with = "from_base64")]
    body: Vec<u8>,
    #[serde(default)]
    parts: Vec<Part>,
}

impl Response {
    fn page(&self) -> Page {
        let mut body = self.body.clone();
        for part in &self.parts {
            body.extend(part.base64.repeat(part.repeat));
        }
        let (url, values) = match &self.host {
            Some(host) => {
                (format!("http://{host}/"), content_types(self.headers.iter().map(String::as_str)))
            }
            None => (format!("file:///case.{}", self.extension), vec![media_type(&self.extension)]),
        };
        Page { url, ..Page::new(body, &values) }
    }
}

#[derive(Deserialize)]
struct Part {
    #[serde(deserialize_with = "from_base64")]
    base64: Vec<u8>,
    repeat: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Seen {
    character_set: Option<String>,
    #[serde(default)]
    unstable: bool,
}

impl Seen {
    /// Nothing for a download, or if the passes differed.
    fn encoding(&self) -> Option<&str> {
        self.character_set.as_deref().filter(|_| !self.unstable)
    }
}
