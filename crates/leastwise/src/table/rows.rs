//! Splitting a chunk into rows and cells, with the csv crate.

use super::text::trim;
use csv::{ByteRecord, ReaderBuilder};
use memchr::memchr_iter;
use std::borrow::Cow;

/// Whole rows of a file.
pub(super) struct Chunk {
    pub text: Vec<u8>,
    pub first_line: usize,
}

/// A row that is not blank.
#[derive(Clone, Default)]
pub(super) struct Row {
    /// The cells exactly as the file has them.
    pub record: ByteRecord,
    pub line: usize,
    /// Whether a blank row stands above it.
    pub follows_blank: bool,
    /// Whether its first cell is in quotation marks.
    pub is_quoted: bool,
    /// Where in its chunk the next row starts.
    pub end: usize,
}

impl Row {
    pub fn len(&self) -> usize {
        self.record.len()
    }

    /// Cell `j`, trimmed. A cell that the row lacks is empty.
    #[inline]
    pub fn cell(&self, j: usize) -> Cow<'_, str> {
        let bytes = self.record.get(j).unwrap_or_default();
        match str::from_utf8(bytes) {
            Ok(cell) => trim(cell).into(),
            Err(_) => trim(&String::from_utf8_lossy(bytes)).to_owned().into(),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (0..self.len()).map(|j| self.cell(j))
    }

    /// The cells that are not empty, with their places.
    pub fn filled(&self) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
        self.cells().enumerate().filter(|(_, cell)| !cell.is_empty())
    }
}

/// The rows of a chunk.
pub(super) struct Rows<'a> {
    text: &'a [u8],
    reader: csv::Reader<&'a [u8]>,
    separator: u8,
    /// How far the text has been read, and the line there.
    at: usize,
    line: usize,
}

impl Chunk {
    pub fn rows(&self, separator: u8) -> Rows<'_> {
        let (text, mut builder) = (&self.text[..], ReaderBuilder::new());
        builder.delimiter(separator).has_headers(false).flexible(true);
        let reader = builder.from_reader(text);
        Rows { text, reader, separator, at: 0, line: self.first_line }
    }
}

impl Rows<'_> {
    /// Reads the next row into the memory of an old one, and says whether there was any.
    pub fn read(&mut self, row: &mut Row) -> bool {
        let (text, first_line) = (self.text, self.line);
        while self.reader.read_byte_record(&mut row.record).expect("memory can be read")
        {
            // The reader passes over empty lines, and stops in the middle of a CRLF.
            let empty =
                text[self.at..].iter().take_while(|b| matches!(b, b'\n' | b'\r'));
            let start = self.at + empty.count();
            let mut end = (self.reader.position().byte() as usize).max(start);
            end += usize::from(
                text[..end].ends_with(b"\r") && text[end..].starts_with(b"\n"),
            );
            row.line = self.line + line_ends(&text[self.at..start]);
            (self.at, self.line) = (end, row.line + line_ends(&text[start..end]));
            (row.end, row.follows_blank) = (end, row.line > first_line);
            row.is_quoted = text[start..].starts_with(b"\"");
            if self.separator == b' ' {
                row.record =
                    row.record.iter().filter(|cell| !cell.is_empty()).collect();
            }
            if row.filled().next().is_some() {
                return true;
            }
        }
        false
    }
}

impl Iterator for Rows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let mut row = Row::default();
        self.read(&mut row).then_some(row)
    }
}

/// How many times LF, CRLF or CR occurs in `text`.
pub(super) fn line_ends(text: &[u8]) -> usize {
    let is_lone = |&at: &usize| text.get(at + 1) != Some(&b'\n');
    memchr_iter(b'\n', text).count() + memchr_iter(b'\r', text).filter(is_lone).count()
}
