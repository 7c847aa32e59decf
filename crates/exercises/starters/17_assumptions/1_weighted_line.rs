//! # Trust the precise rows more
//!
//! Each target was measured with noise of a known standard deviation, given in
//! `sigma`. Fit a line by weighted least squares, and return `[b, w]`, its intercept
//! and slope. Every `sigma` is positive, and `x` varies. You need no matrices: try the
//! formulas of chapter 15 with weighted means, $∑ aᵢxᵢ / ∑ aᵢ$, in place of plain ones.
//!
//! With `x = [0, 1, 2]`, `y = [1, 5, 3]` and `sigma = [1, 0.5, 1]`, the row weights are
//! 1, 4 and 1. The weighted means are 1 and 4, and the slope is 1, so the answer is
//! `[3, 1]`.

use ndarray::ArrayRef1;

pub fn weighted_line(
    x: &ArrayRef1<f64>,
    y: &ArrayRef1<f64>,
    sigma: &ArrayRef1<f64>,
) -> [f64; 2] {
    todo!()
}
