//! Noise that grows with the feature: Engel's households, and the cats.

use leastwise::datasets::{ENGEL_CSV, cats};
use leastwise::ndarray::{Array1, Array2, array};
use leastwise::random::Random;
use leastwise::resampling::resample;
use leastwise::standardize::standard_deviation;
use leastwise::table::Reader;
use leastwise::weighted::weighted_least_squares;
use leastwise::{Data, Dataset, Errors, Fit, Model};

use super::fitted;
use crate::prelude::*;
use crate::topics::loss::cat_chart;

pub fn numbers() -> Result<Numbers> {
    let cats = cats();
    let classical = slope_error(&cats.data()?, Errors::Classical)?;
    let hc3 = slope_error(&cats.data()?, Errors::Hc3)?;
    let [(plain_rows, plain), (weighted_rows, weighted)] = engel()?;
    let (readings, sigma) = (array![10.0, 15.0], array![1.0_f64, 2.0]);
    let heart =
        weighted_least_squares(&Array2::ones((2, 1)), &readings, &sigma.powi(-2));
    Ok(vec![
        ("classical", classical),
        ("hc3", hc3),
        ("shortfall", 100.0 * (1.0 - classical / hc3)),
        ("engel_ordinary", plain.coefficients()[1]),
        ("engel_weighted", weighted.coefficients()[1]),
        ("engel_ordinary_hc3", slope_error(&plain_rows.data()?, Errors::Hc3)?),
        ("engel_weighted_hc3", slope_error(&weighted_rows.data()?, Errors::Hc3)?),
        ("two_scales", heart.map_err(leastwise::Error::from)?[0]),
    ])
}

fn slope_error(data: &Data, errors: Errors) -> Result<f64> {
    let fit = Model::linear().fit(data)?.with_errors(data, errors)?;
    Ok(fit.covariance()?[[1, 1]].sqrt())
}

/// The ordinary fit and the weighted one.
fn engel() -> Result<[(Dataset, Fit); 2]> {
    let reader = Reader::formula("foodexp ~ income")?;
    Ok([
        fitted(&reader, ENGEL_CSV)?,
        fitted(&reader.weighted("1 / income^2")?, ENGEL_CSV)?,
    ])
}

fn height(fit: &Fit, x: f64) -> f64 {
    fit.coefficients()[0] + fit.coefficients()[1] * x
}

pub fn assumptions_engel() -> Result<Figure> {
    let [(rows, ordinary), (_, weighted)] = engel()?;
    let (income, axis) = (rows.feature(0), "Income (francs a year)");
    let mut lines =
        Chart::new(axis, "Food (francs a year)").title("Engel's households");
    lines.points(zip(income, &rows.y)).opacity(0.5).radius(2.0);
    lines.curve(300.0..5000.0, |x| height(&ordinary, x)).dashed().label("ordinary");
    lines
        .curve(300.0..5000.0, |x| height(&weighted, x))
        .colour(Colour::Second)
        .label("weighted");

    let shares = (&rows.y - income.mapv(|x| height(&weighted, x))) / income;
    let mut level =
        Chart::new("Income (francs a year, log scale)", "Residual ÷ income")
            .title("What the weighted line leaves")
            .log_x();
    level.horizontal(0.0);
    level.points(zip(income, &shares)).opacity(0.5).radius(2.0);
    Ok(Figure::new([lines, level])
        .number("Spread of residual ÷ income", standard_deviation(&shares)))
}

pub fn assumptions_bootstrap() -> Result<Figure> {
    let cats = cats();
    let (data, mut random) = (cats.data()?, Random::new(1));
    let mut refit = || {
        Model::linear().fit(&data.select(&resample(data.rows(), &mut random)).data()?)
    };
    let fits = (0..2000).map(|_| refit()).collect::<leastwise::Result<Vec<_>>>()?;

    let mut bundle = cat_chart().title("Forty resamples' lines");
    bundle.points(zip(&cats.body_kg, &cats.heart_g)).opacity(0.35).radius(2.0);
    for fit in &fits[..40] {
        bundle.line([2.0, 4.0].map(|x| (x, height(fit, x)))).width(0.7).opacity(0.35);
    }

    let slopes = Array1::from_iter(fits.iter().map(|fit| fit.coefficients()[1]));
    let bar = |tenth: i32| {
        let [low, high] = [tenth, tenth + 1].map(|k| f64::from(k) / 10.0);
        let count = slopes.iter().filter(|slope| (low..high).contains(slope)).count();
        ((low, 0.0), (high, 10.0 * count as f64 / slopes.len() as f64))
    };
    let mut spread = Chart::new("Slope (g/kg)", "Share of resamples per g/kg")
        .title("All their slopes")
        .y_range(0.0..1.8);
    spread.rects((28..53).map(bar));
    let centre = Model::linear().fit(&data)?.coefficients()[1];
    let bell = |errors| {
        let sigma = slope_error(&data, errors)?;
        let peak = 1.0 / (sigma * std::f64::consts::TAU.sqrt());
        Result::Ok(move |w: f64| peak * (-0.5 * ((w - centre) / sigma).powi(2)).exp())
    };
    spread.curve(2.8..5.3, bell(Errors::Classical)?).dashed().legend("classical");
    spread.curve(2.8..5.3, bell(Errors::Hc3)?).colour(Colour::Second).legend("HC3");
    Ok(Figure::new([bundle, spread])
        .number("Bootstrap error (g/kg)", standard_deviation(&slopes)))
}
