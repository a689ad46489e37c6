//! Handles many files on all cores, and prints in their order.

use crate::output::{self, Printout, Status};
use crate::walk::Found;
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::io::{ErrorKind, Write};
use std::path::Path;

/// How many files are handled between one printing and the next.
const BATCH: usize = 256;

/// What to do once nobody reads standard output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnClosedPipe {
    Stop,
    /// For a job that changes files, which must not be left half done without a word.
    GoOn,
}

/// Gives the worst status, and the second half of each result. A file that fails is named, and
/// the others are still handled.
pub fn run<T: Send>(
    found: &Found,
    on_closed_pipe: OnClosedPipe,
    handle: impl Fn(&Path) -> anyhow::Result<(Printout, T)> + Sync,
) -> anyhow::Result<(Status, Vec<T>)> {
    // It draws only on a terminal, and clears itself when it is dropped.
    let progress = if found.has_folder {
        ProgressBar::new(found.files.len() as u64)
    } else {
        ProgressBar::hidden()
    };
    let handle = |path: &std::path::PathBuf| {
        let result = handle(path);
        progress.inc(1);
        result.map_or_else(
            |error| (Printout::failure(path, &error), None),
            |(printout, value)| (printout, Some(value)),
        )
    };
    let (mut status, mut values) = (found.status, Vec::new());
    for batch in found.files.chunks(BATCH) {
        let results: Vec<_> = match batch {
            [path] => vec![handle(path)],
            _ => batch.par_iter().map(handle).collect(),
        };
        let (mut stdout, mut stderr) = (String::new(), String::new());
        for (printout, value) in results {
            stdout += &printout.stdout;
            stderr += &printout.stderr;
            status = status.max(printout.status);
            values.extend(value);
        }
        let printed = progress.suspend(|| {
            let printed = anstream::stdout().lock().write_all(stdout.as_bytes());
            output::warn(&stderr);
            printed
        });
        match printed {
            Err(error)
                if error.kind() == ErrorKind::BrokenPipe
                    && on_closed_pipe == OnClosedPipe::GoOn => {}
            printed => printed?,
        }
    }
    Ok((status, values))
}
