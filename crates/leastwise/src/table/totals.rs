//! Rows of sums and means. Arithmetic finds them, and a label such as `Total` only lowers the proof
//! that is needed.

use super::cell::Class;
use super::column::Heading;
use super::evidence::{Addends, Evidence};
use super::rows::Row;
use super::scan::{Plan, Scanned};
use super::tally::Tally;
use crate::base::fault::{Fault, Result, TableError, excerpt};
use crate::data::Kind;
use crate::data::Notation;
use std::ops::Range;

/// How near the end a summary is looked for. Several, such as a count, often follow a total.
const SUMMARY_ROWS: usize = 6;
/// How near the end a row is refused for its label alone.
const LABELLED_ROWS: usize = 3;
/// How near the start the first subtotal is looked for.
const SUBTOTAL_ROWS: usize = 5_000;

const TOTALS: &str =
    "total totals subtotal sum summe gesamt totale totaal suma итого 合计 合計";
const STATISTICS: &str = "mean average avg median sd std stdev deviation se variance count n \
                          min max minimum maximum";

/// Whether `row` is labelled as a row of averages.
pub(super) fn is_average(row: &Row) -> bool {
    const WORDS: [&str; 7] =
        ["mean", "average", "avg", "median", "mittelwert", "moyenne", "平均"];
    let is_among =
        |label: &str| WORDS.iter().any(|word| word.eq_ignore_ascii_case(label));
    row.filled().next().is_some_and(|(_, label)| is_among(label.trim_end_matches(':')))
}

/// Takes labelled summaries off the start and the end of `rows` and gives them, or refuses one
/// that cannot safely be skipped.
pub(super) fn remove_totals(
    rows: &mut Scanned,
    headings: &[Heading],
    plan: &Plan,
) -> Result<[Vec<Row>; 2]> {
    let columns = rows.tallies.iter().zip(headings);
    let columns = columns.filter(|(tally, _)| Kind::of(tally) == Kind::Numbers).map(
        |(tally, heading)| (tally, Notation::of_numbers(tally, heading.context).0),
    );
    let audit = Audit { columns: columns.collect(), rows, plan };

    let (count, none) = (rows.lines.len(), vec![Addends::NONE; audit.columns.len()]);
    let start = count - rows.last.len().min(SUMMARY_ROWS);
    audit.refuse_subtotal(none.clone(), start.min(SUBTOTAL_ROWS))?;
    let middle = audit.with(none, 1..start);
    let at_end = audit.at_end(audit.with(middle.clone(), 0..start.min(1)), start)?;
    let others = audit.with(middle, start.max(1)..count - at_end);
    let first = rows.first.clone().filter(|_| count > at_end);
    let first = first.filter(|row| audit.is_sum(row, &audit.evidence(0, &others)));
    if let Some(row) = first.as_ref().filter(|row| audit.label(row).is_none()) {
        return Err(audit.refusal(row));
    }

    let last = rows.remove_last(at_end, plan);
    first.iter().for_each(|row| rows.remove(0, row, plan));
    Ok([Vec::from_iter(first), last])
}

struct Audit<'a> {
    /// The columns of numbers.
    columns: Vec<(&'a Tally, Notation)>,
    rows: &'a Scanned,
    plan: &'a Plan<'a>,
}

impl Audit<'_> {
    /// Refuses the first of `count` rows that is the sum of all above it.
    fn refuse_subtotal(&self, mut terms: Vec<Addends>, count: usize) -> Result<()> {
        for i in 0..count {
            if self.evidence(i, &terms).proves_subtotals() {
                return Err(Fault::SumRow.on_line(self.rows.lines[i]));
            }
            terms = self.with(terms, i..i + 1);
        }
        Ok(())
    }

    /// How many rows at the end are summaries, given the `terms` of those above row `start`.
    fn at_end(&self, mut terms: Vec<Addends>, start: usize) -> Result<usize> {
        let last =
            self.rows.last.iter().rev().zip((start..self.rows.lines.len()).rev());
        let mut rest: Vec<(&Row, usize)> = last.collect();
        while let Some((row, i)) = rest.pop() {
            let evidence = self.evidence(i, &terms);
            let is_summary = |&(later, i): &(&Row, usize)| {
                let evidence = self.evidence(i, &terms);
                self.label(later).is_some()
                    && (self.is_sum(later, &evidence) || evidence.proves_means())
            };
            let is_statistic =
                |later: &(&Row, usize)| self.is_labelled(later.0, STATISTICS);
            let (is_sum, is_lone_average) =
                (self.is_sum(row, &evidence), self.is_lone_average(row));
            let is_backed = is_lone_average || rest.iter().any(is_summary);
            let is_mean = evidence.proves_means() || evidence.has_means() && is_backed;
            let ends_table =
                rest.iter().all(|later| is_summary(later) || is_statistic(later));
            if (is_sum || is_mean) && ends_table && self.label(row).is_some() {
                return Ok(rest.len() + 1);
            }
            let is_total = self.is_labelled(row, TOTALS);
            let is_suspect =
                is_lone_average && i > 0 || is_total && evidence.is_extraordinary();
            if is_sum && (ends_table || is_total || evidence.proves_subtotals())
                || is_suspect && rest.len() < LABELLED_ROWS
            {
                return Err(self.refusal(row));
            }
            terms = self.with(terms, i..i + 1);
        }
        Ok(0)
    }

    /// `terms` with those of more `rows`.
    fn with(&self, mut terms: Vec<Addends>, rows: Range<usize>) -> Vec<Addends> {
        for (terms, (tally, notation)) in terms.iter_mut().zip(&self.columns) {
            rows.clone().for_each(|i| terms.add(notation.value(tally.value(i))));
        }
        terms
    }

    fn evidence(&self, i: usize, terms: &[Addends]) -> Evidence {
        Evidence::new(terms.iter().zip(&self.columns).map(
            |(&terms, (tally, notation))| {
                // A total may be the only number large enough for a thousands separator.
                match tally.value(i) {
                    (Class::DoubtfulPoint | Class::DoubtfulComma, value)
                        if terms.add_up_to(value * 1e3) =>
                    {
                        (terms, value * 1e3)
                    }
                    cell => (terms, notation.value(cell)),
                }
            },
        ))
    }

    fn is_sum(&self, row: &Row, evidence: &Evidence) -> bool {
        evidence.proves_sums() || evidence.adds_up() && self.is_labelled(row, TOTALS)
    }

    /// If several rows are labelled as averages, it is a grade.
    fn is_lone_average(&self, row: &Row) -> bool {
        self.rows.averages == 1 && is_average(row)
    }

    fn label(&self, row: &Row) -> Option<String> {
        let is_word = |cell: &str| self.plan.lexicon.read(cell).class == Class::Word;
        row.cells().find(|cell| is_word(cell)).map(Into::into)
    }

    /// Whether the row's label has one of the `words`.
    fn is_labelled(&self, row: &Row, words: &str) -> bool {
        let label = self.label(row).unwrap_or_default().to_lowercase();
        label
            .split([' ', ':', '.'])
            .any(|word| words.split(' ').any(|known| known == word))
    }

    fn refusal(&self, row: &Row) -> TableError {
        let label = self.label(row).map(|label| excerpt(&label));
        label.map_or(Fault::SumRow, Fault::TotalRow).on_line(row.line)
    }
}
