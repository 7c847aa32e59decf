//! The penalty, and ridge as extra rows of the least-squares problem.

use super::basis::{Basis, Piece, WorkingColumn};
use super::least_squares::ROUNDING;
use super::nodes::Nodes;
use super::sparse::{Entry, Sparse};
use crate::base::precise::Precise;
use crate::design::{Design, Inputs};
use libm::scalbn;

/// The least that a weight is charged, so that the square of a negligible penalty is not zero.
const SMALLEST_CHARGE: f64 = 1e-140;

/// What is added to the loss for the size of the weights.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Penalty {
    /// The λ of (λ/2)‖w‖².
    pub ridge: f64,
    /// Whether w includes the intercept.
    pub on_intercept: bool,
    /// Whether w is the weights of standardised columns.
    pub standardized: bool,
}

impl Penalty {
    /// What the penalty comes to on this design, if anything.
    pub fn acting_on(self, design: &Design) -> Option<Self> {
        (self.ridge > 0.0).then_some(Self {
            on_intercept: self.on_intercept && design.intercept,
            ..self
        })
    }

    /// What each coefficient is multiplied by in its row of P: √λ in its working unit, or 0 if it is
    /// free. Beside standardised columns the intercept's row is special, and counts as free here.
    pub(super) fn charges(
        self,
        design: &Design,
        inputs: &Inputs,
        basis: &Basis,
    ) -> Vec<f64> {
        let spreads = self.standardized.then(|| Spread::of_columns(design, inputs));
        let charge = |j: usize| {
            let scale = spreads.as_ref().map_or_else(
                || scalbn(1.0, basis.columns[j].exponent),
                |all| all[j].scale,
            );
            let is_charged = design.columns[j].term.is_some()
                || self.on_intercept && !self.standardized;
            if is_charged {
                (self.root(inputs) * scale).max(SMALLEST_CHARGE)
            } else {
                0.0
            }
        };
        (0..design.width()).map(charge).collect()
    }

    /// The entries of P, which is written in terms of the working weights.
    pub(super) fn entries(
        self,
        charges: &[f64],
        inputs: &Inputs,
        basis: &Basis,
        to_coefficients: &Sparse,
    ) -> Vec<Entry> {
        let charged = |&(j, k, value): &Entry| (j, k, value * charges[j].into());
        let mut entries = Vec::from_iter(to_coefficients.entries().iter().map(charged));
        if self.standardized && self.on_intercept {
            // Once the columns are centred, the intercept is the mean prediction.
            let means = basis
                .means(inputs)
                .into_iter()
                .chain([(-basis.target_centre()).into()]);
            entries.extend(
                means
                    .enumerate()
                    .map(|(k, mean)| (0, k, mean * self.root(inputs).into())),
            );
        }
        entries
    }

    /// √λ, in the unit of the row weights.
    pub(super) fn root(self, inputs: &Inputs) -> f64 {
        self.ridge.sqrt() * inputs.row_unit
    }
}

/// The spread of one of the design's columns, in its working unit.
pub(crate) struct Spread {
    /// The standard deviation: the tuned twin of [`scale`](crate::standardize::scale). A column
    /// that never varies has none, and its size stands in, which keeps units out of the fit too.
    pub scale: f64,
    /// The working unit is 2 to this power.
    pub exponent: i32,
}

impl Spread {
    pub fn of_columns(design: &Design, inputs: &Inputs) -> Vec<Self> {
        let (plain, _) = Basis::new(design, inputs, Nodes::ZERO, 0.0);
        let ones = WorkingColumn::new(Default::default(), 0);
        let basis = Basis::of([ones].into_iter().chain(plain.columns).collect());
        let means = basis.means(inputs);
        let is_sparse = |j: usize| {
            matches!(basis.columns[j].pieces[..], [Piece::Indicator { .. }, ..])
        };
        let centre =
            |j: usize| if is_sparse(j) { Precise::default() } else { means[j] };
        let squares =
            basis.mean_squares(inputs, &Vec::from_iter((0..means.len()).map(centre)));
        let spread = |j: usize| {
            let variance =
                (squares[j] - (means[j] - centre(j)).rounded().powi(2)).max(0.0);
            let size = variance.sqrt().hypot(means[j].high);
            let scale = match variance.sqrt() {
                sd if sd > ROUNDING * size => sd,
                _ if size > 0.0 => size,
                _ => 1.0,
            };
            Self { scale, exponent: basis.columns[j].exponent }
        };
        (1..=design.width()).map(spread).collect()
    }
}
