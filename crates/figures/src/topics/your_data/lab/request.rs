//! All that the reader has asked for.

use leastwise::table::{Reader, Table};
use leastwise::{Model, Result};
use leastwise_analysis::{FoldCount, Lambdas, Plan};

use super::formulas::suggest;
use super::reading::Reading;
use crate::Controls;

pub const FORMULA: &str = "Formula";
pub const GAPS: &str = "Gaps";

/// What the lab runs, and what its command and its program repeat.
pub struct Request {
    pub reading: Reading,
    pub formula: String,
    pub drop_missing: bool,
    pub fill: bool,
    pub degree: usize,
    /// The penalty, on standardised columns.
    pub ridge: Option<f64>,
    pub folds: Option<usize>,
}

impl Request {
    /// Asks for the model, to be fitted to `table` if that could be read.
    pub fn ask(
        controls: &mut Controls,
        reading: Reading,
        table: Option<&Table>,
    ) -> Self {
        let (first, examples) =
            table.map(|table| suggest(table, &reading.labels)).unwrap_or_default();
        let examples = Vec::from_iter(examples.iter().map(String::as_str));
        let formula = controls.text(FORMULA, &first, &examples).trim().into();
        let gaps = controls.choice(GAPS, &["Refuse", "Drop the row", "Fill"], 0);
        let degree = controls.integer("Degree M", 1..=9, 1);
        let ridge = controls
            .toggle("Ridge, on standardised columns", false)
            .then(|| controls.log_slider("Penalty λ", 1e-4..=1e4, 10.0));
        // A target cannot be filled, so filling still drops the rows that lack it.
        let (drop_missing, fill) = (gaps > 0, gaps == 2);
        Self { reading, formula, drop_missing, fill, degree, ridge, folds: None }
    }

    pub fn reader(&self) -> Result<Reader> {
        let mut reader =
            Reader::formula(&self.formula)?.categorical(&self.reading.labels);
        if self.drop_missing {
            reader = reader.drop_missing();
        }
        Ok(if self.fill { reader.fill() } else { reader })
    }

    pub fn plan(&self) -> Plan {
        let model = Model::linear();
        Plan {
            model: if self.ridge.is_some() { model.standardize() } else { model },
            degrees: vec![self.degree],
            lambdas: Lambdas::Given(vec![self.ridge.unwrap_or(0.0)]),
            folds: self.folds.map(FoldCount::Of),
            ..Plan::default()
        }
    }
}
