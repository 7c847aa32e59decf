//! Formulas to start from, for a file that has just been opened.

use leastwise::Formula;
use leastwise::table::{Column, Kind, Table};

/// More features than this are written as a dot, if they are all the columns.
const MOST_SPELT_OUT: usize = 6;
/// A factor with more levels than this makes a poor example.
const MOST_LEVELS: usize = 12;

/// The last column of numbers, against the other numbers and the `labels`, or failing those against
/// whatever else there is. Then some examples of what else a formula can say.
pub fn suggest(table: &Table, labels: &[String]) -> (String, Vec<String>) {
    let is_usable = |it: &&Column| it.kind != Kind::Empty && !it.is_identifier;
    let mut others = Vec::from_iter(table.columns.iter().filter(is_usable));
    // A year is often the last column, and seldom what is to be predicted.
    let numbers = (0..others.len()).filter(|&k| others[k].kind == Kind::Numbers);
    let Some(last) =
        numbers.max_by_key(|&k| !others[k].name.eq_ignore_ascii_case("year"))
    else {
        return Default::default();
    };
    let target = others.remove(last);
    let is_usual = |it: &&Column| it.kind == Kind::Numbers || labels.contains(&it.name);
    let usual = Vec::from_iter(others.iter().copied().filter(is_usual));
    let features = if usual.is_empty() { &others } else { &usual };
    let right = match features.len() {
        0 => "1".into(),
        count if count > MOST_SPELT_OUT && count == others.len() => ".".into(),
        _ => Vec::from_iter(features.iter().map(|it| name(it))).join(" + "),
    };
    (format!("{} ~ {right}", name(target)), examples(target, &others))
}

fn examples(target: &Column, others: &[&Column]) -> Vec<String> {
    let Some(feature) = others.iter().find(|it| it.kind == Kind::Numbers) else {
        return Vec::new();
    };
    let (y, x) = (name(target), name(feature));
    let mut examples = vec![format!("{y} ~ {x}")];
    let is_small_factor = |it: &&&Column| (2..=MOST_LEVELS).contains(&it.levels.len());
    if let Some(factor) = others.iter().find(is_small_factor) {
        examples.extend(
            ["+", "*"].map(|sign| format!("{y} ~ {x} {sign} {}", name(factor))),
        );
    }
    if !target.values.iter().chain(&feature.values).any(|&value| value <= 0.0) {
        examples.push(format!("log({y}) ~ log({x})"));
    }
    examples
}

fn name(column: &Column) -> String {
    Formula::quote(&column.name)
}
