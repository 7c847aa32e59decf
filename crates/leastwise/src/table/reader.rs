//! From a table to a matrix of features and a target.

use super::error::{Fault, MAX_NUMBERS, TableError, excerpt, list};
use super::{Column, Format, Kind, Notation, Table, Wanted};
use crate::{Data, Dataset, Error, Names, Result};
use ndarray::{Array2, Axis};
use std::io::Read;
use std::path::Path;

/// What to take from a file.
///
/// Unless [`features`](Self::features) are named, every other column of numbers is one.
#[derive(Debug, Clone)]
pub struct Reader {
    target: String,
    features: Vec<String>,
    categorical: Vec<String>,
    drop_missing: bool,
}

/// A column of the file that became one feature, or several indicator columns.
#[derive(Debug, Clone, PartialEq)]
pub struct Feature {
    /// Its name in the file.
    pub name: String,
    /// Its levels in order, starting with the baseline; none if it holds numbers.
    pub levels: Vec<String>,
    notation: Notation,
}

/// The numbers that a [`Reader`] took from a file, and where they came from.
#[derive(Debug, Clone, PartialEq)]
pub struct Frame {
    /// The features and the target.
    pub dataset: Dataset,
    /// The line of the file on which each row starts, counting from 1.
    pub lines: Vec<usize>,
    /// The lines that were dropped because a cell was missing.
    pub dropped: Vec<usize>,
    /// The columns of the file that became features.
    pub features: Vec<Feature>,
    /// The columns that were passed over when no features were named, and what they hold.
    pub left_out: Vec<(String, String)>,
    /// Which rows were skipped, and why.
    pub notes: Vec<String>,
    drop_missing: bool,
}

/// Rows to predict for, with the columns of the [`Frame`] that read them.
#[derive(Debug, Clone, PartialEq)]
pub struct NewRows {
    /// The features.
    pub x: Array2<f64>,
    /// The line of the file on which each row starts.
    pub lines: Vec<usize>,
    /// The lines that were dropped because a cell was missing.
    pub dropped: Vec<usize>,
    /// The name of every column of the file, used or not.
    pub header: Vec<String>,
    cells: Vec<Vec<String>>,
}

impl Reader {
    /// A reader that takes the column called `target` as the thing to predict.
    pub fn new(target: &str) -> Self {
        let (features, categorical) = (Vec::new(), Vec::new());
        Self { target: target.into(), features, categorical, drop_missing: false }
    }

