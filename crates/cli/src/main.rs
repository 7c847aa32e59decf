//! The `leastwise` command: a thin layer over the library. `docs/command.md` is its manual.

mod fit;
mod hints;
mod input;
mod options;
mod output;
mod predictions;
mod progress;

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser};
use leastwise::SavedModel;
use leastwise::table::Wanted;
use leastwise_analysis::Description;

use hints::Role;
use input::Input;
use options::{Cli, Command, DescribeOptions, PredictOptions};
use predictions::Predictions;
use progress::Progress;

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Describe(options) => describe(&options),
        Command::Fit(options) => match options.conflict() {
            Some(reason) => Cli::command()
                .error(clap::error::ErrorKind::ArgumentConflict, reason)
                .exit(),
            None => fit::fit(&options),
        },
        Command::Predict(options) => predict(&options),
    };
    let is_closed_pipe = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
    match result {
        Err(error) if !error.downcast_ref().is_some_and(is_closed_pipe) => {
            _ = writeln!(
                io::stderr(),
                "error: {}",
                output::printable(&format!("{error:#}"))
            );
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn describe(options: &DescribeOptions) -> Result<()> {
    let (progress, format) = (Progress::new(), options.reading.format());
    let wanted = Wanted { others: true, labels: options.labels(), ..Wanted::default() };
    let table =
        Input::open(&options.file)?
            .read(&progress, Role::First(None), |bytes| format.read(bytes, &wanted))?;
    progress.note(table.notes.clone());
    drop(progress);
    let description = Description(&table);
    output::print(
        &options.writing.write(|| description.report(), || description.json()),
    )
}

fn predict(options: &PredictOptions) -> Result<()> {
    let name = options.model.display();
    let json =
        fs::read(&options.model).with_context(|| format!("cannot open {name}"))?;
    let mut model = SavedModel::from_json(&String::from_utf8_lossy(&json))
        .with_context(|| name.to_string())?;
    model.level = options.level.unwrap_or(model.level);
    model.drop_missing |= options.drop_missing;
    let (input, progress) = (Input::open(&options.file)?, Progress::new());
    Predictions::of(input, &model, options.reading.format(), &progress)?.write(progress)
}
