//! The `leastwise` command: a thin layer over the library. `docs/command.md` is its manual.

mod analysis;
mod input;
mod options;
mod predictions;
mod progress;
mod report;

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use leastwise::Fit;
use leastwise::table::Frame;
use leastwise_plot::{FitCharts, document};

use analysis::Analysis;
use input::{Input, is_stdin};
use options::{Cli, Command, Options};
use predictions::Predictions;
use progress::Progress;

fn main() -> ExitCode {
    let Command::Fit(options) = Cli::parse().command;
    let is_closed_pipe = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
    match fit(&options) {
        Err(error) if !error.downcast_ref().is_some_and(is_closed_pipe) => {
            _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Everything that can be refused is tried before anything is written.
fn fit(options: &Options) -> Result<()> {
    let (predict, plot) = (options.predict.as_deref(), options.plot.as_deref());
    ensure!(
        !(is_stdin(&options.file) && predict.is_some_and(is_stdin)),
        "standard input can supply only one of the two files"
    );
    let input = Input::open(&options.file, plot)?;
    let new_input = predict.map(|path| Input::open(path, plot)).transpose()?;

    let progress = Progress::new();
    let mut table = input
        .read(&progress, Some(&options.target), |bytes| options.reader().read(bytes))?;
    progress.note(input::left_out(&table));
    table.notes.iter().for_each(|note| progress.note(note.clone()));
    progress.note(input::dropped(&table.dropped, table.rows()));
    let analysis = Analysis::of(&mut table, options, &progress)?;
    let predictions = new_input
        .map(|input| {
            Predictions::of(input, &table, &analysis.fit, options.level, &progress)
        })
        .transpose()?;
    if let Some(path) = plot {
        progress.stage("Drawing");
        draw(&table, &analysis.fit, options.level, path)?;
    }

    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if let Some(predictions) = predictions {
        report::findings(&analysis).into_iter().for_each(|line| progress.note(line));
        predictions.write(&mut out, progress)?;
    } else {
        drop(progress);
        let report = if options.json { report::json } else { report::text };
        writeln!(out, "{}", report(&analysis, &table))?;
    }
    Ok(out.flush()?)
}

fn draw(table: &Frame, fit: &Fit, level: f64, path: &Path) -> Result<()> {
    let data = table.data()?;
    let of = FitCharts::new(fit, &data)?;
    let mut charts = vec![of.fit(level)?, of.residuals()];
    charts.extend(of.quantiles());
    charts.push(of.leverage(|row| format!("line {}", table.lines[row])));
    fs::write(path, document(&charts))
        .with_context(|| format!("cannot write {}", path.display()))
}
