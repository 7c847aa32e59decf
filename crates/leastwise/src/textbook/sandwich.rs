//! The covariance of the weights when the noise is unequal or related: (XᵀX)⁻¹ M (XᵀX)⁻¹.
//!
//! [`Fit::with_errors`](crate::Fit::with_errors) is the checked and accurate form.

use super::cholesky::{Dependent, solve};
use ndarray::{Array2, ArrayRef1, ArrayRef2, Axis, s};

/// Each row of X times its residual: that row's share of the gradient, called its score.
pub fn scores(x: &ArrayRef2<f64>, residuals: &ArrayRef1<f64>) -> Array2<f64> {
    assert_eq!(x.nrows(), residuals.len(), "each row needs one residual");
    x.to_owned() * residuals.view().insert_axis(Axis(1))
}

/// M = Σ sᵢsᵢᵀ, for rows whose noise is unrelated (White).
pub fn meat(scores: &ArrayRef2<f64>) -> Array2<f64> {
    scores.t().dot(scores)
}

/// The same once the scores of each cluster, numbered from 0, have been added up.
pub fn clustered_meat(scores: &ArrayRef2<f64>, clusters: &[usize]) -> Array2<f64> {
    assert_eq!(scores.nrows(), clusters.len(), "each row needs one cluster");
    let count = clusters.iter().max().map_or(0, |last| last + 1);
    let mut sums = Array2::zeros((count, scores.ncols()));
    for (score, &cluster) in scores.rows().into_iter().zip(clusters) {
        sums.row_mut(cluster).scaled_add(1.0, &score);
    }
    meat(&sums)
}

/// The same with the products of scores up to `lags` rows apart, which count less the
/// further apart they are (Newey and West).
pub fn serial_meat(scores: &ArrayRef2<f64>, lags: usize) -> Array2<f64> {
    let (n, mut total) = (scores.nrows(), meat(scores));
    for lag in 1..=lags.min(n) {
        let pairs =
            scores.slice(s![lag.., ..]).t().dot(&scores.slice(s![..n - lag, ..]));
        total += &((1.0 - lag as f64 / (lags + 1) as f64) * (&pairs + &pairs.t()));
    }
    total
}

/// (XᵀX)⁻¹ M (XᵀX)⁻¹. The roots of its diagonal are the standard errors.
pub fn sandwich(
    x: &ArrayRef2<f64>,
    meat: &ArrayRef2<f64>,
) -> Result<Array2<f64>, Dependent> {
    let (xx, mut bread) = (x.t().dot(x), Array2::eye(x.ncols()));
    for mut column in bread.columns_mut() {
        let solved = solve(&xx, &column)?;
        column.assign(&solved);
    }
    Ok(bread.dot(meat).dot(&bread))
}
