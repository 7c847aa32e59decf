//! A plane through patients with two features.

use leastwise::datasets::diabetes;
use leastwise::ndarray::{Array1, Axis, array};
use leastwise::standardize::mean;
use leastwise::{Dataset, Objective};

use super::{BMI, PRESSURE, Solved};
use crate::prelude::*;
use crate::space::Space;

/// Few enough for each residual to be seen.
pub const PATIENTS: usize = 40;

pub fn normal_equations_plane() -> Result<Figure> {
    let rows = patients()?;
    let best = Solved::new(&rows.x, &rows.y)?;
    let figure = Figure::new([scene(&rows, &best.w, 35.0)]);
    Ok(figure.number("Weight of bmi", best.w[1]).number("Weight of bp", best.w[2]))
}

pub fn normal_equations_lab(controls: &mut Controls) -> Result<Figure> {
    let sliders = ["Weight of bmi, w₁", "Weight of bp, w₂"];
    let w1 = controls.slider(sliders[0], -4.0..=18.0, 0.2, 0.0);
    let w2 = controls.slider(sliders[1], -2.0..=4.0, 0.05, 0.0);
    let turn = controls.slider("Turn the view (degrees)", -60.0..=60.0, 5.0, 35.0);

    // The best intercept for any two weights puts the plane through the point of means.
    let rows = patients()?;
    let [bmi, bp, y] =
        [rows.feature(0), rows.feature(1), rows.y.view()].map(|c| mean(&c));
    let weights = |w1: f64, w2: f64| array![y - w1 * bmi - w2 * bp, w1, w2];
    let loss = Objective::with_intercept(&rows.data()?)?;
    let rmse = |w1, w2| (2.0 * loss.value(&weights(w1, w2))).sqrt();
    let best = Solved::new(&rows.x, &rows.y)?;

    let mut map = Chart::new("w₁ (points per kg/m²)", "w₂ (points per mmHg)")
        .height(310.0)
        .x_range(-5.0..19.0)
        .y_range(-2.3..4.3);
    map.shaded_contours([65.0, 70.0, 75.0, 80.0, 90.0], rmse);
    let bottom = map.point((best.w[1], best.w[2]));
    bottom.cross().colour(Colour::Ink).legend("least squares");
    map.handle(sliders, (w1, w2)).colour(Colour::Fit).legend("your plane");

    Ok(Figure::new([scene(&rows, &weights(w1, w2), turn), map])
        .number("Intercept w₀ (points)", weights(w1, w2)[0])
        .number("RMSE (points)", rmse(w1, w2))
        .number("Lowest RMSE (points)", best.miss))
}

fn patients() -> Result<Dataset> {
    let first = diabetes().data()?.select(&Vec::from_iter(0..PATIENTS));
    Ok(Dataset::new(first.x.select(Axis(1), &[BMI, PRESSURE]), first.y))
}

/// The patients, the plane with the weights `w`, and the residuals between them.
fn scene(rows: &Dataset, w: &Array1<f64>, turn: f64) -> Chart {
    let (bmi, bp) = (18.0..40.0, 65.0..125.0);
    let corners = [
        (bmi.start, bp.start),
        (bmi.end, bp.start),
        (bmi.end, bp.end),
        (bmi.start, bp.end),
    ];
    let axes = [("bmi", bmi), ("bp", bp), ("Progression", 0.0..350.0)];
    let space = Space { axes, turn };
    let on_plane =
        |(bmi, bp): Point| space.place([bmi, bp, w[0] + w[1] * bmi + w[2] * bp]);
    let residuals = zip(rows.x.rows(), &rows.y)
        .map(|(x, &y)| (space.place([x[0], x[1], y]), on_plane((x[0], x[1]))));
    let (above, below): (Vec<_>, Vec<_>) =
        residuals.partition(|(patient, foot)| patient.1 > foot.1);

    let mut chart = space.chart();
    chart.segments(below.iter().copied()).width(0.9).opacity(0.6);
    chart.points(below.iter().map(|ends| ends.0)).hollow().legend("below the plane");
    chart.polygon(corners.map(on_plane)).colour(Colour::Fit);
    chart.segments(above.iter().copied());
    chart.points(above.iter().map(|ends| ends.0)).legend("above it");
    chart
}
