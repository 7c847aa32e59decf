//! The design matrix, described but never stored.
//!
//! A [`Design`] holds all that is learnt from the rows before any weight is: the medians that fill
//! gaps, the levels that occur, and the knots of splines. With those it turns features into
//! [`Inputs`], and each column of the matrix is a [`Product`] of inputs.

mod inputs;
mod labels;
mod learn;
mod product;
mod spline;

pub(crate) use inputs::Inputs;
pub(crate) use learn::distinct_values;
pub(crate) use product::{Part, Parts, Product};
pub(crate) use spline::Spline;

use crate::base::error::{Error, Result};
use crate::data::{Matrix, Names};
use crate::formula::Term;
use ndarray::{Array2, ArrayView2, ShapeBuilder, s};

/// Stands in an input for a level that the training rows lack.
pub(crate) const UNSEEN: f64 = -1.0;

#[derive(Debug, Clone)]
pub(crate) struct Design {
    pub names: Names,
    pub intercept: bool,
    pub terms: Vec<Term>,
    /// The columns of the design matrix, in order.
    pub columns: Vec<Product>,
    pub features: Vec<Learnt>,
    /// Their values follow the features among the inputs.
    pub splines: Vec<Spline>,
}

/// What the training rows showed of one feature.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Learnt {
    /// Its smallest and largest value, and its median if gaps are to be filled.
    Numbers { range: [f64; 2], median: Option<f64> },
    /// The share of the rows that has each level.
    Levels(Vec<f64>),
}

impl Design {
    /// P, the number of columns and so of weights.
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// The inputs for features that are in the order, and have the level numbers, of `names`.
    pub fn inputs<'a>(&self, mut x: Matrix<'a>) -> Result<Matrix<'a>> {
        if x.ncols() != self.features.len() {
            return Err(Error::FeatureCount {
                expected: self.features.len(),
                found: x.ncols(),
            });
        }
        // A bad cell shows in its row's result, unless it is not used or goes through a spline.
        self.names
            .check_cells(x.view(), !self.splines.is_empty() || self.terms.is_empty())?;
        fill(&self.features, &mut x);
        Ok(self.with_splines(x))
    }

    fn with_splines<'a>(&self, x: Matrix<'a>) -> Matrix<'a> {
        if self.splines.is_empty() {
            return x;
        }
        let width = x.ncols() + self.splines.iter().map(Spline::count).sum::<usize>();
        let (mut inputs, mut next) = (Array2::zeros((x.nrows(), width).f()), x.ncols());
        inputs.slice_mut(s![.., ..next]).assign(&x);
        for spline in &self.splines {
            let values = inputs.slice_mut(s![.., next..next + spline.count()]);
            spline.evaluate(x.column(spline.feature), values);
            next += spline.count();
        }
        inputs.into()
    }

    /// The design matrix itself, with every indicator and power written out.
    pub fn matrix(&self, inputs: ArrayView2<f64>) -> Array2<f64> {
        let cell = |(i, j): (usize, usize)| {
            let value = |&part: &Part| match part {
                Part::Power { input, power } => {
                    libm::pow(inputs[[i, input]], power as f64)
                }
                Part::Level { input, level } => match inputs[[i, input]] {
                    UNSEEN => self.shares(input)[level],
                    found => f64::from(found == level as f64),
                },
            };
            self.columns[j].parts.iter().map(value).product()
        };
        Array2::from_shape_fn((inputs.nrows(), self.width()), cell)
    }

    /// The share of the training rows that has each level of feature `j`.
    pub fn shares(&self, j: usize) -> &[f64] {
        match self.features.get(j) {
            Some(Learnt::Levels(shares)) => shares,
            _ => &[],
        }
    }
}

/// Puts the median in each gap, and [`UNSEEN`] for each level that the training rows lack.
/// The features are copied only if there is one.
fn fill(features: &[Learnt], x: &mut Matrix) {
    for (j, learnt) in features.iter().enumerate() {
        let (shares, filling): (&[f64], _) = match learnt {
            Learnt::Numbers { median: None, .. } => continue,
            Learnt::Numbers { median: Some(median), .. } => (&[], *median),
            Learnt::Levels(shares) => (shares, UNSEEN),
        };
        let is_gap =
            |value: f64| value.is_nan() || shares.get(value as usize) == Some(&0.0);
        if x.column(j).iter().any(|&value| is_gap(value)) {
            x.column_mut(j)
                .mapv_inplace(|value| if is_gap(value) { filling } else { value });
        }
    }
}
