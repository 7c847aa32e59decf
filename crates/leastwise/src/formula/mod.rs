//! Formulas such as `log(wage) ~ educ + exper^2 + female*married`, in the notation of Wilkinson
//! and Rogers (1973) as R reads it. This layer knows names, and has never seen a row.

mod arithmetic;
mod expand;
mod expression;
mod parse;
mod terms;
mod token;

pub(crate) use expression::{Expression, Form, Function, Operator};
pub(crate) use terms::{Component, Expansion, Term, Terms};

use crate::base::error::{Error, Result};
use std::ops::Range;

/// The highest power of a feature that a model may have.
pub const MAX_DEGREE: usize = 40;

/// The most weights that a model may have, and so the most terms. The solver needs memory for
/// their number squared.
pub const MAX_WEIGHTS: usize = 5_000;

/// The most bytes in a formula.
const MAX_LENGTH: usize = 100_000;

/// How deeply brackets, functions, signs and powers may lie inside one another.
const MAX_NESTING: usize = 32;

/// What to predict, and from what: `target ~ terms`. `docs/formulas.md` has the language.
///
/// ```
/// use leastwise::{Formula, Model, datasets, table::Table};
///
/// let cats = Table::parse(datasets::CATS_CSV)?;
/// let fit = Formula::parse("Hwt ~ Bwt * Sex")?.fit(&Model::linear(), &cats)?;
/// assert_eq!(fit.terms(), ["(intercept)", "Bwt", "Sex[M]", "Bwt:Sex[M]"]);
/// # Ok::<(), leastwise::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Formula {
    text: String,
    left: Expression,
    right: Expression,
}

/// What is wrong with a formula's text, before it is joined to that text in an [`Error`].
pub(crate) struct Mistake {
    place: Range<usize>,
    message: String,
}

impl Mistake {
    pub fn at(place: &Range<usize>, message: impl Into<String>) -> Self {
        Self { place: place.clone(), message: message.into() }
    }

    pub fn in_text(self, text: &str) -> Error {
        Error::Formula {
            formula: text.into(),
            place: self.place,
            message: self.message,
        }
    }
}

impl Formula {
    /// Reads a formula. Whether its names are columns is not known until it meets a table.
    pub fn parse(text: &str) -> Result<Self> {
        let (left, right) = parse::formula(text).map_err(|bad| bad.in_text(text))?;
        let formula = Self { text: text.into(), left, right };
        // Any mistake that does not depend on the table shows now, before a file is read.
        formula.terms(&[])?;
        Ok(formula)
    }

    /// The formula as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it names this column, in any letter case, or has a `.` that may stand for it.
    pub fn may_use(&self, column: &str) -> bool {
        let is_it = |name: &str| name.to_lowercase() == column.trim().to_lowercase();
        self.has_others()
            || self.sides().into_iter().flat_map(Expression::columns).any(is_it)
    }

    /// A column's name as a formula writes it: in backticks, if it needs them.
    ///
    /// ```
    /// assert_eq!(leastwise::Formula::quote("mass"), "mass");
    /// assert_eq!(leastwise::Formula::quote("mass (g)"), "`mass (g)`");
    /// ```
    pub fn quote(name: &str) -> String {
        Expression::column(name).to_string()
    }

    /// Both sides, the target first.
    pub(crate) fn sides(&self) -> [&Expression; 2] {
        [&self.left, &self.right]
    }

    /// Whether it has a `.`, for all the other columns.
    pub(crate) fn has_others(&self) -> bool {
        self.right.walk().iter().any(|part| part.form == Form::Others)
    }

    /// The same formula with each name as `spell` gives it.
    pub(crate) fn respelt(
        &self,
        spell: &impl Fn(&str) -> Result<String, String>,
    ) -> Result<Self> {
        let side = |side: &Expression| {
            side.respelt(spell).map_err(|bad| bad.in_text(&self.text))
        };
        Ok(Self {
            text: self.text.clone(),
            left: side(&self.left)?,
            right: side(&self.right)?,
        })
    }

    /// Multiplies the formula out, with `.` standing for the columns called `others`.
    pub(crate) fn terms(&self, others: &[&str]) -> Result<Terms> {
        expand::terms(&self.left, &self.right, others)
            .map_err(|bad| bad.in_text(&self.text))
    }
}

impl Expression {
    /// Reads one side of a formula alone, such as `1 / income^2`.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let checked =
            parse::expression(text).and_then(|it| it.check_variable().map(|()| it));
        checked.map_err(|bad| bad.in_text(text))
    }
}

impl std::fmt::Display for Formula {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}
