//! The columns that a recipe uses, once they have been checked and rid of unwanted rows.

use super::evaluate::Values;
use crate::base::error::Result;
use crate::base::fault::{Fault, TableError, excerpt};
use crate::data::{Kind, Recipe};
use crate::formula::Expression;
use crate::table::{Column, Table};
use indexmap::IndexMap;
use std::mem::take;

pub(super) struct Sources {
    pub columns: IndexMap<String, Values>,
    pub lines: Vec<usize>,
    /// The lines that were dropped for their gaps.
    pub dropped: Vec<usize>,
    /// Each column whose gaps cost those lines, and how many it had, the most first.
    pub gaps: Vec<(String, usize)>,
    /// The same for each column whose gaps were kept.
    pub filled: Vec<(String, usize)>,
}

impl Sources {
    /// Moves the values out of `table`, which keeps its lines.
    pub fn new(
        table: &mut Table,
        recipe: &Recipe,
        has_target: bool,
        drop_missing: bool,
    ) -> Result<Self> {
        let kinds: IndexMap<&str, Kind> =
            recipe.sources.iter().map(|it| (it.name.as_str(), it.kind)).collect();
        let names = recipe.columns(has_target);
        let places = names
            .iter()
            .map(|name| table.position(name))
            .collect::<Result<Vec<_>>>()?;
        let used =
            || names.iter().copied().zip(places.iter().map(|&k| &table.columns[k]));
        let faults = used().filter_map(|(name, it)| {
            it.fault.clone().or_else(|| misfit(it, kinds[name], &table.lines))
        });
        if let Some(fault) = faults.min_by_key(|fault| fault.line) {
            return Err(fault.into());
        }

        // A target or a weight cannot be filled in.
        let outcomes =
            recipe.outcome_columns().filter(|_| has_target).collect::<Vec<_>>();
        let needs_all = |name: &&str| !recipe.fills || outcomes.contains(name);
        let needed = used().filter(|(name, _)| needs_all(name));
        let gaps = most_first(needed.map(|(name, it)| (name.to_owned(), it.gaps)));
        let incomplete = Vec::from_iter(
            used().filter(|(name, it)| it.gaps > 0 && needs_all(name)).map(|it| it.1),
        );
        if !drop_missing && let Some(refusal) = refusal_of_gaps(&incomplete) {
            return Err(refusal.into());
        }
        let is_complete =
            |&row: &usize| incomplete.iter().all(|it| !it.values[row].is_nan());
        let keep = (!incomplete.is_empty())
            .then(|| Vec::from_iter((0..table.rows()).map(|row| is_complete(&row))));

        let moved = |(name, &k): (&&str, &usize)| {
            let Column { values, levels, kind, .. } = &mut table.columns[k];
            let values =
                Values { values: take(values), levels: take(levels), kind: *kind };
            (
                name.to_string(),
                if kinds[name] == Kind::Text {
                    values.into_levels()
                } else {
                    Values { kind: kinds[name], ..values }
                },
            )
        };
        let columns = names.iter().zip(&places).map(moved).collect();
        let mut sources = Self {
            columns,
            lines: take(&mut table.lines),
            dropped: Vec::new(),
            gaps,
            filled: Vec::new(),
        };
        sources.dropped = keep.map_or_else(Vec::new, |keep| sources.retain(&keep));
        let gaps_left = |(name, it): (&String, &Values)| {
            (name.clone(), it.values.iter().filter(|it| it.is_nan()).count())
        };
        sources.filled =
            most_first(sources.columns.iter().filter(|_| recipe.fills).map(gaps_left));
        if sources.lines.is_empty() {
            Err(Fault::AllDropped.in_file().into())
        } else {
            Ok(sources)
        }
    }

    /// Copies of the columns that `expression` uses, if the table has them and they have no fault.
    pub fn borrowed(table: &Table, expression: &Expression) -> Option<Self> {
        let copy = |name: &str| {
            let Column { values, levels, kind, fault, .. } =
                table.columns[table.position(name).ok()?].clone();
            fault.is_none().then(|| (name.to_owned(), Values { values, levels, kind }))
        };
        let (columns, (dropped, gaps, filled)) = (
            expression.columns().map(copy).collect::<Option<_>>()?,
            Default::default(),
        );
        Some(Self { columns, lines: table.lines.clone(), dropped, gaps, filled })
    }

    /// Keeps the rows that are marked, and gives the lines of the others.
    pub fn retain(&mut self, keep: &[bool]) -> Vec<usize> {
        let dropped = self
            .lines
            .iter()
            .zip(keep)
            .filter(|(_, is_kept)| !**is_kept)
            .map(|it| *it.0)
            .collect();
        self.columns.values_mut().for_each(|column| retain(&mut column.values, keep));
        retain(&mut self.lines, keep);
        dropped
    }
}

pub(super) fn retain<T>(items: &mut Vec<T>, keep: &[bool]) {
    let mut keep = keep.iter();
    items.retain(|_| keep.next() == Some(&true));
}

/// The columns that have any gaps, with their counts.
fn most_first(counts: impl Iterator<Item = (String, usize)>) -> Vec<(String, usize)> {
    let mut counts = Vec::from_iter(counts.filter(|it| it.1 > 0));
    counts.sort_by_key(|it| std::cmp::Reverse(it.1));
    counts
}

/// The first gap, and how many each column has if there are more.
fn refusal_of_gaps(columns: &[&Column]) -> Option<TableError> {
    let first = columns
        .iter()
        .filter_map(|it| it.first_gap.clone())
        .min_by_key(|gap| gap.line)?;
    if let [Column { gaps: 1, .. }] = columns {
        return Some(first);
    }
    let counts =
        columns.iter().map(|it| format!("{} in `{}`", it.gaps, excerpt(&it.name)));
    let counts = Vec::from_iter(counts).join(", ");
    Some(TableError {
        fault: Fault::Gaps { first: first.fault, counts }.into(),
        ..first
    })
}

/// Why a column cannot stand for one of this `kind` in an earlier file.
fn misfit(column: &Column, kind: Kind, lines: &[usize]) -> Option<TableError> {
    let row = column.values.iter().position(|value| !value.is_nan())?;
    let fault = match (kind, column.kind) {
        (Kind::Numbers | Kind::Dates, Kind::Text) => {
            let fault =
                if kind == Kind::Dates { Fault::NotADate } else { Fault::NotANumber };
            fault(excerpt(&column.levels[column.values[row] as usize]))
        }
        (Kind::Numbers, Kind::Dates) | (Kind::Dates, Kind::Numbers) => {
            Fault::OtherKind {
                found: column.kind.to_string(),
                needed: kind.to_string(),
            }
        }
        _ => return None,
    };
    Some(fault.on_line(lines[row]).in_column(&column.name))
}
