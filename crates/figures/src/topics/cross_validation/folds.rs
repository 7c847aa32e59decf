//! Holding rows out, once or in turn.

use leastwise::standardize::mean;
use leastwise::validation::Split;
use leastwise::validation::refit::{errors_by_refitting, held_out_errors};
use leastwise::{Folds, Model, cross_validate, hold_out};

use super::{curve_of, degree_chart, lowest};
use crate::prelude::*;
use crate::sine::{sine_chart, trace, training_rows};

const ROWS: usize = 30;

pub fn numbers() -> Result<Numbers> {
    let [once, in_turn] = six_shuffles()?.map(|curves| winners(&curves));
    Ok(vec![
        ("hold_out_least", once[0]),
        ("hold_out_most", once[5]),
        ("five_fold_least", in_turn[0]),
        ("five_fold_most", in_turn[5]),
    ])
}

pub fn cross_validation_folds() -> Result<Figure> {
    let panel = |title: &str, folds: &[Vec<usize>]| {
        let rounds = (1..=folds.len()).map(|round| format!("Round {round}"));
        let mut chart = Chart::categories("Row number", rounds)
            .title(title)
            .x_range(0.3..ROWS as f64 + 0.7)
            .height(180.0);
        for (round, fold) in folds.iter().enumerate() {
            let cell = |&row: &usize| {
                let (x, y) = (row as f64 + 1.0, round as f64);
                ((x - 0.36, y - 0.3), (x + 0.36, y + 0.3))
            };
            let Split { train, test } = Split::holding_out(fold, ROWS);
            chart.rects(train.iter().map(cell)).legend("fitted");
            let held_out = chart.rects(test.iter().map(cell));
            held_out.colour(Colour::Second).solid().legend("held out");
        }
        chart
    };
    let contiguous = Folds::contiguous(5).divide(ROWS)?;
    let shuffled = Folds::shuffled(5, 1).divide(ROWS)?;
    let panels = [
        panel("Folds in order", &contiguous),
        panel("Shuffled", &shuffled).without_legend(),
    ];
    Ok(Figure::new(panels).text("First shuffled fold", format!("{:?}", shuffled[0])))
}

pub fn cross_validation_luck() -> Result<Figure> {
    let panel = |title: &str, curves: &[Vec<Point>]| {
        let mut chart = degree_chart("Held-out mean squared error")
            .title(title)
            .x_range(-0.3..9.3)
            .y_range(0.0..0.9);
        for curve in curves {
            let line = chart.line(curve.iter().copied()).colour(Colour::Second);
            line.width(1.2).opacity(0.7).legend("one shuffle");
        }
        let bottoms = chart.points(curves.iter().map(|curve| lowest(curve)));
        bottoms.colour(Colour::Ink).legend("its lowest point");
        chart
    };
    let [once, in_turn] = six_shuffles()?;
    let five_folds = panel("Five folds", &in_turn).without_legend();
    Ok(Figure::new([panel("Hold-out", &once), five_folds])
        .text("Hold-out chooses", format!("{:?}", winners(&once)))
        .text("Five folds choose", format!("{:?}", winners(&in_turn))))
}

pub fn cross_validation_folds_lab(controls: &mut Controls) -> Result<Figure> {
    let k = controls.integer("Folds k", 2..=ROWS, 5);
    let shown = controls.integer("Held-out fold", 1..=k, 1) - 1;
    let model = Model::polynomial(controls.integer("Degree M", 0..=9, 5));
    let shuffle = controls.toggle("Shuffle the rows", true);
    let folds = if shuffle { Folds::shuffled(k, 1) } else { Folds::contiguous(k) };

    let rows = training_rows(ROWS);
    let (data, members) = (rows.data()?, folds.divide(ROWS)?);
    let errors = errors_by_refitting(&model, &data, folds)?;
    let squares = errors.pow2();
    let fold_score = |fold: usize| {
        members[fold].iter().map(|&i| squares[i]).sum::<f64>()
            / members[fold].len() as f64
    };

    let Split { train, test } = Split::holding_out(&members[shown], ROWS);
    let at = |&i: &usize| (rows.x[[i, 0]], rows.y[i]);
    let mut fit = sine_chart(0.0);
    fit.line(trace(&model.fit(&data.select(&train).data()?)?, 0.0..1.0)?).legend("fit");
    fit.segments(test.iter().map(|i| (at(i), (at(i).0, at(i).1 - errors[*i]))));
    fit.points(train.iter().map(at)).legend("seen");
    fit.points(test.iter().map(at)).colour(Colour::Second).cross().legend("held out");

    let (low, high) = (1e-3, 1e3);
    let dot = |fold: usize| (fold as f64 + 1.0, fold_score(fold).clamp(low, high));
    let mut scores = Chart::new("Fold", "Held-out MSE (log scale)")
        .x_range(0.5..k as f64 + 0.5)
        .integer_x()
        .y_range(low / 2.0..high * 2.0)
        .log_y();
    scores.horizontal(mean(&squares).min(high)).legend("all rows");
    scores.points((0..k).map(dot)).colour(Colour::Second).legend("one fold");
    scores.point(dot(shown)).colour(Colour::Ink).radius(6.0).hollow().legend("shown");

    let mut figure = Figure::new([fit, scores])
        .number("Rows fitted", train.len() as f64)
        .number("This fold's error", fold_score(shown))
        .number("Cross-validation score", mean(&squares));
    if k == ROWS {
        figure = figure.note("One row in each fold: this is leave-one-out.");
    }
    if (0..k).any(|fold| dot(fold).1 != fold_score(fold)) {
        figure = figure.note("Errors beyond the axis are drawn at its edge.");
    }
    Ok(figure)
}

/// Error against degree for six shuffles: holding out a fifth, and then five folds.
fn six_shuffles() -> Result<[Vec<Vec<Point>>; 2]> {
    let rows = training_rows(ROWS);
    let data = rows.data()?;
    let (mut once, mut in_turn) = (Vec::new(), Vec::new());
    for seed in 1..=6 {
        let (split, folds) = (hold_out(ROWS, 0.2, seed)?, Folds::shuffled(5, seed));
        once.push(curve_of(0..=9, |model| {
            Ok(mean(&held_out_errors(model, &data, &split.test)?.pow2()))
        })?);
        in_turn.push(curve_of(0..=9, |model| cross_validate(model, &data, folds))?);
    }
    Ok([once, in_turn])
}

/// The degree that each curve chooses, in rising order.
fn winners(curves: &[Vec<Point>]) -> Vec<f64> {
    let mut degrees: Vec<f64> = curves.iter().map(|curve| lowest(curve).0).collect();
    degrees.sort_unstable_by(f64::total_cmp);
    degrees
}
