//! # Compare like with like
//!
//! Return the slope of `y` on `x`, adjusted for a factor. Do it without a design
//! matrix, by partialling the factor out. The `groups` are numbered from 0 to
//! `levels - 1`. Some may have no rows, but `x` varies within at least one of them.
//!
//! With `x = [1, 3, 5, 7]`, `y = [6, 8, 1, 5]`, `groups = [0, 0, 1, 1]` and
//! `levels = 2`, one line through all four points would slope down. Within the groups
//! the slope is `1.5`.

use ndarray::{Array1, ArrayRef1};

pub fn within_slope(
    x: &ArrayRef1<f64>,
    y: &ArrayRef1<f64>,
    groups: &[usize],
    levels: usize,
) -> f64 {
    todo!()
}
