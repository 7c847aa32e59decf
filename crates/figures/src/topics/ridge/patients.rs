//! Ten features and only forty patients.

use std::f64::consts::TAU;

use leastwise::datasets::diabetes;
use leastwise::ndarray::{Array1, Axis, array};
use leastwise::random::Random;
use leastwise::standardize::{apply_scaling, learn_scaling, mean};
use leastwise::validation::Choice;
use leastwise::{Dataset, Folds, Model, Objective, choose_lambda, log_spaced};

use super::{every_lambda, lambda_chart};
use crate::prelude::*;
use crate::sine::{Trial, draw_errors};

const CLINIC: usize = 40;
const OTHER_CLINICS: u64 = 100;

pub fn numbers() -> Result<Numbers> {
    let (train, test) = clinic()?;
    let plain = Trial::new(model(), &train, &test)?;
    let (best, gain) = best_penalty(&train, &test)?;
    let gain_at_random = |seed| {
        let rows = Random::new(seed).permutation(CLINIC + test.y.len());
        let (train, test) = split_patients(&rows)?;
        Ok(best_penalty(&train, &test)?.1)
    };
    let gains: Array1<f64> =
        (1..=OTHER_CLINICS).map(gain_at_random).collect::<Result<_>>()?;
    Ok(vec![
        ("others", test.y.len() as f64),
        ("plain_train", plain.train),
        ("plain_test", plain.test),
        ("best_lambda", best),
        ("gain", gain),
        ("clinics", OTHER_CLINICS as f64),
        ("usual_gain", mean(&gains)),
        ("losers", gains.iter().filter(|&&gain| gain < 0.0).count() as f64),
    ])
}

/// The λ that a clinic chooses, and the percentage by which it cuts the test error.
fn best_penalty(train: &Dataset, test: &Dataset) -> Result<(f64, f64)> {
    let best = choose(train, &log_spaced(0.01, 1e4, 7))?.best;
    let trial = |lambda| Trial::new(model().ridge(lambda), train, test);
    Ok((best, 100.0 * (1.0 - trial(best)?.test / trial(0.0)?.test)))
}

pub fn ridge_circle() -> Result<Figure> {
    const LAMBDA: f64 = 40.0;
    let (train, _) = clinic()?;
    let bmi_and_s5 = train.x.select(Axis(1), &[2, 8]);
    let z = apply_scaling(&learn_scaling(&bmi_and_s5), &bmi_and_s5);
    let rows = Dataset::new(z, train.y);
    let weights = |lambda: f64| -> Result<Point> {
        let fit = Model::linear().ridge(lambda).fit(&rows.data()?)?;
        Ok((fit.coefficients()[1], fit.coefficients()[2]))
    };
    let (loss, intercept) = (Objective::with_intercept(&rows.data()?)?, mean(&rows.y));
    let error = |w1, w2| 2.0 * loss.value(&array![intercept, w1, w2]);
    let (plain, shrunk) = (weights(0.0)?, weights(LAMBDA)?);
    let (radius, touching) = (shrunk.0.hypot(shrunk.1), error(shrunk.0, shrunk.1));

    let mut chart = Chart::new("Weight of bmi (points)", "Weight of s5 (points)")
        .height(300.0)
        .x_range(-32.0..60.0)
        .y_range(-32.0..70.0)
        .equal_aspect();
    chart.shaded_contours([2800.0, 4000.0, 5000.0, 7000.0], error);
    chart.contours([touching], error).colour(Colour::Data).width(1.6);
    let circle = (0..=90).map(|k| (TAU * f64::from(k) / 90.0).sin_cos());
    let circle = circle.map(|(sin, cos)| (radius * cos, radius * sin));
    chart.polygon(circle).colour(Colour::Second).width(1.6);
    let path = log_spaced(0.1, 1e5, 50).into_iter().map(weights);
    chart.line(path.collect::<Result<Vec<_>>>()?).dotted();
    chart.point((0.0, 0.0)).colour(Colour::Ink).radius(2.5).label("zero").below();
    chart.point(plain).colour(Colour::Data).label("least squares").above();
    chart.point(shrunk).label("ridge").left().below();
    Ok(Figure::new([chart]).number("Radius", radius).number("Error there", touching))
}

pub fn ridge_paths() -> Result<Figure> {
    let (train, test) = clinic()?;
    let trials = every_lambda(model(), &log_spaced(0.01, 1e4, 61), &train, &test)?;
    let scales = learn_scaling(&train.x).scales;
    let weight = |trial: &Trial, j: usize| trial.fit.coefficients()[j + 1] * scales[j];

    let mut chart =
        lambda_chart("Weight per standard deviation").x_range(0.002..1e4).height(280.0);
    chart.horizontal(0.0);
    let named = [(8, Colour::Fit), (4, Colour::Data), (6, Colour::Second)];
    let path = |j| trials.iter().map(move |(lambda, trial)| (lambda, weight(trial, j)));
    for j in (0..scales.len()).filter(|j| named.iter().all(|(k, _)| k != j)) {
        chart.line(path(j)).colour(Colour::Muted).width(1.0).legend("other features");
    }
    for (j, colour) in named {
        chart.line(path(j)).colour(colour);
        let start = (trials[0].0, weight(&trials[0].1, j));
        chart.text(start, train.names.feature(j)).colour(colour).left();
    }
    Ok(Figure::new([chart])
        .number("Weight of s5 at the start", weight(&trials[0].1, 8)))
}

pub fn ridge_choice() -> Result<Figure> {
    let (train, test) = clinic()?;
    let lambdas = log_spaced(0.01, 1e4, 25);
    let choice = choose(&train, &lambdas)?;
    let scores = choice.scores.into_iter().map(|(lambda, score)| Ok((lambda, score?)));

    let mut chart = lambda_chart("Mean squared error").y_range(0.0..6500.0);
    draw_errors(
        &mut chart,
        &every_lambda(model(), &lambdas, &train, &test)?,
        Mark::label,
    );
    chart.steps(scores.collect::<Result<Vec<Point>>>()?).colour(Colour::Second);
    chart.text((0.01, 5300.0), "leave-one-out").colour(Colour::Second).right();
    chart
        .point((choice.best, choice.best_score))
        .colour(Colour::Ink)
        .label("chosen")
        .below();
    Ok(Figure::new([chart]).number("Chosen λ", choice.best))
}

fn model() -> Model {
    Model::linear().standardize()
}

fn choose(train: &Dataset, lambdas: &[f64]) -> Result<Choice<f64>> {
    Ok(choose_lambda(&model(), lambdas, &train.data()?, Folds::leave_one_out())?)
}

/// The first patients of the diabetes data, and all the others.
fn clinic() -> Result<(Dataset, Dataset)> {
    split_patients(&Vec::from_iter(0..diabetes().y.len()))
}

/// The patients that come first in `rows`, and the rest.
fn split_patients(rows: &[usize]) -> Result<(Dataset, Dataset)> {
    let everyone = diabetes();
    let data = everyone.data()?;
    Ok((data.select(&rows[..CLINIC]), data.select(&rows[CLINIC..])))
}
