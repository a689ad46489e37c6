//! `charsniff convert --in-place`, and its dry run.

use super::convert::{convert, refusal, stale_header, way_forward};
use crate::batch::{self, OnClosedPipe};
use crate::input::{self, Context};
use crate::output::{self, Printout, Status, count};
use crate::{args::Convert, replace, walk::Found};
use anyhow::ensure;
use charsniff::{Encoding, Options};
use charsniff_check::SideEffects;
use std::fs;
use std::path::{Path, PathBuf};

/// What a page may load or include.
const COMPANIONS: [&str; 12] =
    ["css", "js", "mjs", "inc", "ssi", "shtml", "shtm", "php", "asp", "jsp", "tpl", "txt"];
/// How many files each part of the summary names.
const NAMED: usize = 20;

enum Outcome {
    Converted { path: PathBuf, effects: SideEffects, header: Option<Encoding> },
    Unchanged,
    Refused,
}

pub fn run(args: &Convert) -> anyhow::Result<Status> {
    let is_stdin = args.common.paths.iter().any(|path| input::is_stdin(path));
    ensure!(!is_stdin, "--in-place and --dry-run need a file or a folder, not standard input");
    let context = Context::new(&args.common)?;
    let found = Found::new(&args.common.paths, &args.walk)?;
    let (status, outcomes) = batch::run(&found, OnClosedPipe::GoOn, |path| {
        convert_file(path, &context.options(path), args)
    })?;
    output::warn(&summary(&outcomes, &found, args.dry_run));
    Ok(status)
}

fn convert_file(
    path: &Path,
    options: &Options,
    args: &Convert,
) -> anyhow::Result<(Printout, Outcome)> {
    let refuse = |code, reason: &str| Ok((refusal(path, code, reason, args), Outcome::Refused));
    let target = fs::canonicalize(path)?;
    let metadata = fs::metadata(&target)?;
    ensure!(metadata.is_file(), "it is not a regular file");
    let bytes = input::read_whole(&target)?;
    let converted = match convert(&bytes, options, args) {
        Ok(converted) => converted,
        Err(refused) => return refuse(refused.name(), &way_forward(refused)),
    };
    let decision = &converted.decision;
    let is_changed = converted.text.as_bytes() != &bytes[..];
    if is_changed && converted.is_guess && !args.accept_guess {
        let reason = format!(
            "{} is only a guess; look at `charsniff decode`, then use --accept-guess or --override",
            decision.encoding
        );
        return refuse("guess", &reason);
    }
    if is_changed && replace::has_other_names(&metadata) {
        return refuse(
            "hard-links",
            "it has several hard links, and replacing it would part them; convert it to standard output",
        );
    }
    if is_changed && !args.dry_run {
        replace::replace(&target, &metadata, converted.text.as_bytes())?;
    }

    let mut printout = Printout::new(path, decision);
    let result = match (is_changed, args.dry_run) {
        (false, _) => "unchanged",
        (true, false) => "converted",
        (true, true) => "would-convert",
    };
    if args.common.json {
        let mut json = output::decision_json(path, decision);
        json["result"] = result.into();
        printout.json(&json);
    } else if is_changed {
        printout.line(format!(
            "{}: {} from {} ({})",
            output::name(path),
            result.replace('-', " "),
            decision.encoding,
            decision.source
        ));
    }
    if !is_changed {
        return Ok((printout, Outcome::Unchanged));
    }
    let header = stale_header(decision);
    Ok((
        printout,
        Outcome::Converted { path: path.to_owned(), effects: converted.side_effects(), header },
    ))
}

/// The totals, and what conversion cannot reach.
fn summary(outcomes: &[Outcome], found: &Found, is_dry_run: bool) -> String {
    let (mut forms, mut queries, mut old_header) = (Vec::new(), Vec::new(), None);
    let (mut converted, mut unchanged, mut refused) = (0, 0, 0);
    for outcome in outcomes {
        match outcome {
            Outcome::Converted { path, effects, header } => {
                converted += 1;
                forms.extend((effects.forms > 0).then_some(path));
                queries.extend((effects.queries > 0).then_some(path));
                old_header = old_header.or(*header);
            }
            Outcome::Unchanged => unchanged += 1,
            Outcome::Refused => refused += 1,
        }
    }
    let verb = if is_dry_run { "would be converted" } else { "converted" };
    let mut summary = format!(
        "{} {verb}, {unchanged} already right, {refused} refused",
        count(converted, "file")
    );
    if outcomes.len() < found.files.len() {
        summary += &format!(", {} failed", found.files.len() - outcomes.len());
    }
    if found.has_folder {
        summary += &format!("; {}", found.skipped());
    }
    summary += "\n";

    let is_legacy_companion = |path: &&PathBuf| {
        COMPANIONS.contains(&input::extension(path).as_str())
            && input::read_whole(path).is_ok_and(|bytes| str::from_utf8(&bytes).is_err())
    };
    let companions: Vec<_> = found.other_files.iter().filter(is_legacy_companion).collect();
    summary += &list(
        "These style sheets, scripts and includes were skipped, and are not UTF-8 (see --include and --fragments):",
        &companions,
    );
    summary += &list(
        "Forms in these pages will be sent as UTF-8, so their handlers must expect it:",
        &forms,
    );
    summary += &list(
        "Links in these pages have non-ASCII queries, which will be sent as UTF-8:",
        &queries,
    );
    if converted > 0 {
        let charset = old_header.map_or("another charset", Encoding::name);
        summary += &format!(
            "A Content-Type header that says {charset} beats the new declaration: make the server say utf-8.\n"
        );
    }
    summary
}

fn list(heading: &str, paths: &[&PathBuf]) -> String {
    let mut lines: Vec<_> =
        paths.iter().take(NAMED).map(|path| format!("  {}\n", output::name(path))).collect();
    if paths.len() > NAMED {
        lines.push(format!("  and {} more\n", paths.len() - NAMED));
    }
    if lines.is_empty() { String::new() } else { format!("{heading}\n{}", lines.concat()) }
}
