//! Reading a file as people save it into typed columns, and refusing what could be misread.
//!
//! ```
//! use leastwise::table::{Kind, Table};
//!
//! let text = "Flats to let\nArea;Floor;Rent\n48,5;upper;710 €\n62;ground;845 €\n";
//! let table = Table::parse(text)?;
//! let floor = &table.columns[table.position("floor")?];
//! assert_eq!((floor.kind, floor.levels.join(" ")), (Kind::Text, "ground upper".into()));
//! assert_eq!(table.columns[0].values, [48.5, 62.0]);
//! assert_eq!(table.lines, [3, 4]);
//! # Ok::<(), leastwise::Error>(())
//! ```
//!
//! The first rows show the separator and the header. The rest are read once, in parallel, and only
//! their values are kept. Then notes and totals are taken off the end, and each column is judged
//! on all its cells. A fault in a column is kept with it, and matters only if the column is used.

mod cell;
mod chunks;
mod column;
mod date;
mod evidence;
mod format;
mod frame;
mod header;
mod margins;
mod names;
mod notation;
mod number;
mod quotes;
mod rows;
mod sample;
mod scan;
mod source;
mod tally;
mod text;
mod totals;
#[cfg(feature = "workbooks")]
mod workbook;

pub use crate::base::fault::{Fault, MAX_COLUMNS, MAX_LEVELS, TableError};
pub use crate::data::{Kind, Notation};
pub use column::Column;
use date::calendar_date;
pub use format::{Format, Preview, Wanted};
pub use frame::{Frame, NewRows, Reader, locate};

use crate::base::error::{Error, Result};
use rows::Row;
use source::Source;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// A file that has been read.
#[derive(Debug, Clone)]
pub struct Table {
    /// The columns that were kept, in the file's order.
    pub columns: Vec<Column>,
    /// The line of the file on which each row starts, counting from 1.
    pub lines: Vec<usize>,
    /// Which rows were skipped, and why.
    pub notes: Vec<String>,
    layout: Layout,
}

/// What it takes to find the same cells again.
#[derive(Debug, Clone)]
struct Layout {
    format: Format,
    /// The header's line and cells.
    line: usize,
    cells: Vec<Vec<u8>>,
    separator: u8,
    /// The number of cells up to the last that has a name.
    width: usize,
    /// Where in the text the data starts.
    start: usize,
}

impl Table {
    /// Reads every column of the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let all = Wanted { others: true, ..Wanted::default() };
        Format::default().read(open(path.as_ref())?, &all)
    }

    /// Reads every column of text that is already in memory.
    pub fn parse(text: &str) -> Result<Self> {
        let all = Wanted { others: true, ..Wanted::default() };
        Format::default().parse(text, &all)
    }

    /// N, the number of rows.
    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// Which of the columns is called `name`, in that letter case or else in any.
    pub fn position(&self, name: &str) -> Result<usize> {
        let names: Vec<_> = self.columns.iter().map(|c| (c.index, &c.name)).collect();
        let line = Some(self.header_line());
        Ok(names::position(&names, name)
            .map_err(|error| TableError { line, ..error })?)
    }

    /// The line on which the header starts.
    pub fn header_line(&self) -> usize {
        self.layout.line
    }

    /// What parts the file's cells. For a workbook it is a comma.
    pub fn separator(&self) -> u8 {
        self.layout.separator
    }

    /// Every cell of the header, kept or not, exactly as the file has it.
    pub fn header(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.layout.cells.iter().map(Vec::as_slice)
    }

    /// Reads the same file again, a little at a time, and shows `visit` the line and the cells of
    /// each of the table's rows: one for each cell of the [`header`](Self::header), exactly as the
    /// file has it. They are in UTF-8 if the file was decoded, and otherwise untouched.
    pub fn revisit<E: From<Error>>(
        &self,
        bytes: impl Read + Send,
        mut visit: impl FnMut(usize, &mut dyn Iterator<Item = &[u8]>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Layout { format, cells, separator, width, start, .. } = &self.layout;
        let mut chunks = Source::open(bytes, format, &[]).map_err(Error::from)?.chunks;
        chunks.cut(chunks.pending.text.len().min(*start));
        let (mut lines, mut row) = (self.lines.iter().peekable(), Row::default());
        while let Some(chunk) = chunks.next(*separator, *width).map_err(Error::from)? {
            let mut rows = chunk.rows(*separator);
            while rows.read(&mut row) {
                if lines.next_if_eq(&&row.line).is_some() {
                    let cell = |j| row.record.get(j).unwrap_or_default();
                    visit(row.line, &mut (0..cells.len()).map(cell))?;
                }
            }
        }
        let changed = |&line| Error::from(Fault::Changed.on_line(line)).into();
        lines.next().map(changed).map_or(Ok(()), Err)
    }
}

fn open(path: &Path) -> Result<File> {
    let named = |error| Fault::Io(format!("{}: {error}", path.display())).in_file();
    Ok(File::open(path).map_err(named)?)
}
