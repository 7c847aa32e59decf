//! Any formula on the cats: its columns, its weights and its fit.

use leastwise::Model;
use leastwise::datasets::{CATS_CSV, cats};

use super::cats::draw_by_sex;
use super::fitted::Fitted;
use crate::prelude::*;
use crate::topics::loss::cat_chart;

pub fn interactions_lab(controls: &mut Controls) -> Result<Figure> {
    let examples = [
        "Hwt ~ Bwt * Sex",
        "log(Hwt) ~ log(Bwt)",
        "Hwt ~ 0 + Sex",
        "Hwt ~ poly(Bwt, 3)",
    ];
    let formula = controls.text("Formula", "Hwt ~ Bwt + Sex", &examples);
    Ok(fitted_figure(&formula).unwrap_or_else(|error| {
        let (cats, mut chart) = (cats(), cat_chart().title("No fit"));
        chart.points(zip(&cats.body_kg, &cats.heart_g));
        Figure::new([chart]).text("Columns", "none").note(error.to_string())
    }))
}

fn fitted_figure(formula: &str) -> Result<Figure> {
    let model = Fitted::new(CATS_CSV, formula)?;
    let (y, residuals) = (&model.rows.y, model.residuals()?);
    if y.len() != cats().heart_g.len() {
        return Err("This formula has no value for some of the cats.".into());
    }
    let predictions = y - &residuals;
    let mut fit = Chart::new("Bwt (kg)", "Left side of the formula").title("The fit");
    draw_by_sex(&mut fit, y, &predictions);
    let mut misses = Chart::new("Prediction", "Residual").title("Its residuals");
    misses.horizontal(0.0);
    misses.points(zip(&predictions, &residuals));

    let (x, names) = Model::linear().design_matrix(&model.rows.data()?)?;
    let shown = |value: Option<f64>, digits| {
        value.map_or("undefined".into(), |value| significant(value, digits))
    };
    let summary = &model.summary;
    let rows = names.into_iter().enumerate().map(|(j, name)| {
        let [first, last] = [0, y.len() - 1].map(|i| significant(x[[i, j]], 3));
        let weight = significant(model.weight(j), 3);
        vec![name, first, last, weight, shown(summary.p_values[j], 2)]
    });
    Ok(Figure::new([fit, misses])
        .text("Columns", x.ncols().to_string())
        .text("RSS", shown(summary.deviance, 4))
        .text("AIC", shown(summary.aic, 4))
        .table(&["Column", "2 kg female", "3.9 kg male", "Weight", "p"], rows))
}
