//! What a fit looks like row by row.

use super::Fit;
use crate::base::error::{Error, Result};
use crate::data::{Data, Matrix};
use crate::design::Learnt;
use crate::kernel::{Block, Extent, extents};
use crate::solver::{Pace, Squares};
use crate::textbook::inference::{normal_score, standardized_residual};
use crate::textbook::influence::{cooks_distance, durbin_watson};
use ndarray::{Array1, ArrayView2};

/// The fitted rows give their own sum of squares again to within this share of it.
const SAME_SQUARES: f64 = 1e-6;

/// One value of each kind for every row that was fitted.
#[derive(Debug, Clone, PartialEq)]
pub struct Diagnostics {
    /// ŷ.
    pub fitted: Array1<f64>,
    /// y − ŷ. All 0 for a perfect fit.
    pub residuals: Array1<f64>,
    /// How much each row's own target counts towards its prediction, from 0 to 1.
    pub leverage: Array1<f64>,
    /// Each residual over its own standard deviation. Undefined for a row of leverage 1, and
    /// wherever the residual standard deviation is.
    pub standardized_residuals: Vec<Option<f64>>,
    /// How far the weights would move without each row. Undefined where the above is, and under
    /// Huber's loss.
    pub cooks_distance: Vec<Option<f64>>,
    /// Durbin and Watson's statistic, for the rows in their given order. Undefined wherever the
    /// residual standard deviation is.
    pub durbin_watson: Option<f64>,
}

impl Fit {
    /// The diagnostics of `data`. Any but the data that was fitted is refused, since leverages and
    /// standardised residuals mean nothing for other rows.
    pub fn diagnostics(&self, data: &Data) -> Result<Diagnostics> {
        let (x, mut residuals) = self.fitted_residuals(data)?;
        let root_weight =
            |i: usize| data.row_weights().map_or(1.0, |all| all[i].sqrt());
        let weighted = weighted(&residuals, data);
        if self.sample.squares.residual.is_none() {
            (0..data.rows())
                .filter(|&i| root_weight(i) > 0.0)
                .for_each(|i| residuals[i] = 0.0);
        }
        let leverage = self.settled_leverage(data)?;
        let s = self.working_sd().ok().map(|sd| sd * self.residual_unit());
        let standardize = |i: usize| {
            let is_defined = leverage[i] < 1.0 && root_weight(i) > 0.0;
            s.filter(|_| is_defined)
                .map(|s| standardized_residual(weighted[i], s, leverage[i]))
        };
        let standardized_residuals = Vec::from_iter((0..data.rows()).map(standardize));
        let parameters = self.coefficients.len() as f64;
        let influence = |(t, &h): (&Option<f64>, &f64)| {
            t.filter(|_| self.huber.is_none()).map(|t| cooks_distance(t, h, parameters))
        };
        let counted = |s: f64| {
            Array1::from_iter(
                (0..data.rows())
                    .filter(|&i| root_weight(i) > 0.0)
                    .map(|i| weighted[i] / s),
            )
        };
        Ok(Diagnostics {
            fitted: self.predict(x.view())?,
            cooks_distance: standardized_residuals
                .iter()
                .zip(&leverage)
                .map(influence)
                .collect(),
            durbin_watson: s.map(|s| durbin_watson(&counted(s))),
            residuals,
            leverage,
            standardized_residuals,
        })
    }

    /// The features of `data` as they were fitted, and its residuals. Other data is refused.
    pub(super) fn fitted_residuals<'a>(
        &self,
        data: &Data<'a>,
    ) -> Result<(Matrix<'a>, Array1<f64>)> {
        let (x, residuals) = (self.predictor.features_of(data)?, self.residuals(data)?);
        if self.was_fitted_to(data, x.view(), &weighted(&residuals, data)) {
            return Ok((x, residuals));
        }
        let reason =
            "this is not the data that was fitted; use `residuals` for other data";
        Err(Error::Undefined { quantity: "diagnostics", reason })
    }

    /// The leverages, with exactly 1 for any that cannot be told from it.
    pub(super) fn settled_leverage(&self, data: &Data) -> Result<Array1<f64>> {
        let nearly_one = 1.0 - 16.0 * self.leverage_error();
        Ok(self.leverage(data)?.mapv_into(|h| if h < nearly_one { h } else { 1.0 }))
    }

    /// Whether the rows are as many, have the same ranges, and leave the same sum of squares.
    fn was_fitted_to(
        &self,
        data: &Data,
        x: ArrayView2<f64>,
        weighted: &Array1<f64>,
    ) -> bool {
        let counted = data.counted_rows();
        let has_same_range = |(learnt, extent): (&Learnt, Extent)| match *learnt {
            Learnt::Numbers { range, median: None } => {
                range == [extent.min, extent.max]
            }
            _ => true,
        };
        let squares = (weighted / self.residual_unit()).pow2().sum();
        let Squares { residual, rounding, .. } = self.sample.squares;
        let expected = residual.unwrap_or(0.0);
        counted.as_ref().map_or(data.rows(), Vec::len) == self.sample.rows
            && (counted.is_some()
                || self
                    .predictor
                    .design
                    .features
                    .iter()
                    .zip(extents(x))
                    .all(has_same_range))
            && (squares - expected).abs() <= SAME_SQUARES * expected + 2.0 * rounding
    }

    /// h = w·xᵀ(XᵀWX)⁻¹x for each fitted row x of weight w, with the penalty added under ridge.
    pub(crate) fn leverage(&self, data: &Data) -> Result<Array1<f64>> {
        let (predictor, covariance) = (&self.predictor, &self.covariance);
        let x = predictor.features_of(data)?;
        let forms = |block: &mut Block, out: &mut [f64]| {
            covariance.left_out.iter().for_each(|&j| block.column_mut(j).fill(0.0));
            covariance.inverse.add_quadratic_forms(block, out);
        };
        let (inputs, pace) = (
            predictor.design.inputs(x.view().into())?,
            Pace::quadratic(predictor.basis.width()),
        );
        let forms = predictor.basis.map(inputs.view(), pace, forms);
        let forms = predictor.require_in_range(x.view(), forms, "the leverage")?;
        Ok(match data.row_weights() {
            Some(row_weights) => forms * (&row_weights * self.sample.row_unit.powi(2)),
            None => forms,
        })
    }

    pub(crate) fn leverage_error(&self) -> f64 {
        self.covariance.leverage_error
    }
}

/// Each residual times the root of its row's weight.
fn weighted(residuals: &Array1<f64>, data: &Data) -> Array1<f64> {
    data.row_weights().map_or_else(|| residuals.clone(), |all| all.sqrt() * residuals)
}

impl Diagnostics {
    /// The points of a normal quantile plot: the standardised residuals in order, each after the
    /// value that normal noise would be expected to give.
    pub fn normal_quantiles(&self) -> Vec<(f64, f64)> {
        let mut sorted: Vec<f64> =
            self.standardized_residuals.iter().flatten().copied().collect();
        sorted.sort_unstable_by(f64::total_cmp);
        sorted
            .iter()
            .enumerate()
            .map(|(rank, &r)| (normal_score(rank, sorted.len()), r))
            .collect()
    }
}
