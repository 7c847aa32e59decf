//! Recognising rows of sums and means, by arithmetic.

use super::cell::{Class, Lexicon};
use super::error::{Fault, Result, excerpt};
use super::notation::Notation;
use super::rows::Row;
use super::tally::Tally;

/// How near the end a summary is looked for. Several, such as a count, often follow a total.
const SUMMARY_ROWS: usize = 6;
/// How near the end a row is refused for its label alone.
const LABELLED_ROWS: usize = 3;
/// How far, as a share of itself, a sum of rounded numbers may be from their rounded sum.
const ROUNDING: f64 = 2e-3;
/// Sums of fewer terms than this, over all columns, are common by chance: 1 + 2 = 3.
const FEWEST_TERMS: usize = 6;
/// A row is taken for means if the chance that it has so many of their digits is below this.
const CHANCE: f64 = 1e-4;

/// A column of numbers.
pub(super) type Numbers<'a> = (&'a Tally, Notation);

/// Whether `label` is how a spreadsheet labels a row of totals.
fn is_total(label: &str) -> bool {
    const WORDS: &str =
        "total totals subtotal sum summe gesamt totale totaal suma итого 合计 合計";
    let label = label.to_lowercase();
    label.split([' ', ':']).any(|word| WORDS.split(' ').any(|total| total == word))
}

/// Whether `row` is labelled as a row of averages.
pub(super) fn is_average(row: &Row) -> bool {
    const WORDS: [&str; 7] =
        ["mean", "average", "avg", "median", "mittelwert", "moyenne", "平均"];
    let is_among =
        |label: &str| WORDS.iter().any(|word| word.eq_ignore_ascii_case(label));
    row.filled().next().is_some_and(|(_, label)| is_among(label.trim_end_matches(':')))
}

/// The numbers of one column that a row might summarise.
#[derive(Clone, Copy)]
struct Terms {
    count: usize,
    not_zero: usize,
    sum: f64,
    least: f64,
    most: f64,
}

impl Terms {
    const NONE: Self = Self {
        count: 0,
        not_zero: 0,
        sum: 0.0,
        least: f64::INFINITY,
        most: f64::NEG_INFINITY,
    };

    fn with(self, value: f64) -> Self {
        if value.is_nan() {
            return self;
        }
        Self {
            count: self.count + 1,
            not_zero: self.not_zero + usize::from(value != 0.0),
            sum: self.sum + value,
            least: self.least.min(value),
            most: self.most.max(value),
        }
    }

    /// Whether `value` dwarfs every term. In 1, 2, 4, 8 and so on, each is nearly a sum.
    fn is_dwarfed_by(&self, value: f64) -> bool {
        value.abs() > 2.5 * self.most.max(-self.least)
    }

    fn add_up_to(&self, value: f64) -> bool {
        let tolerance = if self.is_dwarfed_by(value) { ROUNDING } else { 1e-9 };
        value != 0.0 && (value - self.sum).abs() <= tolerance * value.abs()
    }

    /// If the mean rounds to `value`, the chance that an ordinary number would be as near.
    fn chance_of_mean(&self, value: f64) -> Option<f64> {
        let decimals =
            value.to_string().split_once('.').map_or(0, |(_, digits)| digits.len());
        let step =
            (0..decimals).fold(1.0, |step, _| step / 10.0_f64).max(1e-9 * value.abs());
        let is_mean = (value - self.sum / self.count as f64).abs() <= 0.51 * step;
        is_mean.then(|| (step / (self.most - self.least)).min(1.0))
    }

    /// Whether `value` is far above every term, or nearer to their sum than to any of them.
    fn are_outdone_by(&self, value: f64) -> bool {
        let (range, rest) = (self.most - self.least, self.sum - self.most);
        self.count > 1 && value - self.most > range.min(rest / 2.0).max(0.0)
    }
}

#[derive(PartialEq)]
enum Verdict {
    Data,
    Sum,
    Mean,
    /// It has the means, but with so few digits that this may be chance.
    NearMean,
    /// It is labelled as a summary and cannot be trusted to be data, but it does not add up.
    Suspect,
}

/// Looks for summaries in a table of `rows` rows.
pub(super) struct Audit<'a> {
    pub columns: &'a [Numbers<'a>],
    pub rows: usize,
    pub lexicon: &'a Lexicon,
    /// How many rows are labelled as averages. If several are, it is a grade.
    pub averages: usize,
}

