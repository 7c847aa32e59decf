//! Least squares in matrix form, as the textbook writes it.
//!
//! These functions trust their input and lose digits on hard data.
//! [`Model`](crate::Model) checks its input and does not.

use super::cholesky::{Dependent, solve};
use ndarray::{Array1, Array2, ArrayRef1, ArrayRef2, s};

/// X: a column of ones for the intercept, then the features.
pub fn design_matrix(features: &ArrayRef2<f64>) -> Array2<f64> {
    let mut x = Array2::ones((features.nrows(), features.ncols() + 1));
    x.slice_mut(s![.., 1..]).assign(features);
    x
}

/// J(w) = (1/2N) ‖Xw − y‖².
pub fn matrix_loss(x: &ArrayRef2<f64>, y: &ArrayRef1<f64>, w: &ArrayRef1<f64>) -> f64 {
    assert_eq!(x.nrows(), y.len(), "each row needs one y");
    let errors = x.dot(w) - y;
    errors.dot(&errors) / (2.0 * y.len() as f64)
}

/// ∇J(w) = (1/N) Xᵀ(Xw − y).
pub fn matrix_gradient(
    x: &ArrayRef2<f64>,
    y: &ArrayRef1<f64>,
    w: &ArrayRef1<f64>,
) -> Array1<f64> {
    assert_eq!(x.nrows(), y.len(), "each row needs one y");
    let errors = x.dot(w) - y;
    x.t().dot(&errors) / y.len() as f64
}

/// The w that solves XᵀXw = Xᵀy.
pub fn normal_equations(
    x: &ArrayRef2<f64>,
    y: &ArrayRef1<f64>,
) -> Result<Array1<f64>, Dependent> {
    solve(&x.t().dot(x), &x.t().dot(y))
}
