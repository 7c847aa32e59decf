//! The covariance of the coefficients, and their standard errors.

use super::Fit;
use super::noise::Noise;
use crate::base::error::{Error, Result};
use crate::kernel::Block;
use libm::scalbn;
use ndarray::Array2;

impl Fit {
    /// The covariance matrix of the coefficients. Its diagonal holds the squared standard errors.
    pub fn covariance(&self) -> Result<Array2<f64>> {
        let (noise, mut directions) =
            (self.noise("covariances")?, self.as_working_weights());
        noise.triangle.divide(&mut directions);
        let a = &directions.view() * (noise.sd / self.residual_unit());
        let mut covariance = noise
            .meat
            .as_ref()
            .map_or_else(|| a.clone(), |meat| a.dot(meat))
            .dot(&a.t());
        for ((i, j), value) in covariance.indexed_iter_mut() {
            let exponent = self.predictor.coefficient_exponent(i)
                + self.predictor.coefficient_exponent(j);
            *value = Some(scalbn(*value, exponent))
                .filter(|it| {
                    it.is_normal() || i != j && it.is_finite() || *value == 0.0
                })
                .ok_or(Error::OutOfRange { quantity: "a covariance".into() })?;
        }
        Ok(covariance)
    }

    /// Each coefficient as a combination of the working weights, one to a row.
    fn as_working_weights(&self) -> Block {
        let p = self.coefficients.len();
        let mut block = Block::zeros(p, p);
        for &(row, j, value) in
            self.covariance.to_coefficients.entries().iter().filter(|entry| entry.1 < p)
        {
            block.column_mut(j)[row] = value.high;
        }
        block
    }

    /// A sandwich can give a variance of 0, which measures nothing.
    pub(super) fn std_errors(&self, noise: &Noise) -> Result<Vec<Option<f64>>> {
        let mut variances = vec![0.0; self.coefficients.len()];
        noise.variances(&mut self.as_working_weights(), &mut variances);
        let in_units = |(j, &variance): (usize, &f64)| {
            let error = (variance > 0.0)
                .then(|| noise.sd / self.residual_unit() * variance.sqrt());
            error
                .map(|error| {
                    self.predictor.in_units_of_coefficient(
                        j,
                        error,
                        "the standard error",
                    )
                })
                .transpose()
        };
        variances.iter().enumerate().map(in_units).collect()
    }
}
