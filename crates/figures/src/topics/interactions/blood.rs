//! What the six blood tests add to the diabetes model.

use leastwise::Error;
use leastwise::comparison::{nested_f, partial_out};
use leastwise::datasets::DIABETES_CSV;
use leastwise::ndarray::{Array1, Array2, Axis, concatenate};
use leastwise::normal_equations::design_matrix;
use leastwise::random::Random;
use leastwise::standardize::mean;

use super::counts;
use super::fitted::Fitted;
use crate::prelude::*;

const BLOOD_TESTS: usize = 6;
const REPEATS: usize = 500;

fn small() -> Result<Fitted> {
    Fitted::new(DIABETES_CSV, "y ~ age + sex + bmi + bp")
}

fn large() -> Result<Fitted> {
    Fitted::new(DIABETES_CSV, "y ~ .")
}

pub fn numbers() -> Result<Numbers> {
    let (small, large) = (small()?, large()?);
    let four = Fitted::new(DIABETES_CSV, "y ~ . - s1 - s2 - s3 - s4")?;
    let s1_kept = Fitted::new(DIABETES_CSV, "y ~ . - s2 - s3 - s4")?;
    let inflation = large.fit.anova()?[4].variance_inflation;
    let freedom = large.summary.freedom as f64;
    Ok(vec![
        ("small_rss", small.rss()?),
        ("large_rss", large.rss()?),
        ("freedom", freedom),
        ("blood_f", small.fit.test_against(&large.fit)?.f),
        ("four_p", four.fit.test_against(&large.fit)?.p),
        ("s1_t", large.weight(5) / large.error(5)?),
        ("s1_inflation", inflation),
        ("s1_explained", 100.0 * (1.0 - 1.0 / inflation)),
        ("s1_widening", inflation.sqrt()),
        ("s1_error", large.error(5)?),
        ("s1_kept_error", s1_kept.error(5)?),
        ("repeats", REPEATS as f64),
        ("f_by_hand", nested_f(260.0, 200.0, 2.0, 20.0)),
    ])
}

pub fn interactions_useless() -> Result<Figure> {
    let (small, large) = (small()?, large()?);
    let (x, small_rss) = (design_matrix(&small.rows.x), small.rss()?);
    let (mut random, freedom) = (Random::new(1), large.summary.freedom as f64);
    let mut draw = || -> Result<f64> {
        let shape = (x.nrows(), BLOOD_TESTS);
        let useless = Array2::from_shape_simple_fn(shape, || random.normal());
        let residuals = partial_out(&small.rows.y, &concatenate![Axis(1), x, useless])
            .map_err(Error::from)?;
        Ok(nested_f(small_rss, residuals.dot(&residuals), BLOOD_TESTS as f64, freedom))
    };
    let all = (0..REPEATS).map(|_| draw()).collect::<Result<Array1<_>>>()?;
    let real = small.fit.test_against(&large.fit)?.f;

    let mut chart = Chart::new("F", "Trials").x_range(0.0..19.0).height(200.0);
    chart.rects(counts(&all, 0.25)).legend("six columns of random numbers");
    chart.vertical(real).colour(Colour::Fit).width(1.8).label("the blood tests").left();
    Ok(Figure::new([chart])
        .number("Mean F of useless columns", mean(&all))
        .number("Largest", all.fold(0.0, |most, &f| f.max(most))))
}

pub fn interactions_inflation() -> Result<Figure> {
    let large = large()?;
    let terms = large.fit.anova()?;
    let names = terms.iter().map(|term| &term.term);
    let mut bars =
        Chart::categories("Variance inflation factor", names).title("Each feature");
    bars.bars(terms.iter().map(|term| term.variance_inflation));

    let s1 = large.rows.feature(4);
    let others = large.rows.x.select(Axis(1), &[0, 1, 2, 3, 5, 6, 7, 8, 9]);
    let predicted =
        &s1 - partial_out(&s1, &design_matrix(&others)).map_err(Error::from)?;
    let mut cloud = Chart::new("s1 predicted from the other nine", "s1")
        .title("Little of s1 is new")
        .height(250.0);
    cloud.points(zip(&predicted, &s1)).radius(1.8);
    let figure = Figure::new([bars, cloud]);
    Ok(terms.iter().fold(figure, |all, it| all.number(&it.term, it.variance_inflation)))
}
