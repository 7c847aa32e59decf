//! From a table to the columns of a model: R's *model frame*. Expressions such as `log(x)` are
//! worked out here, but nothing is learnt from the rows and no level is encoded.

mod evaluate;
mod reader;
mod resolve;
mod sources;

pub use reader::Reader;

use super::Table;
use crate::base::error::{Error, Result};
use crate::base::fault::{Fault, MAX_LEVELS, excerpt};
use crate::data::{Data, Dataset, Kind, Names, Recipe};
use crate::formula::{Expression, Form, Function};
use ndarray::{Array1, Array2, Axis, ShapeBuilder, aview1};
use reader::Selection;
use sources::Sources;

/// The rows of a file, ready to fit, and where they came from.
#[derive(Debug, Clone, PartialEq)]
pub struct Frame {
    /// The features and the target. A factor is one column, of level numbers.
    pub dataset: Dataset,
    /// The line of the file on which each row starts, counting from 1.
    pub lines: Vec<usize>,
    /// The lines that were dropped because they had a gap.
    pub dropped: Vec<usize>,
    /// Each column whose gaps cost those lines, and how many it had, the most first.
    pub gaps: Vec<(String, usize)>,
    /// The same for each column whose gaps were kept, for the fit to fill.
    pub filled: Vec<(String, usize)>,
    /// The columns that "all the others" passed over, and what they hold.
    pub left_out: Vec<(String, String)>,
    /// Which other rows were skipped, and why.
    pub notes: Vec<String>,
}

/// Rows to predict for.
#[derive(Debug, Clone)]
pub struct NewRows {
    /// The features, in the order and with the level numbers of the data that was fitted.
    pub x: Array2<f64>,
    /// After a weighted fit, each row's own weight, or NaN if the file does not give it one above 0.
    pub row_weights: Option<Array1<f64>>,
    /// The lines that were dropped because they had a gap.
    pub dropped: Vec<usize>,
    /// Each column whose gaps cost those lines, and how many it had, the most first.
    pub gaps: Vec<(String, usize)>,
    /// The same for each column whose gaps were kept, for the fit to fill.
    pub filled: Vec<(String, usize)>,
    /// The file, with the line of each row of `x` and without its values. It can
    /// [`revisit`](Table::revisit) those rows.
    pub table: Table,
}

impl Reader {
    /// Takes its columns from a table that has already been read.
    pub fn frame(&self, mut table: Table) -> Result<Frame> {
        let (recipe, left_out) = self.resolve(&table)?;
        let mut sources = Sources::new(&mut table, &recipe, true, self.drop_missing)?;
        let mut notes = table.notes;
        let row_weights = recipe
            .row_weights
            .as_ref()
            .map(|it| row_weights(&mut sources, it, &mut notes));
        let (row_weights, y) =
            (row_weights.transpose()?, numbers(&sources, &recipe.terms.target)?);
        let clusters =
            recipe.clusters.as_ref().map(|it| sources.evaluate(it)).transpose()?;
        let clusters = clusters
            .map(|it| it.into_factor().values.iter().map(|&it| it as usize).collect());
        let (x, names) = self.features_of(&mut sources, recipe)?;
        let Sources { lines, dropped, gaps, filled, .. } = sources;
        Ok(Frame {
            dataset: Dataset { x, y, row_weights, clusters, names },
            lines,
            dropped,
            gaps,
            filled,
            left_out,
            notes,
        })
    }

    /// As [`Reader::read_new`], from a table that has already been read.
    pub fn new_rows(&self, mut table: Table) -> Result<NewRows> {
        let Selection::Like(fitted) = &self.selection else {
            return Err(Error::bad(
                "the reader",
                "new",
                "made by `Reader::like`, from a fit's names",
            ));
        };
        let recipe = self.recipe_of(fitted);
        let row_weights = recipe.row_weights.as_ref().map(|it| own_weights(&table, it));
        let mut sources = Sources::new(&mut table, &recipe, false, self.drop_missing)?;
        let is_kept =
            |(line, _): &(usize, f64)| sources.dropped.binary_search(line).is_err();
        let row_weights = row_weights
            .map(|all| all.into_iter().filter(is_kept).map(|it| it.1).collect());
        let (mut x, names) = self.features_of(&mut sources, recipe)?;
        table.lines = sources.lines;
        for j in (0..x.ncols()).filter(|&j| fitted.is_factor(j)) {
            fitted
                .renumber(j, x.column_mut(j), names.levels(j))
                .map_err(|it| locate(it, &table.lines))?;
        }
        Ok(NewRows {
            x,
            row_weights,
            dropped: sources.dropped,
            gaps: sources.gaps,
            filled: sources.filled,
            table,
        })
    }

