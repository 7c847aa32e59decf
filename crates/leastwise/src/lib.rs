//! Linear regression that reads like its formulas and is right on hard data.
//!
//! ```
//! use leastwise::{Data, Model, ndarray::array};
//!
//! let x = array![[1.0], [2.0], [3.0], [4.0]];
//! let y = array![3.1, 4.9, 7.2, 8.8];
//! let fit = Model::linear().fit(&Data::new(x.view(), y.view())?)?;
//! assert_eq!(fit.equation(), "y = 1.15000 + 1.94000 x1");
//! println!("{}", fit.summary()?);
//! # Ok::<(), leastwise::Error>(())
//! ```
//!
//! The library has two faces.
//!
//! - **The checked one** is what to use on real data: [`Data`] or a [`Formula`] on a
//!   [`table`], [`Model`], [`Fit`], [`cross_validate`] and [`converge`]. Bad input gives an
//!   [`Error`] that says where, why and what to try.
//! - **The chapters' functions**, in modules such as [`loss`], [`descent`], [`cholesky`] and
//!   [`qr`], each read like one formula of the course. They take plain numbers and arrays, and
//!   panic if the shapes do not match.
//!
//! A fit calls the chapters' functions wherever that costs nothing: reflections, small Cholesky
//! factors, descent, and the formulas of a summary. Its passes over the rows are tuned twins of
//! them, which tests hold to the same answers.

#![warn(missing_docs)]

// Each layer imports only from those above it.
mod base;

mod kernel;

mod textbook;

mod formula;

mod data;

pub mod table;

mod design;

mod solver;

mod model;

pub mod validation;

mod samples;

pub use base::error::{Error, Result};
pub use base::{format, precise, random};
pub use data::{Data, Dataset, Names};
pub use formula::{Formula, MAX_DEGREE, MAX_WEIGHTS};
pub use kernel::{add_scaled, dot};
#[cfg(feature = "saving")]
pub use model::SavedModel;
pub use model::stopping::{self, Stop, converge};
pub use model::{
    Diagnostics, Errors, Fit, Interval, Model, NestedTest, Objective, Predictor,
    Resamples, Route, Summary, TermTest,
};
pub use ndarray;
pub use samples::{datasets, nist, synthetic};
pub use solver::{Method, Solver};
pub use textbook::{
    causes, cholesky, comparison, conditioning, correlation, derivatives, descent,
    huber, inference, influence, least_squares, line, linear, logarithms, loss,
    normal_equations, polynomials, qr, resampling, ridge, sandwich, standardize, sums,
    weighted,
};
pub use validation::{
    Bootstrap, Folds, choose_degree, choose_lambda, cross_validate, hold_out,
    log_spaced, ridge_grid,
};
