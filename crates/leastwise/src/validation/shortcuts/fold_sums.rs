//! k-fold scores from sums of products. A fold's training sums are the total less its own, and
//! its squared error is a quadratic form in its own, so no model has to see the rows.
//!
//! This is the tuned twin of [`without`](crate::sums::without) and
//! [`squared_errors`](crate::sums::squared_errors).

use super::accept;
use super::family::Family;
use super::quadratic::Quadratic;
use super::ridge_path::RidgePath;
use crate::design::{Design, Inputs};
use crate::kernel::{Rows, dot, fill_lower_triangle, reduce_in_parallel};
use crate::solver::{Factored, SUM_ERROR, estimate_condition, length};
use ndarray::{Array1, Array2, ArrayRef1};

/// Past these condition numbers, of a path's matrix and of a Cholesky factor, the first-order
/// estimates of the error are themselves unreliable.
const PATH_CONDITION: f64 = 1e5;
const FACTOR_CONDITION: f64 = 1e6;

/// A sum of squared errors, and an estimate of its own error. NaN if there is none.
type Estimate = [f64; 2];
const FAILED: Estimate = [f64::NAN; 2];

/// The score of each model, where the sums can give it reliably.
pub(super) fn scores(
    models: &[Quadratic],
    design: &Design,
    inputs: &Inputs,
    folds: &[Vec<usize>],
) -> Vec<Option<f64>> {
    let mut scores = vec![None; models.len()];
    for family in Family::in_each_basis(models, design, inputs) {
        for (score, estimate) in
            scores.iter_mut().zip(estimate_folds(&family, folds).rows())
        {
            *score = score.or(accept(estimate[0], estimate[1], &family.task));
        }
        if scores.iter().all(Option::is_some) {
            break;
        }
    }
    scores
}

fn estimate_folds(family: &Family, folds: &[Vec<usize>]) -> Array2<f64> {
    let sums = |rows| {
        let mut sums = family.task.basis.cross_products(family.task.inputs, rows);
        fill_lower_triangle(&mut sums);
        sums
    };
    let total = sums(Rows::Run(0..family.task.inputs.rows()));
    let task = |range: std::ops::Range<usize>| {
        let mut estimates = Array2::zeros((family.models.len(), 2));
        for test in &folds[range] {
            let held_out = sums(Rows::Picked(test));
            let share = family.share_of(test);
            let fold = Fold {
                family,
                training: &total - &held_out,
                held_out,
                lengths: total.diag().sqrt(),
                share,
            };
            estimates += &Array2::from(fold.estimates());
        }
        estimates
    };
    let width = total.nrows();
    let nanos =
        (folds[0].len() + 20 * family.models.len()) * (width + width * width / 100);
    reduce_in_parallel(folds.len(), nanos, 0, &task, &|a, b| a + b)
}

struct Fold<'a> {
    family: &'a Family<'a>,
    training: Array2<f64>,
    held_out: Array2<f64>,
    /// Column lengths over all the rows, which set the rounding error in the training sums.
    lengths: Array1<f64>,
    /// The fraction of the rows, or of their weight, that is held out.
    share: f64,
}

impl Fold<'_> {
    fn estimates(&self) -> Vec<Estimate> {
        let models = self.family.models;
        let Some(penalty) = self.family.unit_penalty(self.training.view()) else {
            return vec![FAILED; models.len()];
        };
        let mut estimates =
            self.along_path(&penalty).unwrap_or_else(|| vec![FAILED; models.len()]);
        for (estimate, model) in estimates.iter_mut().zip(models) {
            if estimate[0].is_nan() {
                *estimate = self.by_cholesky(model, &penalty).unwrap_or(FAILED);
            }
        }
        estimates
    }

    fn along_path(&self, penalty: &Array2<f64>) -> Option<Vec<Estimate>> {
        let lambdas = self.family.path_lambdas()?;
        let path = RidgePath::new(
            self.training.view(),
            &penalty.diag().sqrt(),
            self.family.task.design.intercept,
            &self.lengths,
        );
        let weights = path.weights(&lambdas);
        let products = weights.dot(&self.held_out);
        let rows = weights.rows().into_iter().zip(products.rows()).zip(lambdas);
        let estimates =
            rows.map(|((v, product), lambda)| match path.condition(lambda) {
                condition if condition < PATH_CONDITION && lambda > 0.0 => {
                    let squares = dot(&v, &product);
                    let error = condition * length(&(&v * &self.lengths));
                    self.estimate(
                        &v,
                        squares,
                        error * (self.share * squares.abs()).sqrt(),
                    )
                }
                _ => FAILED,
            });
        Some(estimates.collect())
    }

    fn by_cholesky(
        &self,
        model: &Quadratic,
        penalty: &Array2<f64>,
    ) -> Option<Estimate> {
        let columns = self.family.columns(model);
        let p = Some(columns.len() - 1).filter(|&p| p > 0)?;
        let entry = |(i, j): (usize, usize)| {
            self.training[[columns[i], columns[j]]]
                + model.penalty.ridge * penalty[[columns[i], columns[j]]]
        };
        let factored =
            Factored::from_sums(&Array2::from_shape_fn((p + 1, p + 1), entry), 0.0)?;

        // A column that lay mostly in the held-out rows was cancelled by the subtraction.
        let lengths = columns[..p].iter().zip(&factored.lengths);
        let lengths: Array1<f64> =
            lengths.map(|(&j, own)| own.max(self.lengths[j])).collect();
        let (triangle, weights) = (&factored.triangle, columns[..p].iter().copied());
        let condition = estimate_condition(triangle, lengths.as_slice()?);
        let may_be_dependent = || {
            self.family.task.may_be_dependent(
                weights.clone(),
                &self.lengths.to_vec(),
                condition,
            )
        };
        if condition > FACTOR_CONDITION
            || model.penalty.ridge == 0.0 && may_be_dependent()
        {
            return None;
        }
        let mut v = Array1::zeros(self.lengths.len());
        let solution = triangle.back(&factored.z);
        columns
            .iter()
            .zip(solution.iter().chain(&[-1.0]))
            .for_each(|(&j, &w)| v[j] = w);

        // An error in the weights moves the score by its slope, carried back through the solve.
        let slope = self.held_out.dot(&v);
        let carried =
            triangle.solve(&weights.map(|j| slope[j]).collect::<Array1<f64>>());
        let size = length(&(solution * &lengths)) + self.lengths[columns[p]];
        let first_order = 2.0 * length(&(carried * lengths)) * size;
        let second_order = SUM_ERROR * self.share * (size * condition.powi(2)).powi(2);
        Some(self.estimate(&v, v.dot(&slope), first_order + second_order))
    }

    /// The quadratic form cancels when the fit is close, and the errors in the weights add a
    /// further `from_weights` units of rounding.
    fn estimate(
        &self,
        v: &ArrayRef1<f64>,
        squares: f64,
        from_weights: f64,
    ) -> Estimate {
        let cancelled = v.pow2().dot(&self.held_out.diag());
        [squares, SUM_ERROR * (cancelled + from_weights)]
    }
}
