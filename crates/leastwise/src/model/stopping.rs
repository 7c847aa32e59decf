//! Deciding when a descent has arrived, and when it never will.

use super::Objective;
use crate::base::error::{Error, Result};
use crate::base::format::with_digits;
use ndarray::Array1;

/// What counts as having arrived. Neither rule depends on the units of the data.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rule {
    /// [`Objective::steepness`] is at most this.
    FlatGradient(f64),
    /// One step changed the loss by at most this fraction of itself. A rate that is
    /// far too small passes this test without having arrived.
    SettledLoss(f64),
}

/// When to stop: on meeting the rule, or failing that after `max_steps`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stop {
    /// The test of success.
    pub rule: Rule,
    /// The most steps to take.
    pub max_steps: usize,
}

impl Default for Stop {
    fn default() -> Self {
        Self { rule: Rule::FlatGradient(1e-12), max_steps: 100_000 }
    }
}

/// Where a descent arrived.
#[derive(Debug, Clone, PartialEq)]
pub struct Minimum {
    /// The weights.
    pub weights: Array1<f64>,
    /// The loss there.
    pub loss: f64,
    /// How many steps it took.
    pub steps: usize,
}

/// Follows a descent until it arrives. Blowing up and running out of steps are errors.
pub fn converge(
    descent: impl Iterator<Item: IntoIterator<Item = f64>>,
    objective: &Objective,
    stop: Stop,
) -> Result<Minimum> {
    let (mut first_loss, mut last_loss, mut taken) = (None, f64::NAN, 0);
    for (steps, weights) in (0..=stop.max_steps).zip(descent) {
        let weights = Array1::from_iter(weights);
        if steps == 0 || weights.len() != objective.dimension() {
            check_start(&weights, objective, stop)?;
        }
        let loss = objective.value(&weights);
        let has_arrived = match stop.rule {
            Rule::FlatGradient(tolerance) => objective.steepness(&weights) <= tolerance,
            Rule::SettledLoss(tolerance) => {
                (last_loss - loss).abs() <= tolerance * loss
            }
        };
        if !loss.is_finite() || loss > 1e6 * *first_loss.get_or_insert(loss) {
            return Err(Error::Diverged {
                step: steps,
                stable_rate: objective.stable_rate(),
            });
        } else if has_arrived {
            return Ok(Minimum { weights, loss, steps });
        }
        (last_loss, taken) = (loss, steps);
    }
    Err(not_converged(objective, taken))
}

/// Refuses a starting point or a tolerance with which no descent could succeed.
pub fn check_start(
    start: &Array1<f64>,
    objective: &Objective,
    stop: Stop,
) -> Result<()> {
    let (Rule::FlatGradient(tolerance) | Rule::SettledLoss(tolerance)) = stop.rule;
    if start.len() != objective.dimension() || !objective.value(start).is_finite() {
        let expected = format!("{} weights with a finite loss", objective.dimension());
        Err(Error::bad("the descent's list of weights", start, expected))
    } else if !(0.0..1.0).contains(&tolerance) {
        Err(Error::bad("the tolerance", tolerance, "at least 0 and below 1"))
    } else {
        Ok(())
    }
}

/// The error for a descent that had not arrived after this many steps.
pub fn not_converged(objective: &Objective, steps: usize) -> Error {
    let remedy = format!(
        "allow more steps, standardise the features, or try gradient descent at a rate near {}",
        with_digits(objective.stable_rate() / 2.0, 2)
    );
    Error::NotConverged { method: "descent", steps, remedy }
}
