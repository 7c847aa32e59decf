//! The best line through the origin, in closed form.

use ndarray::ArrayRef1;

/// J′(w) = (1/N) Σ (wxᵢ − yᵢ)xᵢ.
pub fn mean_loss_derivative(x: &ArrayRef1<f64>, y: &ArrayRef1<f64>, w: f64) -> f64 {
    assert_eq!(x.len(), y.len(), "each x needs one y");
    let n = x.len() as f64;
    (w * x - y).dot(x) / n
}

/// J″ = (1/N) Σ xᵢ², the same at every w.
pub fn mean_loss_curvature(x: &ArrayRef1<f64>) -> f64 {
    x.dot(x) / x.len() as f64
}

/// w = Σ xᵢyᵢ / Σ xᵢ², or `None` if that is not a number, as when every x is 0.
pub fn slope_through_origin(x: &ArrayRef1<f64>, y: &ArrayRef1<f64>) -> Option<f64> {
    let w = x.dot(y) / x.dot(x);
    w.is_finite().then_some(w)
}
