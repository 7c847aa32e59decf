//! What the workspace's code printed and drew during this build.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use leastwise_toolchain::{Built, stdout};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cache::{Cache, version_of};
use crate::files;
use crate::workspace::Workspace;

/// What the `figures` binary prints.
#[derive(Deserialize)]
struct Catalogue {
    figures: BTreeMap<String, Figure>,
    /// JSON has no NaN or infinity: they arrive as null.
    numbers: BTreeMap<String, Option<f64>>,
}

#[derive(Deserialize)]
pub struct Figure {
    pub html: String,
    pub lab: bool,
}

/// One run of a program.
#[derive(Serialize, Deserialize)]
pub struct Run {
    pub succeeded: bool,
    /// Standard output and standard error, interleaved as on a terminal.
    pub printed: String,
    /// The SVG files that it wrote, by name.
    pub pictures: BTreeMap<String, String>,
}

/// A failure stays here until a chapter asks for the product, so that the error names the chapter.
pub struct Products {
    pub workspace: Workspace,
    pub built: Built,
    pub(crate) cache: Cache,
    catalogue: Result<Catalogue>,
    programs: BTreeMap<String, Run>,
}

impl Products {
    /// Builds the workspace, then runs whatever has changed.
    pub fn make() -> Result<Self> {
        let workspace = Workspace::find()?;
        let built = workspace.build()?;
        let cache = Cache::open(workspace.scratch("cache"))?;
        let (catalogue, programs) = rayon::join(
            || draw_figures(&built, &cache),
            || run_examples(&workspace, &built, &cache),
        );
        let programs = programs?;
        Ok(Self { workspace, built, cache, catalogue, programs })
    }

    fn catalogue(&self) -> Result<&Catalogue> {
        self.catalogue.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    pub fn figure(&self, name: &str) -> Result<&Figure> {
        let figure = self.catalogue()?.figures.get(name);
        figure.with_context(|| format!("unknown figure `{name}`"))
    }

    pub fn number(&self, name: &str) -> Result<f64> {
        let number = self.catalogue()?.numbers.get(name);
        number
            .with_context(|| format!("unknown number `{name}`"))?
            .with_context(|| format!("the number `{name}` is not finite"))
    }

    pub fn program(&self, name: &str) -> Result<&Run> {
        let run = self.programs.get(name);
        let run = run.with_context(|| format!("unknown example `{name}`"))?;
        ensure!(run.succeeded, "the example `{name}` failed\n{}", run.printed);
        Ok(run)
    }
}

fn draw_figures(built: &Built, cache: &Cache) -> Result<Catalogue> {
    let binary = built.binary("figures")?;
    let json = cache.get("figures", version_of(binary)?, || {
        eprintln!("Drawing the figures");
        stdout(&mut Command::new(binary))
    })?;
    Ok(serde_json::from_str(&json)?)
}

fn run_examples(
    workspace: &Workspace,
    built: &Built,
    cache: &Cache,
) -> Result<BTreeMap<String, Run>> {
    let binary = built.binary("programs")?;
    let version = version_of(binary)?;
    let run_one = |name: &str| {
        let json = cache.get(("example", name), version, || {
            let run =
                Run::of(Command::new(binary).arg(name), tempfile::tempdir()?.path())?;
            Ok(serde_json::to_string(&run)?)
        })?;
        Ok((name.to_owned(), serde_json::from_str(&json)?))
    };
    let examples = workspace.examples().into_par_iter();
    examples.map(|(name, _)| run_one(name)).collect()
}

impl Run {
    /// Runs `command` in `folder`, and takes from there the pictures that it wrote.
    pub fn of(command: &mut Command, folder: &Path) -> Result<Self> {
        let mut terminal: File = tempfile::tempfile()?;
        let status = command
            .current_dir(folder)
            .env_remove("RUST_BACKTRACE")
            .stdin(Stdio::null())
            .stdout(terminal.try_clone()?)
            .stderr(terminal.try_clone()?)
            .status()?;
        let mut printed = String::new();
        terminal.rewind()?;
        terminal.read_to_string(&mut printed)?;

        let mut pictures = BTreeMap::new();
        let paths: Vec<PathBuf> = files::with_extension(folder, "svg").collect();
        for path in paths {
            pictures.insert(format!("{}.svg", files::stem(&path)), files::read(&path)?);
            fs::remove_file(path)?;
        }
        Ok(Self { succeeded: status.success(), printed, pictures })
    }
}
