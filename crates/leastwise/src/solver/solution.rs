//! A fit in working units, with the judgement of which of its sums are only rounding.

use super::basis::Basis;
use super::factored::length;
use super::least_squares::LeastSquares;
use super::refine::Refined;
use super::repeats::Repeats;
use super::sparse::Sparse;
use super::triangle::Triangle;
use super::woodbury::Woodbury;
use crate::base::precise::Precise;
use crate::kernel::{Block, add_row_squares};
use ndarray::{Array1, s};
use std::sync::Arc;

/// Below this share of the total, the explained sum of squares is not found by subtraction.
const LITTLE_EXPLAINED: f64 = 0.01;

/// The method that found a fit's weights.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The normal equations, by Cholesky's factorisation of XᵀX.
    Cholesky,
    /// QR by two Cholesky factors, the second of which mends the first.
    CholeskyQr2,
    /// QR by Householder reflections, a block of rows at a time (TSQR).
    Householder,
    /// Woodbury's identity, for ridge with far more weights than rows.
    Woodbury,
    /// Gradient descent on the sums of products. Cholesky's factor of those first shows that there
    /// is one answer, and sets the rate; afterwards it gives the standard errors.
    Descent,
}

#[derive(Debug, Clone)]
pub(crate) struct Solution {
    pub basis: Basis,
    /// The working weights, and then −1 for the target.
    pub v: Vec<Precise>,
    /// The coefficients of the design's columns, in their working units.
    pub coefficients: Vec<f64>,
    pub covariance: Covariance,
    pub squares: Squares,
    pub method: Method,
    pub refinements: usize,
}

/// The covariance of the weights, but for the variance of the noise.
#[derive(Debug, Clone)]
pub(crate) struct Covariance {
    pub inverse: Inverse,
    /// Takes working weights to coefficients.
    pub to_coefficients: Sparse,
    /// Working columns that were left out as repeats, and so add nothing to a leverage.
    pub left_out: Vec<usize>,
    /// About how far a leverage computed with the inverse may be from the truth.
    pub leverage_error: f64,
}

/// Sums of squares, weighted as the rows are, in working units.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Squares {
    /// Σ r², or `None` if the residuals are nothing but rounding.
    pub residual: Option<f64>,
    /// The total, or `None` if the target varies only by rounding.
    pub total: Option<f64>,
    /// The total less Σ r².
    pub explained: f64,
    /// The most that rounding of the input could add to Σ r².
    pub rounding: f64,
}

/// (ZᵀZ + PᵀP)⁻¹, in factored form.
#[derive(Debug, Clone)]
pub(crate) enum Inverse {
    Triangle(Arc<Triangle>),
    Woodbury(Arc<Woodbury>),
}

impl Inverse {
    /// Adds zᵀ(ZᵀZ + PᵀP)⁻¹z to `out` for each row z of the block, which it may overwrite.
    pub fn add_quadratic_forms(&self, block: &mut Block, out: &mut [f64]) {
        match self {
            // The matrix is RᵀR, so this is the squared length of zᵀR⁻¹.
            Self::Triangle(triangle) => {
                triangle.divide(block);
                add_row_squares(block, out);
            }
            Self::Woodbury(identity) => {
                let forms = identity.quadratic_forms(block.view());
                out.iter_mut().zip(forms).for_each(|(sum, form)| *sum += form);
            }
        }
    }
}

impl Solution {
    /// The coefficients in the working units of another `basis` for the same design.
    pub fn coefficients_in(&self, basis: &Basis) -> Vec<Precise> {
        let exponent = |basis: &Basis, j: usize| {
            basis.columns[j].exponent - basis.target_exponent()
        };
        let own =
            self.covariance.to_coefficients.times(&self.v).into_iter().enumerate();
        own.map(|(j, w)| {
            w * libm::scalbn(1.0, exponent(&self.basis, j) - exponent(basis, j)).into()
        })
        .collect()
    }

    /// Takes the weights of `other`, which is of the same design and has no penalty.
    pub fn adopt(&mut self, other: &Self) {
        let coefficients = other.coefficients_in(&self.basis);
        self.v = self.covariance.to_coefficients.solve(&coefficients, -1.0);
        self.coefficients = coefficients.into_iter().map(Precise::rounded).collect();
        (self.method, self.refinements) = (other.method, other.refinements);
    }

    pub(super) fn new(
        task: &LeastSquares,
        refined: Refined,
        mut lengths: Vec<f64>,
        total: f64,
        (inverse, leverage_error): (Inverse, f64),
        method: Method,
    ) -> Self {
        let (rows, p) = (task.inputs.rows(), task.basis.width());
        let unfitted_share = rows.saturating_sub(p).max(1) as f64 / rows as f64;
        let noise = |rounding: &[f64]| {
            rounding
                .iter()
                .zip(&refined.v)
                .map(|(r, v)| (r * v.high).powi(2))
                .sum::<f64>()
        };
        let rounding = noise(&task.rounding(&lengths, |_| false));
        let is_perfect = task.penalty.is_none()
            && refined.squares <= rounding * unfitted_share
            && refined.squares
                <= noise(&task.exact_rounding(&lengths)) * unfitted_share;
        lengths[p] = total.max(0.0).sqrt();
        let is_constant =
            task.within_rounding(&lengths, |rounding| lengths[p] <= rounding[p]);

        let residual = (!is_perfect).then_some(refined.squares);
        let mut explained = total - residual.unwrap_or(0.0);
        if let Inverse::Triangle(r) = &inverse
            && explained < LITTLE_EXPLAINED * total
            && !task.penalty.is_some_and(|penalty| penalty.on_intercept)
        {
            // That difference cancelled. At the minimum it equals ‖Rw‖² + ‖Pw‖² over the slopes.
            let weights: Array1<f64> = refined.v[..p].iter().map(|w| w.high).collect();
            let slopes = r.upper().slice(s![usize::from(task.design.intercept).., ..]);
            explained = length(&slopes.dot(&weights)).powi(2)
                + task.penalty_rows.squares(&refined.v);
        }
        let Refined { v, coefficients, passes: refinements, .. } = refined;
        let (basis, v) = match &task.repeats {
            Some(repeats) => repeats.restored(&task.to_coefficients.times(&v)),
            None => (task.basis.clone(), v),
        };
        let left_out = task.repeats.iter().flat_map(Repeats::left_out).collect();
        let to_coefficients = task.to_coefficients.clone();
        let covariance =
            Covariance { inverse, to_coefficients, left_out, leverage_error };
        let squares = Squares {
            residual,
            total: (!is_constant).then_some(total),
            explained,
            rounding,
        };
        Self { basis, v, coefficients, covariance, squares, method, refinements }
    }
}
