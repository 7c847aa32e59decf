//! # Fit a power law
//!
//! Fit $y = c xʷ$ by least squares on the natural logarithms of both columns, and
//! return `[c, w]`. If any value in either column has no logarithm, return `None`.
//! The column `x` has at least two different values.
//!
//! With `x = [1, 4, 16]` and `y = [3, 6, 12]`, multiplying $x$ by 4 doubles $y$, so
//! the answer is `Some([3, 0.5])`.

use leastwise::standardize::mean;
use ndarray::ArrayRef1;

pub fn power_law(x: &ArrayRef1<f64>, y: &ArrayRef1<f64>) -> Option<[f64; 2]> {
    todo!()
}
