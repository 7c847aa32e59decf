//! The figures, lab and numbers of `src/assumptions.md`.

mod coverage;
mod hills;
mod related;
mod unequal;

use leastwise::table::Reader;
use leastwise::{Dataset, Fit, Model};

use crate::prelude::*;
use coverage::assumptions_lab;
use hills::{assumptions_huber, assumptions_influence};
use related::{assumptions_chicks, assumptions_co2};
use unequal::{assumptions_bootstrap, assumptions_engel};

pub const TOPIC: Topic = Topic {
    figures: named![
        assumptions_engel,
        assumptions_bootstrap,
        assumptions_chicks,
        assumptions_co2,
        assumptions_influence,
        assumptions_huber
    ],
    labs: named![assumptions_lab],
    numbers,
};

fn numbers() -> Result<Numbers> {
    Ok([unequal::numbers()?, related::numbers()?, hills::numbers()?].concat())
}

/// What `reader` takes from a file, and its least-squares fit.
fn fitted(reader: &Reader, csv: &str) -> Result<(Dataset, Fit)> {
    let rows = reader.parse(csv)?.dataset;
    let fit = Model::linear().fit(&rows.data()?)?;
    Ok((rows, fit))
}
