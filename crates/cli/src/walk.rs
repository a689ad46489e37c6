//! From the paths on the command line to the files to handle.

use crate::args::Walk;
use crate::input::{extension, is_stdin};
use crate::output::{self, Printout, Status, count};
use globset::{GlobBuilder, GlobSet};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

#[derive(Default)]
pub struct Found {
    /// In the order given, and by name within a folder.
    pub files: Vec<PathBuf>,
    pub has_folder: bool,
    /// The regular files that are not pages, or that `--include` does not match.
    pub other_files: Vec<PathBuf>,
    pub status: Status,
    dot_folders: usize,
    links: usize,
    excluded: usize,
    special_files: usize,
}

impl Found {
    pub fn new(paths: &[PathBuf], walk: &Walk) -> anyhow::Result<Found> {
        let (include, exclude) = (globs(&walk.include)?, globs(&walk.exclude)?);
        let mut found = Found::default();
        for path in paths {
            if !is_stdin(path) && path.is_dir() {
                found.walk(path, &include, &exclude);
            } else {
                found.files.push(path.clone());
            }
        }
        Ok(found)
    }

    /// For a subcommand that takes no folders.
    pub fn as_given(paths: &[PathBuf]) -> Found {
        Found { files: paths.to_vec(), ..Found::default() }
    }

    /// Such as `skipped 2 other files, 1 dot-folder`.
    pub fn skipped(&self) -> String {
        let counts = [
            (self.other_files.len(), "other file"),
            (self.excluded, "excluded path"),
            (self.dot_folders, "dot-folder"),
            (self.links, "symbolic link"),
            (self.special_files, "special file"),
        ];
        let counts: Vec<_> = counts
            .iter()
            .filter(|kind| kind.0 > 0)
            .map(|&(number, noun)| count(number, noun))
            .collect();
        format!(
            "skipped {}",
            if counts.is_empty() { "nothing".to_owned() } else { counts.join(", ") }
        )
    }

    fn walk(&mut self, root: &Path, include: &GlobSet, exclude: &GlobSet) {
        self.has_folder = true;
        // Siblings differ only in their names, so this sorts by name without splitting paths.
        let by_name = WalkDir::new(root)
            .min_depth(1)
            .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
        let mut entries = by_name.into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    output::warn(
                        &Printout::failure(&path, &std::io::Error::from(error).into()).stderr,
                    );
                    self.status = Status::Failed;
                    continue;
                }
            };
            let (path, kind) = (entry.path(), entry.file_type());
            let matches = |globs: &GlobSet| {
                !globs.is_empty()
                    && [path, path.strip_prefix(root).unwrap_or(path), entry.file_name().as_ref()]
                        .iter()
                        .any(|path| globs.is_match(path))
            };
            let is_page = || matches!(extension(path).as_str(), "html" | "htm" | "xhtml");
            let is_dot_folder =
                kind.is_dir() && entry.file_name().as_encoded_bytes().starts_with(b".");
            if is_dot_folder || matches(exclude) {
                *(if is_dot_folder { &mut self.dot_folders } else { &mut self.excluded }) += 1;
                if kind.is_dir() {
                    entries.skip_current_dir();
                }
            } else if !kind.is_file() {
                self.links += usize::from(kind.is_symlink());
                self.special_files += usize::from(!kind.is_symlink() && !kind.is_dir());
            } else if matches(include) || (include.is_empty() && is_page()) {
                self.files.push(entry.into_path());
            } else {
                self.other_files.push(entry.into_path());
            }
        }
    }
}

fn globs(patterns: &[String]) -> Result<GlobSet, globset::Error> {
    let build = |pattern: &String| {
        GlobBuilder::new(pattern.trim_end_matches('/')).case_insensitive(true).build()
    };
    GlobSet::new(patterns.iter().map(build).collect::<Result<Vec<_>, _>>()?)
}
