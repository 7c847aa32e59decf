//! # A correlation that one point cannot make
//!
//! Spearman's rank correlation is the ordinary correlation of two columns' ranks. The
//! smallest value in a column has rank 1, the next has rank 2, and so on. Equal values
//! share the mean of the ranks that they cover. Return it, or `None` if either column
//! never varies.
//!
//! With `x = [4, 1, 100, 4, 4]`, the three 4s cover ranks 2, 3 and 4, so the ranks are
//! 3, 1, 5, 3 and 3. With `y = [7, 2, 7, 9, 7]` they are 3, 1, 3, 5 and 3. Both sets
//! have variance 1.6, and their covariance is 0.8, so the answer is `Some(0.5)`.

use leastwise::correlation::correlation;
use ndarray::{Array1, ArrayRef1};

pub fn rank_correlation(x: &ArrayRef1<f64>, y: &ArrayRef1<f64>) -> Option<f64> {
    todo!()
}
