//! Brains against bodies, on logarithmic scales and back.

use leastwise::datasets::MAMMALS_CSV;
use leastwise::logarithms::{percent_change, smearing_factor};

use super::counts;
use super::fitted::Fitted;
use crate::prelude::*;

/// The body and brain weights of three rows of the file.
const HUMAN: Point = (62.0, 1320.0);
const WATER_OPOSSUM: Point = (3.5, 3.9);
const SHREW: Point = (0.005, 0.14);

fn in_grams() -> Result<Fitted> {
    Fitted::new(MAMMALS_CSV, "brain ~ body")
}

fn in_logs() -> Result<Fitted> {
    Fitted::new(MAMMALS_CSV, "log(brain) ~ log(body)")
}

fn power_law(logs: &Fitted, body: f64) -> f64 {
    logs.weight(0).exp() * body.powf(logs.weight(1))
}

pub fn numbers() -> Result<Numbers> {
    let (plain, logs) = (in_grams()?, in_logs()?);
    let (w, [low, high]) = (logs.weight(1), logs.interval(1)?);
    Ok(vec![
        ("mammals", logs.summary.rows as f64),
        ("shrew_by_line", plain.weight(0) + plain.weight(1) * SHREW.0),
        ("log_intercept", logs.weight(0)),
        ("constant", logs.weight(0).exp()),
        ("exponent", w),
        ("exponent_low", low),
        ("exponent_high", high),
        ("doubling", percent_change(w * 2f64.ln())),
        ("small_percent", percent_change(0.05)),
        ("large_percent", percent_change(0.7)),
        ("smearing", smearing_factor(&logs.residuals()?)),
        ("human_ratio", HUMAN.1 / power_law(&logs, HUMAN.0)),
    ])
}

pub fn interactions_mammals() -> Result<Figure> {
    let (plain, logs) = (in_grams()?, in_logs()?);
    let mammals = || zip(plain.rows.feature(0), &plain.rows.y);
    let line = |body| plain.weight(0) + plain.weight(1) * body;
    let panel = |title| Chart::new("Body weight (kg)", "Brain weight (g)").title(title);

    let mut raw = panel("Ordinary axes");
    raw.curve(0.0..7000.0, line).colour(Colour::Second).dashed().legend("line");
    raw.points(mammals());
    raw.text((4300.0, 5300.0), "two elephants").left();

    let mut logged = panel("Logarithmic axes").log_x().log_y();
    logged.points(mammals());
    logged.curve(0.004..8000.0, line).colour(Colour::Second).dashed().legend("line");
    logged.curve(0.004..8000.0, |body| power_law(&logs, body)).legend("power law");
    for (name, at) in [("human", HUMAN), ("water opossum", WATER_OPOSSUM)] {
        logged.point(at).hollow().colour(Colour::Ink).label(name);
    }
    Ok(Figure::new([raw, logged]).number("Exponent", logs.weight(1)))
}

pub fn interactions_ratios() -> Result<Figure> {
    let residuals = in_logs()?.residuals()?;
    let factor = smearing_factor(&residuals);
    let panel = |x_title, title| {
        Chart::new(x_title, "Species").title(title).y_range(0.0..30.0).height(200.0)
    };
    let mut logs = panel("Residual r", "In logarithms");
    logs.rects(counts(&residuals, 0.5));
    logs.vertical(0.0).colour(Colour::Ink).legend("the fit");
    let mut ratios = panel("Actual brain ÷ predicted brain", "As ratios");
    ratios.rects(counts(&residuals.exp(), 0.5));
    ratios.vertical(1.0).colour(Colour::Ink).legend("the fit");
    ratios.vertical(factor).colour(Colour::Fit).solid().width(1.8).legend("mean ratio");
    Ok(Figure::new([logs, ratios]).number("Mean ratio", factor))
}

#[test]
fn the_named_mammals_are_in_the_file() {
    for (name, (body, brain)) in
        [("Human", HUMAN), ("Water opossum", WATER_OPOSSUM), ("shrew", SHREW)]
    {
        let is_it = |line: &str| {
            let cells = Vec::from_iter(line.split(','));
            cells[0].ends_with(name)
                && (cells[1].parse(), cells[2].parse()) == (Ok(body), Ok(brain))
        };
        assert!(MAMMALS_CSV.lines().any(is_it), "{name}");
    }
}
