//! The figures, lab and numbers of `src/loss.md`.

use leastwise::datasets::{Cats, cats};
use leastwise::least_squares::slope_through_origin;
use leastwise::loss::{mean_absolute_error, mean_loss, residuals};
use leastwise::ndarray::{Array1, Axis, array};

use crate::prelude::*;

pub const TOPIC: Topic = Topic {
    figures: named![
        loss_residuals,
        loss_squares,
        loss_parabola,
        loss_squared_or_absolute
    ],
    labs: named![loss_lab],
    numbers,
};

fn numbers() -> Result<Numbers> {
    let Cats { body_kg: x, heart_g: y, .. } = cats();
    let (slipped, row) = with_slipped_point(&y);
    let (three_x, three_y) = (array![2.0, 3.0, 4.0], array![9.0, 11.0, 18.0]);
    let n = x.len() as f64;
    Ok(vec![
        ("cats", n),
        ("first_body", x[0]),
        ("first_heart", y[0]),
        ("first_prediction", 4.0 * x[0]),
        ("first_residual", residuals(&x, &y, 4.0)[0]),
        ("three_cats_at_4", mean_loss(&three_x, &three_y, 4.0)),
        ("three_cats_at_5", mean_loss(&three_x, &three_y, 5.0)),
        ("miss_at_4", mean_absolute_error(&x, &y, 4.0)),
        ("mean_heart", y.sum() / n),
        ("quadratic", x.dot(&x) / (2.0 * n)),
        ("linear", x.dot(&y) / n),
        ("constant", y.dot(&y) / (2.0 * n)),
        ("lowest", mean_loss(&x, &y, best_slope(&x, &y)?)),
        ("true_heart", y[row]),
        ("typo_heart", slipped[row]),
        ("best_slope", best_slope(&x, &y)?),
        ("typo_slope", best_slope(&x, &slipped)?),
        ("absolute_slope", least_absolute_slope(&x, &y)),
        ("typo_absolute_slope", least_absolute_slope(&x, &slipped)),
    ])
}

fn loss_residuals() -> Result<Figure> {
    let (x, y) = eight_cats();
    let mut chart = cat_chart().x_range(1.8..4.1).y_range(5.0..18.5);
    chart.curve(1.8..4.1, |x| 4.0 * x).legend("the line w = 4");
    chart
        .segments(zip(&x, &y).map(|(&x, &y)| ((x, 4.0 * x), (x, y))))
        .width(1.8)
        .legend("residual");
    chart.points(zip(&x, &y)).legend("cat");
    Ok(Figure::new([chart]).number("Loss (g²)", mean_loss(&x, &y, 4.0)))
}

fn loss_squares() -> Result<Figure> {
    let (x, y) = eight_cats();
    let loss = |w| mean_loss(&x, &y, w);
    let panel = |w: f64| {
        let title = format!("w = {w}: the loss is {} g²", significant(loss(w), 2));
        let mut chart = cat_chart().title(title).x_range(1.5..4.3).y_range(4.0..19.0);
        chart.squares(zip(&x, &y).map(|(&x, &y)| (x, y, w * x)));
        chart.curve(1.5..4.3, |x| w * x);
        chart.points(zip(&x, &y));
        chart
    };
    let figure = Figure::new([panel(3.0), panel(4.0)]);
    Ok(figure.number("J(3)", loss(3.0)).number("J(4)", loss(4.0)))
}

fn loss_parabola() -> Result<Figure> {
    let Cats { body_kg: x, heart_g: y, .. } = cats();
    let loss = |w| mean_loss(&x, &y, w);
    let mut lines = cat_chart().x_range(0.0..5.0).y_range(0.0..22.0);
    lines.points(zip(&x, &y));
    let mut curve = loss_chart().y_range(0.0..12.0);
    curve.curve(2.0..6.0, loss).colour(Colour::Muted);
    for (w, colour) in [(3.0, Colour::Second), (4.0, Colour::Fit), (5.0, Colour::Third)]
    {
        let name = format!("w = {w}");
        lines.curve(0.0..4.1, |x| w * x).colour(colour).label(&name).right();
        curve.point((w, loss(w))).colour(colour).label(&name);
    }
    let figure = Figure::new([lines, curve]).number("J(3)", loss(3.0));
    Ok(figure.number("J(4)", loss(4.0)).number("J(5)", loss(5.0)))
}

