//! Rows that are not independent: chicks weighed again and again, and a monthly series.

use leastwise::datasets::{CHICKS_CSV, CO2_CSV};
use leastwise::influence::durbin_watson;
use leastwise::ndarray::Array1;
use leastwise::table::Reader;
use leastwise::{Dataset, Fit};

use super::fitted;
use crate::prelude::*;

pub fn numbers() -> Result<Numbers> {
    let ((weighings, growth), (months, trend)) = (chicks()?, co2()?);
    Ok(vec![
        ("weighings", weighings.y.len() as f64),
        ("diet_2", growth.coefficients()[2]),
        ("durbin_watson", durbin_watson(&trend.residuals(&months.data()?)?)),
    ])
}

fn chicks() -> Result<(Dataset, Fit)> {
    fitted(&Reader::formula("weight ~ Time + factor(Diet)")?, CHICKS_CSV)
}

fn co2() -> Result<(Dataset, Fit)> {
    fitted(&Reader::formula("co2 ~ date")?, CO2_CSV)
}

pub fn assumptions_chicks() -> Result<Figure> {
    let (rows, fit) = chicks()?;
    let residuals = fit.residuals(&rows.data()?)?;
    let paths = |mut chart: Chart, values: &Array1<f64>| {
        let points =
            Vec::from_iter(zip(rows.feature(0), values).map(|(&x, &y)| (x, y)));
        // Each chick's rows are together, in order of age.
        let paths = Vec::from_iter(points.chunk_by(|a, b| a.0 < b.0));
        for path in &paths {
            chart
                .line(path.iter().copied())
                .colour(Colour::Muted)
                .width(0.7)
                .opacity(0.6);
        }
        for (chick, colour) in [(21, Colour::Data), (24, Colour::Third)] {
            let path = paths[chick - 1].iter().copied();
            chart.steps(path).colour(colour).label(format!("chick {chick}"));
        }
        (chart, paths.len())
    };
    let panel =
        |y_title: &str, title: &str| Chart::new("Age (days)", y_title).title(title);
    let (growth, count) = paths(panel("Weight (g)", "Fifty chicks"), &rows.y);
    let (mut misses, _) = paths(panel("Residual (g)", "Their residuals"), &residuals);
    misses.horizontal(0.0).colour(Colour::Ink);
    Ok(Figure::new([growth, misses]).number("Chicks", count as f64))
}

pub fn assumptions_co2() -> Result<Figure> {
    let (months, fit) = co2()?;
    let rows = fit.diagnostics(&months.data()?)?;
    let years = months.feature(0).mapv(|days| 1970.0 + days / 365.25);
    let mut series =
        Chart::new("Year", "CO₂ (parts per million, ppm)").title("Mauna Loa");
    series.line(zip(&years, &months.y)).colour(Colour::Data).width(1.0);
    series.line(zip(&years, &rows.fitted));
    let mut misses = Chart::new("Year", "Residual (ppm)").title("What the line leaves");
    misses.horizontal(0.0);
    misses.line(zip(&years, &rows.residuals)).colour(Colour::Residual).width(1.0);
    Ok(Figure::new([series, misses])
        .number("Slope (ppm a year)", 365.25 * fit.coefficients()[1]))
}
