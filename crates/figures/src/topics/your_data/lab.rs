//! The lab that fits the reader's own file, as the `leastwise` command would.

mod formulas;
mod messages;
mod reading;
mod recipe;
mod request;

use leastwise::Formula;
use leastwise::datasets::CATS_CSV;
use leastwise::table::{Frame, Table};
use leastwise_analysis::{Analysis, notes};
use leastwise_plot::FitCharts;

use crate::File;
use crate::figure::{element, table_html};
use crate::prelude::*;
use messages::{refusal, sentence};
use request::Request;

const FOLDS: usize = 10;

pub fn your_data_lab(controls: &mut Controls) -> Result<Figure> {
    let cats = File::new("cats.csv", CATS_CSV);
    let file =
        controls.file("Open a CSV file or a workbook", &cats.name).unwrap_or(&cats);
    if file.bytes.len() > File::MOST_BYTES {
        let most = File::MOST_BYTES / 1_000_000;
        return Ok(Figure::refusal(format!(
            "This page reads up to {most} MB. The `leastwise` command has no such limit."
        )));
    }
    // Every control is asked for before anything is refused, so that none goes away.
    let (reading, table) = reading::ask(controls, file);
    let request = Request::ask(controls, reading, table.as_deref().ok());
    let figure = table.and_then(|table| analyse(&file.name, &table, request));
    Ok(figure.unwrap_or_else(|error| refusal(&error)))
}

fn analyse(
    path: &str,
    table: &Table,
    mut request: Request,
) -> leastwise::Result<Figure> {
    // The command refuses labels that the formula has no use for, but a tick may well come first.
    let formula = Formula::parse(&request.formula)?;
    request.reading.labels.retain(|name| formula.may_use(name));
    let mut frame = request.reader()?.frame(table.clone())?;
    let left_out = notes::left_out(&frame);
    let mut remarks = Vec::from_iter(
        left_out.map(|note| format!("{note}; the formula can name any column")),
    );
    remarks.extend(notes::of_rows(&frame));

    request.folds = Some(FOLDS.min(frame.rows()));
    let mut run =
        |request: &Request| Analysis::of(&mut frame, &request.plan(), &|_| ());
    let analysis = run(&request).or_else(|error| {
        // What cannot be fitted to every fold may still be fitted to all the rows.
        request.folds = None;
        remarks.push(format!("cross-validation failed: {error}"));
        run(&request)
    })?;
    remarks.extend(analysis.notes.iter().cloned());

    let figure = fitted(&frame, &analysis)?
        .listing("The same at the command line", &recipe::command(path, &request))
        .listing("The same in Rust", &recipe::program(path, &request));
    Ok(remarks.iter().fold(figure, |figure, remark| figure.note(sentence(remark))))
}

/// The plots, the scores and the command's report.
fn fitted(frame: &Frame, analysis: &Analysis) -> leastwise::Result<Figure> {
    let Analysis { fit, summary, validation, .. } = analysis;
    let data = frame.data()?;
    let charts = FitCharts::new(fit, &data)?;
    let shown = |value: Option<f64>| value.map_or("undefined".into(), number);
    // A perfect fit's residuals are rounding noise, and its R² is exactly 1.
    let is_perfect = summary.r_squared.is_none_or(|r2| r2 == 1.0);
    let training = if is_perfect { 0.0 } else { fit.mean_squared_error(&data)?.sqrt() };
    let report = analysis.report().typeset(&table_html, &|line| element("p", line), "");
    Ok(Figure::new([charts.fit(summary.level)?, charts.residuals()])
        .text("Rows", data.rows().to_string())
        .text("R²", shown(summary.r_squared.map(|r2| (1e4 * r2).round() / 1e4 + 0.0)))
        .number("Training RMSE", training)
        .text(
            "Cross-validated RMSE",
            shown(validation.as_ref().map(|it| it.mse.sqrt())),
        )
        .markup(&format!(r#"<div class="report">{}</div>"#, report.concat())))
}
