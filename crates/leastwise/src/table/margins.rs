//! Rows of words around the data: units or wording under the header, and notes under the table.

use super::cell::{Class, Lexicon};
use super::error::excerpt;
use super::header::Header;
use super::rows::Row;
use super::sample::Sample;

/// Survey tools write two rows under the header, and some instruments three.
const MAX_LEGENDS: usize = 3;

/// How many rows of units, wording or dashes stand between row `header` and the data.
pub(super) fn legends_under(sample: &Sample, header: usize) -> usize {
    let words = |i| sample.count_measured(i, |class| class == Class::Word);
    let is_wordy = |&i: &usize| {
        let has_values = sample.classes[i].iter().any(|class| class.is_value());
        !has_values && (words(i) > 1 || is_legend(sample, i))
    };
    let below = (header + 1..sample.rows.len()).take(MAX_LEGENDS);
    let count = below.take_while(is_wordy).count();
    // If words go on, they are the data.
    let next = header + 1 + count;
    if next < sample.rows.len() && 2 * words(next) <= sample.measured.len() {
        count
    } else {
        0
    }
}

/// Whether row `i` is plainly a ruled line, or has a unit or a question over each column of
/// numbers for which it has anything.
pub(super) fn is_legend(sample: &Sample, i: usize) -> bool {
    let row = &sample.rows[i];
    let is_rule =
        |cell: &str| cell.len() > 2 && cell.chars().all(|c| "-=+:".contains(c));
    let cells = sample.measured.iter().take_while(|&&j| j < row.len());
    let cells =
        cells.filter(|&&j| sample.classes[i][j].is_text()).map(|&j| row.cell(j));
    let cells: Vec<_> = cells.collect();
    row.filled().all(|(_, cell)| is_rule(&cell))
        || !cells.is_empty()
            && cells.iter().all(|cell| is_unit(cell) || is_wording(cell))
}

fn is_unit(cell: &str) -> bool {
    const SYMBOLS: &str = "m g s l L t h A V W J N K C Pa Hz mol bar Wh eV min sec d yr years \
        days in ft lb lbs oz mph rpm ppm deg USD EUR GBP count";
    let is_symbol = |text: &str| SYMBOLS.split(' ').any(|symbol| symbol == text);
    let bare = cell.trim_end_matches(['2', '3']);
    cell.starts_with(['(', '[', '{'])
        || !cell.starts_with(|c: char| c.is_ascii_digit())
            && cell.contains(['%', '°', '/', '²', '³', '$', '€', '£'])
        || is_symbol(bare)
        || bare
            .strip_prefix(['n', 'µ', 'μ', 'u', 'm', 'c', 'd', 'h', 'k', 'M', 'G'])
            .is_some_and(is_symbol)
}

fn is_wording(cell: &str) -> bool {
    cell.ends_with('?') || cell.split_whitespace().count() > 3
}

/// How many of the `last` rows of a file are notes.
pub(super) fn notes_among(last: &[Row], header: &Header, lexicon: &Lexicon) -> usize {
    let (measured, width) = (&header.sample.measured, header.width());
    let is_double_spaced = last.iter().all(|row| row.follows_blank);
    let blank = last.iter().position(|row| row.follows_blank && !is_double_spaced);
    let is_note = |&(i, row): &(usize, &Row)| {
        let Some((j, start)) = row.filled().next() else { return false };
        let has_value = |&j: &usize| {
            let cell = row.cell(j);
            !cell.is_empty() && !lexicon.read(&cell).class.is_text()
        };
        let has_values = measured.is_empty() || measured.iter().any(has_value);
        let (is_short, is_alone) = (row.len() < width, row.filled().count() == 1);
        let fits =
            !is_short && !measured.contains(&j) && row.filled().all(|(j, _)| j < width);
        let is_apart = blank.is_some_and(|blank| blank <= i);
        let is_prose = start.contains(':')
            || start.starts_with(['#', '*', '†', '©', '('])
            || is_wording(&start);
        let is_words = match lexicon.read(&start).class {
            Class::Word => true,
            Class::Dressed | Class::UnclearDate => {
                is_alone && width > 1 && start.contains(' ')
            }
            _ => false,
        };
        is_words
            && match (fits, has_values) {
                (true, true) => false,
                (true, false) => {
                    is_alone && (is_apart || is_prose) || is_apart && is_prose
                }
                (false, true) => {
                    is_prose && (is_apart || is_short || measured.contains(&j))
                        || is_apart && is_short && measured.is_empty()
                }
                (false, false) => {
                    is_prose
                        || is_apart
                        || is_alone && (is_short || start.contains(' '))
                }
            }
    };
    last.iter().enumerate().rev().take_while(is_note).count()
}

/// Says that `rows` were skipped because they are `what`.
pub(super) fn skipped(rows: &[Row], what: &str) -> Option<String> {
    let (first, last) = (rows.first()?, rows.last()?);
    let start = excerpt(&first.filled().next()?.1);
    Some(match rows.len() {
        1 => format!("skipped line {} (`{start}`): {what}", first.line),
        _ => format!(
            "skipped lines {} to {} (`{start}`, …): {what}",
            first.line, last.line
        ),
    })
}
