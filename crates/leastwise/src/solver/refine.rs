//! Iterative refinement: measure precisely what an answer leaves unexplained, and fit that too.
//!
//! Solving for each correction with R alone is the corrected seminormal equations (Björck, 1987).
//! This is the tuned twin of [`refine`](crate::conditioning::refine).

use super::factored::length;
use super::least_squares::{LeastSquares, highest_power};
use crate::base::error::{Error, Result};
use crate::base::precise::Precise;
use ndarray::{Array1, ArrayRef1, aview1};

/// A generous bound on the relative rounding error in a sum of products.
pub(crate) const SUM_ERROR: f64 = 4.0 * f64::EPSILON;
/// A first answer stands if its estimated relative error is below this in every coefficient.
const GOOD_ENOUGH: f64 = 1e-11;
/// An answer that refinement cannot bring within this relative error is refused.
const UNRELIABLE: f64 = 1e-9;
/// So is one in which any one coefficient may be out by this share of itself.
const UNRELIABLE_COEFFICIENT: f64 = 1e-6;
/// No larger error than this is put down to the rounding of double-double, whose unit is 10⁻³².
const HIGHEST_FLOOR: f64 = 1e-24;
const MOST_PASSES: usize = 30;

pub(crate) struct Refined {
    /// The working weights, and then −1 for the target.
    pub v: Vec<Precise>,
    /// The coefficients of the design's columns, in their working units.
    pub coefficients: Vec<f64>,
    /// Σ r², in the target's working unit.
    pub squares: f64,
    pub passes: usize,
}

/// An answer in plain `f64`, and what is known of its error.
pub(crate) struct FirstAnswer<'a> {
    pub weights: Array1<f64>,
    /// The objective there, if it is known, and otherwise 0.
    pub minimum: f64,
    pub lengths: &'a [f64],
    pub condition: f64,
    /// The fraction of an error that one solve may leave, apart from rounding.
    pub slack: f64,
}

/// `solve` takes Zᵀr, the downhill gradient, to the change in the weights that would remove it.
pub(crate) fn refine(
    task: &LeastSquares,
    first: FirstAnswer,
    solve: &dyn Fn(&ArrayRef1<f64>) -> Result<Array1<f64>>,
) -> Result<Refined> {
    let (p, condition) = (first.weights.len(), first.condition);
    // Errors are measured with every column scaled to length 1.
    let scaled_length = |w: &Array1<f64>| length(&(w * &aview1(&first.lengths[..p])));
    let size = scaled_length(&first.weights) + first.lengths[p];
    let shrinkage = (SUM_ERROR * condition.powi(2) + first.slack).min(1.0);
    let gains = gains(task, &first.lengths[..p]);
    let is_within = |tolerance: f64, error: f64, answer: &Refined| {
        let mut pairs = answer.coefficients.iter().zip(&gains);
        pairs.all(|(w, gain)| gain * error <= tolerance * w.abs())
    };

    let v: Vec<Precise> =
        first.weights.iter().chain(&[-1.0]).map(|&w| w.into()).collect();
    let squares = first.minimum - task.penalty_rows.squares(&v);
    let mut answer =
        Refined { coefficients: coefficients(task, &v), v, squares, passes: 0 };
    if task.is_large()
        && SUM_ERROR * size * size < GOOD_ENOUGH * squares
        && is_within(GOOD_ENOUGH, shrinkage * size, &answer)
    {
        return Ok(answer);
    }

    // Not even double-double arithmetic can see an error below this.
    let floor = (SUM_ERROR * condition).powi(2).min(HIGHEST_FLOOR) * size;
    let mut error = f64::INFINITY;
    while answer.passes < MOST_PASSES {
        let change = correct(task, &mut answer, solve)?;
        let last_error =
            std::mem::replace(&mut error, shrinkage * scaled_length(&change));
        let has_stalled = answer.passes > 2 && error > last_error / 2.0;
        if is_within(f64::EPSILON, error, &answer) || error <= floor || has_stalled {
            break;
        }
    }
    if task.penalty.is_none() {
        // A coefficient that cannot be told from 0 prints better as 0.
        let pairs = answer.coefficients.iter_mut().zip(&gains);
        pairs.filter(|(w, gain)| w.abs() <= *gain * floor).for_each(|(w, _)| *w = 0.0);
    }
    // A penalty on the powers of an offset feature can leave coefficients that cancel past even
    // double-double. Working values are near 1, so an error of ε changes no prediction.
    let is_lost = |(w, gain): (&f64, &f64)| {
        *w != 0.0 && gain * error > UNRELIABLE_COEFFICIENT * w.abs() + f64::EPSILON
    };
    let has_lost_one = task.penalty.is_some()
        && highest_power(task.design) > 1
        && answer.coefficients.iter().zip(&gains).any(is_lost);
    (error <= UNRELIABLE * size && !has_lost_one).then_some(answer).ok_or(Error::IllConditioned {
        route: "64-bit arithmetic",
        remedy: "use fewer features, a lower degree, or a larger ridge penalty on standardised columns",
    })
}

fn coefficients(task: &LeastSquares, v: &[Precise]) -> Vec<f64> {
    task.to_coefficients.times(v).iter().map(|w| w.rounded()).collect()
}

/// One pass. Returns the change that it made to the weights.
fn correct(
    task: &LeastSquares,
    answer: &mut Refined,
    solve: impl Fn(&ArrayRef1<f64>) -> Result<Array1<f64>>,
) -> Result<Array1<f64>> {
    let v = &mut answer.v;
    let mut downhill = task.basis.normal_residuals(task.inputs, v);
    let squares = downhill.pop().unwrap_or_default().rounded();
    let before = task.penalty_rows.times(v);
    for &(row, j, value) in task.penalty_rows.entries() {
        if let Some(downhill) = downhill.get_mut(j) {
            *downhill = *downhill - value * before[row];
        }
    }
    let downhill: Array1<f64> =
        downhill.iter().map(|downhill| downhill.rounded()).collect();
    let change = solve(&downhill)?;
    v.iter_mut()
        .zip(&change)
        .for_each(|(w, &change)| *w = (*w + change.into()).tidied());

    // The whole objective fell by downhill · change. The penalty's share of that is known.
    let after = task.penalty_rows.times(v);
    let penalty_rise: f64 = after
        .iter()
        .zip(before)
        .map(|(&a, b)| (a - b).rounded() * (a + b).rounded())
        .sum();
    answer.squares = (squares - downhill.dot(&change) - penalty_rise).max(0.0);
    answer.coefficients = coefficients(task, v);
    answer.passes += 1;
    Ok(change)
}

/// By how much each coefficient multiplies an error in the scaled working weights.
fn gains(task: &LeastSquares, lengths: &[f64]) -> Array1<f64> {
    let mut squares = Array1::<f64>::zeros(lengths.len());
    for &(row, j, value) in task.to_coefficients.entries() {
        squares[row] +=
            lengths.get(j).map_or(0.0, |length| (value.high / length).powi(2));
    }
    squares.mapv_into(f64::sqrt)
}
