//! How uncertain the weights are.
//!
//! With R the solver's triangle, the errors in z = Rv are independent, with the noise's own
//! variance s², if the usual assumptions hold. Every other kind of standard error replaces that
//! identity matrix by another, the *meat* of the sandwich s² R⁻¹ M R⁻ᵀ.

use crate::kernel::{Block, add_row_squares};
use crate::solver::Triangle;
use crate::textbook::cholesky::{cholesky, forward_substitute};
use ndarray::{Array1, Array2, ArrayRef1, ArrayRef2, Axis};
use std::sync::Arc;

/// A variance below this share of the classical one is rounding error around a true 0.
const NO_VARIANCE: f64 = 1e-13;

#[derive(Debug, Clone)]
pub(super) struct Noise {
    /// s, for a row of weight 1, in the units of the target.
    pub sd: f64,
    /// The degrees of freedom of t, and of the denominator of F.
    pub freedom: f64,
    /// The unit of the roots of the row weights, in which the triangle is.
    pub row_unit: f64,
    pub triangle: Arc<Triangle>,
    /// M, unless it is the identity.
    pub meat: Option<Array2<f64>>,
}

impl Noise {
    /// Sets `out` to the variance, over s², of each row of the block times the working weights.
    pub fn variances(&self, block: &mut Block, out: &mut [f64]) {
        self.triangle.divide(block);
        add_row_squares(block, out);
        if let Some(meat) = &self.meat {
            let forms = (block.view().dot(meat) * block.view()).sum_axis(Axis(1));
            for (out, form) in out.iter_mut().zip(forms) {
                *out = if form > NO_VARIANCE * *out { form } else { 0.0 };
            }
        }
    }

    /// The terms that add up to Wald's bᵀV⁻¹b, where b is the part of z along some orthonormal
    /// `directions`, one to a row, and s²V is its covariance. Each is what its direction adds to
    /// those before it. `None` if V is singular, as with fewer clusters than directions.
    pub fn wald_squares(
        &self,
        directions: &ArrayRef2<f64>,
        z: &ArrayRef1<f64>,
    ) -> Option<Array1<f64>> {
        let b = directions.dot(z);
        let Some(meat) = &self.meat else { return Some(b.pow2()) };
        let l = cholesky(&directions.dot(meat).dot(&directions.t())).ok()?;
        l.diag()
            .iter()
            .all(|pivot| pivot * pivot > NO_VARIANCE)
            .then(|| forward_substitute(&l, &b).pow2())
    }
}
