//! A fit whose standard errors come from refitting.

use super::Fit;
use crate::base::error::{Error, Result};
use crate::design::Inputs;
use crate::kernel::fill_lower_triangle;
use crate::model::Model;
use ndarray::{Array1, Array2, Axis};

/// What a [`Bootstrap`](crate::Bootstrap) found.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Resamples {
    /// The coefficients of each resample that could be fitted, one to a row.
    pub coefficients: Array2<f64>,
    /// How many could not be.
    pub failed: usize,
    /// Why the first of those could not.
    pub first_failure: Option<Error>,
}

/// The answer on other rows: its coefficients, and how far its working weights are from this fit's.
pub(crate) type Refit = [Array1<f64>; 2];

impl Fit {
    /// The resamples behind the standard errors, if those come from a bootstrap.
    pub fn resamples(&self) -> Option<&Resamples> {
        self.resamples.as_ref()
    }

    /// Fits the same columns, with the same knots and levels, to other `inputs`.
    pub(crate) fn refit(&self, model: &Model, inputs: &Inputs) -> Result<Refit> {
        let (predictor, (solution, _)) =
            (&self.predictor, model.solve(&self.predictor.design, inputs)?);
        let coefficients = solution.coefficients_in(&predictor.basis);
        let v = self.covariance.to_coefficients.solve(&coefficients, -1.0);
        let in_units = |j: usize| {
            predictor.in_units_of_coefficient(
                j,
                coefficients[j].rounded(),
                "the coefficient",
            )
        };
        let changes =
            (0..coefficients.len()).map(|j| (v[j] - predictor.v[j]).rounded());
        Ok([
            (0..coefficients.len()).map(in_units).collect::<Result<_>>()?,
            changes.collect(),
        ])
    }

    /// The same fit with the covariance of the `refits`, which the `description` is of.
    pub(crate) fn with_refits(
        mut self,
        refits: Vec<Result<Refit>>,
        description: String,
        freedom: Option<usize>,
    ) -> Result<Self> {
        let first_failure =
            refits.iter().find_map(|refit| refit.as_ref().err().cloned());
        let fitted = Vec::from_iter(refits.iter().flatten());
        if fitted.len() < 2
            && let Some(cause) = first_failure
        {
            return Err(Error::InResamples { cause: cause.into() });
        }
        let shape = (fitted.len(), self.coefficients.len());
        let [coefficients, changes] =
            [0, 1].map(|k| Array2::from_shape_fn(shape, |(b, j)| fitted[b][k][j]));
        let unit = self.residual_unit();
        if let Ok(noise) = &mut self.predictor.noise {
            let centred = &changes - changes.sum_axis(Axis(0)) / shape.0 as f64;
            let z = centred.dot(&noise.triangle.upper().t()) * (unit / noise.sd);
            let mut meat = z.t().dot(&z) / (shape.0 - 1) as f64;
            fill_lower_triangle(&mut meat);
            noise.meat = Some(meat);
            noise.freedom = freedom.map_or(noise.freedom, |it| it as f64);
        }
        let resamples =
            Resamples { coefficients, failed: refits.len() - shape.0, first_failure };
        Ok(Self { errors: Some(description), resamples: Some(resamples), ..self })
    }
}
