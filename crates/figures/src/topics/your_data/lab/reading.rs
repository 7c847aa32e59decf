//! The controls that settle how a file is read.

use std::rc::Rc;

use leastwise::Result;
use leastwise::table::{Format, Kind, Preview, Table};
use leastwise_analysis::Description;

use crate::{Controls, File};

pub const ENCODING: &str = "Encoding";
pub const DECIMAL: &str = "Decimal mark";
pub const MISSING: &str = "Words for a gap";
pub const HEADER: &str = "Header";
pub const COLUMNS: &str = "Columns";

/// What spreadsheets save in around the world, each with its WHATWG label.
const ENCODINGS: [(&str, &str); 15] = [
    ("UTF-8", "utf-8"),
    ("Western", "windows-1252"),
    ("Central European", "windows-1250"),
    ("Baltic", "windows-1257"),
    ("Cyrillic", "windows-1251"),
    ("Greek", "windows-1253"),
    ("Turkish", "windows-1254"),
    ("Hebrew", "windows-1255"),
    ("Arabic", "windows-1256"),
    ("Thai", "windows-874"),
    ("Japanese", "shift_jis"),
    ("Korean", "euc-kr"),
    ("Chinese, simplified", "gb18030"),
    ("Chinese, traditional", "big5"),
    ("Western, old Mac", "macintosh"),
];

/// How much of a file is previewed. The rows are counted from the header that was found.
const PREVIEW_ROWS: usize = 30;
const PREVIEW_COLUMNS: usize = 12;
const PREVIEW_CHARACTERS: usize = 24;
/// How many columns are described. A formula can name the others too.
const LISTED_COLUMNS: usize = 500;

/// How the file is read.
#[derive(Default)]
pub struct Reading {
    pub format: Format,
    /// The columns whose values are labels, whatever they look like.
    pub labels: Vec<String>,
}

/// What the reader chose, and the table that it gives.
pub fn ask(controls: &mut Controls, file: &File) -> (Reading, Result<Rc<Table>>) {
    let mut format = ask_format(controls, file);
    let mut labels = Vec::new();
    let table = file.preview(&format).and_then(|preview| {
        format.header_line = ask_header(controls, &preview);
        labels = ask_labels(controls, &*file.table(&format, &[])?);
        file.table(&format, &labels)
    });
    // The command looks for a header that has the formula's names, and might find another.
    let found = table.as_ref().ok().map(|table| table.header_line());
    format.header_line = format.header_line.or(found.filter(|&line| line > 1));
    (Reading { format, labels }, table)
}

fn ask_format(controls: &mut Controls, file: &File) -> Format {
    let mut format = Format::default();
    let sheets = file.preview(&format).map(|it| it.sheets.clone()).unwrap_or_default();
    if sheets.is_empty() {
        let chosen = controls.choice(ENCODING, &ENCODINGS.map(|(name, _)| name), 0);
        format.encoding = (chosen > 0).then(|| ENCODINGS[chosen].1.into());
    } else if sheets.len() > 1 {
        let options = [&["The first that is not empty".into()], &sheets[..]].concat();
        let chosen = controls.choice("Sheet", &options, 0);
        format.sheet = (chosen > 0).then(|| options[chosen].clone());
    }
    let chosen = controls.choice(DECIMAL, &["Automatic", "Point", "Comma"], 0);
    format.decimal = [None, Some('.'), Some(',')][chosen];

    let typed =
        controls.text(&format!("{MISSING}, in place of NA and the like"), "", &[]);
    let words = typed.split(',').map(str::trim).filter(|word| !word.is_empty());
    format.missing =
        Some(Vec::from_iter(words.map(String::from))).filter(|it| !it.is_empty());
    format
}

/// The line that the reader picked, if it is not the one that was found.
fn ask_header(
    controls: &mut Controls,
    Preview { rows, header_line, .. }: &Preview,
) -> Option<usize> {
    let found = rows.iter().position(|(line, _)| Some(*line) == *header_line);
    let mut shown = Vec::from_iter(
        rows.iter().take(found.unwrap_or(0) + PREVIEW_ROWS).map(previewed),
    );
    // Where no header was found, there must be a choice that takes no row for one.
    let skipped = usize::from(found.is_none());
    if found.is_none() {
        shown.insert(0, vec!["None".into()]);
    }
    // A pick lapses with the control's name, as when a file is opened again without its title.
    let name = match header_line {
        Some(line) => format!("{HEADER} (found on line {line})"),
        None => format!("{HEADER} (not found)"),
    };
    let picked =
        controls.pick_row(&name, &shown, found.unwrap_or(0)).checked_sub(skipped);
    picked.filter(|_| picked != found).map(|row| rows[row].0)
}

fn previewed((line, cells): &(usize, Vec<String>)) -> Vec<String> {
    let short = |cell: &String| match cell.char_indices().nth(PREVIEW_CHARACTERS) {
        Some((end, _)) => format!("{}…", &cell[..end]),
        None => cell.clone(),
    };
    let more = (cells.len() > PREVIEW_COLUMNS).then(|| "…".into());
    let cells = cells.iter().take(PREVIEW_COLUMNS).map(short).chain(more);
    [format!("Line {line}")].into_iter().chain(cells).collect()
}

fn ask_labels(controls: &mut Controls, table: &Table) -> Vec<String> {
    let described = Description(table).table();
    let listed = table.columns.len().min(LISTED_COLUMNS);
    let can_tick = |k: usize| {
        let column = &table.columns[k];
        let namesakes = table.columns.iter().filter(|it| it.name == column.name);
        let would_change = match column.kind {
            Kind::Numbers | Kind::Dates => true,
            Kind::Text => column.fault.is_some(),
            Kind::Empty => false,
        };
        would_change && !column.name.is_empty() && namesakes.count() == 1
    };
    let some = if listed < table.columns.len() {
        format!(" 1 to {listed}")
    } else {
        String::new()
    };
    let name = format!("{COLUMNS}{some} (tick one to read its values as labels)");
    controls.tick_rows(&name, &described[0], &described[1..=listed], can_tick)
}
