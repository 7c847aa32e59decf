//! A polynomial of degree 9 on ten noisy points, tamed by a penalty.

use leastwise::ndarray::{Array1, Array2, Axis};
use leastwise::standardize::mean;
use leastwise::synthetic::{noisy_sine, sine};
use leastwise::{Model, log_spaced};

use super::{every_lambda, lambda_chart};
use crate::prelude::*;
use crate::sine::{
    NOISE, Trial, draw_errors, fit_chart, sharing_a_legend, sine_chart, test_rows,
    training_rows,
};

pub fn numbers() -> Result<Numbers> {
    let (wild, tamed) = (trial(0.0)?, trial(1e-3)?);
    Ok(vec![
        ("wild_test", wild.test),
        ("wild_weight", wild.largest_weight()),
        ("tamed_test", tamed.test),
        ("tamed_weight", tamed.largest_weight()),
    ])
}

pub fn ridge_fits() -> Result<Figure> {
    let (mut panels, mut errors) = (Vec::new(), Vec::new());
    for lambda in [0.0, 1e-8, 1e-3, 10.0] {
        let trial = trial(lambda)?;
        let error = significant(trial.test, 2);
        let title = format!("λ = {}: test error {error}", number(lambda));
        let chart = fit_chart(&training_rows(10), Some(&trial.fit), 0.0)?;
        panels.push(chart.title(title).height(210.0));
        errors.push(number(trial.test));
    }
    Ok(Figure::new(sharing_a_legend(panels)).text("Test errors", errors.join(", ")))
}

pub fn ridge_bundles() -> Result<Figure> {
    let mut panels = Vec::new();
    for (lambda, verdict) in
        [(0.0, "high variance"), (1e-3, "a balance"), (1.0, "high bias")]
    {
        let bundle = Bundle::new(lambda)?;
        let title = format!("λ = {}: {verdict}", number(lambda));
        let mut chart = sine_chart(0.0).title(title);
        for curve in bundle.curves.rows().into_iter().take(20) {
            chart.line(zip(&bundle.x, curve)).faint().legend("one fit");
        }
        let average = chart.line(zip(&bundle.x, &bundle.average));
        average.colour(Colour::Ink).width(1.4).legend("average fit");
        panels.push(chart);
    }

    let lambdas = log_spaced(1e-8, 1e2, 21);
    let bundles: Vec<Bundle> =
        lambdas.iter().map(|&lambda| Bundle::new(lambda)).collect::<Result<_>>()?;
    let bias: Array1<f64> = bundles.iter().map(Bundle::squared_bias).collect();
    let variance: Array1<f64> = bundles.iter().map(Bundle::variance).collect();
    let sum = &bias + &variance;
    let mut parts = lambda_chart("Mean squared error (log scale)")
        .title("The two parts")
        .y_range(1e-3..1.0)
        .log_y();
    // A logarithmic axis has no place for λ = 0, so a rule shows its height.
    let unpenalised = Bundle::new(0.0)?;
    let sum_at_0 = unpenalised.squared_bias() + unpenalised.variance();
    parts.horizontal(sum_at_0).colour(Colour::Third);
    parts.text((1e-8, sum_at_0), "sum at λ = 0").colour(Colour::Third).above().right();
    parts.line(zip(&lambdas, &bias)).colour(Colour::Ink).width(1.4).dashed();
    parts.text((3e-5, 3e-3), "bias²").right();
    parts.line(zip(&lambdas, &variance)).dotted().label("variance");
    parts.line(zip(&lambdas, &sum)).colour(Colour::Third).label("their sum");
    Ok(Figure::new(sharing_a_legend(panels).chain([parts]))
        .number("Sum at λ = 0", sum_at_0)
        .number("Lowest sum", sum.into_iter().fold(f64::INFINITY, f64::min)))
}

pub fn ridge_lab(controls: &mut Controls) -> Result<Figure> {
    let lambda = controls.log_slider("Penalty λ", 1e-14..=1e3, 0.1);
    let shift = controls.slider("Add to every target", 0.0..=10.0, 0.5, 0.0);
    let mut model = Model::polynomial(9);
    if controls.toggle("Penalise the intercept", false) {
        model = model.penalize_intercept();
    }
    let (mut train, mut test) = (training_rows(10), test_rows(NOISE));
    train.y += shift;
    test.y += shift;

    let trial = Trial::new(model.ridge(lambda), &train, &test)?;
    let mut errors =
        lambda_chart("Mean squared error").x_range(5e-15..2e3).y_range(0.0..0.7);
    errors.vertical(lambda).solid().legend("your λ");
    let lambdas = log_spaced(1e-14, 1e3, 18);
    draw_errors(
        &mut errors,
        &every_lambda(model, &lambdas, &train, &test)?,
        Mark::legend,
    );

    let weights = trial.fit.coefficients();
    let others: f64 = weights.iter().skip(1).map(|w| w * w).sum();
    let figure = Figure::new([fit_chart(&train, Some(&trial.fit), shift)?, errors]);
    let figure = trial
        .report(figure)
        .number("Intercept w₀", weights[0])
        .number("Length of (w₁, …, w₉)", others.sqrt());
    Ok(if trial.train > 0.7 {
        figure.note("The penalty drags the fit towards zero, away from the targets.")
    } else {
        figure
    })
}

fn trial(lambda: f64) -> Result<Trial> {
    let model = Model::polynomial(9).ridge(lambda);
    Trial::new(model, &training_rows(10), &test_rows(NOISE))
}

/// Fits to many data sets that differ only in their noise.
struct Bundle {
    x: Array1<f64>,
    /// One fit to a row, and one x to a column.
    curves: Array2<f64>,
    average: Array1<f64>,
}

impl Bundle {
    fn new(lambda: f64) -> Result<Self> {
        let (x, model) =
            (Array1::linspace(0.0, 1.0, 101), Model::polynomial(9).ridge(lambda));
        let mut curves = Array2::zeros((0, x.len()));
        for seed in 1..=100 {
            let fit = model.fit(&noisy_sine(10, NOISE, seed).data()?)?;
            curves.push_row(fit.predict_one_feature(x.view())?.view())?;
        }
        let average = curves.map_axis(Axis(0), |predictions| mean(&predictions));
        Ok(Self { x, curves, average })
    }

    fn squared_bias(&self) -> f64 {
        mean(&(&self.average - self.x.mapv(sine)).pow2())
    }

    fn variance(&self) -> f64 {
        mean(&self.curves.var_axis(Axis(0), 0.0))
    }
}
