//! Deciding whether a column is dependent, and saying on what.

use super::factored::Factored;
use super::least_squares::LeastSquares;
use crate::base::error::{Error, Result};
use crate::kernel::Block;
use crate::textbook::cholesky::back_substitute;
use ndarray::s;

/// Reflections cannot tell a smaller part of a column from their own rounding.
const RESOLUTION: f64 = 1e-12;

/// The condition number is only an estimate, so it proves independence only with this to spare.
const MARGIN: f64 = 100.0;

/// A column whose share in a dependence is smaller than this is not named in the message.
const NEGLIGIBLE: f64 = 1e-6;

impl LeastSquares<'_> {
    /// False only if it is certain that none of these working columns depends on the others,
    /// given the condition of their factor.
    pub fn may_be_dependent(
        &self,
        columns: impl Iterator<Item = usize> + Clone,
        lengths: &[f64],
        condition: f64,
    ) -> bool {
        let is_uncertain = |rounding: &[f64]| {
            let mut relative =
                columns.clone().map(|j| (rounding[j] / lengths[j]).max(RESOLUTION));
            relative.any(|error| condition * error * MARGIN > 1.0)
        };
        columns.clone().any(|j| !self.basis.columns[j].is_supported)
            || self.within_rounding(lengths, is_uncertain)
    }

    /// Whether the weights are certainly determined, by a penalty or by the data.
    pub fn is_determined(&self, factored: &Factored) -> bool {
        self.penalty.is_some()
            || !self.may_be_dependent(
                0..self.basis.width(),
                &factored.lengths,
                factored.condition,
            )
    }

    /// Refuses the first column that, to within rounding, the columns before it can reproduce.
    pub fn require_independent(&self, factored: &Factored) -> Result<()> {
        if self.is_determined(factored) {
            return Ok(());
        }
        // Column j of R⁻¹ mixes the columns up to j into a vector of length 1. If rounding
        // alone could give that mixture such a length, then it may as well be zero.
        let p = self.basis.width();
        let rounding = self.exact_rounding(&factored.lengths);
        let mut errors = Block::zeros(p, p);
        for (j, (rounding, length)) in
            rounding.iter().zip(&factored.lengths).enumerate().take(p)
        {
            errors.column_mut(j)[j] = rounding.max(RESOLUTION * length);
        }
        factored.triangle.divide(&mut errors);
        let is_clear =
            |j: usize| errors.column(j).iter().map(|b| b * b).sum::<f64>() < 1.0;
        match (0..p).find(|&j| !(self.basis.columns[j].is_supported && is_clear(j))) {
            Some(j) => Err(self.explain_dependence(factored, &rounding, j)),
            None => Ok(()),
        }
    }

    fn explain_dependence(
        &self,
        factored: &Factored,
        rounding: &[f64],
        j: usize,
    ) -> Error {
        let (columns, lengths) = (&self.design.columns, &factored.lengths);
        let name = |k: usize| self.design.column_name(k);
        let r = factored.triangle.upper();
        let amounts = back_substitute(&r.slice(s![..j, ..j]), &r.slice(s![..j, j]));
        let matters = |k: usize| {
            amounts[k].abs() * lengths[k] > (NEGLIGIBLE * lengths[j]).max(rounding[j])
        };
        let mut others: Vec<String> = (0..j)
            .filter(|&k| columns[k].term.is_some() && matters(k))
            .map(|k| format!("`{}`", name(k)))
            .collect();

        let is_power = columns[j].powers().any(|(_, power)| power > 1);
        if is_power && (others.is_empty() || !self.basis.columns[j].is_supported) {
            return Error::DependentColumn {
                column: name(j),
                on: "the lower powers".into(),
                remedy: "use a degree below the number of distinct values, treat the feature as a category",
            };
        }
        if others.is_empty() && columns[j].parts.len() > 1 {
            let reason = "has too few different rows to give it a weight; drop the interaction, \
                          merge rare levels, or add a ridge penalty";
            return Error::BadTerm { term: name(j), reason };
        } else if others.is_empty() {
            return Error::ConstantColumn { column: name(j) };
        }
        if others.len() > 6 {
            others[5] = format!("{} others", others.len() - 5);
            others.truncate(6);
        }
        if self.design.intercept
            && self.needs_intercept(amounts.iter().copied().chain([-1.0]))
        {
            others.push("the intercept".into());
        }
        let last = others.pop().unwrap_or_default();
        let on = if others.is_empty() {
            last
        } else {
            format!("{} and {last}", others.join(", "))
        };
        Error::DependentColumn { column: name(j), on, remedy: "leave one of them out" }
    }

    /// Whether this mixture of working columns has a constant term in the user's columns.
    fn needs_intercept(&self, mixture: impl Iterator<Item = f64>) -> bool {
        let mixture: Vec<f64> = mixture.collect();
        let entries = self
            .to_coefficients
            .entries()
            .iter()
            .filter(|&&(row, k, _)| row == 0 && k < mixture.len());
        let parts: Vec<f64> =
            entries.map(|&(_, k, value)| value.high * mixture[k]).collect();
        parts.iter().sum::<f64>().abs()
            > NEGLIGIBLE * parts.iter().map(|part| part.abs()).sum::<f64>()
    }
}
