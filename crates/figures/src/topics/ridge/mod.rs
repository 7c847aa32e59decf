//! The figures, lab and numbers of `src/ridge.md`.

mod curves;
mod patients;

use leastwise::datasets::cats;
use leastwise::loss::mean_loss;
use leastwise::ndarray::{Array1, array};
use leastwise::{Data, Dataset, Model};

use crate::prelude::*;
use crate::sine::Trial;
use curves::{ridge_bundles, ridge_fits, ridge_lab};
use patients::{ridge_choice, ridge_circle, ridge_paths};

pub const TOPIC: Topic = Topic {
    figures: named![
        ridge_tug,
        ridge_circle,
        ridge_fits,
        ridge_paths,
        ridge_choice,
        ridge_bundles
    ],
    labs: named![ridge_lab],
    numbers,
};

fn numbers() -> Result<Numbers> {
    let cats = cats();
    let slope = |model: Model, body: &Array1<f64>| -> Result<f64> {
        let data = Data::one_feature(body.view(), cats.heart_g.view())?;
        Ok(model.fit(&data)?.coefficients()[1])
    };
    let (ridge, body_g) = (Model::linear().ridge(100.0), &cats.body_kg * 1000.0);
    let own = vec![
        ("three_cats_at_0", three_cats_slope(0.0)?),
        ("three_cats_at_12", three_cats_slope(12.0)?),
        ("three_cats_at_21", three_cats_slope(21.0)?),
        ("slope_in_kg", slope(ridge, &cats.body_kg)?),
        ("slope_in_g", 1000.0 * slope(ridge, &body_g)?),
        ("slope_unpenalised", slope(Model::linear(), &cats.body_kg)?),
    ];
    Ok([own, curves::numbers()?, patients::numbers()?].concat())
}

fn ridge_tug() -> Result<Figure> {
    let (cats, lambda) = (three_cats(), 12.0);
    let misfit = |w| cats.y.len() as f64 * mean_loss(&cats.feature(0), &cats.y, w);
    let penalty = |w: f64| lambda / 2.0 * w * w;
    let total = |w| misfit(w) + penalty(w);
    let (plain, shrunk) = (three_cats_slope(0.0)?, three_cats_slope(lambda)?);

    let mut chart = Chart::new("Slope w (g/kg)", "Cost (g²)")
        .x_range(-0.5..6.0)
        .y_range(-10.0..280.0);
    chart.curve(-0.5..6.0, misfit).colour(Colour::Data).dashed().label("misfit S");
    chart.curve(-0.5..6.0, penalty).colour(Colour::Second).dotted().label("penalty");
    chart.curve(-0.5..6.0, total).label("their sum E");
    chart
        .point((plain, misfit(plain)))
        .colour(Colour::Data)
        .label("least squares")
        .above();
    chart.point((shrunk, total(shrunk))).label("ridge").above();
    Ok(Figure::new([chart]).number("Ridge slope (g/kg)", shrunk))
}

fn three_cats() -> Dataset {
    Dataset::one_feature(array![2.0, 3.0, 4.0], array![9.0, 11.0, 18.0])
}

fn three_cats_slope(lambda: f64) -> Result<f64> {
    let model = Model::linear().without_intercept().ridge(lambda);
    Ok(model.fit(&three_cats().data()?)?.coefficients()[0])
}

fn lambda_chart(y_title: &str) -> Chart {
    Chart::new("Penalty λ (log scale)", y_title).log_x()
}

/// A trial of `model` under each of the penalties.
fn every_lambda(
    model: Model,
    lambdas: &[f64],
    train: &Dataset,
    test: &Dataset,
) -> Result<Vec<(f64, Trial)>> {
    let trial = |&lambda| Ok((lambda, Trial::new(model.ridge(lambda), train, test)?));
    lambdas.iter().map(trial).collect()
}
