//! Models that differ only in degree or only in λ, and so can share one set of working columns.

use super::quadratic::Quadratic;
use crate::design::{Design, Inputs};
use crate::solver::{LeastSquares, Penalty, Piece, ROUNDING};
use ndarray::{Array1, Array2, ArrayView2};
use std::borrow::Cow;

/// With this many λ, reducing to tridiagonal form is quicker than a Cholesky factor for each.
const PATH_PAYS: usize = 6;

/// A variance found by subtraction is trusted while it is this share of the mean square.
const LEAST_VARIANCE: f64 = 1e-5;

pub(super) struct Family<'a> {
    pub models: &'a [Quadratic],
    /// With the raw penalty of the largest λ.
    pub task: LeastSquares<'a>,
    /// PᵀP for λ = 1 on the raw columns.
    raw_penalty: Array2<f64>,
    /// Whether each penalised coefficient is just one working weight.
    is_diagonal: bool,
}

impl<'a> Family<'a> {
    /// The family in each basis that is worth trying. The `design` is that of the highest degree.
    pub fn in_each_basis(
        models: &'a [Quadratic],
        design: &'a Design,
        inputs: &'a Inputs<'a>,
    ) -> impl Iterator<Item = Self> {
        let ridge = models.iter().map(|model| model.penalty.ridge).fold(0.0, f64::max);
        let penalty = Penalty { ridge, standardized: false, ..models[0].penalty }
            .acting_on(design);
        LeastSquares::bases(design, penalty, false).map(move |nodes| {
            let task = LeastSquares::new(design, inputs, penalty, nodes);
            let mut raw_penalty =
                Array2::zeros((design.width() + 1, design.width() + 1));
            if penalty.is_some() {
                task.penalty_rows.add_cross_products(&mut raw_penalty);
                raw_penalty /= ridge;
            }
            let is_diagonal =
                task.penalty_rows.entries().iter().all(|&(j, k, _)| j == k)
                    && !penalty.is_some_and(|penalty| penalty.on_intercept);
            Self { models, task, raw_penalty, is_diagonal }
        })
    }

    /// The share of the rows, or of their weight, that is in these.
    pub fn share_of(&self, rows: &[usize]) -> f64 {
        let inputs = self.task.inputs;
        let weight = |all: ndarray::ArrayView1<f64>| {
            rows.iter().map(|&i| all[i] * inputs.row_unit.powi(2)).sum()
        };
        inputs.row_weights.map_or(rows.len() as f64, weight) / inputs.total_weight
    }

    /// Every λ, if the models are best solved along a ridge path.
    pub fn path_lambdas(&self) -> Option<Vec<f64>> {
        let (design, degree) = (self.task.design, self.models[0].degree);
        let is_path = self.is_diagonal
            && self.task.penalty.is_some()
            && design.width() > usize::from(design.intercept)
            && self.models.len() >= PATH_PAYS
            && self.models.iter().all(|model| model.degree == degree);
        is_path.then(|| self.models.iter().map(|model| model.penalty.ridge).collect())
    }

    /// The working columns that `model` uses, and then the target.
    pub fn columns(&self, model: &Quadratic) -> Vec<usize> {
        let columns = &self.task.design.columns;
        let used = (0..columns.len()).filter(|&j| columns[j].degree <= model.degree);
        used.chain([columns.len()]).collect()
    }

    /// PᵀP for λ = 1, given the sums of the training rows, if it can be had from those.
    pub fn unit_penalty(
        &self,
        training: ArrayView2<f64>,
    ) -> Option<Cow<'_, Array2<f64>>> {
        if !self.models.iter().any(Quadratic::learns_scaling) {
            return Some(Cow::Borrowed(&self.raw_penalty));
        }
        if !(self.is_diagonal && self.task.design.intercept) {
            return None;
        }
        let (n, basis) = (training[[0, 0]], &self.task.basis);
        let mut variances = Array1::zeros(basis.width() + 1);
        for j in 1..basis.width() {
            let mean_square = training[[j, j]] / n;
            variances[j] = mean_square - (training[[0, j]] / n).powi(2);
            let centre = match basis.columns[j].pieces[..] {
                [Piece::Shifted { node, .. }] => node,
                _ => 0.0,
            };
            let is_reliable = variances[j] > LEAST_VARIANCE * mean_square
                && variances[j].sqrt() > 2.0 * ROUNDING * centre.abs();
            is_reliable.then_some(())?;
        }
        Some(Cow::Owned(Array2::from_diag(
            &(variances * self.task.inputs.row_unit.powi(2)),
        )))
    }
}
