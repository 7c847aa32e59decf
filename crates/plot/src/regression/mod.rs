//! The standard pictures of a fit, shared by the command and the book.

mod calendar;
mod curves;
mod fitted;
mod groups;
mod residuals;
mod sample;
mod smooth;
#[cfg(test)]
mod tests;

use leastwise::ndarray::Array1;
use leastwise::{Data, Diagnostics, Fit, Result};

use crate::{Chart, Point};
use sample::Sample;

/// Charts of a fit and of its residuals.
///
/// Of more than 2,000 rows they show a sample, which includes the most extreme rows. Rows of
/// weight 0 took no part in the fit, and are not drawn.
///
/// ```
/// use leastwise::{Model, datasets};
/// use leastwise_plot::{FitCharts, document};
///
/// let crash = datasets::motorcycle();
/// let data = crash.data()?;
/// let fit = Model::polynomial(8).fit(&data)?;
/// let charts = FitCharts::new(&fit, &data)?;
/// assert!(document(&[charts.fit(0.95)?, charts.residuals()]).contains("accel"));
/// # Ok::<(), leastwise::Error>(())
/// ```
pub struct FitCharts<'a> {
    fit: &'a Fit,
    data: &'a Data<'a>,
    diagnostics: Diagnostics,
    /// Each residual times the root of its row's weight, so that all should be equally spread.
    residuals: Array1<f64>,
    /// The rows that were fitted.
    rows: Vec<usize>,
    sample: Sample,
}

impl<'a> FitCharts<'a> {
    /// Charts of `fit`, which was fitted to `data`.
    pub fn new(fit: &'a Fit, data: &'a Data<'a>) -> Result<Self> {
        let diagnostics = fit.diagnostics(data)?;
        let weight = |row: usize| data.row_weights().map_or(1.0, |all| all[row]);
        let rows = Vec::from_iter((0..data.rows()).filter(|&row| weight(row) > 0.0));
        let residuals = Array1::from_shape_fn(data.rows(), |row| {
            weight(row).sqrt() * diagnostics.residuals[row]
        });
        let measures: [&dyn Fn(usize) -> f64; 3] =
            [&|row| residuals[row].abs(), &|row| diagnostics.leverage[row], &|row| {
                diagnostics.cooks_distance[row].unwrap_or(0.0)
            }];
        let sample = Sample::of(&rows, &measures);
        Ok(Self { fit, data, diagnostics, residuals, rows, sample })
    }

    /// Every chart that this fit has, with notable rows labelled by `name`.
    pub fn all(
        &self,
        level: f64,
        name: impl Fn(usize) -> String,
    ) -> Result<Vec<Chart>> {
        let mut charts = vec![self.fit(level)?, self.residuals()];
        charts.extend(self.quantiles());
        charts.extend([self.row_order(), self.leverage(&name)]);
        charts.extend(self.influence(&name));
        Ok(charts)
    }

    fn against_fitted(&self, y_title: &str) -> Chart {
        Chart::new(format!("Predicted {}", self.data.names().target()), y_title)
    }

    fn dots(&self, at: impl Fn(usize) -> Point) -> impl Iterator<Item = Point> {
        self.sample.shown.iter().map(move |&row| at(row))
    }
}

/// The least and the greatest of `values`, passing over gaps.
fn ends(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let widen = |[low, high]: [f64; 2], value: f64| [low.min(value), high.max(value)];
    values.fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}
