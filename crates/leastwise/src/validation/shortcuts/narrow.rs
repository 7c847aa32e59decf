//! Ridge with far more features than rows.
//!
//! The rows span at most N directions, and turning the features changes neither the predictions
//! nor ‖w‖. So N turned features give the same scores as the D original ones.

use super::quadratic::Quadratic;
use crate::data::Dataset;
use crate::design::{Design, Inputs, Part};
use crate::textbook::qr::triangularize;
use ndarray::{Array1, s};

/// Turning gives every feature the rounding of the largest. That is harmless while the data's
/// sum of squares is at most this many times λ.
const MOST_SQUARES_PER_LAMBDA: f64 = 1e11;

/// Below this sum of squares, reflections would underflow.
const FEWEST_SQUARES: f64 = 1e-100;

/// A square data set with the same scores, if these models have one.
pub(super) fn equivalent(
    models: &[Quadratic],
    design: &Design,
    inputs: &Inputs,
) -> Option<Dataset> {
    let (n, features) = (inputs.rows(), inputs.target());
    let is_raw_ridge = |model: &Quadratic| {
        model.penalty.ridge > 0.0 && model.degree == 1 && !model.penalty.standardized
    };
    let slopes = &design.columns[usize::from(design.intercept)..];
    let is_plain =
        |input: usize| slopes[input].parts[..] == [Part::Power { input, power: 1 }];
    if features < 2 * n
        || slopes.len() != features
        || !(0..features).all(is_plain)
        || !models.iter().all(is_raw_ridge)
    {
        return None;
    }
    // A free intercept absorbs any shift of the features.
    let is_free = design.intercept && !models[0].penalty.on_intercept;
    let shift = Array1::from_shape_fn(features, |j| {
        if is_free { inputs.extents[j].mean } else { 0.0 }
    });
    let mut rows = (&inputs.x - &shift).as_standard_layout().into_owned();
    let heaviest = inputs
        .row_weights
        .map_or(1.0, |all| all.fold(0.0, |most: f64, &it| most.max(it)));
    let squares = rows.pow2().sum();
    let is_too_large = |model: &Quadratic| {
        squares * heaviest > MOST_SQUARES_PER_LAMBDA * model.penalty.ridge
    };
    if squares < FEWEST_SQUARES || models.iter().any(is_too_large) {
        return None;
    }
    triangularize(&mut rows.view_mut().reversed_axes());
    let row_weights = inputs.row_weights.map(|all| all.to_owned());
    Some(Dataset {
        row_weights,
        ..Dataset::new(rows.slice_move(s![.., ..n]), inputs.y.to_owned())
    })
}
