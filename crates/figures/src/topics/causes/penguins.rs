//! Bill depth against bill length, across species and within them.

use leastwise::comparison::partial_out;
use leastwise::datasets::PENGUINS_CSV;
use leastwise::ndarray::{Array1, ArrayRef1, s};
use leastwise::normal_equations::design_matrix;
use leastwise::{Error, Model};

use crate::prelude::*;
use crate::topics::interactions::fitted::Fitted;

fn pooled() -> Result<Fitted> {
    Fitted::new(PENGUINS_CSV, "bill_depth_mm ~ bill_length_mm")
}

fn within() -> Result<Fitted> {
    Fitted::new(PENGUINS_CSV, "bill_depth_mm ~ bill_length_mm + species")
}

pub fn numbers() -> Result<Numbers> {
    let sexed =
        Fitted::new(PENGUINS_CSV, "bill_depth_mm ~ bill_length_mm + species + sex")?;
    Ok(vec![
        ("penguins", pooled()?.summary.rows as f64),
        ("pooled", pooled()?.weight(1)),
        ("within", within()?.weight(1)),
        ("within_sex", sexed.weight(1)),
    ])
}

/// The points `(x, y)` of each species in turn.
fn by_species(
    model: &Fitted,
    x: &ArrayRef1<f64>,
    y: &ArrayRef1<f64>,
) -> [Vec<Point>; 3] {
    let species = model.rows.feature(1);
    [0.0, 1.0, 2.0].map(|level| {
        (0..x.len()).filter(|&i| species[i] == level).map(|i| (x[i], y[i])).collect()
    })
}

fn scatter(chart: &mut Chart, model: &Fitted, [first, second, third]: [Vec<Point>; 3]) {
    let names = model.rows.names.levels(1);
    chart.points(first).radius(1.8).legend(&names[0]);
    chart.points(second).colour(Colour::Second).radius(2.0).cross().legend(&names[1]);
    chart.points(third).colour(Colour::Third).radius(2.0).hollow().legend(&names[2]);
}

pub fn causes_simpson() -> Result<Figure> {
    let (pooled, within) = (pooled()?, within()?);
    let (length, depth) = (within.rows.feature(0), &within.rows.y);
    let panel = |title| Chart::new("Bill length (mm)", "Bill depth (mm)").title(title);

    let mut together = panel("All together");
    together.points(zip(&length, depth)).colour(Colour::Muted).radius(1.8);
    together.curve(32.0..60.0, |x| pooled.weight(0) + pooled.weight(1) * x);

    let mut apart = panel("Species by species");
    scatter(&mut apart, &within, by_species(&within, &length, depth));
    let predictions: Array1<f64> = depth - within.residuals()?;
    for mut line in by_species(&within, &length, &predictions) {
        line.sort_by(|a, b| a.0.total_cmp(&b.0));
        apart.line([line[0], line[line.len() - 1]]);
    }
    Ok(Figure::new([together, apart])
        .number("Pooled slope", pooled.weight(1))
        .number("Slope within species", within.weight(1)))
}

pub fn causes_partial() -> Result<Figure> {
    let within = within()?;
    let (x, _) = Model::linear().design_matrix(&within.rows.data()?)?;
    let species = design_matrix(&x.slice(s![.., 2..]));
    let length = partial_out(&x.column(1), &species).map_err(Error::from)?;
    let depth = partial_out(&within.rows.y, &species).map_err(Error::from)?;
    let slope = length.dot(&depth) / length.dot(&length);

    let mut chart =
        Chart::new("Length − its species' mean (mm)", "Depth − its species' mean (mm)");
    chart.horizontal(0.0);
    chart.vertical(0.0);
    scatter(&mut chart, &within, by_species(&within, &length, &depth));
    chart.curve(-8.0..12.5, |x| slope * x);
    Ok(Figure::new([chart]).number("Slope", slope))
}
