//! The library's numbers against independent answers: published values, exact rational
//! arithmetic, finite differences and plain refitting.

mod accuracy;
mod cases;
mod cats;
mod descent;
mod exact;
mod inference;
mod interactions;
mod invariance;
mod refusals;
mod ridge;
mod textbook;
mod validation;
