//! The figures, lab and numbers of `src/inference.md`.

mod sampling;

use std::f64::consts::TAU;

use leastwise::datasets::{Cats, anscombe, cats};
use leastwise::inference::{critical_t, t_p_value};
use leastwise::ndarray::{Array1, Axis, array, aview1};
use leastwise::random::Random;
use leastwise::standardize::{mean, standard_deviation};
use leastwise::{Data, Fit, Interval, Model, Summary};

use super::loss::cat_chart;
use super::probability::density;
use crate::prelude::*;
use sampling::{Noise, World, inference_lab};

pub const TOPIC: Topic = Topic {
    figures: named![
        inference_noise,
        inference_slopes,
        inference_tails,
        inference_bands,
        inference_anscombe,
        inference_residuals
    ],
    labs: named![inference_lab],
    numbers,
};

const REPEATS: usize = 1000;

fn numbers() -> Result<Numbers> {
    let (cats, fit) = fitted_cats()?;
    let (data, summary) = (cats.data()?, fit.summary()?);
    let [b, w] = [0, 1].map(|j| Estimate::of(&summary, j));
    let (b, w, t) = (b?, w?, critical_t(0.95, summary.freedom as f64));
    let origin = Model::linear().without_intercept().fit(&data)?;
    let diagnostics = fit.diagnostics(&data)?;
    let last = summary.rows - 1;
    let without_last = data.select(&(0..last).collect::<Vec<_>>());
    let slopes = simulated_slopes()?;
    let covering = slopes.iter().filter(|slope| slope.covers(w.value, t)).count();
    let at_3 = fit.intervals(array![[3.0]].view(), 0.95)?[0];
    // HC3 lets each cat's left-out error stand for its own noise, in place of s.
    let u = &cats.body_kg - mean(&cats.body_kg);
    let left_out = fit.residuals(&data)? / (1.0 - &diagnostics.leverage);
    let robust_error = (&u * &left_out).pow2().sum().sqrt() / u.dot(&u);
    Ok(vec![
        ("robust_error", robust_error),
        ("percent_too_small", 100.0 * (1.0 - w.error / robust_error)),
        ("cats", summary.rows as f64),
        ("b", b.value),
        ("b_error", b.error),
        ("b_t", b.value / b.error),
        ("b_percent", 100.0 * t_p_value(b.value / b.error, summary.freedom as f64)),
        ("b_low", b.ends(t)[0]),
        ("b_high", b.ends(t)[1]),
        ("w", w.value),
        ("w_error", w.error),
        ("w_low", w.ends(t)[0]),
        ("w_high", w.ends(t)[1]),
        ("s", defined(summary.residual_sd)?),
        ("s_xx", u.dot(&u)),
        ("critical", t),
        ("critical_for_3_rows", critical_t(0.95, 1.0)),
        ("repeats", REPEATS as f64),
        ("covering", covering as f64),
        ("simulated_spread", standard_deviation(&values(&slopes))),
        ("r_squared", defined(fit.r_squared())?),
        ("origin_r_squared", defined(origin.r_squared())?),
        ("mse", fit.mean_squared_error(&data)?),
        ("origin_mse", origin.mean_squared_error(&data)?),
        ("mean_margin", at_3.confidence[1] - at_3.fit),
        ("one_low", at_3.prediction[0]),
        ("one_high", at_3.prediction[1]),
        ("heaviest_residual", defined(diagnostics.standardized_residuals[last])?),
        (
            "w_without_heaviest",
            Model::linear().fit(&without_last.data()?)?.coefficients()[1],
        ),
        ("by_hand", error_by_hand()?),
    ])
}

/// A fitted weight and its standard error.
#[derive(Clone, Copy)]
struct Estimate {
    value: f64,
    error: f64,
}

impl Estimate {
    fn of(summary: &Summary, j: usize) -> Result<Self> {
        Ok(Self {
            value: summary.coefficients[j],
            error: defined(summary.std_errors[j])?,
        })
    }

    fn ends(self, t: f64) -> [f64; 2] {
        [self.value - t * self.error, self.value + t * self.error]
    }

    fn covers(self, truth: f64, t: f64) -> bool {
        (self.value - truth).abs() <= t * self.error
    }
}

fn defined(value: Option<f64>) -> Result<f64> {
    Ok(value.ok_or("a statistic is undefined")?)
}

fn fitted_cats() -> Result<(Cats, Fit)> {
    let cats = cats();
    let fit = Model::linear().fit(&cats.data()?)?;
    Ok((cats, fit))
}

