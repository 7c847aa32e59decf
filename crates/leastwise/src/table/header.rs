//! Finding the separator and the row that names the columns.

use super::Format;
use super::cell::{Class, Lexicon};
use super::chunks::Chunks;
use super::margins::{is_legend, legends_under};
use super::rows::Row;
use super::sample::{MAX_PREAMBLE, Sample};
use super::text::{fold, tidy};
use crate::base::fault::{Fault, MAX_COLUMNS, Result};
use std::cmp::Reverse;
use std::collections::HashSet;

/// The row that names the columns, and what is known of the table from its first rows.
pub(super) struct Header {
    /// One for each column, and empty where a column has no name.
    pub names: Vec<String>,
    /// The same cells exactly as the file has them.
    pub cells: Vec<Vec<u8>>,
    pub sample: Sample,
    /// Which row of the sample it is.
    pub at: usize,
    /// How many rows of units or wording stand under it.
    pub legends: usize,
    /// Whether it holds the first of the wanted names, and how many of them.
    held: (bool, usize),
}

/// What the search goes by.
pub(super) struct Clues<'a> {
    pub format: &'a Format,
    pub lexicon: &'a Lexicon,
    pub wanted: &'a [String],
    /// The separator, if the kind of file fixes it.
    pub separator: Option<u8>,
    /// Whether numbers are known to have decimal commas, which then do not split a lone column.
    pub has_decimal_commas: bool,
}

impl Header {
    /// Finds the header in the head of `chunks`.
    pub fn find(chunks: &Chunks, clues: &Clues) -> Result<Self> {
        let text = &chunks.pending.text;
        let wanted: Vec<String> = clues.wanted.iter().map(|name| fold(name)).collect();
        let with = |separator| {
            let sample = Sample::new(chunks, separator, clues.lexicon);
            Self::among(sample, &wanted, clues.format.header_line)
        };
        let usual = if clues.has_decimal_commas { b';' } else { b',' };
        let header = match clues.separator.or_else(|| declared_separator(text)) {
            Some(separator) => with(separator),
            None => {
                let occurs =
                    |separator: &u8| *separator == usual || text.contains(separator);
                let headers = b"|\t;,".iter().copied().filter(occurs).filter_map(with);
                let best =
                    headers.max_by_key(|h| (h.merit(), h.sample.separator == usual));
                // Spaces also stand inside names and cells, so they are the last resort.
                let is_split = |spaced: &Self| {
                    spaced.is_table()
                        && best.as_ref().is_none_or(|best| spaced.held >= best.held)
                };
                let is_needed =
                    !best.as_ref().is_some_and(Self::is_table) && occurs(&b' ');
                is_needed.then(|| with(b' ')).flatten().filter(is_split).or(best)
            }
        };
        // UTF-16 with no byte-order mark has a zero beside every Latin letter.
        let is_found = |header: &&Self| header.held.0 || wanted.is_empty();
        let end = header.as_ref().filter(is_found).map_or(text.len(), |h| h.row().end);
        match (header, clues.format.header_line) {
            _ if text[..end].contains(&0) => Err(Fault::NotText.in_file()),
            _ if text.trim_ascii().is_empty() => Err(Fault::Empty.in_file()),
            (None, Some(line)) => Err(Fault::NoSuchHeader.on_line(line)),
            (None, None) => Err(Fault::NoHeader.in_file()),
            (Some(header), _) => {
                let is_cut_short = header.row().end == text.len() && !chunks.at_end;
                if header.names.len() > MAX_COLUMNS || is_cut_short {
                    return Err(Fault::TooManyColumns.on_line(header.row().line));
                }
                Ok(header)
            }
        }
    }

    pub fn row(&self) -> &Row {
        &self.sample.rows[self.at]
    }

    /// The number of cells up to the last that has a name.
    pub fn width(&self) -> usize {
        self.names.iter().rposition(|name| !name.is_empty()).map_or(0, |j| j + 1)
    }

    /// Whether it has several names, and most of the rows under it have a cell for each.
    fn is_table(&self) -> bool {
        let (below, width) = (&self.sample.rows[self.at + 1..], self.width());
        let fitting = below.iter().filter(|row| row.len() >= width).count();
        self.names.iter().filter(|name| !name.is_empty()).count() > 1
            && 2 * fitting >= below.len()
    }

    /// The right separator finds the names, makes a table, and leaves the fewest cells unread.
    fn merit(&self) -> impl Ord + use<> {
        let cells = || self.sample.classes[self.at + 1..].iter().flatten();
        let percent =
            100 * cells().filter(|c| !c.is_text()).count() / cells().count().max(1);
        let is_table = self.is_table();
        (self.held, is_table, is_table.then_some(percent), self.width())
    }

