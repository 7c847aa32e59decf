//! Opening the files, and saying what became of their rows and columns.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use leastwise::Error;
use leastwise::table::{Fault, Frame};
use same_file::Handle;

use crate::progress::Progress;

/// A file or standard input, opened and not yet read.
pub struct Input {
    name: String,
    source: Box<dyn Read + Send>,
    size: Option<u64>,
}

impl Input {
    /// Opens `path`, unless it is the file that will be written as `output`.
    pub fn open(path: &Path, output: Option<&Path>) -> Result<Self> {
        let (input, handle) = if is_stdin(path) {
            let (name, source) = ("standard input".into(), Box::new(io::stdin()));
            (Self { name, source, size: None }, Handle::stdin())
        } else {
            let name = path.display().to_string();
            let file =
                File::open(path).with_context(|| format!("cannot open {name}"))?;
            let size = file.metadata().ok().map(|about| about.len()).filter(|&n| n > 0);
            let handle = file.try_clone().and_then(Handle::from_file);
            (Self { name, source: Box::new(file), size }, handle)
        };
        let written = output.filter(|path| path.is_file()).map(Handle::from_path);
        ensure!(
            !matches!((handle, written), (Ok(a), Some(Ok(b))) if a == b),
            "--plot would overwrite {}, which is being read; choose another name",
            input.name
        );
        Ok(input)
    }

    /// Reads it with `read`. A refusal names the file, and the option that would help.
    pub fn read<T>(
        self,
        progress: &Progress,
        target: Option<&str>,
        read: impl FnOnce(&mut (dyn Read + Send)) -> leastwise::Result<T>,
    ) -> Result<T> {
        let mut source = progress.reading(&self.name, self.source, self.size);
        read(&mut source).map_err(|error| match hint(&error, target) {
            Some(hint) => anyhow!("{}: {error} ({hint})", self.name),
            None => anyhow!("{}: {error}", self.name),
        })
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path == "-"
}

fn hint(error: &Error, target: Option<&str>) -> Option<&'static str> {
    let Error::Table(error) = error else { return None };
    // The columns of a file to predict for, which has no target, are already settled.
    let is_optional =
        target.zip(error.column.as_deref()).is_some_and(|(target, column)| {
            target.trim().to_uppercase() != column.to_uppercase()
        });
    match *error.fault {
        Fault::Blank | Fault::Missing(_) => Some("--drop-missing drops such rows"),
        Fault::NoFeatures => Some("a text column is used only if --features names it"),
        Fault::NumberAmongText(_) | Fault::LevelCase(..) | Fault::LevelSpelling(..) => {
            Some("--categorical takes a column's values as labels, exactly as they are")
        }
        Fault::NotANumber(_) | Fault::NotPlain(_) if is_optional => {
            Some("a feature can also be left out of --features, or made --categorical")
        }
        _ => None,
    }
}

/// Which columns were not used, if any.
pub fn left_out(table: &Frame) -> Option<String> {
    let columns = table.left_out.iter().map(|(name, kind)| format!("{name} ({kind})"));
    let columns = columns.collect::<Vec<_>>().join(", ");
    (!columns.is_empty())
        .then(|| format!("left out {columns}; --features chooses columns"))
}

/// How many rows were dropped, and the first few of their lines.
pub fn dropped(lines: &[usize], kept: usize) -> Option<String> {
    const SHOWN: usize = 8;
    let shown: Vec<_> = lines.iter().take(SHOWN).map(usize::to_string).collect();
    let more = if lines.len() > SHOWN { ", …" } else { "" };
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    let (count, total, shown) = (lines.len(), lines.len() + kept, shown.join(", "));
    (count > 0).then(|| {
        format!(
            "dropped {count} of {total} rows for missing cells: {noun} {shown}{more}"
        )
    })
}
