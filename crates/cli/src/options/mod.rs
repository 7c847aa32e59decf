//! The command line.

mod errors;
mod fit;
mod values;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use leastwise::table::Format;
use leastwise_analysis::{Document, Style};
use serde_json::Value;

pub use fit::FitOptions;
use values::{List, decimal_mark, joined, names, share, words};

const EXAMPLES: &str = "\
Examples:
  See what a file holds:
    leastwise describe cats.csv
  Fit heart weight to body weight, with a line for each sex, and test each term:
    leastwise fit cats.csv 'Hwt ~ Bwt * Sex' --anova
  Choose a degree by cross-validation, and draw the fit and its residuals:
    leastwise fit mcycle.csv --target accel --degree auto --plot fit.svg
  Choose a penalty, then score the model on rows that it has never seen:
    leastwise fit diabetes.csv 'y ~ .' --standardize --ridge auto --hold-out 0.25
  Save a model, and predict with it later:
    leastwise fit cats.csv 'log(Hwt) ~ log(Bwt)' --save cats.json
    leastwise predict cats.json new.csv > predictions.csv";

/// Fit a regression to a CSV file or a workbook.
#[derive(Parser)]
#[command(name = "leastwise", bin_name = "leastwise", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show each column's kind, gaps, and range or levels
    #[command(allow_negative_numbers = true)]
    Describe(DescribeOptions),
    /// Fit a model and print its summary
    #[command(after_help = EXAMPLES, allow_negative_numbers = true)]
    Fit(Box<FitOptions>),
    /// Print a file's rows as CSV, with the predictions of a saved model
    #[command(allow_negative_numbers = true)]
    Predict(PredictOptions),
}

#[derive(Args)]
pub struct DescribeOptions {
    /// A CSV file or a workbook, or - for standard input
    pub file: PathBuf,
    /// Columns whose values are labels, even if they look like numbers
    #[arg(long, value_name = "A,B", value_parser = names)]
    categorical: Vec<List<String>>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub writing: Writing,
}

#[derive(Args)]
pub struct PredictOptions {
    /// A model that fit --save wrote
    pub model: PathBuf,
    /// The rows to predict for, or - for standard input
    pub file: PathBuf,
    /// Drop rows with a missing cell in a used column [default: as when it was saved]
    #[arg(long)]
    pub drop_missing: bool,
    /// How often an interval should be right [default: as when it was saved]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pub level: Option<f64>,
    #[command(flatten)]
    pub reading: Reading,
}

/// Settles what a file leaves ambiguous.
#[derive(Args)]
#[command(next_help_heading = "Reading the file")]
pub struct Reading {
    /// The file's encoding, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
    /// The decimal mark, where the numbers do not show it
    #[arg(long, value_name = ".|,", value_parser = decimal_mark)]
    decimal: Option<char>,
    /// The line that names the columns
    #[arg(long, value_name = "N")]
    header_line: Option<usize>,
    /// The sheet of a workbook [default: the first with the columns]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The words that mean a gap, in place of NA and the like
    #[arg(long, value_name = "A,B", value_parser = words, allow_hyphen_values = true)]
    missing: Vec<List<String>>,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Writing {
    /// How to write the report
    #[arg(long, value_name = "NAME", default_value = "text")]
    format: FormatName,
    /// Print one JSON object, at full precision
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Text,
    Markdown,
    Csv,
    Latex,
    Json,
}

impl DescribeOptions {
    pub fn labels(&self) -> Vec<String> {
        joined(&self.categorical)
    }
}

impl Reading {
    pub fn format(&self) -> Format {
        let Self { encoding, decimal, header_line, sheet, missing } = self;
        let missing = (!missing.is_empty()).then(|| joined(missing));
        Format {
            encoding: encoding.clone(),
            decimal: *decimal,
            header_line: *header_line,
            sheet: sheet.clone(),
            missing,
        }
    }
}

impl Writing {
    pub fn is_csv(&self) -> bool {
        matches!(self.format, FormatName::Csv)
    }

    /// The text of whichever was asked for.
    pub fn write(
        &self,
        report: impl FnOnce() -> Document,
        json: impl FnOnce() -> Value,
    ) -> String {
        let style = match self.format {
            FormatName::Text if !self.json => Style::Text,
            FormatName::Markdown => Style::Markdown,
            FormatName::Csv => Style::Csv,
            FormatName::Latex => Style::Latex,
            FormatName::Text | FormatName::Json => return format!("{:#}", json()),
        };
        report().write(style)
    }
}
