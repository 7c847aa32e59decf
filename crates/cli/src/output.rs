//! Writing to the terminal and to files, without harming either.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

/// `text` with everything that a terminal would obey, but line ends, spelt out as in `\u{1b}`.
pub fn printable(text: &str) -> String {
    let shown = |c: char| {
        if c.is_control() && c != '\n' {
            c.escape_default().collect()
        } else {
            String::from(c)
        }
    };
    text.chars().map(shown).collect()
}

pub fn print(report: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    let report = if out.is_terminal() { &printable(report) } else { report };
    writeln!(out, "{report}")?;
    Ok(out.flush()?)
}

/// Puts `text` at `path` whole or not at all, so that a full disk or Ctrl-C leaves the old file.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    // A link is followed, as a plain write would follow it.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let written = match target.exists() && !target.is_file() {
        true => std::fs::write(target, text),
        false => AtomicWriteFile::open(target).and_then(|mut file| {
            file.write_all(text.as_bytes())?;
            file.commit()
        }),
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}
