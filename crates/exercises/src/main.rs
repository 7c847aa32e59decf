//! `cargo learn`.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use leastwise_exercises::catalogue::{EXERCISES, Exercise, crate_folder};
use leastwise_exercises::report::{Mark, paragraph, progress};
use leastwise_exercises::runner::Runner;
use leastwise_exercises::source;
use leastwise_exercises::verdict::Verdict;
use rayon::prelude::*;
use serde_json::json;
use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, process::ExitCode};

/// Shows your progress through the exercises, and checks the next unsolved one.
#[derive(Parser)]
#[command(bin_name = "cargo learn")]
struct Options {
    /// Check only this exercise
    #[arg(hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(EXERCISES.iter().map(|e| e.name)))]
    name: Option<String>,
    /// Show a hint. --hint=2 gives more away
    #[arg(long, value_name = "N", conflicts_with = "json")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=2))]
    hint: Option<u8>,
    /// Print the marks as JSON
    #[arg(long)]
    json: bool,
    /// Check the files in this folder instead of your own, confined in WebAssembly
    #[arg(long, value_name = "FOLDER")]
    from: Option<PathBuf>,
    /// Run the files of --from with all of your permissions. Only for code that you trust
    #[arg(long, requires = "from")]
    unconfined: bool,
}

fn main() -> ExitCode {
    match learn(&Options::parse()) {
        Ok((text, code)) => match writeln!(io::stdout(), "{text}") {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                fail(error.into())
            }
            _ => code,
        },
        Err(error) => fail(error),
    }
}

fn fail(error: anyhow::Error) -> ExitCode {
    eprintln!("error: {error:#}");
    ExitCode::from(2)
}

fn learn(options: &Options) -> Result<(String, ExitCode)> {
    let named = options.name.as_deref().and_then(Exercise::named);
    if let (Some(exercise), Some(level)) = (named, options.hint) {
        return Ok((hints(exercise, level), ExitCode::SUCCESS));
    }
    let marks = mark(named.map_or(EXERCISES, std::slice::from_ref), options)?;
    let unsolved = marks.iter().find(|mark| !mark.verdict.passed());
    let text = match (unsolved, options.hint) {
        _ if options.json => to_json(&marks),
        (Some(next), Some(level)) => hints(next.exercise, level),
        _ if named.is_some() => feedback(&marks[0]),
        (Some(next), None) => format!("{}\n\n{}", progress(&marks), feedback(next)),
        (None, _) => format!("{}\n\nThat is all of them. Well done.", progress(&marks)),
    };
    let failed = named.is_some() && unsolved.is_some() && !options.json;
    Ok((text, ExitCode::from(u8::from(failed))))
}

/// Where the answers are, as a short path if it can be.
fn folder(options: &Options) -> Result<PathBuf> {
    let Some(folder) = &options.from else {
        let starters = crate_folder().join("starters");
        return Ok(starters
            .strip_prefix(env::current_dir()?)
            .unwrap_or(&starters)
            .into());
    };
    // A mistyped folder must not be marked as 0 out of 28.
    folder.read_dir().with_context(|| format!("cannot open {}", folder.display()))?;
    ensure!(
        EXERCISES.iter().any(|exercise| exercise.file_in(folder).exists()),
        "{} holds no exercise. Give a folder laid out like crates/exercises/starters, \
         with files such as {}, or one that holds those files directly",
        folder.display(),
        EXERCISES[0].path,
    );
    Ok(folder.clone())
}

fn runner(options: &Options) -> Result<Runner> {
    if options.from.is_none() || options.unconfined {
        return Runner::native();
    }
    Runner::confined().context(
        "nothing was marked, because the code cannot be confined here. \
         If you trust it with all of your permissions, add --unconfined",
    )
}

fn mark(exercises: &'static [Exercise], options: &Options) -> Result<Vec<Mark>> {
    let (folder, runner) = (folder(options)?, runner(options)?);
    let mark = |exercise: &'static Exercise| {
        let file = exercise.file_in(&folder);
        let verdict = match source::read(&file, options.from.as_deref()) {
            Ok(source) => runner.check(exercise, &source),
            Err(error) => Ok(Verdict::from(error)),
        };
        let verdict =
            verdict.with_context(|| format!("checking {}", file.display()))?;
        Ok(Mark { exercise, file, verdict })
    };
    exercises.par_iter().map(mark).collect()
}

fn feedback(mark: &Mark) -> String {
    let next = if mark.verdict.passed() {
        "For your progress and the next exercise: cargo learn".to_owned()
    } else {
        format!("For a hint: cargo learn {} --hint", mark.exercise.name)
    };
    format!("{}\n\n{}\n\n{next}", mark.heading(), mark.message())
}

fn hints(exercise: &Exercise, level: u8) -> String {
    let [first, second] = exercise.hints.map(paragraph);
    let (number, name) = (exercise.number(), exercise.name);
    let more = match level {
        1 => format!("For a stronger hint: cargo learn {name} --hint=2"),
        _ => second,
    };
    format!("Exercise {number}, {name}\n\n{first}\n\n{more}")
}

fn to_json(marks: &[Mark]) -> String {
    let object = |mark: &Mark| {
        json!({
            "name": mark.exercise.name,
            "number": mark.exercise.number(),
            "passed": mark.verdict.passed(),
            "status": mark.verdict.status(),
            "mistake": mark.verdict.mistake(),
            "message": mark.message(),
        })
    };
    format!("{:#}", marks.iter().map(object).collect::<serde_json::Value>())
}