fn error_by_hand() -> Result<f64> {
    let (x, y) = (array![2.0, 3.0, 4.0], array![9.0, 11.0, 16.0]);
    let fit = Model::linear().fit(&Data::one_feature(x.view(), y.view())?)?;
    Ok(Estimate::of(&fit.summary()?, 1)?.error)
}

/// The slopes of fresh samples from a world in which the cats' fit is the truth.
fn simulated_slopes() -> Result<Vec<Estimate>> {
    let (cats, fit) = fitted_cats()?;
    let w = fit.coefficients();
    let sigma = defined(fit.summary()?.residual_sd)?;
    let world =
        World { x: cats.body_kg, line: [w[0], w[1]], sigma, noise: Noise::Normal };
    let mut random = Random::new(1);
    (0..REPEATS).map(|_| world.slope(&world.draw(&mut random))).collect()
}

fn values(estimates: &[Estimate]) -> Array1<f64> {
    estimates.iter().map(|estimate| estimate.value).collect()
}

/// The height of the normal distribution's curve.
pub(super) fn bell(distance: f64, sigma: f64) -> f64 {
    (-0.5 * (distance / sigma).powi(2)).exp() / (sigma * TAU.sqrt())
}

/// Bars half a σ wide whose areas add up to 1, under the bell curve that they should follow.
pub(super) fn histogram(
    mut chart: Chart,
    values: &Array1<f64>,
    centre: f64,
    sigma: f64,
) -> Chart {
    let (edge, width) = (|k: i32| centre + f64::from(k) * sigma / 2.0, sigma / 2.0);
    let bar = |k| {
        let count =
            values.iter().filter(|v| (edge(k)..edge(k + 1)).contains(v)).count();
        let height = count as f64 / (values.len() as f64 * width);
        ((edge(k), 0.0), (edge(k + 1), height))
    };
    let bars: Vec<_> = (-8..8).map(bar).collect();
    let tallest = bars.iter().map(|(_, top)| top.1).fold(bell(0.0, sigma), f64::max);
    chart.rects(bars);
    chart.curve(edge(-8)..edge(8), |value| bell(value - centre, sigma));
    chart.y_range(0.0..1.15 * tallest)
}

fn inference_noise() -> Result<Figure> {
    let (cats, fit) = fitted_cats()?;
    let s = defined(fit.summary()?.residual_sd)?;
    let line = |x: f64| fit.coefficients().dot(&aview1(&[1.0, x]));

    let mut story = cat_chart().title("A bell curve at each weight").y_range(3.0..21.0);
    story.points(zip(&cats.body_kg, &cats.heart_g)).opacity(0.35);
    story.curve(1.9..4.0, line).colour(Colour::Ink).width(1.2);
    for x in [2.15, 2.85, 3.55] {
        let noises = Array1::linspace(-3.2 * s, 3.2 * s, 61);
        let outline = noises.iter().map(|&e| (x + 1.2 * bell(e, s), line(x) + e));
        story.polygon(outline).colour(Colour::Fit).width(1.2);
    }
    let chart =
        Chart::new("Residual (g)", "Share of cats per g").title("The real residuals");
    let residuals = histogram(chart, &fit.residuals(&cats.data()?)?, 0.0, s);
    Ok(Figure::new([story, residuals]).number("s (g)", s))
}

fn inference_slopes() -> Result<Figure> {
    let truth = Estimate::of(&fitted_cats()?.1.summary()?, 1)?;
    let slopes = values(&simulated_slopes()?);
    let chart = Chart::new("Fitted slope (g/kg)", "Share of samples per g/kg");
    let mut chart = histogram(chart, &slopes, truth.value, truth.error);
    chart.vertical(truth.value).label("true slope");
    Ok(Figure::new([chart]).number("Mean slope (g/kg)", mean(&slopes)))
}

fn inference_tails() -> Result<Figure> {
    let height = |t: f64, freedom| density(|t| t_p_value(t, freedom) / 2.0, t.abs());
    let panel = |title: &str| {
        Chart::new("t", "Chance per unit of t").title(title).y_range(0.0..0.45)
    };
    let mut shapes = panel("Few rows, heavy tails");
    shapes
        .curve(-5.0..5.0, |t| bell(t, 1.0))
        .colour(Colour::Muted)
        .dashed()
        .legend("bell curve");
    shapes.curve(-5.0..5.0, |t| height(t, 2.0)).legend("2 degrees of freedom");

    let summary = fitted_cats()?.1.summary()?;
    let (t, freedom) = (defined(summary.t_values[0])?, summary.freedom as f64);
    let mut tails = panel("The cats' intercept");
    for side in [-5.0..-t.abs(), t.abs()..5.0] {
        tails.band(side, |t| (0.0, height(t, freedom))).legend("the p-value");
    }
    tails.curve(-5.0..5.0, |t| height(t, freedom));
    tails.vertical(t).label("our t").left();
    Ok(Figure::new([shapes, tails]).number("Shaded area", t_p_value(t, freedom)))
}

