//! What each column of a file holds, before anything is fitted.

use leastwise::format::with_digits;
use leastwise::table::{Column, Kind, Table};
use serde_json::{Value, json};

use crate::notes::{counted, some_of};
use crate::{Document, Part};

/// Each column's kind, gaps, and range or levels.
pub struct Description<'a>(pub &'a Table);

impl Description<'_> {
    /// A header, and then a row for each column.
    pub fn table(&self) -> Vec<Vec<String>> {
        let Self(table) = self;
        let row = |column: &Column| {
            let kind = format!(
                "{}{}",
                column.kind,
                if column.is_identifier { ", identifier" } else { "" }
            );
            vec![name(column), kind, column.gaps.to_string(), contents(column)]
        };
        let header = ["Column", "Kind", "Gaps", "Values"].map(String::from).to_vec();
        [header].into_iter().chain(table.columns.iter().map(row)).collect()
    }

    /// For people.
    pub fn report(&self) -> Document {
        let (Self(table), rows) = (self, self.table());
        let size = format!(
            "{} and {}, under the header on line {}.",
            counted(table.rows(), "row"),
            counted(table.columns.len(), "column"),
            table.header_line()
        );
        let faults = table
            .columns
            .iter()
            .filter(|it| !it.is_identifier)
            .filter_map(|it| it.fault.as_ref());
        let faults = faults.map(|fault| format!("Cannot be used as it is: {fault}."));
        Document(vec![
            Part::Table { rows, is_main: true },
            Part::Lines([size].into_iter().chain(faults).collect()),
        ])
    }

    /// For programs.
    pub fn json(&self) -> Value {
        let column = |column: &Column| {
            let counts = counts(column)
                .into_iter()
                .map(|(level, rows)| json!({ "level": level, "rows": rows }));
            let [min, mean, max] =
                numbers(column).map_or([None; 3], |all| all.map(Some));
            json!({
                "name": column.name,
                "kind": column.kind.to_string(),
                "identifier": column.is_identifier,
                "gaps": column.gaps,
                "min": min,
                "mean": mean,
                "max": max,
                "levels": Vec::from_iter(counts),
                "fault": column.fault.as_ref().map(ToString::to_string),
            })
        };
        json!({ "rows": self.0.rows(), "columns": Vec::from_iter(self.0.columns.iter().map(column)) })
    }
}

fn name(column: &Column) -> String {
    if column.name.is_empty() {
        format!("(column {})", column.index + 1)
    } else {
        column.name.clone()
    }
}

fn contents(column: &Column) -> String {
    match (column.kind, numbers(column)) {
        (Kind::Dates, Some([first, _, last])) => {
            format!(
                "{} to {}",
                Kind::Dates.label(first.floor()),
                Kind::Dates.label(last.floor())
            )
        }
        (kind, Some([min, mean, max])) => format!(
            "{} to {}, mean {}",
            kind.label(min),
            kind.label(max),
            with_digits(mean, 4)
        ),
        (Kind::Text, _) if column.is_identifier => "all different".into(),
        (Kind::Text, _) => {
            let counts = counts(column)
                .into_iter()
                .map(|(level, rows)| format!("{} ({rows})", short(level)));
            format!("{}: {}", counted(column.levels.len(), "level"), some_of(counts))
        }
        _ => String::new(),
    }
}

/// The start of a long level, marked as cut so that nobody types it as the whole.
fn short(level: &str) -> String {
    const MOST_LETTERS: usize = 24;
    match level.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &level[..end]),
        None => level.into(),
    }
}

/// The smallest, mean and largest value of a column of numbers or dates.
fn numbers(column: &Column) -> Option<[f64; 3]> {
    let values = || {
        column
            .values
            .iter()
            .copied()
            .filter(|value| column.kind != Kind::Text && !value.is_nan())
    };
    let count = values().count() as f64;
    Some([
        values().reduce(f64::min)?,
        values().map(|value| value / count).sum(),
        values().reduce(f64::max)?,
    ])
}

fn counts(column: &Column) -> Vec<(&str, usize)> {
    let mut counts =
        Vec::from_iter(column.levels.iter().map(|level| (level.as_str(), 0)));
    for &value in column
        .values
        .iter()
        .filter(|value| column.kind == Kind::Text && !value.is_nan())
    {
        counts[value as usize].1 += 1;
    }
    counts
}
