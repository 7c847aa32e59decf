//! Everything that can go wrong: where, why, and what to try.

use super::fault::{TableError, excerpt};
use super::format::with_digits;
use std::ops::Range;

/// The result of anything in this library that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a fit was refused. Fields count rows from 0; messages count them from 1.
#[derive(Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no data.
    #[error("the data has no rows; supply at least one row for each weight")]
    Empty,

    /// The features and the targets differ in length.
    #[error(
        "there are {features} rows of features but {targets} targets; give each row one target"
    )]
    RowCount {
        /// Rows of features.
        features: usize,
        /// Targets.
        targets: usize,
    },

    /// The wrong number of features, or of names for them.
    #[error(
        "expected {expected} features but found {found}; give the same columns in the same order"
    )]
    FeatureCount {
        /// How many the data or the fit has.
        expected: usize,
        /// How many were given.
        found: usize,
    },

    /// A cell is NaN or infinite.
    #[error("row {} of column `{column}` is {value}; correct that value or leave the row out", row + 1)]
    NotFinite {
        /// The row.
        row: usize,
        /// The column's name.
        column: String,
        /// What the cell holds.
        value: f64,
    },

    /// New data lacks a column that was fitted, or holds something else under its name.
    #[error(
        "the fit needs {needed}, but the data has {found}; give the columns that were fitted"
    )]
    OtherColumns {
        /// What was fitted.
        needed: String,
        /// What was given.
        found: String,
    },

    /// A factor holds a level that the fit does not know.
    #[error(
        "row {} of column `{column}` is `{}`, which the model has never seen; it knows {known}",
        row + 1,
        excerpt(level)
    )]
    UnseenLevel {
        /// The row.
        row: usize,
        /// The column's name.
        column: String,
        /// What the cell holds.
        level: String,
        /// The levels that were fitted.
        known: String,
    },

    /// A row has a weight below 0.
    #[error("row {} has the weight {value}; a row's weight must be at least 0", row + 1)]
    NegativeWeight {
        /// The row.
        row: usize,
        /// Its weight.
        value: f64,
    },

    /// A formula cannot be understood, or does not suit the table.
    #[error("{message}\n{}", pointer(formula, place))]
    Formula {
        /// The formula, as it was written.
        formula: String,
        /// The bytes of it that are at fault.
        place: Range<usize>,
        /// What is wrong there, and what to write instead.
        message: String,
    },

    /// A term cannot be built from the values that its feature has.
    #[error("`{term}` {reason}")]
    BadTerm {
        /// The term's name.
        term: String,
        /// Why, and what to try.
        reason: &'static str,
    },

    /// There are more weights than rows.
    #[error(
        "too few rows: {rows} for {parameters} weights; add rows, use fewer features or a lower \
         degree, or add a ridge penalty"
    )]
    TooFewRows {
        /// N.
        rows: usize,
        /// How many weights the model has.
        parameters: usize,
    },

    /// A column never varies.
    #[error(
        "column `{column}` has the same value in every row, so its weight cannot be determined; \
         leave it out or add a ridge penalty"
    )]
    ConstantColumn {
        /// The column's name.
        column: String,
    },

    /// A column can be worked out from the columns before it.
    #[error(
        "column `{column}` is a linear combination of {on}, so their weights cannot be told \
         apart; {remedy}, or add a ridge penalty"
    )]
    DependentColumn {
        /// The column's name.
        column: String,
        /// The columns that determine it.
        on: String,
        /// What to change in the model.
        remedy: &'static str,
    },

    /// The chosen route cannot reach a trustworthy answer.
    #[error(
        "the columns are too close to dependent for {route} to give reliable digits; {remedy}"
    )]
    IllConditioned {
        /// What was tried.
        route: &'static str,
        /// What to try next.
        remedy: &'static str,
    },

    /// A result is too large or too small for an `f64`.
    #[error(
        "{quantity} lies outside the range of 64-bit numbers; change the units of the data"
    )]
    OutOfRange {
        /// Which result.
        quantity: String,
    },

    /// One row keeps something from being computed.
    #[error("row {}: {reason}", row + 1)]
    InRow {
        /// The row.
        row: usize,
        /// What, why, and what to try.
        reason: String,
    },

    /// A setting is outside its range.
    #[error("{name} is {value}, but it must be {expected}")]
    BadParameter {
        /// The setting.
        name: &'static str,
        /// What was given.
        value: String,
        /// What is allowed.
        expected: String,
    },

    /// Descent is moving away from the minimum.
    #[error(
        "descent diverged at step {step}; use a learning rate between 0 and {}, or standardise \
         the features",
        with_digits(*stable_rate, 4)
    )]
    Diverged {
        /// The step at which the loss had grown past all doubt.
        step: usize,
        /// Rates below this one converge.
        stable_rate: f64,
    },

    /// An iteration ran out of steps.
    #[error("{method} had not converged after {steps} steps; {remedy}")]
    NotConverged {
        /// Which iteration.
        method: &'static str,
        /// How many steps were taken.
        steps: usize,
        /// What to try next.
        remedy: String,
    },

    /// The quantity asked for does not exist for this fit.
    #[error("{quantity} are undefined: {reason}")]
    Undefined {
        /// What was asked for.
        quantity: &'static str,
        /// Why it does not exist.
        reason: &'static str,
    },

    /// Leave-one-out met a row that the others cannot predict.
    #[error(
        "row {} has leverage 1: it alone determines a weight, so it cannot be left out; add rows \
         like it, drop the feature that singles it out, or add a ridge penalty",
        row + 1
    )]
    LeverageOne {
        /// The row.
        row: usize,
    },

    /// The rows left after holding out a fold could not be fitted.
    #[error("with fold {} held out, {cause}", fold + 1)]
    InFold {
        /// The fold, counting from 0.
        fold: usize,
        /// What went wrong.
        cause: Box<Error>,
    },

    /// Hardly any resample could be fitted.
    #[error("fewer than two resamples could be fitted: in the first, {cause}")]
    InResamples {
        /// What went wrong.
        cause: Box<Error>,
    },

    /// A candidate that fits all the rows could not be scored, so the best is not known.
    #[error("{rival} cannot be compared with the other candidates: {cause}")]
    Uncontested {
        /// The candidate.
        rival: String,
        /// Why it has no score.
        cause: Box<Error>,
    },

    /// A saved model could not be read.
    #[error("the file {reason}")]
    SavedModel {
        /// What is wrong with it, and what to do.
        reason: String,
    },

    /// A file could not be read.
    #[error(transparent)]
    Table(#[from] TableError),
}

