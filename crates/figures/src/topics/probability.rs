//! The figures and numbers of `src/probability.md`.

use leastwise::inference::{critical_t, f_p_value, t_p_value};
use leastwise::ndarray::Array1;
use leastwise::random::Random;
use leastwise::standardize::{mean, standard_deviation};

use super::inference::{bell, histogram};
use crate::prelude::*;

pub const TOPIC: Topic = Topic {
    figures: named![
        probability_distributions,
        probability_covariance,
        probability_large_numbers,
        probability_central_limit,
        probability_relatives,
        probability_bayes
    ],
    labs: named![],
    numbers,
};

const AVERAGED: usize = 30;
const REPEATS: usize = 4000;
/// The coin's prior is worth this many heads, and as many tails.
const PRIOR_HEADS: i32 = 4;
const INFINITY: f64 = f64::INFINITY;

fn numbers() -> Result<Numbers> {
    let (true_alarms, false_alarms) = (0.01 * 0.9, 0.99 * 0.1);
    Ok(vec![
        ("die_mean", mean(&faces())),
        ("die_sd", standard_deviation(&faces())),
        ("within_1", 100.0 * (1.0 - t_p_value(1.0, INFINITY))),
        ("within_3", 100.0 * (1.0 - t_p_value(3.0, INFINITY))),
        ("critical", critical_t(0.95, INFINITY)),
        ("averaged", AVERAGED as f64),
        ("repeats", REPEATS as f64),
        ("likelihood_ratio", likelihood(0.7, 7, 3) / likelihood(0.5, 7, 3)),
        ("sick_percent", 100.0 * true_alarms / (true_alarms + false_alarms)),
        ("posterior_peak", posterior_peak(7, 3)),
    ])
}

fn faces() -> Array1<f64> {
    Array1::linspace(1.0, 6.0, 6)
}

fn likelihood(theta: f64, heads: i32, tails: i32) -> f64 {
    theta.powi(heads) * (1.0 - theta).powi(tails)
}

fn posterior_peak(heads: i32, tails: i32) -> f64 {
    f64::from(heads + PRIOR_HEADS) / f64::from(heads + tails + 2 * PRIOR_HEADS)
}

/// A density is the area of a thin strip under it, over the strip's width.
pub(super) fn density(area_beyond: impl Fn(f64) -> f64, at: f64) -> f64 {
    (area_beyond(at) - area_beyond(at + 1e-4)) / 1e-4
}

fn probability_distributions() -> Result<Figure> {
    let mut dice = Chart::new("Total", "Probability")
        .title("Two dice")
        .integer_x()
        .y_range(0.0..0.2);
    dice.rects((2..=12).map(f64::from).map(|total| {
        let pairs = 6.0 - (total - 7.0).abs();
        ((total - 0.35, 0.0), (total + 0.35, pairs / 36.0))
    }));

    let (centre, sigma) = (2.7, 0.35);
    let height = |kg: f64| bell(kg - centre, sigma);
    let beyond = |kg: f64| t_p_value((kg - centre) / sigma, INFINITY) / 2.0;
    let area = beyond(3.0) - beyond(3.5);
    let mut weights = Chart::new("Body weight (kg)", "Density (per kg)")
        .title("A made-up breed of cat")
        .y_range(0.0..1.3);
    weights.band(3.0..3.5, |kg| (0.0, height(kg))).colour(Colour::Data);
    weights.curve(1.4..4.0, height).colour(Colour::Data);
    weights.text((3.25, 0.45), format!("area {area:.2}")).right();
    Ok(Figure::new([dice, weights]).number("Shaded area", area))
}

fn probability_covariance() -> Result<Figure> {
    let mut random = Random::new(2);
    let u = Array1::linspace(-1.7, 1.7, 150);
    let noise = u.mapv(|_| random.normal());
    let correlation = |v: &Array1<f64>| {
        mean(&(&u * v)) / (standard_deviation(&u) * standard_deviation(v))
    };
    let panel = |title: &str, v: &Array1<f64>| {
        let mut chart =
            Chart::new("u", "v").title(title).x_range(-2.0..2.0).y_range(-3.0..3.0);
        let quarters = [INFINITY, -INFINITY].map(|far| ((0.0, 0.0), (far, far)));
        chart.rects(quarters).colour(Colour::Muted).width(0.0);
        chart.points(zip(&u, v));
        chart
    };
    let rising = 0.8 * &u + 0.6 * &noise;
    let curved = u.pow2() - mean(&u.pow2()) + 0.2 * &noise;
    let panels =
        [panel("Positive covariance", &rising), panel("Zero covariance", &curved)];
    Ok(Figure::new(panels)
        .number("Correlation of the rising cloud", correlation(&rising))
        .number("Correlation of the curved one", correlation(&curved)))
}

