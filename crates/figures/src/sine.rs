//! The noisy sine, which the chapters on overfitting share.

use std::ops::Range;

use leastwise::ndarray::Array1;
use leastwise::synthetic::{noisy_sine, sine};
use leastwise::{Dataset, Fit, Model};

use crate::prelude::*;

pub const NOISE: f64 = 0.25;
pub const SEED: u64 = 7;

/// The rows that the chapters' programs fit too.
pub fn training_rows(rows: usize) -> Dataset {
    noisy_sine(rows, NOISE, SEED)
}

/// Rows that no fit has seen: no training set has this seed.
pub fn test_rows(noise: f64) -> Dataset {
    noisy_sine(1000, noise, 0)
}

/// The true curve, raised by `shift`, on axes that also hold the unraised one.
pub fn sine_chart(shift: f64) -> Chart {
    let mut chart = Chart::new("Feature x", "Target y")
        .x_range(-0.03..1.03)
        .y_range(-2.4..shift + 2.4);
    let truth = chart.curve(0.0..1.0, |x| sine(x) + shift);
    truth.colour(Colour::Muted).width(1.2).dashed().legend("true curve");
    chart
}

/// The training rows and a fit to them, over the true curve.
pub fn fit_chart(train: &Dataset, fit: Option<&Fit>, shift: f64) -> Result<Chart> {
    let mut chart = sine_chart(shift);
    if let Some(fit) = fit {
        chart.line(trace(fit, 0.0..1.0)?).legend("fit");
    }
    chart.points(zip(train.feature(0), &train.y)).legend("training row");
    Ok(chart)
}

/// Panels with the same marks, of which only the first keeps its legend.
pub fn sharing_a_legend(panels: Vec<Chart>) -> impl Iterator<Item = Chart> {
    zip(0.., panels)
        .map(|(k, chart)| if k == 0 { chart } else { chart.without_legend() })
}

/// Points along a fit of one feature, close enough to join.
pub fn trace(fit: &Fit, range: Range<f64>) -> Result<Vec<Point>> {
    let x = Array1::linspace(range.start, range.end, 151);
    let y = fit.predict_one_feature(x.view())?;
    Ok(zip(x, y).collect())
}

/// A fit, and its mean squared error on the rows that it has and has not seen.
pub struct Trial {
    pub fit: Fit,
    pub train: f64,
    pub test: f64,
}

impl Trial {
    pub fn new(model: Model, train: &Dataset, test: &Dataset) -> Result<Self> {
        let fit = model.fit(&train.data()?)?;
        let train = fit.mean_squared_error(&train.data()?)?;
        let test = fit.mean_squared_error(&test.data()?)?;
        Ok(Self { fit, train, test })
    }

    /// The size of the largest weight, the intercept included.
    pub fn largest_weight(&self) -> f64 {
        self.fit.coefficients().abs().into_iter().fold(0.0, f64::max)
    }

    /// Reports both errors, to few enough places to hide a perfect fit's rounding.
    pub fn report(&self, figure: Figure) -> Figure {
        figure
            .text("Training error", format!("{:.3}", self.train))
            .text("Test error", format!("{:.3}", self.test))
    }
}

/// Draws both errors against the setting that each trial was made with. `name` is
/// [`Mark::label`] in a still figure, and [`Mark::legend`] where the curves move.
pub fn draw_errors(
    chart: &mut Chart,
    trials: &[(f64, Trial)],
    name: impl for<'a> Fn(&'a mut Mark, &'static str) -> &'a mut Mark,
) {
    let train = chart.line(trials.iter().map(|(at, trial)| (at, trial.train)));
    name(train.colour(Colour::Data).dashed(), "training error");
    let test = chart.line(trials.iter().map(|(at, trial)| (at, trial.test)));
    name(test.colour(Colour::Third), "test error");
}
