//! Least squares in which some rows count more than others.

use super::cholesky::{Dependent, solve};
use ndarray::{Array1, ArrayRef1, ArrayRef2, Axis};

/// The w that minimises Σ aᵢrᵢ² for the row weights a, by solving XᵀAXw = XᵀAy.
pub fn weighted_least_squares(
    x: &ArrayRef2<f64>,
    y: &ArrayRef1<f64>,
    row_weights: &ArrayRef1<f64>,
) -> Result<Array1<f64>, Dependent> {
    assert_eq!(x.nrows(), row_weights.len(), "each row needs one weight");
    let ax = x.to_owned() * row_weights.view().insert_axis(Axis(1));
    solve(&ax.t().dot(x), &ax.t().dot(y))
}
