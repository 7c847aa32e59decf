//! The loss of a line through the cats, with the body weight raw, centred or standardised.

use leastwise::datasets::cats;
use leastwise::descent::gradient_descent_2d;
use leastwise::line::mean_line_gradient;
use leastwise::ndarray::{Array1, array};
use leastwise::standardize::{mean, scale};
use leastwise::stopping::Rule;
use leastwise::{Data, Objective, Stop, converge};

use crate::prelude::*;
use crate::topics::polynomials::{best_line, line_map};

#[derive(Clone, Copy)]
pub enum Feature {
    Raw,
    Centred,
    Standardized,
}

impl Feature {
    pub const ALL: [Self; 3] = [Self::Raw, Self::Centred, Self::Standardized];

    pub fn name(self) -> &'static str {
        ["Raw", "Centred", "Standardised"][self as usize]
    }

    /// Axes for the two weights that go with this feature, holding zero and the minimum.
    pub fn axes(self) -> Chart {
        let shifted = |slope| {
            Chart::new("Height c (g)", slope).x_range(-3.0..19.0).y_range(-3.0..10.0)
        };
        match self {
            Self::Raw => line_map().x_range(-5.0..7.0).y_range(-1.0..8.0),
            Self::Centred => shifted("Slope w (g/kg)"),
            Self::Standardized => shifted("Slope v (g)"),
        }
    }
}

/// Heights above the bottom whose contours suit [`Feature::axes`].
pub const HEIGHTS: [f64; 7] = [0.5, 2.0, 8.0, 20.0, 40.0, 70.0, 120.0];

pub struct Valley {
    x: Array1<f64>,
    y: Array1<f64>,
    /// The feature is (body weight − shift) / unit.
    shift: f64,
    unit: f64,
    pub objective: Objective,
    pub bottom: [f64; 2],
}

impl Valley {
    pub fn new(feature: Feature) -> Result<Self> {
        let cats = cats();
        let (shift, unit) = match feature {
            Feature::Raw => (0.0, 1.0),
            Feature::Centred => (mean(&cats.body_kg), 1.0),
            Feature::Standardized => (mean(&cats.body_kg), scale(&cats.body_kg)),
        };
        let (x, y) = ((cats.body_kg - shift) / unit, cats.heart_g);
        let objective =
            Objective::with_intercept(&Data::one_feature(x.view(), y.view())?)?;
        Ok(Self { bottom: best_line(&x, &y)?, x, y, shift, unit, objective })
    }

    pub fn loss(&self, [b, w]: [f64; 2]) -> f64 {
        self.objective.value(&array![b, w])
    }

    /// How far the loss is above its lowest value.
    pub fn excess(&self, line: [f64; 2]) -> f64 {
        self.loss(line) - self.loss(self.bottom)
    }

    pub fn gradient(&self, line: [f64; 2]) -> [f64; 2] {
        mean_line_gradient(&self.x, &self.y, line)
    }

    /// Gradient descent from zero.
    pub fn descent(&self, rate: f64) -> impl Iterator<Item = [f64; 2]> {
        gradient_descent_2d(|line| self.gradient(line), [0.0, 0.0], rate)
    }

    /// The steps taken before the gradient is flat to one part in a million.
    pub fn steps_to_arrive(&self, rate: f64) -> Result<f64> {
        let stop = Stop { rule: Rule::FlatGradient(1e-6), ..Stop::default() };
        Ok(converge(self.descent(rate), &self.objective, stop)?.steps as f64)
    }

    pub fn condition_number(&self) -> f64 {
        let curvatures = self.objective.curvatures();
        curvatures[0] / curvatures[1]
    }

    /// The same line as an intercept in grams and a slope in grams per kilogram.
    pub fn in_original_units(&self, [c, v]: [f64; 2]) -> [f64; 2] {
        let w = v / self.unit;
        [c - w * self.shift, w]
    }

    /// Draws `path` on `axes`, over contours at these heights above the bottom.
    pub fn map(&self, axes: Chart, heights: &[f64], path: &[[f64; 2]]) -> Chart {
        let mut chart = axes.equal_aspect();
        let lowest = self.loss(self.bottom);
        let levels = heights.iter().copied();
        chart.shaded_contours(levels, |b, w| self.loss([b, w]) - lowest);
        chart.steps(path.iter().map(|&[b, w]| (b, w)));
        chart.point(self.bottom.into()).cross().colour(Colour::Ink);
        chart
    }
}
