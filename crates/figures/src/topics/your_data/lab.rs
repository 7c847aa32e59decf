//! The lab that fits the reader's own file.

use leastwise::datasets::CATS_CSV;
use leastwise::table::{Fault, Frame, Kind, Reader, Table};
use leastwise::{Error, Folds, Model, cross_validate};
use leastwise_plot::FitCharts;

use crate::File;
use crate::prelude::*;

/// Every move of a control reads and fits the file again, and the page waits for it.
const MOST_BYTES: usize = 10_000_000;
const MOST_COLUMNS: usize = 200;
const MOST_WEIGHTS: usize = 300;

pub fn your_data_lab(controls: &mut Controls) -> Result<Figure> {
    let cats = File { name: "cats.csv", text: CATS_CSV };
    let file = controls.file("Your CSV file").unwrap_or(cats);
    let refusal = |error| Figure::default().note(format!("{}: {error}.", file.name));
    Ok(analyse(controls, file).unwrap_or_else(refusal))
}

fn analyse(controls: &mut Controls, file: File) -> Result<Figure> {
    if file.text.len() > MOST_BYTES {
        return Err("this page reads up to 10 MB; use the leastwise command".into());
    }
    let (reader, has_features) = choose_columns(controls, file.text)?;
    let degree = controls.integer("Degree M", 1..=9, 1);
    let is_penalized = controls.toggle("Ridge, on standardised columns", false);
    let lambda = if is_penalized {
        controls.log_slider("Penalty λ", 1e-4..=1e4, 10.0)
    } else {
        0.0
    };
    let table = match reader.parse(file.text) {
        Err(Error::Table(error))
            if matches!(
                *error.fault,
                Fault::Blank | Fault::Missing(_) | Fault::Gaps { .. }
            ) && controls.toggle("Drop rows with missing cells", false) =>
        {
            reader.drop_missing().parse(file.text)
        }
        table => table,
    }?;

    let degree = if has_features { degree } else { 0 };
    let model = Model::polynomial(degree).standardize().ridge(lambda);
    let mut figure =
        fitted(&table, model, degree).unwrap_or_else(|error| unfitted(&table, error));
    if !has_features {
        figure =
            figure.note("With no feature ticked, the model can only predict the mean.");
    }
    if !table.dropped.is_empty() {
        figure = figure.text("Rows dropped", table.dropped.len().to_string());
    }
    Ok(figure)
}

/// A reader for the chosen columns, and whether any feature is ticked. If none is, it reads the
/// first, so that there is something to draw the target against.
fn choose_columns(controls: &mut Controls, text: &str) -> Result<(Reader, bool)> {
    let columns =
        Table::parse(text)?.columns.into_iter().filter(|it| !it.name.is_empty());
    let columns: Vec<_> = columns.map(|it| (it.name, it.kind)).collect();
    if columns.len() > MOST_COLUMNS {
        return Err(
            "this page lists up to 200 columns; use the leastwise command".into()
        );
    }
    let named = |is_wanted: &dyn Fn(&str, Kind) -> bool| -> Vec<&str> {
        let wanted = columns.iter().filter(|(name, kind)| is_wanted(name, *kind));
        wanted.map(|(name, _)| name.as_str()).collect()
    };
    let numeric = named(&|_, kind| kind == Kind::Numbers);
    let last = numeric.len().checked_sub(1).ok_or("no column holds numbers")?;
    let target = numeric[controls.choice("Target", &numeric, last)];

    let options = named(&|name, kind| name != target && kind != Kind::Empty);
    if options.is_empty() {
        return Err(
            "there is only one column; separate columns by commas, semicolons or tabs"
                .into(),
        );
    }
    let usual: Vec<_> =
        (0..options.len()).filter(|&k| numeric.contains(&options[k])).collect();
    let mut ticked = controls.checklist("Features", &options, &usual);
    let has_features = !ticked.is_empty();
    if !has_features {
        ticked.push(usual.first().copied().unwrap_or(0));
    }
    Ok((Reader::new(target).features(ticked.iter().map(|&k| options[k])), has_features))
}

fn fitted(table: &Frame, model: Model, degree: usize) -> Result<Figure> {
    let data = table.data()?;
    let powers = |j: usize| if data.names().is_factor(j) { 1 } else { degree };
    if (0..data.features()).map(powers).sum::<usize>() > MOST_WEIGHTS {
        return Err(
            "this page fits up to 300 weights; tick fewer features or lower the degree"
                .into(),
        );
    }
    let fit = model.fit(&data)?;
    let (charts, summary) = (FitCharts::new(&fit, &data)?, fit.summary()?);
    let shown = |value: Option<f64>| value.map_or("undefined".into(), number);
    let row = |j: usize| {
        let estimate = number(summary.coefficients[j]);
        vec![summary.terms[j].clone(), estimate, shown(summary.std_errors[j])]
    };
    let folds = Folds::shuffled(data.rows().min(10), 0);
    let score = cross_validate(&model, &data, folds).map(f64::sqrt);
    // A perfect fit's residuals are rounding noise, and its R² is exactly 1.
    let is_perfect = summary.r_squared.is_none_or(|r2| r2 == 1.0);
    let training = if is_perfect { 0.0 } else { fit.mean_squared_error(&data)?.sqrt() };
    let figure = Figure::new([charts.fit(0.95)?, charts.residuals()])
        .text("Rows", data.rows().to_string())
        .text("R²", shown(summary.r_squared.map(|r2| (1e4 * r2).round() / 1e4 + 0.0)))
        .number("Training RMSE", training)
        .text("Cross-validated RMSE", shown(score.as_ref().ok().copied()))
        .table(
            &["Term", "Estimate", "Standard error"],
            (0..summary.terms.len()).map(row),
        );
    let figure = match summary.undefined_because {
        Some(reason) => figure.note(format!("There are no standard errors: {reason}.")),
        None => figure,
    };
    Ok(match score {
        Ok(_) => figure,
        Err(error) => {
            figure.note(format!("Cross-validation failed: {}.", table.locate(error)))
        }
    })
}

/// The first rows alone, and why there is no fit.
fn unfitted(table: &Frame, error: Box<dyn std::error::Error>) -> Figure {
    let dataset = &table.dataset;
    let mut chart =
        Chart::new(dataset.names.feature(0), dataset.names.target()).title("No fit");
    chart.points(zip(dataset.feature(0), &dataset.y).take(2_000));
    let figure = Figure::new([chart]).text("Rows", table.rows().to_string());
    figure.note(format!("There is no fit: {error}."))
}
