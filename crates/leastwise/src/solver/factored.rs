//! A least-squares problem reduced to a triangle, and how well conditioned that is.

use super::triangle::Triangle;
use crate::base::random::Random;
use ndarray::{Array1, Array2, ArrayRef1, s};

/// The normal equations lose twice the digits of the condition number (Higham, *Accuracy and
/// Stability of Numerical Algorithms*, chapter 20), so up to this one standard errors keep ten.
pub(crate) const SAFE_CONDITION: f64 = 1e3;

/// The objective as ‖Rw − z‖² + `minimum`.
pub(crate) struct Factored {
    pub triangle: Triangle,
    pub z: Array1<f64>,
    pub minimum: f64,
    /// The length of each working column, penalty included, and last of the target.
    pub lengths: Vec<f64>,
    pub condition: f64,
    /// The target's sum of squares, about its mean if there is an intercept.
    pub total: f64,
}

impl Factored {
    /// From the upper triangle of the cross products, unless they are singular.
    pub fn from_sums(sums: &Array2<f64>, total: f64) -> Option<Self> {
        let p = sums.nrows() - 1;
        let triangle = Triangle::factor(sums.slice(s![..p, ..p]))?;
        let z = triangle.forward(&sums.slice(s![..p, p]));
        let minimum = sums[[p, p]] - z.dot(&z);
        let lengths: Vec<f64> = sums.diag().iter().map(|sum| sum.sqrt()).collect();
        let condition = estimate_condition(&triangle, &lengths[..p]);
        Some(Self { triangle, z, minimum, lengths, condition, total })
    }

    /// From the triangle of the working columns and the target together.
    pub fn from_triangle(r: &Array2<f64>, total: f64) -> Self {
        let p = r.nrows() - 1;
        let triangle = Triangle::new(r.slice(s![..p, ..p]));
        let (z, minimum) = (r.slice(s![..p, p]).to_owned(), r[[p, p]].powi(2));
        let lengths: Vec<f64> = r.columns().into_iter().map(|c| length(&c)).collect();
        let condition = estimate_condition(&triangle, &lengths[..p]);
        Self { triangle, z, minimum, lengths, condition, total }
    }
}

pub(crate) fn length(v: &ArrayRef1<f64>) -> f64 {
    v.dot(v).sqrt()
}

/// An estimate, by inverse iteration, of the most that R⁻¹ stretches a vector once each column is
/// divided by its length. That is the condition number, to within a factor of √P: 1 for
/// perpendicular columns, and infinite for dependent ones.
pub(crate) fn estimate_condition(triangle: &Triangle, lengths: &[f64]) -> f64 {
    let lengths = ndarray::aview1(lengths);
    // Repeated division turns almost any vector towards the direction that is stretched most.
    let mut random = Random::new(1);
    let start = lengths.mapv(|length| length * (random.uniform() - 0.5));
    let turned = triangle.solve(&start) * lengths;
    let size = length(&turned);
    let stretch = length(&triangle.forward(&(turned * lengths))) / size;
    let pivots = triangle.upper().diag().into_iter().zip(lengths);
    let worst =
        pivots.fold(stretch, |worst, (pivot, length)| worst.max(length / pivot.abs()));
    if stretch.is_nan() { f64::INFINITY } else { worst }
}