fn loss_squared_or_absolute() -> Result<Figure> {
    let mut penalties =
        Chart::new("Residual r (g)", "Cost (g² or g)").title("What one miss costs");
    penalties.curve(-3.0..3.0, |r| r * r).label("r²: ever steeper");
    let absolute = penalties.curve(-3.0..3.0, f64::abs);
    absolute.colour(Colour::Second).dashed().label("|r|");

    let Cats { body_kg: x, heart_g, .. } = cats();
    let (y, row) = with_slipped_point(&heart_g);
    let (squared, absolute) = (best_slope(&x, &y)?, least_absolute_slope(&x, &y));
    let mut fits =
        cat_chart().title("After one slip").x_range(1.8..4.1).y_range(5.0..24.0);
    fits.points(zip(&x, &y));
    fits.curve(1.8..4.1, |x| squared * x).label("least squared error").above().left();
    fits.curve(1.8..4.1, |x| absolute * x).colour(Colour::Second).dashed();
    fits.text((4.1, 8.5), "least absolute error").colour(Colour::Second).left();
    fits.arrow((x[row], 21.0), (x[row], 24.0));
    fits.text((x[row], 22.4), format!("the outlier, at {} g", number(y[row]))).left();

    let figure = Figure::new([penalties, fits]).number("Least squared slope", squared);
    Ok(figure.number("Least absolute slope", absolute))
}

fn loss_lab(controls: &mut Controls) -> Result<Figure> {
    let sliders = ["Extra cat's body (kg)", "Extra cat's heart (g)"];
    let w = controls.slider("Slope w (g/kg)", 2.0..=6.0, 0.02, 3.0);
    let body = controls.slider(sliders[0], 0.0..=5.0, 0.05, 1.0);
    let heart = controls.slider(sliders[1], 0.0..=40.0, 0.2, 14.0);

    let cats = cats();
    let x = Array1::from_iter(cats.body_kg.iter().copied().chain([body]));
    let y = Array1::from_iter(cats.heart_g.iter().copied().chain([heart]));
    let loss = |w| mean_loss(&x, &y, w);
    let best = best_slope(&x, &y)?;

    let mut lines = cat_chart().x_range(-0.25..5.25).y_range(-3.0..43.0);
    lines.segments([((body, w * body), (body, heart))]);
    lines.points(zip(&cats.body_kg, &cats.heart_g));
    lines.curve(0.0..5.0, |x| w * x).legend("your line");
    lines.handle(sliders, (body, heart)).legend("extra cat");

    let mut curve = loss_chart().y_range(0.0..25.0);
    curve.curve(2.0..6.0, loss).colour(Colour::Muted);
    curve.point((w, loss(w))).legend("your line");
    curve.point((best, loss(best))).cross().colour(Colour::Ink).legend("lowest loss");

    Ok(Figure::new([lines, curve])
        .number("Loss J (g²)", loss(w))
        .number("Extra cat's residual (g)", heart - w * body)
        .number("Best slope (g/kg)", best)
        .number("Lowest loss (g²)", loss(best)))
}

pub(super) fn cat_chart() -> Chart {
    Chart::new("Body weight (kg)", "Heart weight (g)")
}

pub(super) fn loss_chart() -> Chart {
    Chart::new("Slope w (g/kg)", "Loss J (g²)").x_range(2.0..6.0)
}

/// Cats spread over the range of body weights, few enough to show each residual.
fn eight_cats() -> (Array1<f64>, Array1<f64>) {
    let (cats, rows) = (cats(), [2, 12, 70, 79, 106, 115, 134, 142]);
    (cats.body_kg.select(Axis(0), &rows), cats.heart_g.select(Axis(0), &rows))
}

/// The hearts with the last and heaviest cat's multiplied by ten, and that cat's row.
fn with_slipped_point(hearts: &Array1<f64>) -> (Array1<f64>, usize) {
    let (mut slipped, row) = (hearts.clone(), hearts.len() - 1);
    slipped[row] *= 10.0;
    (slipped, row)
}

pub(super) fn best_slope(x: &Array1<f64>, y: &Array1<f64>) -> Result<f64> {
    Ok(slope_through_origin(x, y).ok_or("every x is zero")?)
}

/// The absolute error is straight between the slopes that pass through a point,
/// so one of those is lowest.
fn least_absolute_slope(x: &Array1<f64>, y: &Array1<f64>) -> f64 {
    let error = |w| mean_absolute_error(x, y, w);
    (y / x)
        .into_iter()
        .fold(0.0, |best, w| if error(w) < error(best) { w } else { best })
}
