//! One input: its bytes and its context.

use crate::{args::Common, headers};
use anyhow::{Context as _, ensure};
use charsniff::{Options, encoding_rs};
use std::fs::{self, File};
use std::io::{self, Read};
use std::{ops::Deref, path::Path};

/// The largest input for a subcommand that needs all of it at once.
const MAX_WHOLE: u64 = 256 << 20;
#[cfg(target_os = "linux")]
const HUGE_PAGE: u64 = 2 << 20;

/// What the command line says about every input.
pub struct Context {
    options: Options,
    has_header: bool,
    has_url: bool,
}

impl Context {
    pub fn new(args: &Common) -> anyhow::Result<Context> {
        let mut lines: Vec<Vec<u8>> =
            args.content_type.iter().map(|line| line.as_encoded_bytes().into()).collect();
        if let Some(path) = &args.headers {
            let read = || headers::content_types(&encoding_rs::UTF_8.decode(&fs::read(path)?).0);
            lines.extend(
                read()
                    .with_context(|| path.display().to_string())?
                    .into_iter()
                    .map(String::into_bytes),
            );
        }
        let mut options =
            lines.iter().fold(Options::new().profile(args.profile), Options::append_content_type);
        if let Some(url) = &args.url {
            options = options.url(url);
        }
        if let Some(locale) = &args.locale {
            options = options.locale(locale);
        }
        if let Some(encoding) = args.parent_encoding {
            options = options.parent_encoding(encoding);
        }
        if let Some(choice) = args.user_override {
            options = options.user_override(choice);
        }
        if let Some(encoding) = args.fallback {
            options = options.fallback(encoding);
        }
        Ok(Context { options, has_header: !lines.is_empty(), has_url: args.url.is_some() })
    }

    pub fn options(&self, path: &Path) -> Options {
        let mut options = self.options.clone();
        if !self.has_url && !is_stdin(path) {
            options = options.url("file:///");
        }
        if self.has_header { options } else { options.content_type(media_type(path)) }
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Any other extension is HTML, as `.php`, `.asp` and `.shtml` are once they are served.
fn media_type(path: &Path) -> &'static str {
    match extension(path).as_str() {
        "xhtml" | "xht" => "application/xhtml+xml",
        "xml" | "rss" | "atom" | "rdf" | "svg" | "xsl" | "xslt" | "opml" => "application/xml",
        "css" => "text/css",
        "json" | "jsonl" => "application/json",
        "txt" | "text" | "js" | "mjs" | "md" | "csv" | "tsv" | "srt" | "log" => "text/plain",
        _ => "text/html",
    }
}

pub fn open(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path)?))
}

pub fn read_whole(path: &Path) -> anyhow::Result<Box<dyn Deref<Target = [u8]>>> {
    let too_large = || {
        format!("it is over the limit of {} MiB; `sniff` and `decode` have none", MAX_WHOLE >> 20)
    };
    let len = if is_stdin(path) { 0 } else { fs::metadata(path)?.len() };
    ensure!(len <= MAX_WHOLE, too_large());
    #[cfg(target_os = "linux")]
    if len >= HUGE_PAGE {
        // Small pages would take a quarter of the time of converting it, in page faults.
        let mut bytes = memmap2::MmapMut::map_anon(len as usize)?;
        bytes.advise(memmap2::Advice::HugePage).ok();
        let mut file = File::open(path)?;
        file.read_exact(&mut bytes)?;
        ensure!(file.read(&mut [0])? == 0, "it grew while it was being read");
        return Ok(Box::new(bytes));
    }
    let mut bytes = Vec::with_capacity(len as usize + 1);
    open(path)?.take(MAX_WHOLE + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_WHOLE, too_large());
    Ok(Box::new(bytes))
}
