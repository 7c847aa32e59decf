//! Matching new data to the data that was fitted, by name and by level.

use super::{Matrix, Names};
use crate::base::error::{Error, Result};
use crate::base::fault::{excerpt, list};
use ndarray::{Array2, ArrayView2, ArrayViewMut1, ShapeBuilder};
use std::collections::HashMap;
use std::sync::Arc;

impl Names {
    /// The features `x`, which are described by `theirs`, in the order and with the level numbers
    /// of these names. Data that nobody named can only be taken by position.
    pub(crate) fn arrange<'a>(
        &self,
        x: ArrayView2<'a, f64>,
        theirs: &Self,
    ) -> Result<Matrix<'a>> {
        if theirs
            .0
            .as_ref()
            .is_none_or(|it| self.0.as_ref().is_some_and(|own| Arc::ptr_eq(own, it)))
        {
            return Ok(x.into());
        }
        let sources = self.sources(theirs, x.ncols())?;
        let is_as_fitted = |(j, &source): (usize, &usize)| {
            j == source && self.levels(j) == theirs.levels(j)
        };
        if sources.len() == x.ncols() && sources.iter().enumerate().all(is_as_fitted) {
            return Ok(x.into());
        }
        let mut arranged = Array2::zeros((x.nrows(), sources.len()).f());
        for (j, &source) in sources.iter().enumerate() {
            if self.is_factor(j) != theirs.is_factor(source) {
                let kind = |is_factor| if is_factor { "levels" } else { "numbers" };
                let needed =
                    format!("{} in `{}`", kind(self.is_factor(j)), self.feature(j));
                return Err(Error::OtherColumns {
                    needed,
                    found: kind(!self.is_factor(j)).into(),
                });
            }
            arranged.column_mut(j).assign(&x.column(source));
            if self.is_factor(j) {
                self.renumber(j, arranged.column_mut(j), theirs.levels(source))?;
            }
        }
        Ok(arranged.into())
    }

    /// Refuses data whose target has another name, such as `y` where `log(y)` was fitted.
    pub(crate) fn require_target(&self, theirs: &Self) -> Result<()> {
        if self.are_chosen() && theirs.are_chosen() && self.target() != theirs.target()
        {
            let target =
                |names: &Self| format!("the target `{}`", excerpt(names.target()));
            return Err(Error::OtherColumns {
                needed: target(self),
                found: target(theirs),
            });
        }
        Ok(())
    }

    pub(crate) fn are_chosen(&self) -> bool {
        self.0.as_ref().is_some_and(|schema| schema.is_chosen)
    }

    /// Where each of these features stands among the `count` that `theirs` describes.
    fn sources(&self, theirs: &Self, count: usize) -> Result<Vec<usize>> {
        let all = |names: &Self| {
            Vec::from_iter((0..names.count().unwrap_or(0)).map(|j| names.feature(j)))
        };
        let (needed, found) = (all(self), all(theirs));
        if !(self.are_chosen() && theirs.are_chosen()) || needed == found {
            return Ok((0..count).collect());
        }
        let source = |name: &String| {
            let mut places = (0..count).filter(|&k| found[k] == *name);
            let is_unique = needed.iter().filter(|other| *other == name).count() == 1;
            places.next().filter(|_| is_unique && places.next().is_none()).ok_or_else(
                || {
                    let needed = format!("one column called `{}`", excerpt(name));
                    Error::OtherColumns { needed, found: list(&found) }
                },
            )
        };
        needed.iter().map(source).collect()
    }

    /// Turns numbers of `their_levels` into numbers of the levels of feature `j`. Where gaps are
    /// filled, a level that it lacks becomes one.
    pub(crate) fn renumber(
        &self,
        j: usize,
        mut column: ArrayViewMut1<f64>,
        their_levels: &[String],
    ) -> Result<()> {
        let levels = self.levels(j);
        let by_text: HashMap<&String, usize> = levels.iter().zip(0..).collect();
        // One file may write 2.0 where another writes 2.
        let by_value = |level: &String| {
            let value = level.parse::<f64>().ok()?;
            let mut equal =
                (0..levels.len()).filter(|&k| levels[k].parse() == Ok(value));
            equal.next().filter(|_| equal.next().is_none())
        };
        // Or FORD for Ford, unless letter case is what tells some levels apart.
        let lower: HashMap<String, usize> =
            levels.iter().map(|it| it.to_lowercase()).zip(0..).collect();
        let by_letters = |level: &String| {
            lower
                .get(&level.to_lowercase())
                .copied()
                .filter(|_| lower.len() == levels.len())
        };
        let number = |level| {
            by_text
                .get(level)
                .copied()
                .or_else(|| by_value(level))
                .or_else(|| by_letters(level))
        };
        let numbers: Vec<Option<usize>> = their_levels.iter().map(number).collect();
        for (row, cell) in
            column.iter_mut().enumerate().filter(|(_, cell)| !cell.is_nan())
        {
            *cell = match numbers[*cell as usize] {
                Some(number) => number as f64,
                None if self.fills() => f64::NAN,
                None => {
                    let (column, level) =
                        (self.feature(j), their_levels[*cell as usize].clone());
                    return Err(Error::UnseenLevel {
                        row,
                        column,
                        level,
                        known: list(levels),
                    });
                }
            };
        }
        Ok(())
    }

    /// Names the first cell of `x` that is not finite or, in a factor, not a level's number.
    /// Looking at the other features takes a pass, so the caller says if there is need.
    pub(crate) fn check_cells(
        &self,
        x: ArrayView2<f64>,
        may_be_infinite: bool,
    ) -> Result<()> {
        let is_gap = |value: f64| value.is_nan() && self.fills();
        let is_bad = |(_, value): &(_, &f64)| !value.is_finite() && !is_gap(**value);
        if may_be_infinite
            && let Some(((row, j), &value)) = x.indexed_iter().find(is_bad)
        {
            return Err(Error::NotFinite { row, column: self.feature(j), value });
        }
        for j in (0..x.ncols()).filter(|&j| self.is_factor(j)) {
            let count = self.levels(j).len();
            let is_level =
                |value: f64| value as usize as f64 == value && value < count as f64;
            if let Some(row) =
                x.column(j).iter().position(|&it| !is_level(it) && !is_gap(it))
            {
                let (column, level) = (self.feature(j), x[[row, j]].to_string());
                let known = format!("{}, numbered from 0", list(self.levels(j)));
                return Err(Error::UnseenLevel { row, column, level, known });
            }
        }
        Ok(())
    }
}
