//! Predictions and residuals.
//!
//! Both use the solver's working columns. Adding up the coefficients times the plain powers, as
//! the textbook twin [`predict`](crate::linear::predict) does, would lose digits wherever large
//! terms cancel, as they do for a polynomial in the year.

use super::intervals::Interval;
use super::noise::Noise;
use crate::base::error::{Error, Result};
use crate::base::precise::Precise;
use crate::data::{Data, Matrix, Names};
use crate::design::{Design, Inputs, Learnt};
use crate::formula::Expression;
use crate::kernel::{Block, combine_columns};
use crate::solver::{Basis, Pace};
use crate::textbook::standardize::mean;
use ndarray::{Array1, ArrayView1, ArrayView2, CowArray, Ix2};

/// All that a [`Fit`](super::Fit) needs in order to predict. It holds none of the rows.
#[derive(Debug, Clone)]
pub struct Predictor {
    pub(super) design: Design,
    pub(super) basis: Basis,
    /// The working weights, and then −1 for the target.
    pub(super) v: Vec<Precise>,
    /// Or why there are no intervals.
    pub(super) noise: Result<Noise, &'static str>,
}

impl Predictor {
    /// The names and levels of the data that was fitted. [`Reader::like`](crate::table::Reader::like)
    /// takes them to read another file in the same way.
    pub fn names(&self) -> &Names {
        &self.design.names
    }

    /// Whether the confidence intervals rest on other than the classical standard errors. The
    /// prediction intervals still take every new row's noise to be normal, and as large as the rest.
    pub fn has_robust_errors(&self) -> bool {
        self.noise.as_ref().is_ok_and(|noise| noise.meat.is_some())
    }

    /// ŷ for each row of `x`, which has the same features as the data that was fitted. A level that
    /// no fitted row had is given the average of the levels.
    pub fn predict(&self, x: ArrayView2<f64>) -> Result<Array1<f64>> {
        let predictions = self.predict_inputs(&self.design.inputs(x.into())?);
        self.require_in_range(x, predictions, "the prediction")
    }

    pub(super) fn predict_inputs(&self, inputs: &Matrix) -> Vec<f64> {
        let weights: Vec<f64> =
            self.v[..self.basis.width()].iter().map(|w| w.high).collect();
        let (centre, unit) = (self.basis.target_centre(), self.basis.target_unit());
        let combine = |block: &mut Block, out: &mut [f64]| {
            combine_columns(block, &weights, out);
            out.iter_mut().for_each(|y| *y = (*y + centre) * unit);
        };
        self.basis.map(inputs.view(), Pace::linear(weights.len()), combine)
    }

    /// y − ŷ for each row of `data`. Named columns are found by their names, and levels by theirs.
    pub fn residuals(&self, data: &Data) -> Result<Array1<f64>> {
        let x = self.features_of(data)?;
        let inputs = Inputs::bare(self.design.inputs(x.view().into())?, data.y());
        let (mut residuals, unit) =
            (self.basis.residuals(&inputs, &self.v), self.basis.target_unit());
        residuals.iter_mut().for_each(|r| *r *= unit);
        self.require_in_range(x.view(), residuals, "the residual")
    }

    /// The features of `data` in the order, and with the level numbers, of those that were fitted.
    pub fn features_of<'a>(&self, data: &Data<'a>) -> Result<CowArray<'a, f64, Ix2>> {
        self.names().require_target(data.names())?;
        self.names().arrange(data.x(), data.names())
    }

    /// The features of this row that lie outside the range of the rows that were fitted.
    pub fn outside_range(&self, row: ArrayView1<f64>) -> impl Iterator<Item = usize> {
        let is_outside = |(learnt, &x): (&Learnt, &f64)| matches!(*learnt, Learnt::Numbers { range: [low, high], .. } if x < low || x > high);
        self.design
            .features
            .iter()
            .zip(row)
            .map(is_outside)
            .zip(0..)
            .filter_map(|(is, j)| is.then_some(j))
    }

    /// Whether this row has a level that no fitted row had, and so is given the average.
    pub fn has_unseen_level(&self, row: ArrayView1<f64>) -> bool {
        self.design.features.iter().zip(row).any(|(learnt, &x)| match learnt {
            Learnt::Levels(shares) => {
                x.is_nan() || shares.get(x as usize).is_none_or(|&it| it == 0.0)
            }
            Learnt::Numbers { .. } => false,
        })
    }

    /// The column inside a target such as `log(wage)`, if predictions can be taken back to it.
    pub fn original_target(&self) -> Option<&str> {
        let target = self.transformed_target()?;
        target.undo(1.0).and(target.columns().next())
    }

    /// A prediction and its intervals in the units of the [`original_target`](Self::original_target),
    /// where a mean becomes a median. What has no counterpart there, such as an interval for `1 / y`
    /// that holds 0, is NaN.
    pub fn in_original_units(
        &self,
        Interval { fit, confidence, prediction }: Interval,
    ) -> Interval {
        let undo = |value| {
            self.transformed_target()
                .and_then(|it| it.undo(value))
                .filter(|it| it.is_finite())
        };
        let ends = |[low, high]: [f64; 2]| {
            let ends = undo(low).zip(undo(high)).map(|(a, b)| [a.min(b), a.max(b)]);
            ends.filter(|&[low, high]| {
                undo(fit).is_some_and(|it| low <= it && it <= high)
            })
        };
        let [confidence, prediction] =
            [confidence, prediction].map(|it| ends(it).unwrap_or([f64::NAN; 2]));
        Interval { fit: undo(fit).unwrap_or(f64::NAN), confidence, prediction }
    }

    pub(super) fn noise(&self, quantity: &'static str) -> Result<&Noise> {
        self.noise.as_ref().map_err(|&reason| Error::Undefined { quantity, reason })
    }

    fn transformed_target(&self) -> Option<&Expression> {
        Some(&self.names().recipe()?.terms.target)
            .filter(|target| target.as_column().is_none())
    }

    /// A bad cell spoils its row's result, so the cells need a look only if a result is bad.
    pub(super) fn require_in_range(
        &self,
        x: ArrayView2<f64>,
        results: Vec<f64>,
        what: &str,
    ) -> Result<Array1<f64>> {
        if results.iter().fold(true, |all, value| all & value.is_finite()) {
            return Ok(results.into());
        }
        self.names().check_cells(x, true)?;
        let row = results.iter().position(|value| !value.is_finite()).unwrap_or(0);
        Err(Error::out_of_range(row, what))
    }
}

/// The mean of the squared `errors`, weighted as the rows of `data` are, unless that is too large
/// or too small to be stored.
pub(crate) fn mean_square(errors: &Array1<f64>, data: &Data) -> Result<f64> {
    let mean_square = match data.row_weights() {
        Some(all) => mean(&(errors.pow2() * (&all / mean(&all)))),
        None => mean(&errors.pow2()),
    };
    let counts = |i: usize| data.row_weights().is_none_or(|all| all[i] > 0.0);
    if mean_square.is_normal()
        || errors.indexed_iter().all(|(i, &it)| it == 0.0 || !counts(i))
    {
        Ok(mean_square)
    } else {
        Err(Error::OutOfRange { quantity: "the mean squared error".into() })
    }
}
