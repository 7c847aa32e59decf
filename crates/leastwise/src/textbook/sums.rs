//! XᵀX, Xᵀy and yᵀy: all that the squared loss knows about the data.
//!
//! This is the idea in its plainest form. [`Model`](crate::Model) gathers the same sums from
//! shifted columns, a block at a time, and checks what they cost in digits.

use ndarray::{Array1, Array2, ArrayRef1, ArrayRef2};

/// The sums of products of a design matrix and its target.
#[derive(Debug, Clone, PartialEq)]
pub struct Sums {
    /// XᵀX.
    pub xx: Array2<f64>,
    /// Xᵀy.
    pub xy: Array1<f64>,
    /// yᵀy.
    pub yy: f64,
}

/// The sums of these rows.
pub fn sums_of(x: &ArrayRef2<f64>, y: &ArrayRef1<f64>) -> Sums {
    Sums { xx: x.t().dot(x), xy: x.t().dot(y), yy: y.dot(y) }
}

/// The sums of two sets of rows taken together.
pub fn together(a: &Sums, b: &Sums) -> Sums {
    assert_eq!(a.xy.len(), b.xy.len(), "both need the same columns");
    Sums { xx: &a.xx + &b.xx, xy: &a.xy + &b.xy, yy: a.yy + b.yy }
}

/// The sums of the rows of `all` that are not in `part`.
pub fn without(all: &Sums, part: &Sums) -> Sums {
    assert_eq!(all.xy.len(), part.xy.len(), "both need the same columns");
    Sums { xx: &all.xx - &part.xx, xy: &all.xy - &part.xy, yy: all.yy - part.yy }
}

/// Σ r² = yᵀy − 2wᵀXᵀy + wᵀXᵀXw.
pub fn squared_errors(sums: &Sums, w: &ArrayRef1<f64>) -> f64 {
    sums.yy - 2.0 * w.dot(&sums.xy) + w.dot(&sums.xx.dot(w))
}

/// XᵀXw − Xᵀy: the gradient of the ½-sum loss.
pub fn gradient_from_sums(sums: &Sums, w: &ArrayRef1<f64>) -> Array1<f64> {
    sums.xx.dot(w) - &sums.xy
}
