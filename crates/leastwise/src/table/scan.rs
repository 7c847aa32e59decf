//! The one pass over a file's rows.

use super::cell::{Cell, Lexicon};
use super::chunks::Chunks;
use super::header::Header;
use super::rows::{Chunk, Row};
use super::tally::Tally;
use super::text::trim;
use super::totals::is_average;
use crate::base::fault::{Fault, Result, TableError};
use crate::kernel::{join, map_in_parallel};
use std::collections::VecDeque;

/// How many chunks are parsed side by side.
const BATCH: usize = 16;
/// How many rows at the end of a file can be notes and totals.
const LAST_ROWS: usize = 100;

/// What to take from each row.
pub(super) struct Plan<'a> {
    pub header: &'a Header,
    /// The header's width.
    pub width: usize,
    pub lexicon: &'a Lexicon,
    /// The place of each column to keep, and whether its cells are labels.
    pub columns: &'a [(usize, bool)],
}

impl Plan<'_> {
    #[inline]
    fn read<'a>(&self, text: &'a str, is_label: bool) -> Cell<'a> {
        if is_label { self.lexicon.read_label(text) } else { self.lexicon.read(text) }
    }
}

/// What some consecutive rows hold.
#[derive(Default)]
pub(super) struct Scanned {
    pub tallies: Vec<Tally>,
    pub lines: Vec<usize>,
    /// The first row and the last rows, whole, since they may turn out not to be data.
    pub first: Option<Row>,
    pub last: VecDeque<Row>,
    /// How many rows are labelled as averages.
    pub averages: usize,
    /// The refusal of the first row whose cells do not line up with the header.
    misshapen: Option<TableError>,
    /// The refusal of the first row that ends with a spare separator. It stands only if some
    /// other row ends with an empty cell, since a stray separator could then have shifted it.
    overlong: Option<TableError>,
    ends_empty: Option<usize>,
}

/// Reads all the rows that are left in `chunks`.
pub(super) fn scan(mut chunks: Chunks, plan: &Plan) -> Result<Scanned> {
    let mut next = || chunks.next(plan.header.sample.separator, plan.width);
    let no_rows = || Fault::NoRows.on_line(plan.header.row().line);
    // Most files are one chunk, and are not worth waking other threads for.
    let mut all = Scanned::of(&next()?.ok_or_else(no_rows)?, plan);
    let mut read = || -> Result<Vec<Chunk>> {
        std::iter::from_fn(|| next().transpose()).take(BATCH).collect()
    };
    let (mut batch, mut parsed) = (read()?, Vec::new());
    while !batch.is_empty() {
        // One thread stores the last batch and reads the next, while the rest parse this one.
        let (next, parts) = join(
            || all.extend(parsed).and_then(|()| read()),
            || map_in_parallel(batch, |chunk| Scanned::of(&chunk, plan)),
        );
        (batch, parsed) = (next?, parts);
    }
    all.extend(parsed)?;
    Ok(all)
}

impl Scanned {
    fn of(chunk: &Chunk, plan: &Plan) -> Self {
        let tallies =
            plan.columns.iter().map(|&(_, is_label)| Tally::new(is_label)).collect();
        let mut part = Self { tallies, ..Self::default() };
        let (mut rows, mut row) =
            (chunk.rows(plan.header.sample.separator), Row::default());
        // Past a misshapen row that is too early to be a note, nothing more matters.
        while part.require_shape_before_last().is_ok() && rows.read(&mut row) {
            part.check_shape(&row, plan);
            part.lines.push(row.line);
            part.first.get_or_insert_with(|| row.clone());
            part.averages += usize::from(is_average(&row));
            part.add_cells(&row, plan);
            let is_full = part.last.len() == LAST_ROWS;
            let spare = part.last.pop_front_if(|_| is_full).unwrap_or_default();
            part.last.push_back(std::mem::replace(&mut row, spare));
        }
        part
    }

