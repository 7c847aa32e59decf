//! Huber's loss, which is a square near 0 and an absolute value further out.
//!
//! [`Model::huber`](crate::Model::huber) is the checked form.

use super::cholesky::Dependent;
use super::standardize::quantile;
use super::weighted::weighted_least_squares;
use ndarray::{Array1, ArrayRef1, ArrayRef2};

/// The bend, in standard deviations, that costs 5% of the efficiency under normal noise.
pub const BEND: f64 = 1.345;

/// ½r² out to the `bend`, and from there a straight line that carries on with its slope.
pub fn huber_loss(residual: f64, bend: f64) -> f64 {
    let size = residual.abs();
    if size <= bend { size * size / 2.0 } else { bend * (size - bend / 2.0) }
}

/// The row weight with which a square has the slope of Huber's loss at this residual.
pub fn huber_weight(residual: f64, bend: f64) -> f64 {
    if residual.abs() <= bend { 1.0 } else { bend / residual.abs() }
}

/// The median of |r|, over its value of 0.6745 for standard normal noise: a standard
/// deviation that a few wild rows cannot move.
pub fn robust_scale(residuals: &ArrayRef1<f64>) -> f64 {
    let mut sizes = residuals.abs().to_vec();
    sizes.sort_unstable_by(f64::total_cmp);
    quantile(&sizes, 0.5) / 0.6745
}

/// One step of iteratively reweighted least squares, from the weights w.
pub fn huber_step(
    x: &ArrayRef2<f64>,
    y: &ArrayRef1<f64>,
    w: &ArrayRef1<f64>,
) -> Result<Array1<f64>, Dependent> {
    let residuals = y - x.dot(w);
    let bend = BEND * robust_scale(&residuals);
    weighted_least_squares(x, y, &residuals.mapv(|r| huber_weight(r, bend)))
}
