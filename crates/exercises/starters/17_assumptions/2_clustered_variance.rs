//! # Count the chicks, not the weighings
//!
//! Fit a line with an intercept, and return the clustered variance of its slope, with
//! the factor $G / (G - 1)$ and no other. Rows with the same label in `clusters` form
//! one cluster, and $G$ is the number of different labels. The labels may be any
//! numbers, in any order. Return `None` if there is only one cluster. `x` varies.
//!
//! With `x = [0, 2, 0, 2]` and `y = [1, 7, 3, 3]`, the line is $2 + 1.5x$. The
//! residuals are −1, 2, 1 and −2, and the multipliers $cᵢ$ are −¼, ¼, −¼ and ¼. With
//! `clusters = [5, 5, 8, 8]`, the products $cᵢrᵢ$ add up to 0.75 in one cluster and
//! −0.75 in the other. Their squares add up to 1.125 and the factor is 2, so the answer
//! is `Some(2.25)`.

use leastwise::standardize::mean;
use ndarray::ArrayRef1;
use std::collections::BTreeMap;

pub fn clustered_variance(
    x: &ArrayRef1<f64>,
    y: &ArrayRef1<f64>,
    clusters: &[usize],
) -> Option<f64> {
    todo!()
}