fn probability_large_numbers() -> Result<Figure> {
    let (mu, sigma) = (mean(&faces()), standard_deviation(&faces()));
    let mut chart = Chart::new("Rolls N", "Mean score so far")
        .log_x()
        .x_range(1.0..1000.0)
        .y_range(1.0..6.0);
    let reach = |n: f64| 2.0 * sigma / n.sqrt();
    chart.band(1.0..1000.0, |n| (mu - reach(n), mu + reach(n))).colour(Colour::Muted);
    let (mut random, mut worst) = (Random::new(3), 0.0_f64);
    for _ in 0..5 {
        let mut total = 0.0;
        let means = (1..=1000).map(f64::from).map(|n| {
            total += 1.0 + random.below(6) as f64;
            (n, total / n)
        });
        chart.line(means).colour(Colour::Data).width(1.0);
        worst = worst.max((total / 1000.0 - mu).abs());
    }
    chart.horizontal(mu).colour(Colour::Ink);
    Ok(Figure::new([chart]).number("Largest error after 1,000 rolls", worst))
}

fn probability_central_limit() -> Result<Figure> {
    // Exponential waiting times, whose mean and standard deviation are both 1.
    let mut random = Random::new(4);
    let mut wait = || -(1.0 - random.uniform()).ln();
    let [single, averaged] = [1, AVERAGED].map(|n| {
        Array1::from_shape_simple_fn(REPEATS, || {
            mean(&Array1::from_shape_simple_fn(n, &mut wait))
        })
    });
    let chart = |title: &str| Chart::new("Minutes", "Share per minute").title(title);
    let title = format!("The mean of {AVERAGED} waits");
    let panels = [
        histogram(chart("One wait"), &single, 1.0, 1.0),
        histogram(chart(&title), &averaged, 1.0, (AVERAGED as f64).sqrt().recip()),
    ];
    Ok(Figure::new(panels).number("Spread of the means", standard_deviation(&averaged)))
}

fn probability_relatives() -> Result<Figure> {
    let mut squares =
        Chart::new("Sum of squares", "Density").title("Chi-squared").y_range(0.0..0.27);
    for (k, colour, peak) in [(3.0, Colour::Data, 2.0), (8.0, Colour::Third, 8.0)] {
        let height = |q| density(|q| f_p_value(q / k, k, INFINITY), q);
        squares.curve(0.0..20.0, height).colour(colour);
        let label = squares.text((peak, height(peak)), format!("k = {k}"));
        label.colour(colour).above().right();
    }

    // The 95% quantile of F is found by walking outwards.
    let beyond = |f| f_p_value(f, 5.0, 20.0);
    let mut steps = (0..500).map(|step| f64::from(step) / 100.0);
    let critical = steps.find(|&f| beyond(f) < 0.05).ok_or("no quantile")?;
    let mut ratio = Chart::new("Ratio", "Density")
        .title("F, with m = 5 and k = 20")
        .y_range(0.0..0.8);
    ratio.band(critical..5.0, |f| (0.0, density(beyond, f))).colour(Colour::Data);
    ratio.curve(0.0..5.0, |f| density(beyond, f)).colour(Colour::Data);
    ratio.vertical(critical).label("5% lies beyond").right();
    Ok(Figure::new([squares, ratio]).number("95% quantile of F", critical))
}

fn probability_bayes() -> Result<Figure> {
    let scaled = |heads: i32, tails: i32| {
        let grid = Array1::linspace(0.0005, 0.9995, 1000);
        let area = mean(&grid.mapv(|theta| likelihood(theta, heads, tails)));
        move |theta| likelihood(theta, heads, tails) / area
    };
    let panel = |heads: i32, tails: i32| {
        let mut chart = Chart::new("Probability of heads θ", "Density")
            .title(format!("{heads} heads in {} tosses", heads + tails));
        let prior = scaled(PRIOR_HEADS, PRIOR_HEADS);
        let posterior = scaled(heads + PRIOR_HEADS, tails + PRIOR_HEADS);
        chart.curve(0.0..1.0, prior).colour(Colour::Muted).dashed();
        chart.curve(0.0..1.0, scaled(heads, tails)).colour(Colour::Data).dotted();
        chart.curve(0.0..1.0, posterior);
        let (peak, flank) = (posterior_peak(heads, tails), 0.77);
        chart.text((0.33, prior(0.33)), "prior").colour(Colour::Muted).above().left();
        let label = chart.text((flank, scaled(heads, tails)(flank)), "likelihood");
        label.colour(Colour::Data).right();
        chart
            .text((peak - 0.03, posterior(peak)), "posterior")
            .colour(Colour::Fit)
            .left();
        chart
    };
    let figure = Figure::new([panel(7, 3), panel(70, 30)]);
    Ok(figure.number("Posterior peak after 100 tosses", posterior_peak(70, 30)))
}