    /// The row on `line`, or else the likeliest.
    fn among(sample: Sample, wanted: &[String], line: Option<usize>) -> Option<Self> {
        let held = |i: usize| {
            let cells = sample.rows[i].cells().take(if wanted.is_empty() {
                0
            } else {
                usize::MAX
            });
            let names: HashSet<String> = cells.map(|cell| fold(&cell)).collect();
            let count = wanted.iter().filter(|&name| names.contains(name)).count();
            (wanted.first().is_some_and(|name| names.contains(name)), count)
        };
        let at = match line {
            Some(line) => sample.rows.iter().position(|row| row.line == line)?,
            None => likeliest(&sample, held)?,
        };
        let (row, held) = (&sample.rows[at], held(at));
        let mut cells: Vec<Vec<u8>> = row.record.iter().map(Vec::from).collect();
        let below = sample.rows.get(at + 1).map_or(0, Row::len);
        // NumPy starts its header with `# `.
        if sample.separator == b' ' && row.cell(0) == "#" && below < row.len() {
            cells.remove(0);
        } else if has_row_names(&sample, at) {
            cells.insert(0, Vec::new());
        }
        let names =
            cells.iter().map(|cell| tidy(&String::from_utf8_lossy(cell))).collect();
        let legends = legends_under(&sample, at);
        Some(Self { names, cells, legends, sample, at, held }).filter(|h| h.width() > 0)
    }
}

/// Excel's `sep=;` on a first line of its own.
fn declared_separator(text: &[u8]) -> Option<u8> {
    match text.strip_prefix(b"\"").unwrap_or(text).strip_prefix(b"sep=")? {
        [separator, b'\r' | b'\n' | b'"', ..] if !b"\r\n\"".contains(separator) => {
            Some(*separator).filter(u8::is_ascii)
        }
        _ => None,
    }
}

/// The row that holds most of the wanted names and, of those, looks most like a header: it
/// stands above the data, is no wider, and names the most columns.
fn likeliest(sample: &Sample, held: impl Fn(usize) -> (bool, usize)) -> Option<usize> {
    let Sample { rows, classes, first_data, .. } = sample;
    let data = if *first_data < rows.len() { &rows[*first_data..] } else { rows };
    let data_width = data.iter().map(Row::len).max()?;
    let last_blank =
        rows.iter().take(first_data + 1).rposition(|row| row.follows_blank);
    let last_blank = last_blank.filter(|_| *first_data < rows.len()).unwrap_or(0);

    let rank = |i: usize| {
        let count =
            |test: fn(Class) -> bool| classes[i].iter().filter(|&&c| test(c)).count();
        let (words, values) = (count(Class::is_text), count(Class::is_value));
        let is_series = values > 0 && is_series(sample, i) && !is_series(sample, i + 1);
        let is_above = i < *first_data || i == *first_data && is_series;
        if i > *first_data && values > 0 && !is_series {
            return None;
        }
        // R writes `""` over its row names.
        let corner = usize::from(rows[i].is_quoted && rows[i].cell(0).is_empty());
        let (held, names) =
            (held(i), corner + words + if is_series { values } else { 0 });
        let fits = rows[i].filled().last().is_some_and(|(j, _)| j < data_width);
        // Over two columns, a title in two cells is likelier than units that are not known.
        let is_pair = names == 2
            && sample.count_measured(i, Class::is_text) == 2
            && rows[i].filled().all(|(_, cell)| cell.starts_with(char::is_alphabetic));
        let lowness = if is_pair && !is_legend(sample, i) { i } else { 0 };
        let looks =
            (fits, names, !sample.is_caption(i), values == 0, i >= last_blank, lowness);
        // Under the wrong separator, `1;2` is a word.
        let is_name = |cell: &str| {
            cell.contains(char::is_alphabetic)
                || !cell.contains([',', ';', '\t', '|', ' '])
        };
        let has_name = names > 0 && rows[i].filled().any(|(_, cell)| is_name(&cell));
        (held.0 || is_above && has_name).then_some((held, is_above, looks, Reverse(i)))
    };
    (0..rows.len().min(MAX_PREAMBLE + 1)).filter_map(rank).max().map(|rank| rank.3.0)
}

/// Whether the values in row `i` could name columns: years, dates, three or more equal steps, or
/// any that R has written beside its empty corner.
fn is_series(sample: &Sample, i: usize) -> bool {
    let Some(row) = sample.rows.get(i) else { return false };
    if i == 0 && row.is_quoted && row.cell(0).is_empty() {
        return true;
    }
    let cells =
        row.cells().zip(&sample.classes[i]).filter(|(_, class)| class.is_number());
    let numbers: Option<Vec<i32>> = cells.map(|(cell, _)| cell.parse().ok()).collect();
    numbers.is_some_and(|numbers| {
        let step = |pair: &[i32]| pair[1].wrapping_sub(pair[0]);
        let is_even = numbers.len() > 2
            && numbers
                .windows(2)
                .all(|pair| step(pair) == step(&numbers) && step(pair) > 0);
        is_even && sample.classes[i].iter().any(|class| !class.is_value())
            || numbers.iter().all(|year| (1800..2200).contains(year))
    })
}

/// R starts each row with its name, and gives that column no cell in the header.
fn has_row_names(sample: &Sample, at: usize) -> bool {
    let (header, below) = (&sample.rows[at], &sample.rows[at + 1..]);
    let has_one_more =
        |row: &Row| row.len() == header.len() + 1 && !row.cell(header.len()).is_empty();
    below.first().is_some_and(|first| {
        let is_numbered =
            || below.iter().zip(1..).all(|(row, k)| row.cell(0) == k.to_string());
        has_one_more(first)
            && (header.is_quoted && first.is_quoted
                || sample.separator == b' ' && is_numbered())
    })
}
