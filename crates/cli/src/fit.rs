//! `leastwise fit`. Everything that can be refused is tried before anything is written.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use leastwise::table::{Format, Frame};
use leastwise::{Fit, SavedModel};
use leastwise_analysis::{Analysis, notes};
use leastwise_plot::{FitCharts, document};

use crate::hints::{Role, with_hint};
use crate::input::{Input, is_stdin};
use crate::options::FitOptions;
use crate::output;
use crate::predictions::Predictions;
use crate::progress::Progress;

pub fn fit(options: &FitOptions) -> Result<()> {
    let (reader, progress) = (options.reader()?, Progress::new());
    let (mut input, test_input, new_input) = open(options)?;
    let smaller =
        options.compare.as_ref().map(|it| options.smaller_reader(it)).transpose()?;
    if smaller.is_some() {
        input = input.keep()?;
    }
    let role = Role::First(options.target.as_deref());
    let mut frame = input.read(&progress, role, |bytes| reader.read(bytes))?;
    let chooser = if options.target.is_some() { "--features" } else { "the formula" };
    progress.note(
        notes::left_out(&frame)
            .map(|note| format!("{note}; {chooser} can name any column")),
    );
    progress.note(notes::of_rows(&frame));
    let mut analysis =
        Analysis::of(&mut frame, &options.plan(), &|stage| progress.stage(stage))
            .map_err(|it| with_hint(&it, role))?;

    if let Some((reader, name)) = smaller.zip(options.compare.as_ref()) {
        input.rewind()?;
        let smaller = input.read(&progress, role, |bytes| reader.read(bytes))?;
        analysis.compare(&frame, smaller, name, &options.plan().model)?;
    }

    let Format { encoding, decimal, .. } = options.reading.format();
    let mut model = SavedModel::new(analysis.fit.predictor().clone());
    (model.level, model.drop_missing) = (options.level, options.drop_missing);
    model.decimal = decimal;
    // The encoding is not saved: a later file in UTF-8 would be garbled without a word.
    let later = Format { encoding, ..Format::default() };
    if let Some(mut input) = test_input {
        let test = input.read(&progress, Role::Later, |bytes| {
            model.reader(later.clone()).read(bytes)
        })?;
        progress.note(
            notes::of_rows(&test)
                .into_iter()
                .map(|note| format!("in the test file, {note}")),
        );
        analysis
            .score(&frame, &test)
            .map_err(|it| with_hint(&it, Role::Later).context(input.name))?;
    }
    progress.note(
        analysis.notes.iter().cloned().chain(options.idle(&analysis.summary.terms)),
    );
    progress.stage("Drawing");
    let plot = options
        .plot
        .as_ref()
        .map(|_| draw(&frame, &analysis.fit, options.level))
        .transpose()?;
    // The rows to predict for may need all the memory that these had.
    drop(frame);
    let predictions = new_input
        .map(|input| Predictions::of(input, &model, later, &progress))
        .transpose()?;

    if let Some((path, svg)) = options.plot.as_ref().zip(plot) {
        output::replace(path, &svg)?;
    }
    if let Some(path) = &options.save {
        output::replace(path, &model.to_json())?;
    }
    if predictions.is_some() || options.writing.is_csv() {
        progress
            .note(analysis.summary.failures().into_iter().chain(analysis.findings()));
    }
    match predictions {
        Some(predictions) => predictions.write(progress),
        None => {
            drop(progress);
            output::print(
                &options.writing.write(|| analysis.report(), || analysis.json()),
            )
        }
    }
}

/// The files to fit, to test on and to predict for, none of which will be written over.
fn open(options: &FitOptions) -> Result<(Input, Option<Input>, Option<Input>)> {
    let paths = [Some(&options.file), options.test.as_ref(), options.predict.as_ref()];
    ensure!(
        paths.iter().flatten().filter(|path| is_stdin(path)).count() < 2,
        "standard input can supply only one of the files"
    );
    ensure!(
        options.plot.is_none() || options.plot != options.save,
        "--plot and --save need different files"
    );
    let open = |path: &PathBuf| -> Result<Input> {
        let input = Input::open(path)?;
        for (option, written) in [("--plot", &options.plot), ("--save", &options.save)]
        {
            let is_input = written.as_deref().is_some_and(|path| input.is(path));
            ensure!(
                !is_input,
                "{option} would overwrite {}, which is being read; choose another name",
                input.name
            );
        }
        Ok(input)
    };
    let inputs = (
        open(&options.file)?,
        paths[1].map(open).transpose()?,
        paths[2].map(open).transpose()?,
    );
    options.save.as_deref().map(require_replaceable).transpose()?;
    Ok(inputs)
}

/// A slip must not put a model in the place of a file of data.
fn require_replaceable(path: &Path) -> Result<()> {
    if path.is_file() {
        let old = std::fs::read(path)
            .with_context(|| format!("cannot open {}", path.display()))?;
        ensure!(
            old.is_empty() || SavedModel::is_model(&String::from_utf8_lossy(&old)),
            "--save would overwrite {}, which is not a saved model; choose another name",
            path.display()
        );
    }
    Ok(())
}

fn draw(frame: &Frame, fit: &Fit, level: f64) -> Result<String> {
    let data = frame.data()?;
    let name = |row: usize| format!("line {}", frame.lines[row]);
    Ok(document(&FitCharts::new(fit, &data)?.all(level, name)?))
}
