//! # How much would they improve anyway?
//!
//! A class has sat two tests, with no extra lessons in between. Take the pupils whose
//! `first` score is below `cutoff`. Return their mean second score as predicted by the
//! least-squares line of `second` on `first`, fitted to the whole class. Return `None`
//! if nobody is below the cutoff. The first scores are not all the same.
//!
//! With `first = [40, 50, 60, 70, 80]` and `second = [58, 50, 62, 70, 70]`, the means
//! are 60 and 62, and the slope is 0.44. The two pupils below `cutoff = 55` average
//! 45, which is 15 below the mean. So the prediction is 62 − 0.44 × 15, or
//! `Some(55.4)`.

use leastwise::correlation::covariance;
use leastwise::standardize::mean;
use ndarray::{Array1, ArrayRef1};

pub fn expected_retest(
    first: &ArrayRef1<f64>,
    second: &ArrayRef1<f64>,
    cutoff: f64,
) -> Option<f64> {
    todo!()
}
