//! # A line for every group
//!
//! Build the design matrix of the formula `y ~ x * group`. The `groups` are numbered
//! from 0 to `levels - 1`, and group 0 is the baseline. The columns, in order, are the
//! ones, `x`, a dummy variable for each other group, and then `x` times each of those
//! dummy variables.
//!
//! With `x = [5, 6, 7]`, `groups = [0, 2, 1]` and `levels = 3`, the answer is
//! `[[1, 5, 0, 0, 0, 0], [1, 6, 0, 1, 0, 6], [1, 7, 1, 0, 7, 0]]`.

use ndarray::{Array2, ArrayRef1};

pub fn interaction_design(
    x: &ArrayRef1<f64>,
    groups: &[usize],
    levels: usize,
) -> Array2<f64> {
    todo!()
}
