//! A fitted model, in the user's own units.

mod anova;
mod covariance;
mod diagnostics;
mod equation;
mod intervals;
mod nested;
mod noise;
mod predictor;
mod report;
mod resamples;
mod sandwich;
#[cfg(feature = "saving")]
mod saved;
mod summary;

pub use anova::TermTest;
pub use diagnostics::Diagnostics;
pub use intervals::Interval;
pub use nested::NestedTest;
pub use predictor::Predictor;
pub(crate) use predictor::mean_square;
pub use resamples::Resamples;
pub use sandwich::Errors;
#[cfg(feature = "saving")]
pub use saved::SavedModel;
pub use summary::Summary;

use super::huber::Huber;
use crate::base::error::{Error, Result};
use crate::data::{Data, Names};
use crate::design::{Design, Inputs};
use crate::solver::{Covariance, Inverse, Method, Penalty, Solution, Squares};
use crate::textbook::inference::{r_squared, residual_sd};
use libm::{ilogb, scalbn};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use noise::Noise;
use std::fmt;

/// Underflow in a coefficient is harmless while it costs no more than its last digits, or while
/// the whole term is this small beside the target.
const NEGLIGIBLE_TERM: f64 = 1e-5;

/// The result of [`Model::fit`](crate::Model::fit).
///
/// ```
/// use leastwise::{Model, datasets, ndarray::array};
///
/// let cats = datasets::cats();
/// let fit = Model::linear().fit(&cats.data()?)?;
/// assert_eq!(fit.equation(), "heart_g = -0.356662 + 4.03406 body_kg");
///
/// let heart_g = fit.predict(array![[3.0]].view())?[0];
/// assert!((heart_g - 11.7455).abs() < 1e-4);
/// # Ok::<(), leastwise::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Fit {
    predictor: Predictor,
    covariance: Covariance,
    coefficients: Array1<f64>,
    penalty: Option<Penalty>,
    huber: Option<Huber>,
    /// How the standard errors were found, unless in the usual way.
    errors: Option<String>,
    resamples: Option<Resamples>,
    route: Route,
    sample: Sample,
}

/// What is remembered of the rows that were fitted.
#[derive(Debug, Clone)]
struct Sample {
    rows: usize,
    squares: Squares,
    target_range: [f64; 2],
    /// The unit of the roots of the row weights, in which the sums of squares are.
    row_unit: f64,
    /// The sum of the logarithms of the row weights, if there were any.
    log_row_weights: Option<f64>,
}

/// How a fit was computed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Route {
    /// The method that ran.
    pub method: Method,
    /// How many passes of iterative refinement followed it.
    pub refinements: usize,
}

impl Fit {
    pub(crate) fn new(
        design: Design,
        inputs: &Inputs,
        solution: Solution,
        penalty: Option<Penalty>,
        huber: Option<Huber>,
    ) -> Result<Self> {
        let Solution {
            basis,
            v,
            coefficients,
            covariance,
            squares,
            method,
            refinements,
        } = solution;
        let target = inputs.extents[inputs.target()];
        let sample = Sample {
            rows: inputs.rows(),
            squares,
            target_range: [target.min, target.max],
            row_unit: inputs.row_unit,
            log_row_weights: inputs.row_weights.map(sum_of_logs),
        };
        let noise = sample.residual_sd(design.width(), penalty).and_then(|sd| {
            let (Inverse::Triangle(triangle), row_unit) =
                (&covariance.inverse, sample.row_unit)
            else {
                unreachable!("only a penalised fit has no triangle");
            };
            let sd = huber.map_or(Some(sd), |huber| huber.scale);
            Ok(Noise {
                sd: sd
                    .ok_or("most rows are fitted exactly, so the robust scale is 0")?
                    * basis.target_unit()
                    / row_unit,
                freedom: (sample.rows - design.width()) as f64,
                row_unit,
                triangle: triangle.clone(),
                meat: huber
                    .map(|huber| Array2::eye(design.width()) * huber.spread.powi(2)),
            })
        });
        let predictor = Predictor { design, basis, v, noise };
        let in_units = |(j, &working)| {
            predictor.in_units_of_coefficient(j, working, "the coefficient")
        };
        let coefficients =
            coefficients.iter().enumerate().map(in_units).collect::<Result<_>>()?;
        let route = Route { method, refinements };
        Ok(Self {
            predictor,
            covariance,
            coefficients,
            penalty,
            huber,
            errors: None,
            resamples: None,
            route,
            sample,
        })
    }

    /// One for each of the [`terms`](Self::terms): the intercept first, if there is one.
    pub fn coefficients(&self) -> &Array1<f64> {
        &self.coefficients
    }

    /// What each coefficient multiplies, such as `(intercept)`, `age^2` or `age:sex[M]`.
    pub fn terms(&self) -> Vec<String> {
        self.predictor.design.column_names()
    }

    /// Each factor that has a level with no indicator, and that level.
    pub fn baselines(&self) -> Vec<(String, String)> {
        self.predictor.design.baselines()
    }

    /// The names and levels of the data that was fitted.
    pub fn names(&self) -> &Names {
        self.predictor.names()
    }

    /// Which method ran, and how often its answer was refined.
    pub fn route(&self) -> Route {
        self.route
    }

    /// The part of the fit that predicts, which can be saved.
    pub fn predictor(&self) -> &Predictor {
        &self.predictor
    }

    /// ŷ for each row of `x`, which has the same features as the data that was fitted.
    pub fn predict(&self, x: ArrayView2<f64>) -> Result<Array1<f64>> {
        self.predictor.predict(x)
    }