fn inference_bands() -> Result<Figure> {
    let (cats, fit) = fitted_cats()?;
    let x = Array1::linspace(0.0, 4.5, 46);
    let intervals = fit.intervals(x.view().insert_axis(Axis(1)), 0.95)?;
    let outline = |ends: fn(&Interval) -> [f64; 2]| {
        let edge =
            |side: usize| zip(&x, &intervals).map(move |(x, i)| (x, ends(i)[side]));
        edge(0).chain(edge(1).rev()).collect::<Vec<_>>()
    };
    let mut chart = cat_chart().height(280.0).x_range(-0.15..4.5).y_range(-4.0..22.0);
    chart
        .polygon(outline(|i| i.prediction))
        .colour(Colour::Muted)
        .width(0.0)
        .legend("prediction");
    chart.points(zip(&cats.body_kg, &cats.heart_g)).radius(1.8);
    chart.polygon(outline(|i| i.confidence)).colour(Colour::Fit).legend("confidence");
    chart.line(zip(&x, intervals.iter().map(|i| i.fit))).width(1.2);
    chart.point((0.0, 0.0)).cross().colour(Colour::Ink).legend("the origin");

    let own = fit.intervals(cats.data()?.x(), 0.95)?;
    let is_inside =
        |(i, y): &(&Interval, &f64)| (i.prediction[0]..=i.prediction[1]).contains(*y);
    let inside = zip(&own, &cats.heart_g).filter(is_inside).count();
    Ok(Figure::new([chart]).number("Cats inside the prediction band", inside as f64))
}

fn inference_anscombe() -> Result<Figure> {
    let titles =
        ["A line and noise", "A curve", "One outlier", "One row of leverage 1"];
    let (mut panels, mut summaries) = (Vec::new(), Vec::new());
    for (title, set) in zip(titles, anscombe()) {
        let fit = Model::linear().fit(&set.data()?)?;
        let [b, w] = [0, 1].map(|j| fit.coefficients()[j]);
        let r_squared = defined(fit.r_squared())?;
        let error = Estimate::of(&fit.summary()?, 1)?.error;
        let mut chart = Chart::new("x", "y")
            .title(title)
            .height(180.0)
            .x_range(2.0..20.0)
            .y_range(2.0..14.0);
        chart.curve(2.0..20.0, |x| b + w * x);
        chart.points(zip(set.feature(0), &set.y));
        chart.text((19.5, 3.4), format!("R² = {r_squared:.2}")).left();
        panels.push(chart);
        summaries.push((
            title,
            format!("{b:.2} + {w:.2}x, SE {error:.2}, R² {r_squared:.2}"),
        ));
    }
    let report = |figure: Figure, (title, text)| figure.text(title, text);
    Ok(summaries.into_iter().fold(Figure::new(panels), report))
}

fn inference_residuals() -> Result<Figure> {
    let (cats, fit) = fitted_cats()?;
    let diagnostics = fit.diagnostics(&cats.data()?)?;
    let residuals: Vec<f64> = diagnostics
        .standardized_residuals
        .iter()
        .copied()
        .map(defined)
        .collect::<Result<_>>()?;
    let panel = |x_title: &str, title: &str| {
        Chart::new(x_title, "Standardised residual").title(title).y_range(-4.0..4.2)
    };
    let mut plot = panel("Predicted heart (g)", "Residual plot");
    plot.horizontal(0.0);
    plot.points(zip(&diagnostics.fitted, &residuals));
    let heaviest = residuals.len() - 1;
    plot.point((diagnostics.fitted[heaviest], residuals[heaviest]))
        .hollow()
        .radius(5.0)
        .label("largest heart")
        .left();
    let mut quantiles = panel("Expected from a bell curve", "Normal quantile plot");
    quantiles.curve(-3.0..3.0, |z| z).colour(Colour::Muted).width(1.0).dashed();
    quantiles.points(diagnostics.normal_quantiles());
    let beyond = residuals.iter().filter(|r| r.abs() > 2.0).count();
    Ok(Figure::new([plot, quantiles]).number("Cats beyond ±2", beyond as f64))
}
