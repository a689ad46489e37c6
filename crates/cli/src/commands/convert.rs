//! `charsniff convert`, to standard output.

use crate::args::Convert;
use crate::input::{self, Context};
use crate::output::{self, Printout, Status};
use anyhow::{Context as _, bail};
use charsniff::{Decision, Encoding, Options, Source};
use charsniff_check::{Converted, Refused};
use serde_json::json;
use std::path::Path;

pub fn run(args: &Convert) -> anyhow::Result<Status> {
    let path = match &args.common.paths[..] {
        [path] if input::is_stdin(path) || !path.is_dir() => path,
        _ => bail!("standard output takes one document; for several, or a folder, use --in-place"),
    };
    let options = Context::new(&args.common)?.options(path);
    let bytes = input::read_whole(path).with_context(|| path.display().to_string())?;
    let printout = match convert(&bytes, &options, args) {
        Err(refused) => refusal(path, refused.name(), &way_forward(refused), args),
        Ok(converted) => {
            let decision = &converted.decision;
            let mut printout = Printout::new(path, decision);
            if converted.is_guess {
                printout.remark(
                    path,
                    format!(
                        "{} is a guess; look at the text before you drop the original",
                        decision.encoding
                    ),
                );
            }
            if let Some(label) = stale_header(decision) {
                printout.remark(
                    path,
                    format!("a header that still says {label} would beat the new declaration"),
                );
            }
            if args.common.json {
                let mut json = output::decision_json(path, decision);
                json["text"] = converted.text.into();
                printout.json(&json);
            } else {
                output::write_text(&converted.text)?;
            }
            printout
        }
    };
    output::write_text(&printout.stdout)?;
    output::warn(&printout.stderr);
    Ok(printout.status)
}

pub fn convert<'a>(
    bytes: &'a [u8],
    options: &Options,
    args: &Convert,
) -> Result<Converted<'a>, Refused> {
    let convert =
        if args.fragments { charsniff_check::convert_fragment } else { charsniff_check::convert };
    convert(bytes, options)
}

/// The header's encoding, if it decided and is not UTF-8. Conversion cannot change it.
pub fn stale_header(decision: &Decision) -> Option<Encoding> {
    (decision.source == Source::Header && decision.encoding != Encoding::UTF_8)
        .then_some(decision.encoding)
}

/// The library's reason, with the flag that it speaks of.
pub fn way_forward(refused: Refused) -> String {
    match refused {
        Refused::Fragment => format!("{refused} (--fragments)"),
        Refused::Mixed { encoding, .. } => format!("{refused} (--override {encoding})"),
        Refused::Binary => refused.to_string(),
        _ => format!("{refused} (--profile repair)"),
    }
}

pub fn refusal(path: &Path, code: &str, reason: &str, args: &Convert) -> Printout {
    let mut printout = Printout { status: Status::Faulty, ..Printout::default() };
    printout.remark(path, format!("refused: {reason}"));
    if args.common.json {
        printout.json(&json!({ "path": path.to_string_lossy(), "result": "refused", "code": code, "reason": reason }));
    }
    printout
}
