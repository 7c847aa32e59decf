//! How far a prediction may be from the truth.

use super::Predictor;
use crate::base::error::{Error, Result};
use crate::solver::Pace;
use crate::textbook::inference::{confidence_margin, critical_t, prediction_margin};
use ndarray::{ArrayView1, ArrayView2};

/// A prediction and its two intervals, each as `[low, high]`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Interval {
    /// ŷ.
    pub fit: f64,
    /// For the mean of the target over all cases with these features.
    pub confidence: [f64; 2],
    /// For the target of one new case with these features.
    pub prediction: [f64; 2],
}

impl Predictor {
    /// The intervals at `level`, such as 0.95, for each row of `x`. After a weighted fit, a new
    /// case's noise depends on its own weight, which is 1 unless `row_weights` are given.
    pub fn intervals(
        &self,
        x: ArrayView2<f64>,
        row_weights: Option<ArrayView1<f64>>,
        level: f64,
    ) -> Result<Vec<Interval>> {
        check_level(level)?;
        if let Some(row_weights) = row_weights.filter(|all| all.len() != x.nrows()) {
            return Err(Error::RowCount {
                features: x.nrows(),
                targets: row_weights.len(),
            });
        }
        let noise = self.noise("intervals")?;
        let inputs = self.design.inputs(x.into())?;
        let fits = self.predict_inputs(&inputs);
        let pace = Pace::quadratic(self.basis.width());
        let forms = self
            .basis
            .map(inputs.view(), pace, |block, out| noise.variances(block, out));

        let t = critical_t(level, noise.freedom);
        let interval = |i: usize| {
            let weight = row_weights.map_or(1.0, |all| all[i]);
            let (s, h) = (
                noise.sd / weight.sqrt(),
                forms[i] * noise.row_unit * weight * noise.row_unit,
            );
            let around = |margin: f64| [fits[i] - margin, fits[i] + margin];
            let (confidence, prediction) =
                (confidence_margin(t, s, h), prediction_margin(t, s, h));
            Interval {
                fit: fits[i],
                confidence: around(confidence),
                prediction: around(prediction),
            }
        };
        let intervals: Vec<Interval> = (0..fits.len()).map(interval).collect();
        match intervals
            .iter()
            .position(|it| !it.prediction.iter().all(|end| end.is_finite()))
        {
            None => Ok(intervals),
            Some(row) => {
                self.names().check_cells(x, true)?;
                Err(Error::out_of_range(row, "the interval"))
            }
        }
    }
}

pub(super) fn check_level(level: f64) -> Result<()> {
    if level > 0.0 && level < 1.0 {
        Ok(())
    } else {
        Err(Error::bad("the level", level, "between 0 and 1, such as 0.95"))
    }
}
