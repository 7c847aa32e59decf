//! Rows of words around the data: units or wording under the header, and notes under the table.

use super::cell::{Class, Lexicon};
use super::header::Header;
use super::number::is_dressed;
use super::rows::Row;
use super::sample::Sample;
use crate::base::fault::excerpt;
use std::borrow::Cow;

/// Survey tools write two rows under the header, and some instruments three.
const MAX_LEGENDS: usize = 3;

/// How many rows of units, wording or dashes stand between row `header` and the data.
pub(super) fn legends_under(sample: &Sample, header: usize) -> usize {
    let words = |i| sample.count_measured(i, |class| class == Class::Word);
    let is_wordy = |&i: &usize| {
        let has_values = sample.classes[i].iter().any(|class| class.is_value());
        // `ND, ND` and `<2, <5` are results, though they are not numbers.
        let mut texts: Vec<_> = measured_texts(sample, i).collect();
        texts.retain(|text| !text.starts_with(['<', '>']) && !is_dressed(text));
        texts.dedup();
        !has_values && (texts.len() > 1 || is_legend(sample, i))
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
    let is_rule = |cell: &str| cell.chars().all(|c| "-=+:".contains(c));
    let mut texts = measured_texts(sample, i).peekable();
    sample.rows[i].filled().all(|(_, cell)| is_rule(&cell))
        || texts.peek().is_some()
            && texts.all(|text| is_unit(&text) || is_wording(&text))
}

/// The texts that row `i` has where the data has numbers.
fn measured_texts(sample: &Sample, i: usize) -> impl Iterator<Item = Cow<'_, str>> {
    let is_text =
        move |&&j: &&usize| sample.classes[i].get(j).is_some_and(|c| c.is_text());
    sample.measured.iter().filter(is_text).map(move |&j| sample.rows[i].cell(j))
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
    let is_double_spaced = last.iter().all(|row| row.follows_blank);
    let blank = last.iter().position(|row| row.follows_blank && !is_double_spaced);
    let is_apart = |i: usize| blank.is_some_and(|blank| blank <= i);
    let rows = (0..last.len()).rev();
    rows.take_while(|&i| is_note(&last[i], is_apart(i), header, lexicon)).count()
}

/// A note starts with words. The more it could pass for data, the more it must read like prose or
/// stand apart, under a blank row.
fn is_note(row: &Row, is_apart: bool, header: &Header, lexicon: &Lexicon) -> bool {
    let (measured, width) = (&header.sample.measured, header.width());
    let Some((j, start)) = row.filled().next() else { return false };
    let (is_short, is_alone) = (row.len() < width, row.filled().count() == 1);
    let is_phrase = is_alone && width > 1 && start.contains(' ');
    match lexicon.read(&start).class {
        Class::Word => {}
        Class::Dressed | Class::UnclearDate if is_phrase => {}
        _ => return false,
    }
    let is_prose = start.contains(':')
        || start.starts_with(['#', '*', '†', '©', '('])
        || is_wording(&start);
    let fits =
        !is_short && !measured.contains(&j) && row.filled().all(|(j, _)| j < width);
    let is_value =
        |cell: Cow<str>| !cell.is_empty() && !lexicon.read(&cell).class.is_text();
    let has_values =
        measured.is_empty() || measured.iter().any(|&j| is_value(row.cell(j)));
    match (fits, has_values) {
        (true, true) => false,
        (true, false) => is_prose && (is_alone || is_apart) || is_alone && is_apart,
        (false, true) => is_prose && (is_apart || is_short || measured.contains(&j)),
        (false, false) => is_prose || is_apart || is_phrase || is_alone && is_short,
    }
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
