//! The statistics of a fit.

use super::intervals::check_level;
use super::noise::Noise;
use super::{Fit, Resamples, Route};
use crate::base::error::{Error, Result};
use crate::model::huber::Huber;
use crate::solver::Penalty;
use crate::textbook::inference::{
    adjusted_r_squared, aic, bic, critical_t, f_p_value, f_statistic, log_likelihood,
    t_p_value,
};
use crate::textbook::resampling::percentile_interval;
use libm::scalbn;
use ndarray::{Array2, s};

/// The coefficient table and the measures of fit. `None` means undefined, and printing the
/// summary says why.
///
/// ```
/// use leastwise::{Model, datasets};
///
/// let cats = datasets::cats();
/// let summary = Model::linear().fit(&cats.data()?)?.summary()?;
/// assert!(summary.p_values[1].is_some_and(|p| p < 1e-30));
/// println!("{summary}");
/// # Ok::<(), leastwise::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// What each coefficient multiplies.
    pub terms: Vec<String>,
    /// The coefficients, intercept first.
    pub coefficients: Vec<f64>,
    /// How much each coefficient would vary from one sample to another.
    pub std_errors: Vec<Option<f64>>,
    /// Each coefficient over its standard error.
    pub t_values: Vec<Option<f64>>,
    /// Two-sided. One below [`Summary::SMALLEST_P`] is given as that bound.
    pub p_values: Vec<Option<f64>>,
    /// Each coefficient's confidence interval, as `[low, high]`.
    pub intervals: Vec<Option<[f64; 2]>>,
    /// How often such an interval holds the truth, such as 0.95.
    pub level: f64,
    /// The estimated standard deviation of the noise, in the units of the target.
    pub residual_sd: Option<f64>,
    /// See [`Fit::r_squared`].
    pub r_squared: Option<f64>,
    /// R² after charging for each slope.
    pub adj_r_squared: Option<f64>,
    /// The test of all the slopes together. Uncentred if there is no intercept.
    pub f_statistic: Option<f64>,
    /// The p-value of F.
    pub f_p_value: Option<f64>,
    /// Σ r², weighted as the rows are.
    pub deviance: Option<f64>,
    /// The same for the model with no slopes.
    pub null_deviance: Option<f64>,
    /// The logarithm of the likelihood at its maximum, if the noise is normal.
    pub log_likelihood: Option<f64>,
    /// Akaike's information criterion. As in R, the variance of the noise counts as a parameter.
    pub aic: Option<f64>,
    /// Schwarz's Bayesian information criterion.
    pub bic: Option<f64>,
    /// N.
    pub rows: usize,
    /// The residual degrees of freedom: N less the number of weights.
    pub freedom: usize,
    /// The degrees of freedom of t, and of the denominator of F: the same, or else the number of
    /// clusters less 1.
    pub test_freedom: usize,
    /// How the standard errors were found, unless in the classical way.
    pub errors: Option<String>,
    /// How many resamples could not be fitted, after a bootstrap.
    pub failed_resamples: Option<usize>,
    /// Why the standard errors are undefined, if they are.
    pub undefined_because: Option<&'static str>,
    /// How the fit was computed.
    pub route: Route,
    pub(super) intercept: bool,
    pub(super) penalty: Option<Penalty>,
    pub(super) huber: Option<Huber>,
    pub(super) first_failure: Option<Error>,
}

impl Summary {
    /// Smaller p-values are at the end of the range of `f64`, and print as `< 1e-307`.
    pub const SMALLEST_P: f64 = crate::base::format::SMALLEST_P;

    /// The number of weights, not counting the intercept.
    pub(super) fn slopes(&self) -> usize {
        self.terms.len() - usize::from(self.intercept)
    }
}

impl Fit {
    /// Standard errors, t, p, 95% intervals, R², F and the information criteria.
    pub fn summary(&self) -> Result<Summary> {
        self.summary_at(0.95)
    }

