//! The figures, lab and numbers of `src/interactions.md`.

mod blood;
mod cats;
pub(super) mod fitted;
mod lab;
mod mammals;

use crate::prelude::*;
use blood::{interactions_inflation, interactions_useless};
use cats::{interactions_gap, interactions_lines};
use lab::interactions_lab;
use mammals::{interactions_mammals, interactions_ratios};

pub const TOPIC: Topic = Topic {
    figures: named![
        interactions_mammals,
        interactions_ratios,
        interactions_lines,
        interactions_gap,
        interactions_useless,
        interactions_inflation
    ],
    labs: named![interactions_lab],
    numbers,
};

fn numbers() -> Result<Numbers> {
    Ok([mammals::numbers()?, cats::numbers()?, blood::numbers()?].concat())
}

/// Bars that count the `values` in steps of `width`.
fn counts<'a>(
    values: impl IntoIterator<Item = &'a f64>,
    width: f64,
) -> Vec<(Point, Point)> {
    let mut bins = std::collections::BTreeMap::new();
    for value in values {
        *bins.entry((value / width).floor() as i32).or_insert(0.0) += 1.0;
    }
    let edge = |k: i32| f64::from(k) * width;
    bins.into_iter().map(|(k, count)| ((edge(k), 0.0), (edge(k + 1), count))).collect()
}
