//! Ridge with far more weights than rows.
//!
//! Centre the columns, and scale them so that the penalty is ‖w‖². Woodbury's identity,
//! (UᵀU + I)⁻¹ = I − Uᵀ(UUᵀ + I)⁻¹U, then trades a P × P system for an N × N one.

use super::factored::length;
use super::least_squares::LeastSquares;
use super::passes::Pace;
use super::refine::{FirstAnswer, SUM_ERROR, refine};
use super::solution::{Inverse, Method, Solution};
use super::triangle::Triangle;
use crate::kernel::{Block, Rows, add_cross_products, add_row_squares, add_scaled};
use ndarray::{Array1, Array2, ArrayRef1, ArrayView2, Axis, s};

/// The identity subtracts numbers up to this many times larger than its result.
const MOST_CANCELLATION: f64 = 1e11;

#[derive(Debug, Clone)]
pub(crate) struct Woodbury {
    /// U, with zeros in the column of a free intercept.
    u: Array2<f64>,
    /// The factor of UUᵀ + I.
    triangle: Triangle,
    /// The mean of each column if the intercept is free, and otherwise zeros.
    means: Array1<f64>,
    /// N, or the sum of the row weights.
    total_weight: f64,
    /// 1 / √penalty for each weight, and 0 for a free intercept.
    scales: Array1<f64>,
}

/// The solution, if the problem is wide and the identity is accurate enough to be refined.
pub(super) fn solve(task: &LeastSquares) -> Option<Solution> {
    let (n, p) = (task.inputs.rows(), task.basis.width());
    let charges = task.penalty_rows.entries();
    let is_diagonal = charges.iter().all(|&(row, j, _)| row == j);
    if p < 2 * n.max(32) || !is_diagonal {
        return None;
    }
    let copy = |z: &mut Array2<f64>, block: &mut Block| *z = block.view().to_owned();
    let whole = Pace { block: n, nanos: 0, fewest: n };
    let z = task.basis.fold(
        task.inputs,
        Rows::Run(0..n),
        whole,
        || Array2::zeros((0, 0)),
        copy,
        |z, _| z,
    );
    let (x, y) = (z.slice(s![.., ..p]), z.column(p));
    let (mut scales, mut lengths) =
        (Array1::zeros(p), z.map_axis(Axis(0), |column| length(&column)).to_vec());
    for &(j, _, charge) in charges {
        (scales[j], lengths[j]) = (1.0 / charge.high, lengths[j].hypot(charge.high));
    }
    let (identity, cancellation) = Woodbury::new(x, scales)?;

    let weights = identity.solve(&x.t().dot(&y));
    let first = FirstAnswer {
        weights,
        minimum: 0.0,
        lengths: &lengths,
        condition: cancellation.sqrt(),
        slack: 1.0,
    };
    let refined = refine(task, first, &|b| Ok(identity.solve(b))).ok()?;
    let total = match task.design.intercept {
        true => length(
            &(&y - y.dot(&x.column(0)) / task.inputs.total_weight * &x.column(0)),
        )
        .powi(2),
        false => y.dot(&y),
    };
    let inverse = (Inverse::Woodbury(identity.into()), SUM_ERROR * cancellation);
    Some(Solution::new(task, refined, lengths, total, inverse, Method::Woodbury))
}

impl Woodbury {
    /// Also gives a bound on the largest eigenvalue of UUᵀ + I.
    fn new(x: ArrayView2<f64>, scales: Array1<f64>) -> Option<(Self, f64)> {
        let n = x.nrows();
        // The intercept's column holds the root of each row's weight.
        let (roots, is_free) = (x.column(0), scales[0] == 0.0);
        let total_weight = if is_free { roots.dot(&roots) } else { 1.0 };
        let means = x.map_axis(Axis(0), |it| {
            if is_free { it.dot(&roots) / total_weight } else { 0.0 }
        });
        let u = Array2::from_shape_fn(x.dim(), |(i, j)| {
            (x[[i, j]] - roots[i] * means[j]) * scales[j]
        });
        let mut kernel = Array2::eye(n);
        for columns in u.axis_chunks_iter(Axis(1), Pace::quadratic(n).block) {
            add_cross_products(&Block::copy_of(columns.t()), &mut kernel);
        }
        let cancellation = kernel.diag().sum();
        let triangle = Triangle::factor(kernel.view())
            .filter(|_| cancellation < MOST_CANCELLATION)?;
        Some((Self { u, triangle, means, total_weight, scales }, cancellation))
    }

    /// The w with (ZᵀZ + PᵀP)w = `b`.
    fn solve(&self, b: &ArrayRef1<f64>) -> Array1<f64> {
        let mut t = (b - b[0] * &self.means) * &self.scales;
        let amounts = self.triangle.solve(&self.u.dot(&t));
        for (row, amount) in self.u.rows().into_iter().zip(amounts) {
            add_scaled(&mut t, -amount, &row);
        }
        let mut w = t * &self.scales;
        w[0] += self.means[0] * b[0] / self.total_weight - self.means.dot(&w);
        w
    }

    /// zᵀ(ZᵀZ + PᵀP)⁻¹z for each row z, whose first entry is 1 if the intercept is free.
    pub fn quadratic_forms(&self, rows: ArrayView2<f64>) -> Array1<f64> {
        let scaled = (&rows - &self.means) * &self.scales;
        let mut overlaps = Block::copy_of(scaled.dot(&self.u.t()).view());
        self.triangle.divide(&mut overlaps);
        let mut explained = vec![0.0; rows.nrows()];
        add_row_squares(&overlaps, &mut explained);
        scaled.pow2().sum_axis(Axis(1)) - Array1::from(explained)
            + self.means[0] / self.total_weight
    }
}
