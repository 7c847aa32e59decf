//! Gradient descent as a solver: on standardised columns, at a rate known to be stable.

use super::factored::length;
use crate::base::error::{Error, Result};
use crate::kernel::fill_lower_triangle;
use crate::textbook::descent::gradient_descent;
use crate::textbook::sums::{Sums, gradient_from_sums};
use ndarray::{Array1, Array2, ArrayRef1, Axis, s};

/// Each descent removes all but this fraction of the error. Refinement repeats it.
pub(super) const SLACK: f64 = 1e-5;

/// The best rate is 2 over the sum of the extreme eigenvalues. This keeps clear of the edge.
const RATE: f64 = 1.9;

/// A descent gives up after about this many multiplications, which take a few seconds.
const MOST_WORK: usize = 2_000_000_000;

pub(super) struct Descent {
    /// ZᵀZ with every column scaled to length 1.
    curvature: Array2<f64>,
    lengths: Array1<f64>,
    rate: f64,
    /// How far the gradient must shrink for the error to shrink by [`SLACK`].
    flatness: f64,
}

impl Descent {
    /// `sums` is the upper triangle of the cross products, with the target last.
    pub fn new(sums: &Array2<f64>, condition: f64) -> Self {
        let mut curvature = sums.slice(s![..-1, ..-1]).to_owned();
        fill_lower_triangle(&mut curvature);
        let lengths = curvature.diag().sqrt();
        curvature = curvature / &lengths / lengths.view().insert_axis(Axis(1));
        // No eigenvalue is larger than the largest row sum (Gershgorin).
        let steepest =
            curvature.abs().sum_axis(Axis(1)).into_iter().fold(0.0, f64::max);
        let flattest = condition.powi(-2);
        Self {
            curvature,
            lengths,
            rate: RATE / (steepest + flattest),
            flatness: SLACK * flattest / steepest,
        }
    }

    /// The w with ZᵀZw = b.
    pub fn solve(&self, b: &ArrayRef1<f64>) -> Result<Array1<f64>> {
        let sums = Sums { xx: self.curvature.clone(), xy: b / &*self.lengths, yy: 0.0 };
        let gradient = |w: &ArrayRef1<f64>| gradient_from_sums(&sums, w);
        let steps = (MOST_WORK / self.curvature.len()).clamp(1_000, 1_000_000);
        let flat = self.flatness * length(&sums.xy);
        gradient_descent(gradient, Array1::zeros(b.len()), self.rate)
            .take(steps)
            .step_by(8)
            .find(|w| length(&gradient(w)) <= flat)
            .map(|w| w / &self.lengths)
            .ok_or_else(|| Error::NotConverged { method: "descent",
                steps,
                remedy: "the columns are too closely related for descent, so use the default solver".into(),
            })
    }
}