    /// Uses these columns as features, in this order. A column of text becomes one indicator
    /// column for each of its levels but the first.
    pub fn features(self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { features: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Uses these columns as features with levels, even if they look like numbers or dates.
    pub fn categorical(self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { categorical: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Drops a row that has a missing or non-finite cell in a used column, instead of refusing it.
    pub fn drop_missing(self) -> Self {
        Self { drop_missing: true, ..self }
    }

    /// Reads the file at `path`.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Frame> {
        self.read(super::open(path.as_ref())?)
    }

    /// Reads text that is already in memory.
    pub fn parse(&self, text: &str) -> Result<Frame> {
        self.read(text.as_bytes())
    }

    /// Reads UTF-8, or UTF-16 that starts with a byte-order mark.
    pub fn read(&self, bytes: impl Read + Send) -> Result<Frame> {
        let names: Vec<_> =
            [&self.target].into_iter().chain(&self.features).cloned().collect();
        let (others, labels) = (self.features.is_empty(), self.categorical.clone());
        let wanted = Wanted { names, others, labels, ..Wanted::default() };
        let table = Format::default().read(bytes, &wanted)?;
        let places = |names: &[String]| -> Result<Vec<usize>> {
            names.iter().map(|name| table.position(name)).collect()
        };
        let (mut used, labels) = (places(&wanted.names)?, places(&wanted.labels)?);
        let target = &table.columns[used[0]];
        let twice = (1..used.len()).find(|&k| used[..k].contains(&used[k]));
        if let Some(k) = twice.or(labels.contains(&used[0]).then_some(0)) {
            return Err(Fault::UsedTwice
                .in_file()
                .in_column(&table.columns[used[k]].name)
                .into());
        }
        let mut left_out = Vec::new();
        for (k, column) in table.columns.iter().enumerate() {
            if used.contains(&k) {
            } else if labels.contains(&k)
                || column.kind == Kind::Numbers && !column.is_identifier
            {
                used.push(k);
            } else if column.name.is_empty() {
                left_out
                    .push((format!("column {}", column.index + 1), "no name".into()));
            } else if column.kind == Kind::Numbers {
                left_out.push((column.name.clone(), "identifier".into()));
            } else {
                left_out.push((column.name.clone(), column.kind.to_string()));
            }
        }
        require_numbers(&table, target)?;
        let used: Vec<_> = used.iter().map(|&k| &table.columns[k]).collect();
        let (rows, lines, dropped) = complete(&table, &used, self.drop_missing)?;
        if used.len() == 1 {
            return Err(Fault::NoFeatures.in_file().into());
        }
        let features = used[1..].iter().map(|column| Feature::of(column, &rows));
        let features = features.collect::<Result<Vec<_>>>()?;
        let x = encode(&table, &used[1..], &features, &rows)?;
        let (mut names, mut indicators) = (Vec::new(), Vec::new());
        for Feature { name, levels, .. } in &features {
            indicators.extend((1..levels.len()).map(|l| names.len() + l - 1));
            names.extend(levels.iter().skip(1).map(|level| format!("{name}[{level}]")));
            names.extend(levels.is_empty().then(|| name.clone()));
        }
        let names = Names::with_indicators(names, &target.name, indicators);
        let dataset =
            Dataset { x, y: rows.iter().map(|&i| target.values[i]).collect(), names };
        let (notes, drop_missing) = (table.notes, self.drop_missing);
        Ok(Frame { dataset, lines, dropped, features, left_out, notes, drop_missing })
    }
}

impl Feature {
    /// Whether the column holds levels rather than numbers.
    pub fn is_text(&self) -> bool {
        !self.levels.is_empty()
    }

    fn of(column: &Column, rows: &[usize]) -> Result<Self> {
        let is_present =
            |l: &usize| rows.iter().any(|&i| column.values[i] == *l as f64);
        let levels = (0..column.levels.len()).filter(is_present);
        let levels: Vec<_> = levels.map(|l| column.levels[l].clone()).collect();
        if let [only] = &levels[..] {
            return Err(Fault::OneLevel(excerpt(only))
                .in_file()
                .in_column(&column.name)
                .into());
        }
        Ok(Self {
            name: column.name.clone(),
            levels,
            notation: column.notation.clone(),
        })
    }
}

fn require_numbers(table: &Table, column: &Column) -> Result<()> {
    match column.values.iter().position(|v| !v.is_nan() && column.kind == Kind::Text) {
        None => Ok(()),
        Some(i) => {
            let fault =
                Fault::TextColumn(excerpt(&column.levels[column.values[i] as usize]));
            Err(fault.on_line(table.lines[i]).in_column(&column.name).into())
        }
    }
}

/// The rows with no gap, their lines, and the lines of the rest.
fn complete(
    table: &Table,
    used: &[&Column],
    drop_missing: bool,
) -> Result<(Vec<usize>, Vec<usize>, Vec<usize>)> {
    let gaps = used.iter().filter(|_| !drop_missing).flat_map(|c| &c.first_gap);
    let faults = used.iter().flat_map(|column| &column.fault).chain(gaps);
    if let Some(fault) = faults.min_by_key(|fault| fault.line) {
        return Err(fault.clone().into());
    }
    let (rows, dropped): (Vec<_>, Vec<_>) =
        (0..table.rows()).partition(|&i| used.iter().all(|c| !c.values[i].is_nan()));
    if rows.is_empty() {
        return Err(Fault::AllDropped.in_file().into());
    }
    let [lines, dropped] =
        [&rows, &dropped].map(|r| r.iter().map(|&i| table.lines[i]).collect());
    Ok((rows, lines, dropped))
}

fn encode(
    table: &Table,
    used: &[&Column],
    features: &[Feature],
    rows: &[usize],
) -> Result<Array2<f64>, TableError> {
    let width = |feature: &Feature| feature.levels.len().max(2) - 1;
    let columns = features.iter().map(width).sum();
    if columns > features.len() && rows.len().saturating_mul(columns) > MAX_NUMBERS {
        return Err(Fault::TooManyNumbers { rows: rows.len(), columns }.in_file());
    }
    let (mut x, mut at) = (Array2::zeros((rows.len(), columns)), 0);
    for (column, feature) in used.iter().zip(features) {
        let rank = |level| feature.levels.iter().position(|known| known == level);
        let ranks: Vec<_> = column.levels.iter().map(rank).collect();
        for (to, &i) in rows.iter().enumerate() {
            let value = column.values[i];
            match ranks.get(value as usize) {
                None => x[[to, at]] = value,
                Some(Some(0)) => {}
                Some(Some(rank)) => x[[to, at + rank - 1]] = 1.0,
                Some(None) => {
                    let level = excerpt(&column.levels[value as usize]);
                    let fault =
                        Fault::UnseenLevel { level, known: list(&feature.levels) };
                    return Err(fault.on_line(table.lines[i]).in_column(&column.name));
                }
            }
        }
        at += width(feature);
    }
    Ok(x)
}

impl Frame {
    /// Lends out the numbers for fitting.
    pub fn data(&self) -> Result<Data<'_>> {
        self.dataset.data()
    }

    /// N, the number of rows.
    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// Reads rows to predict for. They need these features, in any order, and no target.
    pub fn read_new(&self, mut bytes: impl Read + Send) -> Result<NewRows> {
        let mut file = Vec::new();
        bytes.read_to_end(&mut file).map_err(TableError::from)?;
        let features = self.features.iter();
        let wanted = Wanted {
            names: features.clone().map(|f| f.name.clone()).collect(),
            others: false,
            labels: features
                .clone()
                .filter(|f| f.is_text())
                .map(|f| f.name.clone())
                .collect(),
            notations: features
                .clone()
                .map(|f| (f.name.clone(), f.notation.clone()))
                .collect(),
        };
        let mut table = Format::default().read(&file[..], &wanted)?;
        let mut used = Vec::new();
        for feature in features {
            used.push(&table.columns[table.position(&feature.name)?]);
            if !feature.is_text() {
                require_numbers(&table, used[used.len() - 1])?;
            }
        }
        let (rows, lines, dropped) = complete(&table, &used, self.drop_missing)?;
        let x = encode(&table, &used, &self.features, &rows)?;
        let text = |cell: &[u8]| String::from_utf8_lossy(cell).into_owned();
        let mut cells = Vec::new();
        table.lines = lines;
        table.revisit(&file[..], |_, row| {
            cells.push(row.map(text).collect());
            Ok::<(), Error>(())
        })?;
        let header = table.header().map(text).collect();
        Ok(NewRows { x, lines: table.lines, dropped, header, cells })
    }

    /// Moves the given rows into a frame of their own, such as a test set. Both keep the file's
    /// order. Panics, as indexing does, if a row is out of range.
    pub fn split_off(&mut self, rows: &[usize]) -> Self {
        let mut moves = vec![false; self.rows()];
        rows.iter().for_each(|&i| moves[i] = true);
        let [stay, moved] = [false, true].map(|side| {
            let rows: Vec<_> = (0..moves.len()).filter(|&i| moves[i] == side).collect();
            let Dataset { x, y, names } = &self.dataset;
            let (x, y) = (x.select(Axis(0), &rows), y.select(Axis(0), &rows));
            Self {
                dataset: Dataset { x, y, names: names.clone() },
                lines: rows.iter().map(|&i| self.lines[i]).collect(),
                dropped: if side { Vec::new() } else { self.dropped.clone() },
                features: self.features.clone(),
                left_out: self.left_out.clone(),
                notes: self.notes.clone(),
                drop_missing: self.drop_missing,
            }
        });
        *self = stay;
        moved
    }

    /// Restates an error about one of these rows so that it names the line of the file.
    pub fn locate(&self, error: Error) -> Error {
        match error {
            Error::LeverageOne { row } if row < self.lines.len() => {
                Fault::LeverageOne.on_line(self.lines[row]).into()
            }
            other => other,
        }
    }
}

impl NewRows {
    /// The cells of each row of [`x`](Self::x) as the file has them.
    pub fn cells(&self) -> impl Iterator<Item = impl Iterator<Item = &str>> {
        self.cells.iter().map(|row| row.iter().map(String::as_str))
    }
}

/// The name of each column of `text` and what it holds, for choosing a target and features.
pub fn survey(text: &str) -> Result<Vec<(String, Kind)>> {
    let columns = Table::parse(text)?.columns.into_iter();
    Ok(columns.filter(|c| !c.name.is_empty()).map(|c| (c.name, c.kind)).collect())
}
