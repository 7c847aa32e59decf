//! Derivatives by finite differences: slow and approximate, and so a good check on algebra.

use ndarray::{Array1, ArrayRef1};

/// (f(x + Δx) − f(x)) / Δx: the slope of a secant.
pub fn forward_difference(f: impl Fn(f64) -> f64, x: f64, dx: f64) -> f64 {
    (f(x + dx) - f(x)) / dx
}

/// (f(x + Δx) − f(x − Δx)) / 2Δx: a secant centred on x.
pub fn central_difference(f: impl Fn(f64) -> f64, x: f64, dx: f64) -> f64 {
    (f(x + dx) - f(x - dx)) / (2.0 * dx)
}

/// Every partial derivative of f at w: nudge one weight and hold the rest still.
pub fn numerical_gradient(
    f: impl Fn(&ArrayRef1<f64>) -> f64,
    w: &ArrayRef1<f64>,
    dw: f64,
) -> Array1<f64> {
    Array1::from_shape_fn(w.len(), |j| {
        let along_j = |wj| {
            let mut nudged = w.to_owned();
            nudged[j] = wj;
            f(&nudged)
        };
        central_difference(along_j, w[j], dw)
    })
}