    fn features_of(
        &self,
        sources: &mut Sources,
        recipe: Recipe,
    ) -> Result<(Array2<f64>, Names)> {
        let (features, is_first_file) =
            (&recipe.terms.features, !matches!(self.selection, Selection::Like(_)));
        let mut names = Names::new(
            features.iter().map(Expression::name),
            &recipe.terms.target.name(),
        );
        let mut x = Array2::zeros((sources.lines.len(), features.len()).f());
        // Plain columns go last, so that each can be freed as it is copied.
        let mut order = Vec::from_iter(features.iter().enumerate());
        order.sort_by_key(|(_, feature)| feature.as_column().is_some());
        for (j, feature) in order {
            let plain =
                feature.as_column().and_then(|name| sources.columns.swap_remove(name));
            let mut column = plain.map_or_else(|| sources.evaluate(feature), Ok)?;
            if column.kind == Kind::Text {
                let checked =
                    column.settle_levels(baseline(feature).filter(|_| is_first_file));
                let checked = checked.and_then(|()| match &column.levels[..] {
                    [only] if is_first_file => Err(Fault::OneLevel(excerpt(only))),
                    levels if levels.len() > MAX_LEVELS + usize::from(self.fill) => {
                        Err(Fault::TooManyLevels)
                    }
                    _ => Ok(()),
                });
                checked.map_err(|fault| fault.in_file().in_column(&feature.name()))?;
                names = names.with_levels(j, column.levels);
            }
            x.column_mut(j).assign(&aview1(&column.values));
        }
        Ok((x, names.with_recipe(recipe)))
    }
}

fn baseline(feature: &Expression) -> Option<String> {
    match &feature.bare().form {
        Form::Call(Function::Factor, _, Some(level)) => level.as_level(),
        _ => None,
    }
}

fn numbers(sources: &Sources, expression: &Expression) -> Result<Array1<f64>> {
    let column = sources.evaluate(expression)?;
    sources.require_numbers(&expression.name(), &column)?;
    Ok(column.values.into())
}

/// The weight of each row, once the rows of weight 0 have been left out.
fn row_weights(
    sources: &mut Sources,
    expression: &Expression,
    notes: &mut Vec<String>,
) -> Result<Array1<f64>> {
    let mut all = numbers(sources, expression)?.to_vec();
    if let Some(row) = all.iter().position(|&weight| weight < 0.0) {
        return Err(Fault::NegativeWeight(all[row])
            .on_line(sources.lines[row])
            .in_column(&expression.name())
            .into());
    }
    let keep = Vec::from_iter(all.iter().map(|&weight| weight > 0.0));
    if keep.contains(&true) && keep.contains(&false) {
        notes.push(format!(
            "left out {} of {} rows, whose weight is 0",
            sources.retain(&keep).len(),
            keep.len()
        ));
        sources::retain(&mut all, &keep);
    }
    Ok(all.into())
}

/// The line and the weight of each row to predict for. A prediction needs no weight, so NaN stands
/// for any fault in one.
fn own_weights(table: &Table, expression: &Expression) -> Vec<(usize, f64)> {
    let all = Sources::borrowed(table, expression)
        .and_then(|sources| sources.numbers(expression).ok());
    let weight = |row: usize| {
        all.as_ref().map(|all| all[row]).filter(|&it| it > 0.0 && it.is_finite())
    };
    (0..table.rows())
        .map(|row| (table.lines[row], weight(row).unwrap_or(f64::NAN)))
        .collect()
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

    /// Moves the given rows into a frame of their own, such as a test set. Both frames keep the
    /// file's order. Panics, as indexing does, if a row is out of range.
    pub fn split_off(&mut self, rows: &[usize]) -> Self {
        let mut stays = vec![true; self.rows()];
        rows.iter().for_each(|&i| stays[i] = false);
        let (kept, moved): (Vec<usize>, Vec<usize>) =
            (0..stays.len()).partition(|&i| stays[i]);
        let Dataset { x, y, row_weights, clusters, names } = &mut self.dataset;
        let split = |values: &mut Array1<f64>| {
            let part = values.select(Axis(0), &moved);
            *values = values.select(Axis(0), &kept);
            part
        };
        let (x_moved, y) = (x.select(Axis(0), &moved), split(y));
        let dataset = Dataset {
            x: x_moved,
            y,
            row_weights: row_weights.as_mut().map(split),
            clusters: clusters
                .as_ref()
                .map(|all| moved.iter().map(|&i| all[i]).collect()),
            names: names.clone(),
        };
        // The features close up where they lie, since they may be large.
        for mut column in x.columns_mut() {
            kept.iter().enumerate().for_each(|(to, &from)| column[to] = column[from]);
        }
        x.slice_axis_inplace(Axis(0), (..kept.len()).into());
        let lines = moved.iter().map(|&i| self.lines[i]).collect();
        sources::retain(&mut self.lines, &stays);
        clusters.iter_mut().for_each(|all| sources::retain(all, &stays));
        let (dropped, gaps, filled, left_out, notes) = Default::default();
        Self { dataset, lines, dropped, gaps, filled, left_out, notes }
    }

    /// Restates an error about one of this frame's rows so that it names the line of the file.
    pub fn locate(&self, error: Error) -> Error {
        locate(error, &self.lines)
    }
}

/// Restates an error about a row so that it names that row's entry in `lines`.
pub fn locate(error: Error, lines: &[usize]) -> Error {
    let (row, fault, column) = match error.clone() {
        Error::LeverageOne { row } => (row, Fault::LeverageOne, None),
        Error::InRow { row, reason } => (row, Fault::InRow(reason), None),
        Error::UnseenLevel { row, column, level, known } => {
            (row, Fault::UnseenLevel { level: excerpt(&level), known }, Some(column))
        }
        Error::Uncontested { rival, cause } => {
            return Error::Uncontested { rival, cause: locate(*cause, lines).into() };
        }
        _ => return error,
    };
    lines.get(row).map_or(error, |&line| {
        super::TableError { column, ..fault.on_line(line) }.into()
    })
}
