//! Where quoted cells open and close. That decides where a file can be cut, and it shows the
//! quotation marks that the tokeniser, which never complains, would misread.

use memchr::{memchr, memchr_iter, memchr2, memrchr2};
use std::ops::Range;

/// A lone quotation mark that this much text does not close is taken never to be closed.
const LOOKAHEAD_BYTES: usize = 1 << 16;

/// The quotation marks of a text that starts at the start of a row.
#[derive(Default)]
pub(super) struct Quotes {
    /// The length of the rows that come before any unclosed cell.
    pub whole_rows: usize,
    /// Where a cell opens that is not properly closed.
    pub unclosed: Option<usize>,
    /// Whether that cell swallows a line end and is closed only by chance.
    pub is_stray: bool,
    /// The spaces before an opening mark, as in `a, "b"`.
    padding: Vec<Range<usize>>,
    dittos: Vec<usize>,
    separator: u8,
}

impl Quotes {
    /// Rows have `width` cells. If that is not known yet, it is 0 and no mark is a ditto.
    pub fn follow(text: &[u8], separator: u8, width: usize, at_end: bool) -> Self {
        let is_space = |byte: &&u8| matches!(byte, b' ' | b'\t') && **byte != separator;
        let is_edge = |byte: Option<&u8>| {
            byte.is_none_or(|&b| b == separator || b == b'\n' || b == b'\r')
        };
        let ends_cell = |at: usize| is_edge(text[at..].iter().find(|b| !is_space(b)));
        let mut quotes = Self { whole_rows: text.len(), separator, ..Self::default() };
        let mut lines = Lines { text, separator, width, at_end, line: 0..0, cells: 0 };
        let (mut from, mut row_start) = (0, 0);
        while let Some(open) = next_quote(text, from) {
            let line_end = memrchr2(b'\n', b'\r', &text[from..open]);
            row_start = line_end.map_or(row_start, |end| from + end + 1);
            from = open + 1;
            let start = open - text[..open].iter().rev().take_while(is_space).count();
            if !is_edge(text[..start].last()) {
                continue; // As in 5" disk, it is an ordinary character.
            } else if ends_cell(from) && lines.is_ditto(open) {
                quotes.dittos.push(open);
                continue;
            }
            quotes.padding.extend((start < open).then_some(start..open));
            let spans_lines = |end| memchr2(b'\n', b'\r', &text[open..end]).is_some();
            match after_closing(text, from) {
                Some(end) if !spans_lines(end) => from = end,
                Some(end) if ends_cell(end) && !lines.are_rows(open..end) => from = end,
                end => {
                    let (unclosed, is_stray) = (Some(open), end.is_some());
                    return Self {
                        whole_rows: row_start,
                        unclosed,
                        is_stray,
                        ..quotes
                    };
                }
            }
        }
        quotes
    }

    /// Respells `text` as strict CSV: opening marks come first in their cells, ditto marks are
    /// themselves quoted, and between cells a tab is as good as a space.
    pub fn mend(&self, mut text: Vec<u8>) -> Vec<u8> {
        let length = text.len();
        for spaces in self.padding.iter().filter(|spaces| spaces.end < length) {
            text.swap(spaces.start, spaces.end);
        }
        if self.separator == b' ' {
            text.iter_mut().filter(|byte| **byte == b'\t').for_each(|tab| *tab = b' ');
        }
        if self.dittos.is_empty() {
            return text;
        }
        let (mut mended, mut from) = (Vec::with_capacity(length), 0);
        for &ditto in self.dittos.iter().filter(|&&ditto| ditto < length) {
            mended.extend(&text[from..ditto]);
            // After a space, the tokeniser takes the mark for an ordinary character already.
            let is_padded = ditto > 0 && text[ditto - 1] != self.separator;
            let is_padded = is_padded && matches!(text[ditto - 1], b' ' | b'\t');
            mended.extend(if is_padded { &b""[..] } else { b"\"\"\"" });
            from = ditto;
        }
        mended.extend(&text[from..]);
        mended
    }
}

fn next_quote(text: &[u8], from: usize) -> Option<usize> {
    Some(from + memchr(b'"', &text[from..])?)
}

/// The place after the first mark that is not doubled.
fn after_closing(text: &[u8], mut from: usize) -> Option<usize> {
    loop {
        from = next_quote(text, from)? + 1;
        if text.get(from) != Some(&b'"') {
            return Some(from);
        }
        from += 1;
    }
}

/// Counts the cells that a line would have if its quotation marks meant nothing.
struct Lines<'a> {
    text: &'a [u8],
    separator: u8,
    width: usize,
    at_end: bool,
    /// The line last counted, and its count.
    line: Range<usize>,
    cells: usize,
}

impl Lines<'_> {
    /// A mark that is alone in its cell means "as above" if its line, and that of the mark that
    /// would close it, are whole rows as they stand.
    fn is_ditto(&mut self, mark: usize) -> bool {
        if self.width == 0 || self.cells_around(mark) < self.width {
            return false;
        }
        match next_quote(self.text, mark + 1) {
            Some(next) if self.line.contains(&next) => self.cells == self.width,
            Some(next) => self.cells_around(next) >= self.width,
            None => self.at_end || self.text.len() - mark > LOOKAHEAD_BYTES,
        }
    }

    /// Whether `cell` spans three or more lines that are all whole rows as they stand, as it does
    /// when an inch mark closes it by chance. In two columns, prose often looks so.
    fn are_rows(&mut self, cell: Range<usize>) -> bool {
        let (mut at, mut rows) = (cell.start, 0);
        while at < cell.end && self.width > 2 && self.cells_around(at) == self.width {
            let ends =
                self.text[self.line.end..].iter().take_while(|b| b"\r\n".contains(b));
            (at, rows) = (self.line.end + ends.count(), rows + 1);
        }
        at >= cell.end && rows > 2
    }

    fn cells_around(&mut self, at: usize) -> usize {
        if !self.line.contains(&at) {
            let (before, after) = self.text.split_at(at);
            let start = memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
            let end = at + memchr2(b'\n', b'\r', after).unwrap_or(after.len());
            self.cells =
                1 + memchr_iter(self.separator, &self.text[start..end]).count();
            self.line = start..end;
        }
        self.cells
    }
}
