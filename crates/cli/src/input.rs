//! Opening the files.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result};
use same_file::Handle;

use crate::hints::{Role, with_hint};
use crate::progress::Progress;

/// A file or standard input, opened and not yet read.
pub struct Input {
    pub name: String,
    /// None for standard input.
    file: Option<File>,
    handle: Option<Handle>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        if is_stdin(path) {
            return Ok(Self {
                name: "standard input".into(),
                file: None,
                handle: Handle::stdin().ok(),
            });
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        let handle = file.try_clone().and_then(Handle::from_file).ok();
        Ok(Self { name, file: Some(file), handle })
    }

    /// Whether it is the file at `path`, under any name.
    pub fn is(&self, path: &Path) -> bool {
        path.is_file()
            && Handle::from_path(path)
                .is_ok_and(|other| Some(&other) == self.handle.as_ref())
    }

    /// Reads it with `read`. A refusal names the file, and the option that would help.
    pub fn read<T>(
        &mut self,
        progress: &Progress,
        role: Role,
        read: impl FnOnce(&mut (dyn Read + Send)) -> leastwise::Result<T>,
    ) -> Result<T> {
        let size = self
            .file
            .as_ref()
            .and_then(|file| file.metadata().ok())
            .map(|it| it.len())
            .filter(|&n| n > 0);
        let name = self.name.clone();
        let mut source = progress.reading(&name, self.source(), size);
        read(&mut source).map_err(|error| with_hint(&error, role).context(name))
    }

    /// The same bytes in a file that can be read twice, which a pipe cannot be.
    pub fn keep(mut self) -> Result<Self> {
        if !self
            .file
            .as_ref()
            .is_some_and(|file| file.metadata().is_ok_and(|it| it.is_file()))
        {
            let copied = tempfile::tempfile().and_then(|mut copy| {
                io::copy(&mut self.source(), &mut copy)?;
                copy.rewind().map(|()| copy)
            });
            self.file = Some(
                copied
                    .with_context(|| format!("cannot keep a copy of {}", self.name))?,
            );
        }
        Ok(self)
    }

    /// Goes back to the start of a file that was [kept](Self::keep).
    pub fn rewind(&mut self) -> io::Result<()> {
        self.file.iter_mut().try_for_each(File::rewind)
    }

    pub fn source(&mut self) -> Box<dyn Read + Send + '_> {
        match &mut self.file {
            Some(file) => Box::new(file),
            None => Box::new(io::stdin()),
        }
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path == "-"
}
