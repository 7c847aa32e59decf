//! The library's numbers against independent answers: published values, exact rational
//! arithmetic, finite differences and plain refitting.

mod accuracy;
mod cases;
mod cats;
mod causes;
mod coverage;
mod descent;
mod edges;
mod exact;
mod factors;
mod formulas;
mod inference;
mod interactions;
mod invariance;
mod refusals;
mod ridge;
mod robust;
mod textbook;
mod validation;
mod weighted;
