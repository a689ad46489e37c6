//! Printing. Whatever comes from a page or a file name is escaped here.

use charsniff::Decision;
use serde_json::{Value, json};
use std::io::{self, IsTerminal, Write};
use std::{borrow::Cow, ops::Range, path::Path};

/// The exit status. The worst of all inputs counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done,
    /// `check` found an error, or `convert` refused.
    Faulty,
    /// A wrong call, or unreadable input.
    Failed,
}

/// What to print for one input.
#[derive(Default)]
pub struct Printout {
    pub stdout: String,
    pub stderr: String,
    pub status: Status,
}

impl Printout {
    /// Starts with the reason why a manual override was refused, if one was.
    pub fn new(path: &Path, decision: &Decision) -> Printout {
        let mut printout = Printout::default();
        if let Some(refusal) = decision.refusal {
            printout.remark(path, format!("the override was refused: {refusal}"));
        }
        printout
    }

    pub fn failure(path: &Path, error: &anyhow::Error) -> Printout {
        let mut printout = Printout { status: Status::Failed, ..Printout::default() };
        printout.remark(path, format!("{error:#}"));
        printout
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        self.stdout.extend([line.as_ref(), "\n"]);
    }

    pub fn json(&mut self, value: &Value) {
        self.line(to_json(value));
    }

    pub fn remark(&mut self, path: &Path, remark: impl AsRef<str>) {
        self.stderr += &format!("charsniff: {}: {}\n", name(path), escape(remark.as_ref()));
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn warn(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

pub fn name(path: &Path) -> String {
    escape(&path.to_string_lossy()).into_owned()
}

/// Controls, line separators, and the marks that reorder text.
fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn escape_with(
    text: &str,
    escapes: impl Fn(char) -> bool,
    escaped: impl Fn(char) -> String,
) -> Cow<'_, str> {
    if !text.contains(&escapes) {
        return text.into();
    }
    text.chars()
        .map(|character| if escapes(character) { escaped(character) } else { character.into() })
        .collect()
}

/// Makes text safe to print within one line.
pub fn escape(text: &str) -> Cow<'_, str> {
    escape_with(text, is_unsafe, |character| character.escape_default().collect())
}

/// serde_json leaves DEL and the C1 controls as they are.
pub fn to_json(value: &Value) -> String {
    escape_with(&value.to_string(), is_unsafe, |character| {
        format!("\\u{:04x}", u32::from(character))
    })
    .into_owned()
}

/// Writes a page's text: exactly, unless standard output is a terminal that it could take over.
pub fn write_text(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    if stdout.is_terminal() {
        let escapes = |character: char| character.is_control() && !matches!(character, '\n' | '\t');
        let text = text.replace("\r\n", "\n");
        stdout.write_all(
            escape_with(&text, escapes, |character| character.escape_default().collect())
                .as_bytes(),
        )?;
    } else {
        stdout.write_all(text.as_bytes())?;
    }
    stdout.flush()
}

/// The fields that every subcommand's JSON has.
pub fn decision_json(path: &Path, decision: &Decision) -> Value {
    json!({
        "path": path.to_string_lossy(),
        "encoding": decision.encoding.name(),
        "source": decision.source.name(),
        "confidence": decision.confidence.name(),
        "span": decision.span.as_ref().map(range_json),
        "override_refused": decision.refusal.map(|refusal| refusal.name()),
        "overruled": decision.overruled.map(|label| label.name()),
        "cutoff": decision.cutoff.map(|cutoff| cutoff.name()),
    })
}

pub fn range_json(range: &Range<usize>) -> Value {
    json!({ "start": range.start, "end": range.end })
}

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
