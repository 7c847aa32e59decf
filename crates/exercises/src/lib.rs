//! The checker behind `cargo learn`. `docs/exercises.md` says how it works.

pub mod attempt;
pub mod catalogue;
pub mod check;
pub mod compiler;
pub mod report;
pub mod runner;
pub mod source;
pub mod verdict;

mod checks;
mod edges;
mod fair;
mod inputs;
mod screen;
mod tolerance;
