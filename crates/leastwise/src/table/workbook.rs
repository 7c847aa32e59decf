//! One sheet of a workbook as CSV, so that the same rules read it. Row N becomes line N.

use super::sample::MAX_PREAMBLE;
use super::text::fold;
use crate::base::fault::{Fault, Result, TableError, excerpt, list};
use calamine::{
    Data, Range, Reader, SheetType, SheetVisible, open_workbook_auto_from_rs,
};
use std::collections::HashSet;
use std::io::{Cursor, Read};

pub(super) struct Sheet {
    pub name: String,
    pub csv: Vec<u8>,
    /// The names of all the workbook's visible sheets.
    pub all: Vec<String>,
}

impl Sheet {
    /// The sheet called `name`. With none, the first of those that are visible and not empty to
    /// hold the most of the `wanted` names in one row, which passes over a cover sheet.
    pub fn read(
        mut file: impl Read,
        name: Option<&str>,
        wanted: &[String],
    ) -> Result<Self> {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let mut book =
            open_workbook_auto_from_rs(Cursor::new(&bytes[..])).map_err(damaged)?;
        let sheets = book.sheets_metadata().iter().filter(|sheet| {
            sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
        });
        let all: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
        let candidates = match name {
            None => all.clone(),
            Some(name) => {
                let found =
                    book.sheet_names().into_iter().find(|n| fold(n) == fold(name));
                let unknown =
                    || Fault::UnknownSheet { name: excerpt(name), all: list(&all) };
                vec![found.ok_or_else(|| unknown().in_file())?]
            }
        };
        let wanted: HashSet<String> = wanted.iter().map(|name| fold(name)).collect();
        let (mut best, mut most) = (None, None);
        for name in candidates {
            let cells = book.worksheet_range(&name).map_err(damaged)?;
            let held = most_in_a_row(&cells, &wanted);
            if held > most {
                (best, most) = (Some((name, cells)), held);
            }
            if most == Some(wanted.len()) {
                break;
            }
        }
        let (name, cells) = best.ok_or_else(|| Fault::Empty.in_file())?;
        Ok(Self { name, csv: csv(&cells), all })
    }
}

/// The most of the folded `names` that a row which could be the header holds, if there is a row.
fn most_in_a_row(cells: &Range<Data>, names: &HashSet<String>) -> Option<usize> {
    let held = |row: &[Data]| {
        let cells: HashSet<String> =
            row.iter().map(|cell| fold(&cell.to_string())).collect();
        names.intersection(&cells).count()
    };
    cells.rows().take(MAX_PREAMBLE).map(held).max()
}

fn damaged(error: calamine::Error) -> TableError {
    Fault::Workbook(excerpt(&error.to_string())).in_file()
}

fn csv(cells: &Range<Data>) -> Vec<u8> {
    let first_row = cells.start().map_or(0, |(row, _)| row as usize);
    let mut writer = csv::Writer::from_writer(vec![b'\n'; first_row]);
    for row in cells.rows() {
        writer.write_record(row.iter().map(text)).expect("rows are equally long");
    }
    writer.into_inner().expect("memory can be written")
}

fn text(cell: &Data) -> String {
    match cell {
        Data::DateTime(moment) if moment.is_datetime() && moment.as_f64() >= 1.0 => {
            match moment.to_ymd_hms_milli() {
                (y, m, d, 0, 0, 0, 0) => format!("{y}-{m:02}-{d:02}"),
                (y, m, d, h, min, s, ms) => {
                    format!("{y}-{m:02}-{d:02} {h:02}:{min:02}:{s:02}.{ms:03}")
                }
            }
        }
        // A fourth decimal keeps 1.125 from ever being taken for thousands.
        Data::Float(number) => match number.to_string() {
            digits if digits.bytes().nth_back(3) == Some(b'.') => digits + "0",
            digits => digits,
        },
        other => other.to_string().replace(['\r', '\n'], " "),
    }
}
