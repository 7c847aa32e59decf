//! How closely two columns follow a line.

use super::standardize::{mean, standard_deviation, standardize};
use ndarray::ArrayRef1;

/// (1/N) Σ (xᵢ − x̄)(yᵢ − ȳ): positive if x and y tend to be high together.
pub fn covariance(x: &ArrayRef1<f64>, y: &ArrayRef1<f64>) -> f64 {
    (x - mean(x)).dot(&(y - mean(y))) / x.len() as f64
}

/// Pearson's r, from −1 to 1: the covariance of the standardised columns.
/// It is undefined if either column never varies.
pub fn correlation(x: &ArrayRef1<f64>, y: &ArrayRef1<f64>) -> Option<f64> {
    let varies = |column: &ArrayRef1<f64>| column.iter().any(|&v| v != column[0]);
    let r = covariance(&standardize(x), &standardize(y));
    // Rounding can carry a perfect correlation just past 1.
    (varies(x) && varies(y)).then_some(r.clamp(-1.0, 1.0))
}

/// The least-squares line [b, w] for predicting y from x, where r is defined.
/// Its slope is r · sd(y) / sd(x), and it passes through the point of means.
pub fn regression_line(x: &ArrayRef1<f64>, y: &ArrayRef1<f64>) -> Option<[f64; 2]> {
    let w = correlation(x, y)? * standard_deviation(y) / standard_deviation(x);
    Some([mean(y) - w * mean(x), w])
}
