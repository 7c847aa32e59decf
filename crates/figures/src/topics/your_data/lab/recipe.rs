//! The command and the program that repeat what the lab shows.

use leastwise::table::Format;

use super::request::Request;

/// For a POSIX shell, in the folder that holds the file.
pub fn command(path: &str, request: &Request) -> String {
    let Request { reading, formula, drop_missing, fill, degree, ridge, folds } =
        request;
    let Format { encoding, decimal, header_line, sheet, missing } = &reading.format;
    // Whatever starts with a hyphen would be taken for an option.
    let guarded = |text: &str, guard: &str| {
        quoted(&format!("{}{text}", if text.starts_with('-') { guard } else { "" }))
    };
    let option = |name: &str, value: Option<String>| {
        value.map(|it| {
            format!(
                "--{name}{}{}",
                if it.starts_with('-') { '=' } else { ' ' },
                quoted(&it)
            )
        })
    };
    let options = [
        option("sheet", sheet.clone()),
        option("encoding", encoding.clone()),
        option("decimal", decimal.map(String::from)),
        option("header-line", header_line.map(|it| it.to_string())),
        option("missing", missing.as_deref().and_then(csv_row)),
        option("categorical", csv_row(&reading.labels)),
        drop_missing.then(|| "--drop-missing".into()),
        fill.then(|| "--fill".into()),
        option("degree", (*degree != 1).then(|| degree.to_string())),
        ridge.map(|lambda| format!("--standardize --ridge {lambda}")),
        option("cv", folds.map(|it| it.to_string())),
    ];
    let start =
        format!("leastwise fit {} {}", guarded(path, "./"), guarded(formula, " "));
    options.into_iter().flatten().fold(start, |line, option| format!("{line} {option}"))
}

fn quoted(word: &str) -> String {
    shell_escape::unix::escape(word.into()).into()
}

/// The command takes a list as one row of CSV.
fn csv_row(cells: &[String]) -> Option<String> {
    let cell = |cell: &String| {
        if cell.contains([',', '"']) {
            format!("\"{}\"", cell.replace('"', "\"\""))
        } else {
            cell.clone()
        }
    };
    (!cells.is_empty()).then(|| Vec::from_iter(cells.iter().map(cell)).join(","))
}

/// A whole `main.rs`. The `Debug` form of a string or a number is its Rust literal.
pub fn program(path: &str, request: &Request) -> String {
    let Request { reading, formula, drop_missing, fill, degree, ridge, folds } =
        request;
    let format = format_literal(&reading.format);
    let steps = [
        format.as_ref().map(|_| ".format(format)".into()),
        (!reading.labels.is_empty())
            .then(|| format!(".categorical({:?})", reading.labels)),
        drop_missing.then(|| ".drop_missing()".into()),
        fill.then(|| ".fill()".into()),
        Some(format!(".open({path:?})?")),
    ];
    let steps = Vec::from_iter(steps.into_iter().flatten()).join("\n        ");
    let table = if format.is_some() { "{Format, Reader}" } else { "Reader" };
    let imports =
        if folds.is_some() { "{Folds, Model, cross_validate}" } else { "Model" };
    let format = format.map_or(String::new(), |it| format!("    let format = {it};\n"));
    let penalty =
        ridge.map_or(String::new(), |it| format!(".standardize().ridge({it:?})"));
    let validation = folds.map_or(String::new(), |k| {
        format!(
            r#"    let mse = cross_validate(&model, &data, Folds::shuffled({k}, 0))?;
    println!("Cross-validated RMSE: {{}}", mse.sqrt());
"#
        )
    });
    format!(
        r#"// cargo add --path PATH_TO_CLONE/crates/leastwise --features workbooks
use leastwise::table::{table};
use leastwise::{imports};

fn main() -> leastwise::Result<()> {{
{format}    let frame = Reader::formula({formula:?})?
        {steps};
    let data = frame.data()?;
    let model = Model::polynomial({degree}){penalty};
    println!("{{}}", model.fit(&data)?.summary()?);
{validation}    Ok(())
}}"#
    )
}

/// Nothing, for the default.
fn format_literal(format: &Format) -> Option<String> {
    let Format { encoding, decimal, header_line, sheet, missing } = format;
    let fields = [
        sheet.as_ref().map(|it| format!("sheet: Some({it:?}.into()),")),
        encoding.as_ref().map(|it| format!("encoding: Some({it:?}.into()),")),
        decimal.map(|it| format!("decimal: Some({it:?}),")),
        header_line.map(|it| format!("header_line: Some({it}),")),
        missing
            .as_ref()
            .map(|it| format!("missing: Some({it:?}.map(String::from).into()),")),
    ];
    let fields = Vec::from_iter(fields.into_iter().flatten()).join("\n        ");
    (!fields.is_empty()).then(|| {
        format!("Format {{\n        {fields}\n        ..Format::default()\n    }}")
    })
}