    fn add_cells(&mut self, row: &Row, plan: &Plan) {
        // Checking a whole row for UTF-8 is quicker than checking each cell.
        let whole = str::from_utf8(row.record.as_slice()).unwrap_or_default();
        for (&(j, is_label), tally) in plan.columns.iter().zip(&mut self.tallies) {
            let text = row.record.range(j).and_then(|range| whole.get(range));
            let text = text.map_or_else(|| row.cell(j), |text| trim(text).into());
            tally.add(plan.read(&text, is_label), &text, row.line);
        }
    }

    fn check_shape(&mut self, row: &Row, plan: &Plan) {
        let (names, width) = (&plan.header.names, plan.width);
        let (found, expected) = (row.len(), names.len());
        let is_filled = |j: usize| !row.cell(j).is_empty();
        let too_long = || Fault::LongRow { found, expected }.on_line(row.line);
        let too_short = || {
            let fault = Fault::ShortRow { found, expected: width }.on_line(row.line);
            let absent = names[found..].iter().find(|name| !name.is_empty());
            TableError { column: absent.cloned(), ..fault }
        };
        if found < width {
            self.misshapen.get_or_insert_with(too_short);
        } else if found <= expected {
            if !is_filled(width - 1) {
                self.ends_empty.get_or_insert(row.line);
            }
        } else if (width..found).any(is_filled) {
            self.misshapen.get_or_insert_with(too_long);
        } else if is_filled(width - 1) {
            self.overlong.get_or_insert_with(too_long);
        }
    }

    fn require_shape_before_last(&self) -> Result<()> {
        let first_of_last = self.last.front().map(|row| row.line);
        let early = self.misshapen.as_ref().filter(|fault| fault.line < first_of_last);
        early.cloned().map_or(Ok(()), Err)
    }

    /// Refuses the first of the rows that are left whose cells do not line up with the header.
    pub fn require_shape(&self) -> Result<()> {
        let last = self.lines.last().copied();
        let ends_empty = self.ends_empty.is_some() && self.ends_empty <= last;
        let faults =
            self.misshapen.iter().chain(self.overlong.iter().filter(|_| ends_empty));
        faults
            .filter(|fault| fault.line <= last)
            .min_by_key(|f| f.line)
            .cloned()
            .map_or(Ok(()), Err)
    }

    /// Appends the `parts` that follow, in order.
    fn extend(&mut self, parts: Vec<Self>) -> Result<()> {
        self.require_shape_before_last()?;
        for mut part in parts {
            self.tallies
                .iter_mut()
                .zip(part.tallies)
                .for_each(|(all, later)| all.merge(later));
            self.lines.append(&mut part.lines);
            self.first = self.first.take().or(part.first);
            self.last.append(&mut part.last);
            self.last.drain(..self.last.len().saturating_sub(LAST_ROWS));
            self.averages += part.averages;
            self.misshapen = self.misshapen.take().or(part.misshapen);
            self.overlong = self.overlong.take().or(part.overlong);
            self.ends_empty = self.ends_empty.or(part.ends_empty);
            self.require_shape_before_last()?;
        }
        Ok(())
    }

    /// Takes back `row`, which is number `i`.
    pub fn remove(&mut self, i: usize, row: &Row, plan: &Plan) {
        self.lines.remove(i);
        self.averages -= usize::from(is_average(row));
        for (&(j, is_label), tally) in plan.columns.iter().zip(&mut self.tallies) {
            tally.remove(i, plan.read(&row.cell(j), is_label).class, row.line);
        }
    }

    /// Takes back the last `count` rows, and gives them.
    pub fn remove_last(&mut self, count: usize, plan: &Plan) -> Vec<Row> {
        let rows = Vec::from(self.last.split_off(self.last.len() - count));
        rows.iter().rev().for_each(|row| self.remove(self.lines.len() - 1, row, plan));
        rows
    }
}
