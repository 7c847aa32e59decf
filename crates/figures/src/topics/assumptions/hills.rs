//! The hill races: which rows move the fit, and how Huber's loss treats them.

use leastwise::datasets::HILLS_CSV;
use leastwise::huber::{BEND, huber_loss, huber_weight, robust_scale};
use leastwise::ndarray::Array1;
use leastwise::table::Reader;
use leastwise::{Dataset, Diagnostics, Model};

use super::fitted;
use crate::prelude::*;

// Rows of the file, counting from 0.
const JURA: usize = 6;
const LAIRIG: usize = 10;
const KNOCK: usize = 17;

pub fn numbers() -> Result<Numbers> {
    let ((races, rows), (residuals, bend)) = (least_squares()?, huber()?);
    let cook = |row: usize| rows.cooks_distance[row].ok_or("a leverage is 1");
    Ok(vec![
        ("races", races.y.len() as f64),
        ("knock_time", races.y[KNOCK]),
        ("knock_residual", rows.residuals[KNOCK]),
        ("jura_residual", rows.residuals[JURA]),
        ("knock_cook", cook(KNOCK)?),
        ("jura_cook", cook(JURA)?),
        ("lairig_cook", cook(LAIRIG)?),
        ("knock_weight", huber_weight(residuals[KNOCK], bend)),
        ("jura_weight", huber_weight(residuals[JURA], bend)),
    ])
}

fn least_squares() -> Result<(Dataset, Diagnostics)> {
    let (races, fit) = fitted(&Reader::formula("time ~ dist + climb")?, HILLS_CSV)?;
    let rows = fit.diagnostics(&races.data()?)?;
    Ok((races, rows))
}

/// The residuals of Huber's fit, and its bend, in minutes.
fn huber() -> Result<(Array1<f64>, f64)> {
    let (races, _) = least_squares()?;
    let data = races.data()?;
    let residuals = Model::linear().huber().fit(&data)?.residuals(&data)?;
    let bend = BEND * robust_scale(&residuals);
    Ok((residuals, bend))
}

pub fn assumptions_influence() -> Result<Figure> {
    let (_, rows) = least_squares()?;
    let t: Option<Vec<f64>> = rows.standardized_residuals.iter().copied().collect();
    let t = t.ok_or("a leverage is 1")?;
    let mut chart = Chart::new("Leverage", "Standardised residual")
        .height(280.0)
        .x_range(0.0..0.8)
        .y_range(-2.0..5.5);
    chart.horizontal(0.0);
    // Cook's distance, solved for the residual, with three weights.
    let contour = |distance: f64| move |h: f64| (3.0 * distance * (1.0 - h) / h).sqrt();
    chart
        .curve(0.02..0.8, contour(0.5))
        .colour(Colour::Muted)
        .dotted()
        .legend("Cook's distance 0.5");
    chart
        .curve(0.02..0.8, contour(1.0))
        .colour(Colour::Ink)
        .width(1.2)
        .legend("Cook's distance 1");
    chart.points(zip(&rows.leverage, &t));
    for (row, name) in
        [(KNOCK, "Knock Hill"), (JURA, "Bens of Jura"), (LAIRIG, "Lairig Ghru")]
    {
        chart.point((rows.leverage[row], t[row])).label(name);
    }
    Ok(Figure::new([chart]).number("Leverage of Bens of Jura", rows.leverage[JURA]))
}

pub fn assumptions_huber() -> Result<Figure> {
    let (residuals, bend) = huber()?;
    let mut losses = Chart::new("Residual (min)", "Loss (min²)").title("Two losses");
    losses.curve(-25.0..25.0, |r| r * r / 2.0).dashed().label("squared");
    losses
        .curve(-25.0..25.0, |r| huber_loss(r, bend))
        .colour(Colour::Second)
        .label("Huber");
    losses.vertical(-bend);
    losses.vertical(bend).label("k");

    let at = |r: f64| (r, huber_weight(r, bend));
    let mut weights = Chart::new("Residual (min)", "Row weight")
        .title("The races' final weights")
        .y_range(0.0..1.1);
    weights.curve(-20.0..80.0, |r| at(r).1).colour(Colour::Second).width(1.2);
    weights.points(residuals.iter().copied().map(at));
    weights.point(at(residuals[JURA])).label("Bens of Jura").above();
    weights.point(at(residuals[KNOCK])).label("Knock Hill").below();
    Ok(Figure::new([losses, weights]).number("Bend (min)", bend))
}
