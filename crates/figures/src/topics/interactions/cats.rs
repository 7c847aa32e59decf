//! A line for each sex.

use leastwise::datasets::{CATS_CSV, cats};
use leastwise::ndarray::Array1;
use leastwise::standardize::mean;

use super::fitted::{Fitted, defined};
use crate::prelude::*;
use crate::topics::loss::cat_chart;

fn fitted(formula: &str) -> Result<Fitted> {
    Fitted::new(CATS_CSV, formula)
}

/// Measuring body weight from `body_kg` makes weight 2 the gap between the sexes there.
fn centred_at(body_kg: f64) -> Result<Fitted> {
    fitted(&format!("Hwt ~ I(Bwt - {body_kg}) * Sex"))
}

pub fn numbers() -> Result<Numbers> {
    let (line, both) = (fitted("Hwt ~ Bwt")?, fitted("Hwt ~ Bwt * Sex")?);
    let (logs, cats) = (fitted("log(Hwt) ~ log(Bwt)")?, cats());
    let average = centred_at(mean(&cats.body_kg))?;
    let ([low, high], log_aic) = (both.interval(3)?, defined(logs.summary.aic)?);
    Ok(vec![
        ("cat_exponent", logs.weight(1)),
        ("cat_exponent_error", logs.error(1)?),
        ("female_slope", both.weight(1)),
        ("male_slope", both.weight(1) + both.weight(3)),
        ("main_effect", both.weight(2)),
        ("main_effect_p", both.p(2)?),
        ("extra_slope", both.weight(3)),
        ("extra_slope_low", low),
        ("extra_slope_high", high),
        ("extra_slope_p", both.p(3)?),
        ("mean_body", mean(&cats.body_kg)),
        ("average_gap", average.weight(2)),
        ("average_gap_p", average.p(2)?),
        ("sex_p", line.fit.test_against(&both.fit)?.p),
        ("line_aic", defined(line.summary.aic)?),
        ("log_aic", log_aic),
        ("log_aic_in_grams", log_aic + 2.0 * cats.heart_g.ln().sum()),
    ])
}

/// Adds the points `(body weight, y)` and a line through the `predictions`, for each sex.
pub fn draw_by_sex(chart: &mut Chart, y: &Array1<f64>, predictions: &Array1<f64>) {
    let cats = cats();
    let of_sex = |is_male: f64, values: &Array1<f64>| -> Vec<Point> {
        let rows = (0..values.len()).filter(|&i| cats.is_male[i] == is_male);
        rows.map(|i| (cats.body_kg[i], values[i])).collect()
    };
    chart.points(of_sex(1.0, y)).hollow().opacity(0.5);
    chart.points(of_sex(0.0, y)).colour(Colour::Fit).opacity(0.5);
    chart.line(of_sex(1.0, predictions)).colour(Colour::Data).dashed().legend("males");
    chart.line(of_sex(0.0, predictions)).legend("females");
}

pub fn interactions_lines() -> Result<Figure> {
    let (parallel, free) = (fitted("Hwt ~ Bwt + Sex")?, fitted("Hwt ~ Bwt * Sex")?);
    let panel = |title: &str, model: &Fitted| -> Result<Chart> {
        let mut chart = cat_chart().title(title);
        draw_by_sex(&mut chart, &model.rows.y, &(&model.rows.y - model.residuals()?));
        Ok(chart)
    };
    let panels =
        [panel("Hwt ~ Bwt + Sex", &parallel)?, panel("Hwt ~ Bwt * Sex", &free)?];
    Ok(Figure::new(panels).number("Difference of slopes (g/kg)", free.weight(3)))
}

pub fn interactions_gap() -> Result<Figure> {
    let (mut lower, mut upper) = (Vec::new(), Vec::new());
    for body in Array1::linspace(0.0, 4.0, 33) {
        let [low, high] = centred_at(body)?.interval(2)?;
        lower.push((body, low));
        upper.push((body, high));
    }
    let both = fitted("Hwt ~ Bwt * Sex")?;
    let gap = |body| both.weight(2) + both.weight(3) * body;
    let mut chart = Chart::new("Body weight (kg)", "Male heart − female heart (g)")
        .x_range(-0.15..4.0)
        .y_range(-9.0..6.0);
    chart
        .rects([((2.0, f64::NEG_INFINITY), (3.0, f64::INFINITY))])
        .colour(Colour::Muted)
        .width(0.0)
        .legend("both sexes seen");
    chart
        .polygon(lower.into_iter().chain(upper.into_iter().rev()))
        .colour(Colour::Fit)
        .width(0.0)
        .legend("95% interval");
    chart.horizontal(0.0);
    chart.curve(0.0..4.0, gap);
    chart
        .point((0.0, gap(0.0)))
        .colour(Colour::Ink)
        .label("main effect")
        .right()
        .below();
    Ok(Figure::new([chart]).number("Gap at 2.5 kg (g)", gap(2.5)))
}
