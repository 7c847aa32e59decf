//! Polynomials in one feature.

use ndarray::{Array2, ArrayRef1};

/// f(x) = w₀ + w₁x + … + w_M x^M.
pub fn polynomial(x: f64, w: &ArrayRef1<f64>) -> f64 {
    (0..w.len()).map(|j| w[j] * x.powi(j as i32)).sum()
}

/// The N × M table whose columns are x, x², …, x^M.
pub fn polynomial_features(x: &ArrayRef1<f64>, degree: usize) -> Array2<f64> {
    Array2::from_shape_fn((x.len(), degree), |(i, j)| x[i].powi(j as i32 + 1))
}