impl Error {
    /// The message without its advice.
    pub fn brief(&self) -> String {
        self.to_string().split("; ").take(1).collect()
    }

    pub(crate) fn out_of_range(row: usize, quantity: &str) -> Self {
        let reason = format!(
            "{quantity} lies outside the range of 64-bit numbers; check the row's values"
        );
        Self::InRow { row, reason }
    }

    pub(crate) fn bad(
        name: &'static str,
        value: impl ToString,
        expected: impl ToString,
    ) -> Self {
        Self::BadParameter {
            name,
            value: value.to_string(),
            expected: expected.to_string(),
        }
    }
}

/// The part of a formula around `place`, with carets beneath that.
fn pointer(formula: &str, place: &Range<usize>) -> String {
    const CONTEXT: usize = 36;
    let printable = |text: &str| -> Vec<char> {
        text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
    };
    let mut before = printable(&formula[..place.start]);
    if before.len() > CONTEXT {
        before.splice(..before.len() - CONTEXT, ['…']);
    }
    let mut rest = printable(&formula[place.start..]);
    if rest.len() > 2 * CONTEXT {
        rest.splice(2 * CONTEXT.., ['…']);
    }
    let carets = formula[place.clone()].chars().count().min(rest.len()).max(1);
    let (indent, carets) = (" ".repeat(before.len()), "^".repeat(carets));
    format!("  {}\n  {indent}{carets}", String::from_iter([before, rest].concat()))
}

// `fn main() -> Result<()>` prints the `Debug` form, and the message is what helps there.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}
