//! Training error against test error, on a curve that we know.

use leastwise::ndarray::Array1;
use leastwise::standardize::mean;
use leastwise::synthetic::noisy_sine;
use leastwise::{Dataset, Model};

use super::degree_chart;
use crate::prelude::*;
use crate::sine::{
    NOISE, SEED, Trial, draw_errors, fit_chart, sharing_a_legend, test_rows,
    training_rows,
};

const HIGHEST_DEGREE: usize = 12;
const DRAWS: u64 = 1000;

pub fn numbers() -> Result<Numbers> {
    let (cubic, ninth) = (trial(10, 3)?, trial(10, 9)?);
    Ok(vec![
        ("noise_floor", NOISE * NOISE),
        ("cubic_test", cubic.test),
        ("ninth_test", ninth.test),
        ("constant_test", trial(10, 0)?.test),
        ("cubic_weight", cubic.largest_weight()),
        ("ninth_weight", ninth.largest_weight()),
        ("ninth_test_of_100", trial(100, 9)?.test),
        ("draws", DRAWS as f64),
        ("cubic_usual", usual_test_error(3)?),
        ("ninth_usual", usual_test_error(9)?),
    ])
}

/// The mean test error over many sets of ten rows.
fn usual_test_error(degree: usize) -> Result<f64> {
    let (model, test) = (Model::polynomial(degree), test_rows(NOISE));
    let error = |seed| Ok(Trial::new(model, &noisy_sine(10, NOISE, seed), &test)?.test);
    Ok(mean(&(1..=DRAWS).map(error).collect::<Result<Array1<f64>>>()?))
}

pub fn cross_validation_degrees() -> Result<Figure> {
    let (mut panels, mut errors) = (Vec::new(), Vec::new());
    for (degree, verdict) in
        [(0, "underfits"), (1, "underfits"), (3, "about right"), (9, "overfits")]
    {
        let trial = trial(10, degree)?;
        let chart = fit_chart(&training_rows(10), Some(&trial.fit), 0.0)?;
        panels.push(chart.title(format!("M = {degree}: {verdict}")).height(210.0));
        errors.push(number(trial.test));
    }
    Ok(Figure::new(sharing_a_legend(panels)).text("Test errors", errors.join(", ")))
}

pub fn cross_validation_errors() -> Result<Figure> {
    let trials = every_degree(&training_rows(10), &test_rows(NOISE))?;
    let mut errors = degree_chart("Mean squared error")
        .title("Seen and unseen rows")
        .y_range(-0.09..0.8);
    errors.horizontal(NOISE * NOISE).solid();
    errors
        .text((0.0, NOISE * NOISE), "noise alone")
        .colour(Colour::Muted)
        .below()
        .right();
    draw_errors(&mut errors, &trials, Mark::label);

    let mut weights =
        degree_chart("Largest weight (log scale)").title("The weights").log_y();
    weights.steps(trials.iter().map(|(m, trial)| (m, trial.largest_weight())));
    Ok(trials[9].1.report(Figure::new([errors, weights])))
}

pub fn cross_validation_overfitting_lab(controls: &mut Controls) -> Result<Figure> {
    let degree = controls.integer("Degree M", 0..=HIGHEST_DEGREE, 6);
    let rows = controls.integer("Rows N", 4..=60, 10);
    let noise = controls.slider("Noise σ", 0.0..=0.5, 0.05, NOISE);
    let train = noisy_sine(rows, noise, controls.resample("Draw new noise", SEED));

    let trials = every_degree(&train, &test_rows(noise))?;
    let chosen = trials.get(degree).map(|(_, trial)| trial);
    let fit = fit_chart(&train, chosen.map(|trial| &trial.fit), 0.0)?;
    let mut errors = degree_chart("Mean squared error")
        .x_range(-0.4..HIGHEST_DEGREE as f64 + 0.4)
        .y_range(-0.03..1.0);
    errors.vertical(degree as f64).solid().legend("your M");
    draw_errors(&mut errors, &trials, Mark::legend);

    let (figure, weights) = (Figure::new([fit, errors]), degree + 1);
    let Some(trial) = chosen else {
        return Ok(figure.text("Weights", weights.to_string()).note(format!(
            "{weights} weights are too many for {rows} rows. Endless curves pass \
             through every point, and least squares cannot choose among them."
        )));
    };
    let figure = trial.report(figure.text("Weights", weights.to_string())).text(
        "Largest weight",
        significant((trial.largest_weight() * 100.0).round() / 100.0, 3),
    );
    Ok(if weights == rows {
        figure.note("With one weight for each row, the fit passes through every point.")
    } else {
        figure
    })
}

fn trial(rows: usize, degree: usize) -> Result<Trial> {
    Trial::new(Model::polynomial(degree), &training_rows(rows), &test_rows(NOISE))
}

/// A trial of each degree for which there are enough rows.
fn every_degree(train: &Dataset, test: &Dataset) -> Result<Vec<(f64, Trial)>> {
    (0..train.y.len().min(HIGHEST_DEGREE + 1))
        .map(|m| Ok((m as f64, Trial::new(Model::polynomial(m), train, test)?)))
        .collect()
}