    /// As [`Fit::predict`], for a model of one feature.
    pub fn predict_one_feature(&self, x: ArrayView1<f64>) -> Result<Array1<f64>> {
        self.predict(x.insert_axis(Axis(1)))
    }

    /// The intervals at `level`, such as 0.95, for each row of `x`.
    ///
    /// ```
    /// use leastwise::{Model, datasets, ndarray::array};
    ///
    /// let cats = datasets::cats();
    /// let fit = Model::linear().fit(&cats.data()?)?;
    /// let [low, high] = fit.intervals(array![[3.0]].view(), 0.95)?[0].prediction;
    /// assert_eq!(format!("{low:.1} to {high:.1} g"), "8.9 to 14.6 g");
    /// # Ok::<(), leastwise::Error>(())
    /// ```
    pub fn intervals(&self, x: ArrayView2<f64>, level: f64) -> Result<Vec<Interval>> {
        self.predictor.intervals(x, None, level)
    }

    /// y − ŷ for each row of `data`, which need not be the data that was fitted. Named columns are
    /// found by their names, and levels by theirs.
    pub fn residuals(&self, data: &Data) -> Result<Array1<f64>> {
        self.predictor.residuals(data)
    }

    /// The mean of the squared residuals on `data`, weighted as its rows are.
    pub fn mean_squared_error(&self, data: &Data) -> Result<f64> {
        mean_square(&self.residuals(data)?, data)
    }

    /// R² on the rows that were fitted, or `None` if the target never varies or the loss is Huber's.
    /// Without an intercept it is measured about 0 instead of the mean, and the two are not comparable.
    pub fn r_squared(&self) -> Option<f64> {
        let Squares { explained, total, .. } = self.sample.squares;
        Some(r_squared(explained, total.filter(|_| self.huber.is_none())?))
    }

    /// N − P: the rows left over after one has been spent on each weight.
    fn freedom(&self) -> usize {
        self.sample.rows.saturating_sub(self.coefficients.len())
    }

    /// How uncertain the weights are, or else that this `quantity` is undefined, and why.
    fn noise(&self, quantity: &'static str) -> Result<&Noise> {
        self.predictor.noise(quantity)
    }

    pub(crate) fn require_noise(&self, quantity: &'static str) -> Result<()> {
        self.noise(quantity).map(drop)
    }

    /// The residual standard deviation in working units, or why there is none.
    fn working_sd(&self) -> Result<f64, &'static str> {
        self.predictor
            .noise
            .as_ref()
            .map(|noise| noise.sd / self.residual_unit())
            .map_err(|&reason| reason)
    }

    /// z = Rv: the weights in the coordinates of [`Noise`].
    fn coordinates(&self, noise: &Noise) -> Array1<f64> {
        let v = self.predictor.v[..self.coefficients.len()].iter().map(|w| w.high);
        noise.triangle.upper().dot(&Array1::from_iter(v))
    }

    /// What one working unit of a weighted residual is worth.
    fn residual_unit(&self) -> f64 {
        self.predictor.basis.target_unit() / self.sample.row_unit
    }
}

impl Sample {
    fn residual_sd(
        &self,
        parameters: usize,
        penalty: Option<Penalty>,
    ) -> Result<f64, &'static str> {
        match self.squares.residual {
            _ if penalty.is_some() => Err(
                "a ridge penalty biases the weights, so the usual formulas do not hold",
            ),
            _ if self.rows <= parameters => Err(
                "there are as many weights as rows, so none is left to measure the noise",
            ),
            _ if self.squares.total.is_none() => {
                Err("the target has the same value in every row")
            }
            None => Err("the fit is perfect, so there is no noise to measure"),
            Some(squares) => Ok(residual_sd(squares, (self.rows - parameters) as f64)),
        }
    }
}

impl Predictor {
    /// The exponent of the power of two that takes a working coefficient to its own units.
    fn coefficient_exponent(&self, j: usize) -> i32 {
        self.basis.columns[j].exponent - self.basis.target_exponent()
    }

    fn in_units_of_coefficient(
        &self,
        j: usize,
        working: f64,
        what: &str,
    ) -> Result<f64> {
        let exponent = self.coefficient_exponent(j);
        let value = scalbn(working, exponent);
        let lost = (scalbn(value, -exponent) - working).abs();
        if lost <= 4.0 * f64::EPSILON * working.abs().max(NEGLIGIBLE_TERM) {
            Ok(value + 0.0)
        } else {
            Err(Error::OutOfRange {
                quantity: format!("{what} of `{}`", self.design.column_name(j)),
            })
        }
    }
}

/// Σ ln x, with one logarithm for many values: their exponents add and their mantissas multiply.
fn sum_of_logs(values: ArrayView1<f64>) -> f64 {
    let of_chunk = |chunk: ArrayView1<f64>| {
        let step = |(product, exponents): (f64, i32), &value: &f64| {
            (product * scalbn(value, -ilogb(value)), exponents + ilogb(value))
        };
        let (product, exponents) = chunk.fold((1.0, 0), step);
        libm::log(product) + f64::from(exponents) * std::f64::consts::LN_2
    };
    values.axis_chunks_iter(Axis(0), 512).map(of_chunk).sum()
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.method {
            Method::Cholesky => "normal equations",
            Method::CholeskyQr2 => "CholeskyQR2",
            Method::Householder => "Householder QR",
            Method::Woodbury => "Woodbury's identity",
            Method::Descent => "gradient descent",
        })?;
        match self.refinements {
            0 => Ok(()),
            1 => f.write_str(", refined once"),
            2 => f.write_str(", refined twice"),
            passes => write!(f, ", refined {passes} times"),
        }
    }
}
