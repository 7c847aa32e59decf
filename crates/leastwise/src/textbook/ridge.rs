//! Ridge regression as the textbook writes it. X is a design matrix, so w₀ is the intercept.
//!
//! [`Model::ridge`](crate::Model::ridge) is the checked and accurate form.

use super::cholesky::{Dependent, solve};
use ndarray::{Array1, Array2, ArrayRef1, ArrayRef2};

/// Whether the penalty covers the intercept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Intercept {
    /// w₀ may take any value at no cost.
    Free,
    /// w₀ is pulled towards 0 like every other weight.
    Penalized,
}

/// The penalty on each weight: λ, or 0 for a free intercept.
pub fn penalties(weights: usize, lambda: f64, intercept: Intercept) -> Array1<f64> {
    let is_free = |j| j == 0 && intercept == Intercept::Free;
    Array1::from_shape_fn(weights, |j| if is_free(j) { 0.0 } else { lambda })
}

/// E(w) = ½ ‖Xw − y‖² + ½ Σ λⱼwⱼ².
pub fn ridge_loss(
    x: &ArrayRef2<f64>,
    y: &ArrayRef1<f64>,
    penalties: &ArrayRef1<f64>,
    w: &ArrayRef1<f64>,
) -> f64 {
    assert_eq!(x.nrows(), y.len(), "each row needs one y");
    let errors = x.dot(w) - y;
    (errors.dot(&errors) + penalties.dot(&w.pow2())) / 2.0
}

/// ∇E(w) = Xᵀ(Xw − y) + Λw, where Λ has the penalties on its diagonal.
pub fn ridge_gradient(
    x: &ArrayRef2<f64>,
    y: &ArrayRef1<f64>,
    penalties: &ArrayRef1<f64>,
    w: &ArrayRef1<f64>,
) -> Array1<f64> {
    assert_eq!(x.dim(), (y.len(), penalties.len()), "the shapes must match");
    let errors = x.dot(w) - y;
    x.t().dot(&errors) + penalties * w
}

/// The w that solves (XᵀX + Λ)w = Xᵀy.
pub fn ridge(
    x: &ArrayRef2<f64>,
    y: &ArrayRef1<f64>,
    penalties: &ArrayRef1<f64>,
) -> Result<Array1<f64>, Dependent> {
    assert_eq!(x.ncols(), penalties.len(), "each weight needs one penalty");
    solve(&(x.t().dot(x) + Array2::from_diag(&penalties.view())), &x.t().dot(y))
}
