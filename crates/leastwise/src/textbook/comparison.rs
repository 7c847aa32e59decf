//! What some columns add to the others.

use super::cholesky::Dependent;
use super::normal_equations::normal_equations;
use super::standardize::mean;
use ndarray::{Array1, ArrayRef1, ArrayRef2};

/// F: the fall in the residual sum of squares for each of the `extra` weights, over
/// the larger model's s². That model has `freedom` = N − P.
pub fn nested_f(small_rss: f64, large_rss: f64, extra: f64, freedom: f64) -> f64 {
    ((small_rss - large_rss) / extra) / (large_rss / freedom)
}

/// The part of `column` that the `others` cannot predict: its residuals when it is
/// fitted to them. They should include the column of ones.
pub fn partial_out(
    column: &ArrayRef1<f64>,
    others: &ArrayRef2<f64>,
) -> Result<Array1<f64>, Dependent> {
    Ok(column - others.dot(&normal_equations(others, column)?))
}

/// VIF = Σ (x − x̄)² / Σ v², where v is what the `others` leave of the column x.
pub fn variance_inflation(
    column: &ArrayRef1<f64>,
    others: &ArrayRef2<f64>,
) -> Result<f64, Dependent> {
    let (u, v) = (column - mean(column), partial_out(column, others)?);
    Ok(u.dot(&u) / v.dot(&v))
}
