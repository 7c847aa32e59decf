//! A fit written as an equation, with enough digits to reproduce it.

use super::Fit;
use crate::base::format::with_digits;
use crate::design::Learnt;
use crate::solver::Piece;
use libm::scalbn;

/// The printed numbers give every fitted prediction to within this share of the target's range.
const TOLERANCE: f64 = 2e-5;

/// More digits than the last of these would not survive being typed into a calculator.
const DIGITS: std::ops::RangeInclusive<usize> = 6..=15;

impl Fit {
    /// The fitted equation, to six significant digits or as many more as it takes to reproduce the
    /// fit. If large terms cancel past what any calculator keeps, it is written in shifted
    /// features, such as `(year - 2010)`, in place of plain powers.
    pub fn equation(&self) -> String {
        let plain = || self.coefficients.iter().copied().zip(self.terms());
        let sum = match self.digits_needed() {
            Some(digits) => self.sum(plain(), digits),
            None => self.sum(
                (0..self.coefficients.len()).map(|j| self.shifted_term(j)),
                *DIGITS.end(),
            ),
        };
        format!("{} ={sum}", self.names().target())
    }

    fn sum(&self, terms: impl Iterator<Item = (f64, String)>, digits: usize) -> String {
        let term = |(j, (w, name)): (usize, (f64, String))| {
            let sign = match (j, w < 0.0) {
                (0, false) => " ",
                (0, true) => " -",
                (_, false) => " + ",
                (_, true) => " - ",
            };
            let is_intercept = self.predictor.design.columns[j].term.is_none();
            let name = if is_intercept { String::new() } else { format!(" {name}") };
            format!("{sign}{}{name}", with_digits(w.abs(), digits))
        };
        terms.enumerate().map(term).collect()
    }

    fn digits_needed(&self) -> Option<usize> {
        let (design, [low, high]) = (&self.predictor.design, self.sample.target_range);
        // Splines and indicators are at most about 1.
        let size = |input: usize| match design.features.get(input) {
            Some(Learnt::Numbers { range: [low, high], .. }) => {
                low.abs().max(high.abs())
            }
            _ => 1.0,
        };
        let error = |digits: usize| {
            let of_term = |(&w, column): (&f64, &crate::design::Product)| {
                let lost = (with_digits(w, digits).parse().unwrap_or(w) - w).abs()
                    + f64::EPSILON * w.abs();
                let factors = column
                    .powers()
                    .flat_map(|(input, power)| std::iter::repeat_n(size(input), power));
                factors.fold(lost, |error, size| error * size)
            };
            self.coefficients.iter().zip(&design.columns).map(of_term).sum::<f64>()
        };
        let range = if self.sample.squares.total.is_some() && high > low {
            high - low
        } else {
            high.abs()
        };
        DIGITS.into_iter().find(|&digits| error(digits) <= TOLERANCE * range)
    }

    /// The weight of working column `j`, and that column in the data's own units.
    fn shifted_term(&self, j: usize) -> (f64, String) {
        let predictor = &self.predictor;
        let (design, mut weight) = (&predictor.design, predictor.v[j].high);
        if design.columns[j].term.is_none() {
            weight += predictor.basis.target_centre();
        }
        let mut name = |piece: &Piece| match *piece {
            Piece::Shifted { input, unit, node, scale } => {
                weight *= scale;
                match (design.input_name(input), node / unit) {
                    (name, 0.0) => name,
                    (name, node) if node < 0.0 => format!("({name} + {})", -node),
                    (name, node) => format!("({name} - {node})"),
                }
            }
            Piece::Indicator { input, level, .. } => {
                design.indicator_name(input, level as usize)
            }
        };
        let names: Vec<String> =
            predictor.basis.columns[j].pieces.iter().map(&mut name).collect();
        (scalbn(weight, predictor.coefficient_exponent(j)), names.join(" "))
    }
}
