//! A second file's rows, written back as CSV with predictions after them.
//!
//! The file is read twice: for its numbers, so that nothing is printed unless every row can be
//! predicted, and then for its cells, which pass through as they are and are never all in memory.

mod columns;

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use leastwise::SavedModel;
use leastwise::table::{Format, NewRows, locate};
use leastwise_analysis::{notes, spreadsheet_safe};

use crate::hints::Role;
use crate::input::Input;
use crate::output::printable;
use crate::progress::Progress;
use columns::Columns;

/// Rows are predicted this many at a time.
const BATCH: usize = 1 << 14;

pub struct Predictions<'a> {
    input: Input,
    rows: NewRows,
    columns: Columns<'a>,
    /// Whether any row lies outside the range of those that were fitted.
    extrapolates: bool,
}

impl<'a> Predictions<'a> {
    pub fn of(
        input: Input,
        model: &'a SavedModel,
        format: Format,
        progress: &Progress,
    ) -> Result<Self> {
        let mut input = input.keep()?;
        let rows = input.read(progress, Role::Later, |bytes| {
            model.reader(format).read_new(bytes)
        })?;
        let (predictor, lines) = (&model.predictor, &rows.table.lines);
        progress.stage("Predicting");
        let (columns, remarks) = Columns::new(model, &rows);
        for first in (0..lines.len()).step_by(BATCH) {
            let values = columns.values(&rows, first..lines.len().min(first + BATCH));
            values
                .map_err(|error| locate(error, &lines[first..]))
                .with_context(|| input.name.clone())?;
        }

        let each = || rows.x.rows().into_iter();
        let is_outside =
            |(row, &line)| predictor.outside_range(row).next().map(|_| line);
        let outside = Vec::from_iter(each().zip(lines).filter_map(is_outside));
        let gaps = notes::of_gaps(&rows.dropped, lines.len(), &rows.gaps, &rows.filled);
        progress.note(
            rows.table
                .notes
                .iter()
                .chain(&gaps)
                .map(|note| format!("in the file to predict for, {note}")),
        );
        let unseen =
            each().filter(|row| predictor.has_unseen_level(row.view())).count();
        progress.note(
            notes::unseen_levels(unseen, "to predict for").into_iter().chain(remarks),
        );
        progress.note((!outside.is_empty()).then(|| {
            format!(
                "{} of {} rows lie outside the range of the fitted rows, where a model can be far out \
                 ({}); the column outside_range names the features",
                outside.len(),
                lines.len(),
                notes::lines(&outside)
            )
        }));
        Ok(Self { input, extrapolates: !outside.is_empty(), rows, columns })
    }

    pub fn write(mut self, progress: Progress) -> Result<()> {
        progress.stage("Writing");
        let (out, mut written) = (io::stdout().lock(), 0);
        // Rows on a terminal are their own sign of progress, and a spinner would garble them.
        let _shown = (!out.is_terminal()).then_some(progress);
        let result = self.write_rows(Writer::new(out), &mut written);
        let total = self.rows.x.nrows();
        result.with_context(|| format!("the predictions are incomplete: at most {written} of {total} rows were written"))
    }

    fn write_rows(
        &mut self,
        mut out: Writer<impl Write>,
        written: &mut usize,
    ) -> Result<()> {
        let Self { input, rows, columns, extrapolates } = self;
        let mut header = Vec::from_iter(rows.table.header().map(<[u8]>::to_vec));
        for name in columns
            .names()
            .into_iter()
            .chain(extrapolates.then(|| "outside_range".into()))
        {
            let mut name = name.into_bytes();
            while header.contains(&name) {
                name.push(b'_');
            }
            header.push(name);
        }
        header.iter().try_for_each(|name| out.text(name))?;
        out.end_row()?;

        let (predictor, mut batch) = (columns.predictor(), Default::default());
        input.rewind()?;
        rows.table.revisit(input.source(), |_, cells| -> Result<()> {
            let row = *written;
            if row.is_multiple_of(BATCH) {
                batch = columns.values(rows, row..rows.x.nrows().min(row + BATCH))?;
            }
            for cell in cells {
                out.text(cell)?;
            }
            batch.row(row % BATCH).iter().try_for_each(|&value| out.number(value))?;
            if *extrapolates {
                let names = predictor
                    .outside_range(rows.x.row(row))
                    .map(|j| predictor.names().feature(j));
                out.text(Vec::from_iter(names).join("; ").as_bytes())?;
            }
            *written += 1;
            Ok(out.end_row()?)
        })?;
        Ok(out.csv.flush()?)
    }
}

struct Writer<W: Write> {
    csv: csv::Writer<W>,
    is_terminal: bool,
}

impl<W: Write + IsTerminal> Writer<W> {
    fn new(out: W) -> Self {
        let is_terminal = out.is_terminal();
        Self {
            csv: csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out),
            is_terminal,
        }
    }
}

impl<W: Write> Writer<W> {
    fn text(&mut self, cell: &[u8]) -> io::Result<()> {
        let cell = spreadsheet_safe(cell);
        match self.is_terminal {
            true => self.csv.write_field(printable(&String::from_utf8_lossy(&cell))),
            false => self.csv.write_field(cell),
        }
        .map_err(as_io)
    }

    /// NaN is written as an empty cell.
    fn number(&mut self, value: f64) -> io::Result<()> {
        let mut digits = ryu::Buffer::new();
        self.csv
            .write_field(if value.is_nan() { "" } else { digits.format(value) })
            .map_err(as_io)
    }

    fn end_row(&mut self) -> io::Result<()> {
        self.csv.write_record(None::<&[u8]>).map_err(as_io)
    }
}

/// Keeps the kind of an I/O error, by which a closed pipe is recognised.
fn as_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
