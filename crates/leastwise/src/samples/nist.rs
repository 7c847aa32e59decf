//! NIST's eleven reference problems for linear least squares, whose answers are certified to
//! 15 digits.

use super::datasets::embedded;
use crate::data::Dataset;
use crate::model::Model;
use crate::textbook::conditioning::correct_digits;
use ndarray::{Array2, ArrayRef1};

/// A data set, the model to fit to it, and the certified answer.
#[derive(Debug, Clone)]
pub struct Problem {
    /// NIST's name for it.
    pub name: &'static str,
    /// The data.
    pub dataset: Dataset,
    /// The model.
    pub model: Model,
}

macro_rules! problem {
    ($name:literal, $features:expr, $model:expr) => {
        Problem {
            name: $name,
            dataset: embedded(
                include_str!(concat!("../../data/nist/", $name, ".csv")),
                &$features,
                "y",
            ),
            model: $model,
        }
    };
}

/// All eleven, in NIST's order.
pub fn problems() -> Vec<Problem> {
    let through_origin = Model::linear().without_intercept();
    vec![
        problem!("Norris", ["x"], Model::linear()),
        problem!("Pontius", ["x"], Model::polynomial(2)),
        problem!("NoInt1", ["x"], through_origin),
        problem!("NoInt2", ["x"], through_origin),
        problem!("Filip", ["x"], Model::polynomial(10)),
        problem!("Longley", ["x1", "x2", "x3", "x4", "x5", "x6"], Model::linear()),
        problem!("Wampler1", ["x"], Model::polynomial(5)),
        problem!("Wampler2", ["x"], Model::polynomial(5)),
        problem!("Wampler3", ["x"], Model::polynomial(5)),
        problem!("Wampler4", ["x"], Model::polynomial(5)),
        problem!("Wampler5", ["x"], Model::polynomial(5)),
    ]
}

impl Problem {
    /// The certified values of `coefficients`, `std_errors`, `residual_sd`, `r_squared` or
    /// `f_statistic`. Empty where a perfect fit leaves the quantity undefined.
    pub fn certified(&self, quantity: &str) -> Vec<f64> {
        let key = format!("{},{quantity},", self.name);
        let lines = include_str!("../../data/nist/certified.csv").lines();
        lines
            .filter_map(|line| line.strip_prefix(&key)?.split_once(',')?.1.parse().ok())
            .collect()
    }

    /// The textbook's design matrix for this problem: ones, if it has an intercept, and then
    /// the plain powers.
    pub fn design_matrix(&self) -> Array2<f64> {
        let matrix =
            self.dataset.data().and_then(|data| self.model.design_matrix(&data));
        matrix.expect("NIST's problems are well formed").0
    }

    /// The correct digits in the worst of these coefficients: none, if they are not as many as
    /// the problem has.
    pub fn worst_digits(&self, coefficients: &ArrayRef1<f64>) -> f64 {
        let certified = self.certified("coefficients");
        let most = if coefficients.len() == certified.len() { 15.0 } else { 0.0 };
        let pairs = coefficients.iter().zip(certified);
        pairs.map(|(&found, exact)| correct_digits(found, exact)).fold(most, f64::min)
    }
}
