//! The figures, lab and numbers of `src/causes.md`.

mod penguins;
mod training;
mod worlds;

use crate::prelude::*;
use penguins::{causes_partial, causes_simpson};
use training::{causes_balance, causes_choices};
use worlds::{causes_collider, causes_diagrams, causes_lab};

pub const TOPIC: Topic = Topic {
    figures: named![
        causes_simpson,
        causes_partial,
        causes_diagrams,
        causes_collider,
        causes_balance,
        causes_choices
    ],
    labs: named![causes_lab],
    numbers,
};

fn numbers() -> Result<Numbers> {
    let by_hand = vec![("by_hand", 5.0 - 3.0 * 0.4)];
    Ok([penguins::numbers()?, training::numbers()?, by_hand].concat())
}
