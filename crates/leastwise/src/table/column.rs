//! A column, judged on all its cells.

use super::cell::Class;
use super::names::is_like_identifier;
use super::notation::Context;
use super::number;
use super::tally::{Seen, Tally};
use super::text::{capitals, fold, tidy};
use crate::base::fault::{Fault, MAX_LEVELS, TableError, excerpt};
use crate::data::{Kind, Notation};
use std::collections::{HashMap, HashSet};

/// In fewer rows than this, text that never repeats may be so by chance.
const FEWEST_UNIQUE_TEXTS: usize = 4;

impl Kind {
    /// A value of this kind as text: a day as `2024-03-31`, and anything else in as few digits as
    /// tell it from every other number.
    pub fn label(self, value: f64) -> String {
        match super::calendar_date(value)
            .filter(|_| self == Self::Dates && value.fract() == 0.0)
        {
            Some(date) => date.to_string(),
            None if value == 0.0 || (1e-5..1e16).contains(&value.abs()) => {
                value.to_string()
            }
            None => format!("{value:e}"),
        }
    }

    pub(super) fn of(tally: &Tally) -> Self {
        let (plain, dates) = (tally.count(&Class::NUMBERS), tally.count(&Class::DATES));
        let numbers = plain + tally.count(&[Class::Dressed]);
        let (truths, words) =
            (tally.count(&[Class::Truth]), tally.count(&[Class::Word]));
        // A marker such as `unknown` can outnumber the numbers, but text seldom holds many.
        let factor = if plain > 2 { 4 } else { 1 };
        if numbers + dates + words + truths == 0 {
            Self::Empty
        } else if dates + words == 0 || factor * numbers >= dates + words + truths {
            Self::Numbers
        } else if dates >= words + truths {
            Self::Dates
        } else {
            Self::Text
        }
    }
}

/// One column of a file.
#[derive(Debug, Clone)]
pub struct Column {
    /// Empty if it has none.
    pub name: String,
    /// Its place in the file, counting from 0.
    pub index: usize,
    /// What it holds.
    pub kind: Kind,
    /// For each row a number, the days since 1970-01-01, or a place among the `levels`. A gap is
    /// NaN, as is a cell that gives the column its `fault`.
    pub values: Vec<f64>,
    /// The different texts of a column of text: in numerical order if all are numbers, and
    /// otherwise alphabetical.
    pub levels: Vec<String>,
    /// Why the column cannot be used. Gaps are no fault.
    pub fault: Option<TableError>,
    /// How many cells are gaps.
    pub gaps: usize,
    /// The refusal of the first gap, for a use that allows none.
    pub first_gap: Option<TableError>,
    /// Whether it only tells rows apart: it has no name, or it never repeats and is text or is
    /// named like an identifier.
    pub is_identifier: bool,
    /// How it writes its numbers or dates.
    pub notation: Notation,
}

/// What is known of a column before its cells are read.
pub(super) struct Heading<'a> {
    pub name: &'a str,
    pub index: usize,
    pub is_label: bool,
    pub context: Context<'a>,
}

impl Column {
    pub(super) fn new(heading: &Heading, mut tally: Tally, lines: &[usize]) -> Self {
        let Heading { name, index, is_label, context } = *heading;
        let kind = Kind::of(&tally);
        let (notation, mut doubt) = match kind {
            Kind::Numbers => Notation::of_numbers(&tally, context),
            Kind::Dates => Notation::of_dates(&tally, context),
            Kind::Text | Kind::Empty => Default::default(),
        };
        let gap_classes = match kind {
            Kind::Text => &[Class::Gap][..],
            _ => &[Class::Gap, Class::Placeholder],
        };
        let gaps = tally.count(gap_classes);
        let first_gap = tally.first(gap_classes).map(|seen| {
            let fault = |cell: String| match cell.is_empty() {
                true => Fault::Blank,
                false => Fault::Missing(cell),
            };
            seen.fault(fault).in_column(name)
        });

        let mut levels = Vec::new();
        let is_identifier = if kind == Kind::Text {
            let number = tally.first_bare_number();
            let number = number.map(|seen| seen.fault(Fault::NumberAmongText));
            let seen = number_levels(&mut tally, lines);
            doubt = number.or_else(|| level_fault(&seen, &tally, is_label));
            let filled = tally.values.iter().filter(|value| !value.is_nan()).count();
            levels.extend(seen.into_iter().map(|level| level.text));
            let fewest = if is_like_identifier(name) { 2 } else { FEWEST_UNIQUE_TEXTS };
            filled == levels.len() && filled >= fewest
        } else {
            for row in 0..lines.len() {
                tally.values[row] = notation.value(tally.value(row));
            }
            kind == Kind::Numbers && is_like_identifier(name) && is_key(&tally.values)
        };
        let fault = misfits(&tally, kind).chain(doubt).min_by_key(|fault| fault.line);
        Self {
            name: name.into(),
            index,
            kind,
            values: tally.values,
            levels,
            fault: fault.map(|fault| fault.in_column(name)),
            gaps,
            first_gap,
            is_identifier: is_identifier || name.is_empty(),
            notation,
        }
    }
}

