//! Choosing a degree for the motorcycle data.

use leastwise::datasets::motorcycle;
use leastwise::validation::refit::errors_by_refitting;
use leastwise::{Folds, Model, choose_degree, cross_validate};

use super::{curve_of, degree_chart, lowest};
use crate::prelude::*;
use crate::sine::trace;

const HIGHEST_DEGREE: usize = 18;

pub fn numbers() -> Result<Numbers> {
    let crash = motorcycle();
    let (data, last) = (crash.data()?, crash.y.len() - 1);
    let choose = |seed| {
        let folds = Folds::shuffled(10, seed);
        choose_degree(&Model::linear(), 0..=HIGHEST_DEGREE, &data, folds)
    };
    let choice = choose(1)?;
    let winners: Vec<usize> =
        (1..=20).map(|seed| Ok(choose(seed)?.best)).collect::<Result<_>>()?;
    let agreeing = winners.iter().filter(|&&best| best == choice.best).count();
    let errors =
        errors_by_refitting(&Model::polynomial(11), &data, Folds::shuffled(10, 1))?;
    Ok(vec![
        ("crash_rows", crash.y.len() as f64),
        ("crash_best", choice.best as f64),
        ("crash_score", choice.best_score),
        ("crash_miss", choice.best_score.sqrt()),
        ("crash_agreeing", agreeing as f64),
        ("crash_least", winners.iter().fold(choice.best, |a, &b| a.min(b)) as f64),
        ("last_gap", crash.x[[last, 0]] - crash.x[[last - 1, 0]]),
        ("last_miss", errors[last].abs()),
        ("last_share", 100.0 * errors[last].powi(2) / errors.dot(&errors)),
    ])
}

pub fn cross_validation_crash() -> Result<Figure> {
    let (line, line_error) = crash_chart(1)?;
    let (curve, curve_error) = crash_chart(6)?;
    Ok(Figure::new([line.title("A straight line"), curve.title("Degree 6")])
        .number("Training error of the line (g²)", line_error)
        .number("Training error at degree 6 (g²)", curve_error))
}

pub fn cross_validation_choice() -> Result<Figure> {
    let crash = motorcycle();
    let (data, degrees) = (crash.data()?, 0..=HIGHEST_DEGREE);
    let training =
        curve_of(degrees.clone(), |model| model.fit(&data)?.mean_squared_error(&data))?;
    let held_out = curve_of(degrees, |model| {
        cross_validate(model, &data, Folds::shuffled(10, 1))
    })?;
    let (best, score) = lowest(&held_out);

    let mut errors = degree_chart("Mean squared error (g², log scale)")
        .title("Every degree")
        .y_range(300.0..10_000.0)
        .log_y();
    errors.line(training).colour(Colour::Data).dashed().label("training error").below();
    errors.steps(held_out).colour(Colour::Second);
    errors.text((0.0, 3300.0), "ten-fold score").colour(Colour::Second).right();
    errors.point((best, score)).colour(Colour::Ink).label("lowest").right();
    let fit = crash_chart(best as usize)?.0.title(format!("The winner: degree {best}"));
    Ok(Figure::new([errors, fit]).number("Degree", best).number("Score (g²)", score))
}

/// The readings with a polynomial through them, and its training error.
fn crash_chart(degree: usize) -> Result<(Chart, f64)> {
    let crash = motorcycle();
    let (data, times) = (crash.data()?, crash.feature(0));
    let fit = Model::polynomial(degree).fit(&data)?;
    let mut chart = Chart::new("Time after impact (ms)", "Head acceleration (g)")
        .x_range(0.0..60.0)
        .y_range(-150.0..100.0);
    chart.points(zip(times, &crash.y));
    chart.line(trace(&fit, times[0]..times[times.len() - 1])?);
    Ok((chart, fit.mean_squared_error(&data)?))
}