    /// The same, with intervals at another `level`.
    pub fn summary_at(&self, level: f64) -> Result<Summary> {
        check_level(level)?;
        let (p, intercept) = (self.coefficients.len(), self.predictor.design.intercept);
        let (slopes, freedom) =
            ((p - usize::from(intercept)) as f64, self.freedom() as f64);
        let (noise, squares) =
            (self.predictor.noise.as_ref().ok(), self.sample.squares);
        let test_freedom = noise.map_or(freedom, |noise| noise.freedom);
        let std_errors =
            noise.map_or(Ok(vec![None; p]), |noise| self.std_errors(noise))?;
        let t_values = Vec::from_iter(
            self.coefficients
                .iter()
                .zip(&std_errors)
                .map(|(w, error)| Some(w / (*error)?)),
        );
        let t = critical_t(level, test_freedom);
        let interval = |j: usize| {
            let (w, margin) = (self.coefficients[j], t * std_errors[j]?);
            let percentiles = |it: &Resamples| {
                percentile_interval(&it.coefficients.column(j).to_vec(), level)
            };
            let ends =
                self.resamples.as_ref().map_or([w - margin, w + margin], percentiles);
            ends.iter().all(|end| end.is_finite()).then_some(ends)
        };
        let f =
            noise.filter(|_| slopes > 0.0).and_then(|noise| self.f_of_slopes(noise));
        let can_adjust = freedom > 0.0 && self.penalty.is_none();
        let bounded = |p: f64| p.max(Summary::SMALLEST_P);
        let likelihood = noise
            .and(squares.residual)
            .filter(|_| self.huber.is_none())
            .map(|squares| self.log_likelihood(squares));
        let (rows, parameters) = (self.sample.rows as f64, p as f64 + 1.0);
        Ok(Summary {
            terms: self.terms(),
            coefficients: self.coefficients.to_vec(),
            p_values: t_values
                .iter()
                .map(|t| t.map(|t| bounded(t_p_value(t, test_freedom))))
                .collect(),
            t_values,
            intervals: (0..p).map(interval).collect(),
            level,
            std_errors,
            residual_sd: noise.map(|noise| noise.sd),
            r_squared: self.r_squared(),
            adj_r_squared: self
                .r_squared()
                .filter(|_| can_adjust)
                .map(|r2| adjusted_r_squared(r2, slopes, freedom)),
            f_statistic: f,
            f_p_value: f.map(|f| bounded(f_p_value(f, slopes, test_freedom))),
            deviance: self.in_squared_units(squares.residual),
            null_deviance: self.in_squared_units(squares.total),
            log_likelihood: likelihood,
            aic: likelihood.map(|likelihood| aic(likelihood, parameters)),
            bic: likelihood.map(|likelihood| bic(likelihood, parameters, rows)),
            rows: self.sample.rows,
            freedom: self.freedom(),
            test_freedom: test_freedom as usize,
            errors: self.errors.clone(),
            failed_resamples: self.resamples.as_ref().map(|it| it.failed),
            first_failure: self
                .resamples
                .as_ref()
                .and_then(|it| it.first_failure.clone()),
            huber: self.huber,
            undefined_because: self.working_sd().err(),
            route: self.route,
            intercept,
            penalty: self.penalty,
        })
    }

    /// The test of all the slopes together.
    fn f_of_slopes(&self, noise: &Noise) -> Option<f64> {
        let (first, p) =
            (usize::from(self.predictor.design.intercept), self.coefficients.len());
        let squares = match noise.meat {
            None => self.sample.squares.explained,
            Some(_) => noise
                .wald_squares(
                    &Array2::eye(p).slice(s![first.., ..]),
                    &self.coordinates(noise),
                )?
                .sum(),
        };
        Some(f_statistic(squares, (p - first) as f64, noise.sd / self.residual_unit()))
    }

    /// Units and row weights only add to it, so it is finite even where Σ r² is not.
    fn log_likelihood(&self, working_squares: f64) -> f64 {
        let rows = self.sample.rows as f64;
        log_likelihood(working_squares, rows) - rows * libm::log(self.residual_unit())
            + self.sample.log_row_weights.unwrap_or(0.0) / 2.0
    }

    /// A working sum of squares in the target's units, unless it is outside the range of `f64`.
    fn in_squared_units(&self, squares: Option<f64>) -> Option<f64> {
        let Some(squares) = squares else { return Some(0.0) };
        Some(scalbn(squares, 2 * libm::ilogb(self.residual_unit())))
            .filter(|it| it.is_normal())
    }
}
