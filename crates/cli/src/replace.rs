//! Replaces a file so that it is always whole: old or new.

use anyhow::{Context, ensure};
use std::fs::{self, File, Metadata};
use std::{io::Write, path::Path};

/// `path` is no symbolic link, and `old` is its metadata from before it was read.
pub fn replace(path: &Path, old: &Metadata, contents: &[u8]) -> anyhow::Result<()> {
    let folder = path.parent().context("it has no folder")?;
    let mut builder = tempfile::Builder::new();
    let mut new = builder
        .prefix(".charsniff-")
        .suffix(".tmp")
        .tempfile_in(folder)
        .context("cannot write in its folder")?;
    new.write_all(contents).context("cannot write the new file")?;
    // The owner comes first, because changing it clears the set-ID bits.
    keep_owner(new.as_file(), old).context("cannot keep its owner")?;
    new.as_file().set_permissions(old.permissions()).context("cannot keep its permissions")?;
    new.as_file().sync_all().context("cannot write the new file")?;

    let now = fs::metadata(path)?;
    ensure!(
        (now.len(), now.modified().ok()) == (old.len(), old.modified().ok()),
        "it changed while it was being converted"
    );
    new.persist(path).map_err(|error| error.error).context("cannot replace it")?;
    Ok(())
}

#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) -> std::io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    fchown(file, Some(old.uid()), Some(old.gid()))
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) -> std::io::Result<()> {
    Ok(())
}

/// Whether the file has other names, which would go on naming the old contents.
#[cfg(unix)]
pub fn has_other_names(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) > 1
}

#[cfg(not(unix))]
pub fn has_other_names(_: &Metadata) -> bool {
    false
}
