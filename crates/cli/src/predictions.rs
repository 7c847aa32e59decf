//! A second file's rows, written back as CSV with predictions after them.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use leastwise::table::{Frame, NewRows};
use leastwise::{Error, Fit, Interval};

use crate::input::{Input, dropped};
use crate::progress::Progress;

const COLUMNS: [&str; 5] = [
    "predicted",
    "confidence_low",
    "confidence_high",
    "prediction_low",
    "prediction_high",
];

pub struct Predictions {
    rows: NewRows,
    /// For each row, the first `width` of the `COLUMNS`.
    values: Vec<f64>,
    width: usize,
}

impl Predictions {
    pub fn of(
        input: Input,
        table: &Frame,
        fit: &Fit,
        level: f64,
        progress: &Progress,
    ) -> Result<Self> {
        let rows = input.read(progress, None, |bytes| table.read_new(bytes))?;
        let note = dropped(&rows.dropped, rows.lines.len());
        progress.note(note.map(|note| format!("in the file to predict for, {note}")));
        progress.stage("Predicting");
        let spread = |Interval { fit, confidence: [a, b], prediction: [c, d] }| {
            [fit, a, b, c, d]
        };
        let (values, width) = match fit.intervals(rows.x.view(), level) {
            Ok(intervals) => {
                // An interval and its array are the same size, so this needs no more memory.
                let rows: Vec<_> = intervals.into_iter().map(spread).collect();
                (rows.into_flattened(), COLUMNS.len())
            }
            Err(reason @ Error::Undefined { .. }) => {
                progress.note(reason.to_string());
                (fit.predict(rows.x.view())?.to_vec(), 1)
            }
            Err(error) => return Err(error.into()),
        };
        Ok(Self { rows, values, width })
    }

    pub fn write(&self, out: impl Write, progress: Progress) -> io::Result<()> {
        progress.stage("Writing");
        // Rows on a terminal are their own sign of progress, and a spinner would garble them.
        let _shown = (!io::stdout().is_terminal()).then_some(progress);
        self.write_csv(&mut csv::Writer::from_writer(out)).map_err(|error| match error
            .into_kind()
        {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    fn write_csv(&self, csv: &mut csv::Writer<impl Write>) -> csv::Result<()> {
        let header = &self.rows.header;
        header.iter().try_for_each(|name| write_text(csv, name))?;
        csv.write_record(COLUMNS[..self.width].iter().map(|&name| {
            let mut name = name.to_owned();
            while header.contains(&name) {
                name.push('_');
            }
            name
        }))?;
        let mut digits = ryu::Buffer::new();
        for (mut cells, values) in self.rows.cells().zip(self.values.chunks(self.width))
        {
            cells.try_for_each(|cell| write_text(csv, cell))?;
            values
                .iter()
                .try_for_each(|&value| csv.write_field(digits.format(value)))?;
            csv.write_record(None::<&[u8]>)?;
        }
        Ok(csv.flush()?)
    }
}

/// A spreadsheet would run a cell such as `=A1` as a formula, unless an apostrophe comes first.
fn write_text(csv: &mut csv::Writer<impl Write>, cell: &str) -> csv::Result<()> {
    let is_hidden = |c: char| {
        !c.is_ascii_graphic() && !c.is_alphanumeric() && c < '＀' || c == '\u{feff}'
    };
    let shown = cell.trim_start_matches(is_hidden);
    let is_formula = match shown.as_bytes() {
        [b'=' | b'@', ..] => true,
        [b'+' | b'-', rest @ ..]
            if rest.iter().all(|&b| b.is_ascii_digit() || b == b'.') =>
        {
            false
        }
        [b'+' | b'-', ..] => !shown.trim_end().parse().is_ok_and(f64::is_finite),
        _ => shown.starts_with(['＝', '＋', '－', '＠']),
    };
    if is_formula { csv.write_field(format!("'{cell}")) } else { csv.write_field(cell) }
}