/// Whether there are several values, all whole and all different.
fn is_key(values: &[f64]) -> bool {
    let mut filled = values.iter().filter(|value| !value.is_nan());
    let is_whole = filled.clone().all(|value| value.fract() == 0.0);
    let mut seen = HashSet::new();
    is_whole
        && filled.clone().nth(1).is_some()
        && (filled.clone().is_sorted_by(|a, b| a < b)
            || filled.all(|v| seen.insert(v.to_bits())))
}

/// The first cell of each class that has no place in a column of this `kind`.
fn misfits(tally: &Tally, kind: Kind) -> impl Iterator<Item = TableError> {
    use Class::{Dressed, Truth, UnclearDate, Word};
    type Rule<'a> = (&'a [Class], fn(String) -> Fault);
    let has_numbers = tally.count(&Class::NUMBERS) > 0;
    let rules: &[Rule] = match kind {
        Kind::Numbers => &[
            (&[Dressed], Fault::NotPlain),
            (&Class::DATES, Fault::NotANumber),
            (if has_numbers { &[Word, Truth] } else { &[Word] }, Fault::NotANumber),
        ],
        Kind::Dates => &[
            (&Class::NUMBERS, Fault::NotADate),
            (&[Dressed, Truth, UnclearDate, Word], Fault::NotADate),
        ],
        Kind::Text | Kind::Empty => &[],
    };
    let faults = rules.iter().filter_map(|&(classes, fault)| {
        let seen = tally.first(classes)?;
        Some(seen.fault(if is_garbled(&seen.text) { Fault::NotUtf8 } else { fault }))
    });
    faults.collect::<Vec<_>>().into_iter()
}

/// Whether `text` had bytes that are not of the file's encoding.
pub(super) fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// Turns the values into places among the levels, and gives those in order, each with its first
/// line.
fn number_levels(tally: &mut Tally, lines: &[usize]) -> Vec<Seen> {
    let texts: Vec<String> = tally.spellings.iter().map(|s| tidy(&s.text)).collect();
    let mut first_lines = vec![usize::MAX; texts.len()];
    for (row, &line) in lines.iter().enumerate() {
        if let Some(k) = tally.spelling(row) {
            first_lines[k] = first_lines[k].min(line);
        }
    }
    let present = texts.iter().zip(first_lines).filter(|&(_, line)| line < usize::MAX);
    let mut levels: Vec<_> =
        present.map(|(text, line)| Seen { line, text: text.clone() }).collect();
    levels.sort_by_cached_key(|level| {
        (fold(&level.text), level.text.clone(), level.line)
    });
    levels.dedup_by(|a, b| a.text == b.text);
    let number = |level: &Seen| number::read(&level.text).map_or(f64::NAN, |n| n.value);
    if levels.iter().all(|level| number(level).is_finite()) {
        levels.sort_by(|a, b| number(a).total_cmp(&number(b)));
    }

    let places: HashMap<&String, usize> =
        levels.iter().map(|l| &l.text).zip(0..).collect();
    let places: Vec<_> = texts.iter().map(|text| places.get(text)).collect();
    for row in 0..lines.len() {
        let place = tally.spelling(row).and_then(|k| places[k]);
        tally.values[row] = place.map_or(f64::NAN, |&place| place as f64);
    }
    levels
}

/// What stops a column's texts from being `levels`.
fn level_fault(levels: &[Seen], tally: &Tally, is_label: bool) -> Option<TableError> {
    let mut lines: Vec<usize> = levels.iter().map(|level| level.line).collect();
    lines.sort_unstable();
    let surplus = lines.get(MAX_LEVELS).or(lines.last().filter(|_| tally.is_full()));
    let faults = [
        surplus.filter(|_| !is_label).map(|&line| Fault::TooManyLevels.on_line(line)),
        // Different names may have been garbled into the same one.
        levels
            .iter()
            .find(|l| is_garbled(&l.text))
            .map(|seen| seen.fault(Fault::NotUtf8)),
        levels
            .iter()
            .find(|l| l.text == "\"")
            .map(|seen| Fault::Ditto.on_line(seen.line)),
        twins(levels).filter(|_| !is_label),
    ];
    faults.into_iter().flatten().min_by_key(|fault| fault.line)
}

/// Two levels that differ only in letter case, in width or by a final full stop.
fn twins(levels: &[Seen]) -> Option<TableError> {
    let mut known = HashMap::new();
    let (a, b) = levels.iter().find_map(|level| {
        let folded = fold(&level.text);
        let key = folded.strip_suffix('.').unwrap_or(&folded).to_owned();
        Some((known.insert(key, level)?, level))
    })?;
    let (first, later) = if a.line < b.line { (a, b) } else { (b, a) };
    let by_case = capitals(&a.text).eq(capitals(&b.text));
    let fault = if by_case { Fault::LevelCase } else { Fault::LevelSpelling };
    Some(later.fault(|text| fault(text, excerpt(&first.text))))
}
