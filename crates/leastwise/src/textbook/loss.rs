//! How badly the line through the origin, f(x) = wx, fits the data.

use ndarray::{Array1, ArrayRef1};

/// rᵢ = yᵢ − wxᵢ, for every row at once.
pub fn residuals(x: &ArrayRef1<f64>, y: &ArrayRef1<f64>, w: f64) -> Array1<f64> {
    assert_eq!(x.len(), y.len(), "each x needs one y");
    y - w * x
}

/// J(w) = (1/2N) Σ rᵢ².
pub fn mean_loss(x: &ArrayRef1<f64>, y: &ArrayRef1<f64>, w: f64) -> f64 {
    let n = x.len() as f64;
    residuals(x, y, w).pow2().sum() / (2.0 * n)
}

/// (1/N) Σ |rᵢ|: the typical miss, in the units of y.
pub fn mean_absolute_error(x: &ArrayRef1<f64>, y: &ArrayRef1<f64>, w: f64) -> f64 {
    let n = x.len() as f64;
    residuals(x, y, w).abs().sum() / n
}
