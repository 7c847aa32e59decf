//! Files, with errors that say which one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Leaves a file that already has these contents untouched, so that no watcher wakes.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
        return Ok(());
    }
    fs::create_dir_all(path.parent().context("a file needs a folder")?)?;
    fs::write(path, contents)
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    let contents =
        fs::read(from).with_context(|| format!("cannot read {}", from.display()))?;
    write(to, contents)
}

pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    under(from).try_for_each(|file| copy(&file, &to.join(file.strip_prefix(from)?)))
}

/// Every file at any depth in `folder`, in order of name.
pub fn under(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path())
}

pub fn with_extension(folder: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    under(folder)
        .filter(move |path| path.extension().is_some_and(|found| found == extension))
}

/// A file's name without its extension.
pub fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
