//! An analysis as tables and sentences for people, and as JSON for programs.

mod json;
mod style;

pub use style::{Style, spreadsheet_safe};

use leastwise::format::{is_numeric_column, probability, with_digits};
use leastwise::ndarray::Array2;
use leastwise::{NestedTest, Summary, TermTest};

use crate::{Analysis, RowDiagnostics, Setting, Validation};

/// With more terms than this, an equation only repeats the table.
const LONGEST_EQUATION: usize = 8;

/// How many of the most influential rows are listed.
const INFLUENTIAL_ROWS: usize = 5;

/// A report, before it is written in any [`Style`].
pub struct Document(pub Vec<Part>);

/// One part of a report.
pub enum Part {
    /// Sentences, a line each.
    Lines(Vec<String>),
    /// A fitted equation.
    Equation(String),
    /// Cells, with the header first.
    Table {
        /// The rows.
        rows: Vec<Vec<String>>,
        /// Whether it is the table to keep in a format that can hold only one.
        is_main: bool,
    },
    /// The coefficients and the measures of fit.
    Summary(Box<Summary>),
}

impl Analysis {
    /// The candidates, the equation, the summary, the tests of the terms and the scores.
    pub fn report(&self) -> Document {
        let candidates =
            self.validation.as_ref().filter(|it| !it.candidates.is_empty());
        let baseline =
            |(name, level)| format!("The baseline level of {name} is {level}.");
        let lines =
            |lines: Vec<String>| (!lines.is_empty()).then_some(Part::Lines(lines));
        let parts = [
            candidates.map(|it| Part::Table {
                rows: scores(it, self.setting),
                is_main: false,
            }),
            (self.summary.terms.len() <= LONGEST_EQUATION)
                .then(|| Part::Equation(self.fit.equation())),
            lines(self.fit.baselines().into_iter().map(baseline).collect()),
            Some(Part::Summary(self.summary.clone().into())),
            self.anova
                .as_deref()
                .map(|tests| Part::Table { rows: anova(tests), is_main: true }),
            self.covariance.as_ref().map(|it| Part::Table {
                rows: covariance(it, &self.summary.terms),
                is_main: true,
            }),
            self.diagnostics
                .as_ref()
                .map(|it| Part::Table { rows: influential(it), is_main: true }),
            lines(self.findings()),
        ];
        Document(parts.into_iter().flatten().collect())
    }

    /// What was chosen, tested and measured, a line each.
    pub fn findings(&self) -> Vec<String> {
        let error = |mse: f64| {
            format!("MSE {}, RMSE {}", with_digits(mse, 4), with_digits(mse.sqrt(), 4))
        };
        let mut lines = Vec::new();
        if let Some(statistic) =
            self.diagnostics.as_ref().and_then(|it| it.values.durbin_watson)
        {
            lines.push(format!(
                "Durbin–Watson: {statistic:.3}, where 2 means no serial correlation"
            ));
        }
        if let Some((name, NestedTest { f, freedom, residual_freedom, p, .. })) =
            &self.comparison
        {
            let (f, p) = (with_digits(*f, 4), probability(*p));
            lines.push(format!("Against {name}: F = {f} on {freedom} and {residual_freedom} DF, p-value: {p}"));
        }
        if let Some(Validation { folds, mse, candidates }) = &self.validation {
            if !candidates.is_empty() {
                lines.push(format!(
                    "Best of {} candidates: {}",
                    candidates.len(),
                    self.setting
                ));
            }
            lines.push(format!("Cross-validation ({folds}): {}", error(*mse)));
        }
        if let Some(test) = &self.test {
            lines.push(format!(
                "Test on {} held-out rows: {}",
                test.rows,
                error(test.mse)
            ));
            lines.push(format!(
                "Predicting the mean there: {}",
                error(test.baseline_mse)
            ));
        }
        lines
    }
}

fn scores(
    Validation { candidates, .. }: &Validation,
    chosen: Setting,
) -> Vec<Vec<String>> {
    let is_penalized = candidates.iter().any(|(setting, _)| setting.lambda > 0.0);
    let row = |degree: String, lambda: String, score: String, remark: String| {
        [Some(degree), is_penalized.then_some(lambda), Some(score), Some(remark)]
            .into_iter()
            .flatten()
            .collect()
    };
    let rows = candidates.iter().map(|(setting, score)| {
        let (score, remark) = match score {
            Ok(mse) => (
                with_digits(*mse, 5),
                if *setting == chosen { "<- lowest" } else { "" }.into(),
            ),
            Err(error) => ("none".into(), error.brief()),
        };
        row(setting.degree.to_string(), with_digits(setting.lambda, 3), score, remark)
    });
    [row("Degree".into(), "λ".into(), "CV MSE".into(), String::new())]
        .into_iter()
        .chain(rows)
        .collect()
}

fn anova(tests: &[TermTest]) -> Vec<Vec<String>> {
    let row = |TermTest { term, freedom, f, p, variance_inflation, .. }: &TermTest| {
        vec![
            term.clone(),
            freedom.to_string(),
            with_digits(*f, 4),
            probability(*p),
            with_digits(*variance_inflation, 3),
        ]
    };
    let header =
        ["Term (type II)", "Df", "F value", "Pr(>F)", "VIF"].map(String::from).to_vec();
    [header].into_iter().chain(tests.iter().map(row)).collect()
}

fn covariance(matrix: &Array2<f64>, terms: &[String]) -> Vec<Vec<String>> {
    let row = |(j, term): (usize, &String)| {
        [term.clone()]
            .into_iter()
            .chain(matrix.row(j).mapv(|it| with_digits(it, 4)))
            .collect()
    };
    [[&["Covariance".into()], terms].concat()]
        .into_iter()
        .chain(terms.iter().enumerate().map(row))
        .collect()
}

/// Rows of leverage 1 first, and then by Cook's distance or, without that, by their residuals.
fn influential(RowDiagnostics { lines, values }: &RowDiagnostics) -> Vec<Vec<String>> {
    let rank = |&i: &usize| {
        (values.leverage[i] == 1.0, values.cooks_distance[i], values.residuals[i].abs())
    };
    let mut order = Vec::from_iter(0..lines.len());
    order.sort_by(|a, b| {
        rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal)
    });
    let row = |&i: &usize| {
        let cells = [
            Some(values.residuals[i]),
            values.standardized_residuals[i],
            Some(values.leverage[i]),
            values.cooks_distance[i],
        ];
        let cells =
            cells.map(|cell| cell.map_or("undefined".into(), |it| with_digits(it, 3)));
        [format!("line {}", lines[i])].into_iter().chain(cells).collect()
    };
    let header =
        ["Most influential", "Residual", "Standardised", "Leverage", "Cook's D"]
            .map(String::from)
            .to_vec();
    let mut rows: Vec<Vec<String>> = [header]
        .into_iter()
        .chain(order.iter().take(INFLUENTIAL_ROWS).map(row))
        .collect();
    for k in (1..rows[0].len()).rev() {
        if !is_numeric_column(&rows, k) {
            rows.iter_mut().for_each(|row| drop(row.remove(k)));
        }
    }
    rows
}
