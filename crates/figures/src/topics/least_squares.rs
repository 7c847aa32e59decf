//! The figures and numbers of `src/least_squares.md`.

use leastwise::datasets::{Cats, cats};
use leastwise::least_squares::{mean_loss_curvature, mean_loss_derivative};
use leastwise::loss::{mean_absolute_error, mean_loss, residuals};
use leastwise::ndarray::{Array1, array};
use leastwise::standardize::mean;

use super::derivatives::through;
use super::loss::{best_slope, cat_chart, loss_chart};
use crate::prelude::*;

pub const TOPIC: Topic = Topic {
    figures: named![
        least_squares_derivative,
        least_squares_fit,
        least_squares_impostors,
        least_squares_residuals,
        least_squares_kitten
    ],
    labs: named![],
    numbers,
};

fn numbers() -> Result<Numbers> {
    let Cats { body_kg: x, heart_g: y, .. } = cats();
    let best = best_slope(&x, &y)?;
    let r = residuals(&x, &y, best);
    let miss_where = |keep: fn(f64) -> bool| {
        let kept = zip(&x, &r).filter(|&(&x, _)| keep(x));
        mean(&kept.map(|(_, r)| r.abs()).collect::<Array1<f64>>())
    };
    let (three_x, three_y) = three_cats();
    let three_best = best_slope(&three_x, &three_y)?;
    let (four_x, four_y) = with_kitten();
    let (ratio, four_best) =
        (mean(&(&four_y / &four_x)), best_slope(&four_x, &four_y)?);
    Ok(vec![
        ("cats", x.len() as f64),
        ("sum_xy", x.dot(&y)),
        ("sum_xx", x.dot(&x)),
        ("best", best),
        ("at_3", 3.0 * best),
        ("curvature", mean_loss_curvature(&x)),
        ("miss", mean_absolute_error(&x, &y, best)),
        ("light_miss", miss_where(|body| body < 2.5)),
        ("heavy_miss", miss_where(|body| body >= 3.5)),
        ("largest_residual", r.iter().copied().fold(0.0, f64::max)),
        ("residual_sum", r.sum()),
        ("mean_ratio", mean(&(&y / &x))),
        ("three_best", three_best),
        ("three_lowest", mean_loss(&three_x, &three_y, three_best)),
        ("kitten_ratio", ratio),
        ("kitten_best", four_best),
        ("by_hand", best_slope(&array![1.0, 2.0, 5.0], &array![5.0, 6.0, 20.0])?),
    ])
}

fn least_squares_derivative() -> Result<Figure> {
    let Cats { body_kg: x, heart_g: y, .. } = cats();
    let loss = |w| mean_loss(&x, &y, w);
    let derivative = |w| mean_loss_derivative(&x, &y, w);

    let mut bowl = loss_chart().title("The loss").y_range(-1.5..12.0);
    bowl.curve(2.0..6.0, loss).colour(Colour::Muted);
    let mut line = Chart::new("Slope w (g/kg)", "Derivative J′ (g·kg)")
        .title("Its derivative")
        .x_range(2.0..6.0);
    line.horizontal(0.0);
    line.curve(2.0..6.0, derivative).colour(Colour::Muted);
    for (w, colour, name) in [
        (3.0, Colour::Second, "falling"),
        (best_slope(&x, &y)?, Colour::Fit, "flat"),
        (5.0, Colour::Third, "rising"),
    ] {
        bowl.curve(w - 0.4..w + 0.4, through((w, loss(w)), derivative(w)))
            .colour(colour);
        bowl.point((w, loss(w))).colour(colour).label(name);
        line.point((w, derivative(w))).colour(colour).label(name).above().left();
    }
    let figure = Figure::new([bowl, line]).number("J′(3)", derivative(3.0));
    Ok(figure.number("J′(5)", derivative(5.0)))
}

fn least_squares_fit() -> Result<Figure> {
    let Cats { body_kg: x, heart_g: y, .. } = cats();
    let w = best_slope(&x, &y)?;
    let mut chart = cat_chart().x_range(0.0..4.2).y_range(0.0..22.0);
    chart.points(zip(&x, &y));
    chart.curve(0.0..4.2, |x| w * x).legend(format!("f(x) = {}x", number(w)));
    chart
        .line([(3.0, 0.0), (3.0, 3.0 * w), (0.0, 3.0 * w)])
        .colour(Colour::Ink)
        .width(1.0)
        .dashed();
    chart.text((0.6, 3.0 * w), format!("{} g", significant(3.0 * w, 3))).above();
    chart.point((3.0, 3.0 * w)).colour(Colour::Ink).legend("the vet's cat");
    Ok(Figure::new([chart]).number("Best slope (g/kg)", w))
}

fn least_squares_impostors() -> Result<Figure> {
    let panel = |formula: &str, title: &str, f: fn(f64) -> f64| {
        let mut chart = Chart::new("w", formula)
            .title(title)
            .x_range(-1.5..1.5)
            .y_range(-2.0..2.0)
            .height(200.0);
        chart.curve(-1.5..1.5, f).colour(Colour::Data);
        chart.point((0.0, 0.0)).label("stationary").above();
        chart
    };
    let (hill, ledge) = (|w: f64| -w * w, |w: f64| w * w * w);
    let figure = Figure::new([
        panel("−w²", "A maximum", hill),
        panel("w³", "Neither maximum nor minimum", ledge),
    ]);
    Ok(figure.number("−w² at −1", hill(-1.0)).number("w³ at −1", ledge(-1.0)))
}

fn least_squares_residuals() -> Result<Figure> {
    let Cats { body_kg: x, heart_g: y, .. } = cats();
    let best = best_slope(&x, &y)?;
    let panel = |w: f64, title: &str| {
        let mut chart = Chart::new("Body weight (kg)", "Residual (g)")
            .title(format!("{title}, w = {}", number(w)))
            .x_range(1.8..4.1)
            .y_range(-5.0..10.0);
        chart.points(zip(&x, &residuals(&x, &y, w)));
        chart.horizontal(0.0).colour(Colour::Fit).solid().width(1.8);
        chart
    };
    let figure =
        Figure::new([panel(3.0, "Too shallow"), panel(best, "The best slope")]);
    Ok(figure
        .number("Σ rx at w = 3", residuals(&x, &y, 3.0).dot(&x))
        .number("Σ r at the best slope", residuals(&x, &y, best).sum()))
}

fn least_squares_kitten() -> Result<Figure> {
    let (x, y) = with_kitten();
    let (best, ratio) = (best_slope(&x, &y)?, mean(&(&y / &x)));
    let mut chart = cat_chart().x_range(0.0..4.3).y_range(0.0..25.0);
    chart.curve(0.0..4.3, |x| best * x);
    chart.text((3.4, 13.0), "least squares").colour(Colour::Fit).right();
    chart
        .curve(0.0..4.3, |x| ratio * x)
        .colour(Colour::Second)
        .dashed()
        .label("mean of the ratios");
    chart.points(zip(&x, &y));
    chart.text((x[0] + 0.1, y[0] + 1.0), "kitten").above();
    let figure = Figure::new([chart]).number("Least squares", best);
    Ok(figure.number("Mean of the ratios", ratio))
}

/// The made-up cats of the examples that are worked by hand.
pub(super) fn three_cats() -> (Array1<f64>, Array1<f64>) {
    (array![2.0, 3.0, 4.0], array![9.0, 11.0, 18.0])
}

fn with_kitten() -> (Array1<f64>, Array1<f64>) {
    let (x, y) = three_cats();
    ([0.2].into_iter().chain(x).collect(), [2.0].into_iter().chain(y).collect())
}
