//! What adjusting for other columns does to a slope.

use super::cholesky::Dependent;
use super::comparison::partial_out;
use super::standardize::mean;
use ndarray::{ArrayRef1, ArrayRef2};

/// What leaving z out of a model adds to the slope of x: the weight that z had,
/// times the slope of z on x.
pub fn omitted_variable_bias(
    x: &ArrayRef1<f64>,
    z: &ArrayRef1<f64>,
    weight_of_z: f64,
) -> f64 {
    let u = x - mean(x);
    weight_of_z * u.dot(z) / u.dot(&u)
}

/// The weight of x in a model of y that also has the `controls`, which should include
/// the column of ones. It is the slope between what they leave of x and of y.
pub fn adjusted_slope(
    x: &ArrayRef1<f64>,
    y: &ArrayRef1<f64>,
    controls: &ArrayRef2<f64>,
) -> Result<f64, Dependent> {
    let (x_left, y_left) = (partial_out(x, controls)?, partial_out(y, controls)?);
    Ok(x_left.dot(&y_left) / x_left.dot(&x_left))
}
