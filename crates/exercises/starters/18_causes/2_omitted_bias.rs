//! # The price of leaving it out
//!
//! Return the omitted-variable bias: the slope of `y` on `x` alone, minus the weight
//! of `x` in a model that also has `z`. Both models have an intercept. You need only
//! slopes of one column on another, and no matrix. The column `x` varies, and `z` is
//! not a straight-line function of it.
//!
//! With `x = [0, 0, 1, 1]`, `z = [0, 2, 2, 4]` and `y = [0, 6, 7, 13]`, the long model
//! is $y = x + 3z$ and the short slope is 7, so the bias is `6`.

use leastwise::standardize::mean;
use ndarray::ArrayRef1;

pub fn omitted_bias(x: &ArrayRef1<f64>, z: &ArrayRef1<f64>, y: &ArrayRef1<f64>) -> f64 {
    todo!()
}
