//! Putting features on a common scale.

use ndarray::{Array1, Array2, ArrayRef1, ArrayRef2, Axis};

/// x̄ = (1/N) Σ xᵢ.
pub fn mean(x: &ArrayRef1<f64>) -> f64 {
    x.sum() / x.len() as f64
}

/// √((1/N) Σ (xᵢ − x̄)²): how far the values typically lie from their mean.
pub fn standard_deviation(x: &ArrayRef1<f64>) -> f64 {
    mean(&(x - mean(x)).pow2()).sqrt()
}

/// The value below which this `share` of the `sorted` values lies, found between
/// the two nearest as R and NumPy find it. A share of ½ gives the median.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place as usize], sorted[place.ceil() as usize]);
    below + place.fract() * (above - below)
}

/// (xᵢ − x̄) / s: the same feature with mean 0 and standard deviation 1.
pub fn standardize(x: &ArrayRef1<f64>) -> Array1<f64> {
    (x - mean(x)) / scale(x)
}

/// What to divide a feature by: its standard deviation, or 1 if it never varies.
pub fn scale(x: &ArrayRef1<f64>) -> f64 {
    let varies = x.iter().any(|&value| value != x[0]);
    if varies { standard_deviation(x) } else { 1.0 }
}

/// The mean and scale of each feature, learnt from one set of rows to be applied to any.
#[derive(Debug, Clone, PartialEq)]
pub struct Scaling {
    /// The mean of each column.
    pub means: Array1<f64>,
    /// The [`scale`] of each column.
    pub scales: Array1<f64>,
}

/// Measures each column of `features`.
pub fn learn_scaling(features: &ArrayRef2<f64>) -> Scaling {
    Scaling {
        means: features.map_axis(Axis(0), |column| mean(&column)),
        scales: features.map_axis(Axis(0), |column| scale(&column)),
    }
}

/// Standardises each column of `features` with a scaling learnt earlier.
pub fn apply_scaling(scaling: &Scaling, features: &ArrayRef2<f64>) -> Array2<f64> {
    assert_eq!(features.ncols(), scaling.means.len(), "the columns must match");
    (features.to_owned() - &scaling.means) / &scaling.scales
}
