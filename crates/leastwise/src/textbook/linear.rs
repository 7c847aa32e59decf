//! The linear model.

use ndarray::ArrayRef1;

/// f(x) = Σ wⱼxⱼ + b: the prediction for one row of features.
pub fn predict(x: &ArrayRef1<f64>, w: &ArrayRef1<f64>, b: f64) -> f64 {
    w.dot(x) + b
}