impl Audit<'_> {
    /// How many of the `last` rows are summaries of those above them.
    pub fn at_end(&self, last: &[Row]) -> Result<usize> {
        let last = &last[last.len().saturating_sub(SUMMARY_ROWS)..];
        let start = self.rows - last.len();
        let mut terms = self.terms(0..start);
        for (k, row) in last.iter().enumerate() {
            let (verdict, rest) = (self.judge(row, start + k, &terms), &last[k + 1..]);
            let is_announced = self.is_announced(row);
            let belongs = |(later, i): (&Row, usize)| {
                self.label(later).is_some()
                    && (is_announced
                        || matches!(
                            self.judge(later, i, &terms),
                            Verdict::Sum | Verdict::Mean
                        ))
            };
            let ends_table = rest.iter().zip(start + k + 1..).all(belongs);
            let verdict = match verdict {
                Verdict::NearMean if !rest.is_empty() && ends_table => Verdict::Mean,
                other => other,
            };
            match verdict {
                Verdict::Sum | Verdict::Mean
                    if ends_table && self.label(row).is_some() =>
                {
                    return Ok(last.len() - k);
                }
                Verdict::Sum
                    if rest.is_empty()
                        || is_announced
                        || self.is_certain_sum(start + k, &terms) =>
                {
                    return Err(self.refusal(row));
                }
                Verdict::Mean | Verdict::Suspect
                    if is_announced && rest.len() < LABELLED_ROWS =>
                {
                    return Err(self.refusal(row));
                }
                _ => self.add(&mut terms, start + k),
            }
        }
        Ok(0)
    }

    /// Whether the `first` row is the labelled sum of the rest.
    pub fn at_start(&self, first: &Row) -> Result<bool> {
        let terms = self.terms(1..self.rows);
        match (self.judge(first, 0, &terms), self.label(first)) {
            (Verdict::Sum, Some(_)) => Ok(true),
            (Verdict::Sum, None) => Err(self.refusal(first)),
            _ => Ok(false),
        }
    }

    fn refusal(&self, row: &Row) -> super::TableError {
        let label = self.label(row).filter(|_| self.is_announced(row));
        label
            .map_or(Fault::SumRow, |label| Fault::TotalRow(excerpt(&label)))
            .on_line(row.line)
    }

    fn terms(&self, rows: std::ops::Range<usize>) -> Vec<Terms> {
        let of = |(tally, notation): &Numbers| {
            rows.clone()
                .map(|i| notation.value(tally.value(i)))
                .fold(Terms::NONE, Terms::with)
        };
        self.columns.iter().map(of).collect()
    }

    fn add(&self, terms: &mut [Terms], i: usize) {
        for (terms, (tally, notation)) in terms.iter_mut().zip(self.columns) {
            *terms = terms.with(notation.value(tally.value(i)));
        }
    }

    /// The numbers in row `i`, each with the terms of its column.
    fn cells(&self, i: usize, terms: &[Terms]) -> Vec<(Terms, f64)> {
        let cells =
            terms.iter().zip(self.columns).map(|(&terms, (tally, notation))| {
                // A total may be the only number large enough for a thousands separator.
                let (class, value) = tally.value(i);
                let is_doubtful =
                    matches!(class, Class::DoubtfulPoint | Class::DoubtfulComma);
                let is_grouped = is_doubtful && terms.add_up_to(value * 1e3);
                (
                    terms,
                    if is_grouped {
                        value * 1e3
                    } else {
                        notation.value((class, value))
                    },
                )
            });
        cells.filter(|(terms, value)| terms.count > 0 && !value.is_nan()).collect()
    }

    /// Whether some number in row `i` dwarfs many others and is their sum.
    fn is_certain_sum(&self, i: usize, terms: &[Terms]) -> bool {
        self.cells(i, terms).iter().any(|&(terms, value)| {
            terms.not_zero >= 2 * FEWEST_TERMS
                && terms.is_dwarfed_by(value)
                && terms.add_up_to(value)
        })
    }

    fn judge(&self, row: &Row, i: usize, terms: &[Terms]) -> Verdict {
        let cells = self.cells(i, terms);
        let (sums, others): (Vec<_>, Vec<_>) =
            cells.iter().partition(|(t, v)| t.add_up_to(*v));
        let chances = |cells: &[(Terms, f64)]| -> Vec<f64> {
            cells
                .iter()
                .filter_map(|(terms, value)| terms.chance_of_mean(*value))
                .collect()
        };
        let (means, is_announced) = (chances(&others), self.is_announced(row));
        let summed: usize = sums.iter().map(|(terms, _)| terms.not_zero).sum();
        let fewest = if is_announced {
            1
        } else if means.iter().any(|&chance| chance * chance < CHANCE) {
            FEWEST_TERMS / 2
        } else {
            FEWEST_TERMS
        };
        // A row of totals may also hold a mean or a ratio.
        let adds_up = 2 * (sums.len() + means.len()) > cells.len();
        let has_means = !cells.is_empty() && means.len() == cells.len();
        let is_unlikely = means.len() > 1 && means.iter().product::<f64>() < CHANCE;

        if adds_up && summed >= fewest || self.is_certain_sum(i, terms) {
            Verdict::Sum
        } else if has_means && (is_unlikely || self.is_lone_average(row)) {
            Verdict::Mean
        } else if is_announced
            && (self.is_lone_average(row) && i > 0
                || cells.iter().any(|(t, v)| t.are_outdone_by(*v)))
        {
            Verdict::Suspect
        } else if has_means {
            Verdict::NearMean
        } else {
            Verdict::Data
        }
    }

    fn label(&self, row: &Row) -> Option<String> {
        let is_word = |cell: &str| self.lexicon.read(cell).class == Class::Word;
        row.cells().find(|cell| is_word(cell)).map(Into::into)
    }

    fn is_lone_average(&self, row: &Row) -> bool {
        self.averages == 1 && is_average(row)
    }

    /// Whether the row's label says that it is a summary, which lowers the proof that is needed.
    fn is_announced(&self, row: &Row) -> bool {
        self.is_lone_average(row)
            || self.label(row).is_some_and(|label| is_total(&label))
    }
}
