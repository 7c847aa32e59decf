//! The first rows of a file under one separator, and the shape of the data among them.

use super::cell::{Class, Lexicon};
use super::chunks::Chunks;
use super::quotes::Quotes;
use super::rows::{Chunk, Row};

/// How many rows of titles and notes may stand above the header.
pub(super) const MAX_PREAMBLE: usize = 1_000;
/// How many rows, at least, are looked at under the header.
const ROWS_BELOW: usize = 50;

pub(super) struct Sample {
    pub separator: u8,
    pub rows: Vec<Row>,
    /// The class of each cell of each row.
    pub classes: Vec<Vec<Class>>,
    /// The columns that hold a number or a date in most of the rows that hold any.
    pub measured: Vec<usize>,
    /// The first row that is shaped like data, or the number of rows if none is.
    pub first_data: usize,
}

impl Sample {
    pub fn new(chunks: &Chunks, separator: u8, lexicon: &Lexicon) -> Self {
        let Chunk { text, first_line } = &chunks.pending;
        let text = Quotes::follow(text, separator, 0, true).mend(text.clone());
        let head = Chunk { text, first_line: *first_line };
        let mut rows: Vec<Row> =
            head.rows(separator).take(MAX_PREAMBLE + ROWS_BELOW).collect();
        if !chunks.at_end && rows.len() > 1 {
            rows.pop_if(|row| row.end == head.text.len());
        }
        let classify =
            |row: &Row| row.cells().map(|cell| lexicon.read(&cell).class).collect();
        let classes: Vec<Vec<Class>> = rows.iter().map(classify).collect();

        let mut values = vec![0; rows.iter().map(Row::len).max().unwrap_or(0)];
        let mut with_values = 0;
        for row in classes.iter().filter(|row| row.iter().any(|class| class.is_value()))
        {
            with_values += 1;
            values
                .iter_mut()
                .zip(row)
                .for_each(|(n, class)| *n += usize::from(class.is_value()));
        }
        let measured =
            (0..values.len()).filter(|&j| 2 * values[j] >= with_values.max(1));
        let mut sample = Self {
            separator,
            measured: measured.collect(),
            first_data: 0,
            rows,
            classes,
        };
        sample.first_data =
            (0..sample.rows.len()).take_while(|&i| !sample.starts_data(i)).count();
        sample
    }

    /// How many of the measured columns have, in row `i`, a cell that passes `test`.
    pub fn count_measured(&self, i: usize, test: fn(Class) -> bool) -> usize {
        let cells = self.classes.get(i).map_or(&[][..], Vec::as_slice);
        self.measured
            .iter()
            .map_while(|&j| cells.get(j))
            .filter(|&&class| test(class))
            .count()
    }

    /// Whether row `i` starts as `Author:` does.
    pub fn is_caption(&self, i: usize) -> bool {
        self.rows[i].filled().next().is_some_and(|(_, cell)| cell.ends_with(':'))
    }

    fn starts_data(&self, i: usize) -> bool {
        let is_most = |count: usize| 2 * count > self.measured.len();
        is_most(self.count_measured(i, Class::is_value))
            && !is_most(self.count_measured(i + 1, Class::is_text))
            && !self.is_caption(i)
    }

    /// The classes of the cells of data in the measured columns.
    pub fn measured_classes(&self) -> impl Iterator<Item = Class> {
        let rows = self.classes[self.first_data..].iter();
        rows.flat_map(|row| self.measured.iter().map_while(|&j| row.get(j).copied()))
    }
}
