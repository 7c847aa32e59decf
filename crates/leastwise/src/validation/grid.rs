//! Penalties worth trying.

use crate::base::error::Result;
use crate::data::Data;
use crate::model::Model;
use crate::solver::Spread;
use std::f64::consts::LOG10_2;

/// Ridge halves a lone column's weight where λ is its sum of squares. The grid reaches this many
/// powers of ten below the smallest such sum, which leaves room for correlated columns, and this
/// many above the largest, where nothing is left of any weight.
const DECADES_BELOW: f64 = 6.0;
const DECADES_ABOVE: f64 = 3.0;

/// The grid has two values to each power of ten, or fewer if it would then have more than this.
const MOST_LAMBDAS: f64 = 60.0;

/// `count` values from `low` to `high`, each the same multiple of the one before.
///
/// Panics unless both ends are finite and above 0, since no multiple leads from 0 to anything.
pub fn log_spaced(low: f64, high: f64, count: usize) -> Vec<f64> {
    assert!(
        [low, high].iter().all(|end| end.is_finite() && *end > 0.0),
        "log_spaced needs ends that are finite and above 0, not {low} and {high}"
    );
    let powers = ndarray::Array1::linspace(libm::log10(low), libm::log10(high), count);
    powers.iter().map(|&power| libm::pow(10.0, power)).collect()
}

/// Ridge penalties for `model` that run from next to none to overwhelming, whatever the units of
/// `data`.
///
/// ```
/// use leastwise::{Folds, Model, choose_lambda, datasets, ridge_grid};
///
/// let (patients, model) = (datasets::diabetes(), Model::linear().standardize());
/// let data = patients.data()?;
/// let choice = choose_lambda(&model, &ridge_grid(&model, &data)?, &data, Folds::contiguous(10))?;
/// assert!(choice.best_score < 3010.0);
/// # Ok::<(), leastwise::Error>(())
/// ```
pub fn ridge_grid(model: &Model, data: &Data) -> Result<Vec<f64>> {
    let (design, inputs) = model.design(data)?;
    let rows = libm::log10(inputs.total_weight) - 2.0 * libm::log10(inputs.row_unit);
    let mut sizes = Vec::new();
    if !model.penalty.standardized {
        let spreads = Spread::of_columns(&design, &inputs)
            .into_iter()
            .skip(design.intercept.into());
        sizes.extend(spreads.map(|it| {
            2.0 * (libm::log10(it.scale) - f64::from(it.exponent) * LOG10_2)
        }));
    }
    let end = |pick: fn(f64, f64) -> f64, beyond: f64| {
        (rows + sizes.iter().copied().reduce(pick).unwrap_or(0.0) + beyond)
            .clamp(-300.0, 300.0)
    };
    let (low, high) =
        (end(f64::min, -DECADES_BELOW).floor(), end(f64::max, DECADES_ABOVE).ceil());
    let steps = (2.0 * (high - low)).min(MOST_LAMBDAS);
    Ok(log_spaced(libm::pow(10.0, low), libm::pow(10.0, high), steps as usize + 1))
}
