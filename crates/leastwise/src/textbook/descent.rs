//! Walking downhill. Each function is an endless iterator of weights that begins with `start`.
//!
//! None of them judges its progress, so you can watch one oscillate or blow up.
//! [`converge`](crate::converge) decides when to stop.
//!
//! ```
//! use leastwise::descent::gradient_descent_1d;
//!
//! // The derivative of (w − 3)² is 2(w − 3).
//! let steps: Vec<f64> = gradient_descent_1d(|w| 2.0 * (w - 3.0), 7.0, 0.25).take(3).collect();
//! assert_eq!(steps, [7.0, 5.0, 4.0]);
//! ```

use ndarray::{Array1, ArrayRef1};
use std::iter::successors;

/// Attempt 1: move downhill by the same distance every time.
pub fn fixed_steps(
    derivative: impl Fn(f64) -> f64,
    start: f64,
    step: f64,
) -> impl Iterator<Item = f64> {
    successors(Some(start), move |&w| {
        Some(match derivative(w) {
            slope if slope < 0.0 => w + step,
            slope if slope > 0.0 => w - step,
            _ => w,
        })
    })
}

/// Attempt 2: w ← w − η J′(w).
pub fn gradient_descent_1d(
    derivative: impl Fn(f64) -> f64,
    start: f64,
    rate: f64,
) -> impl Iterator<Item = f64> {
    successors(Some(start), move |&w| Some(w - rate * derivative(w)))
}

/// b ← b − η ∂J/∂b and w ← w − η ∂J/∂w, both from the old b and w.
pub fn gradient_descent_2d(
    gradient: impl Fn([f64; 2]) -> [f64; 2],
    start: [f64; 2],
    rate: f64,
) -> impl Iterator<Item = [f64; 2]> {
    successors(Some(start), move |&[b, w]| {
        let [dj_db, dj_dw] = gradient([b, w]);
        Some([b - rate * dj_db, w - rate * dj_dw])
    })
}

/// w ← w − η ∇J(w), for any number of weights.
pub fn gradient_descent(
    gradient: impl Fn(&ArrayRef1<f64>) -> Array1<f64>,
    start: Array1<f64>,
    rate: f64,
) -> impl Iterator<Item = Array1<f64>> {
    successors(Some(start), move |w| Some(w - rate * gradient(w)))
}
