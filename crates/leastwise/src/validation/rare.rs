//! Rare values: folds that hold every row of a level, and so train a different design.

use super::Folds;
use crate::base::error::Result;
use crate::data::Data;
use crate::design::distinct_values;

/// Which folds have some value.
#[derive(Clone, Copy, PartialEq)]
enum Found {
    Nowhere,
    OnlyIn(usize),
    InSeveral,
}

impl Folds {
    /// How many rows have a level that no row outside their fold has. Each is predicted with that
    /// factor's indicators at their training means.
    pub fn rows_with_unseen_levels(&self, data: &Data) -> Result<usize> {
        Ok(rows_with_unseen_levels(data, &self.fold_of(data)?.0).len())
    }
}

fn rows_with_unseen_levels(data: &Data, fold_of: &[usize]) -> Vec<usize> {
    let (x, mut rows) = (data.x(), Vec::new());
    for j in (0..data.features()).filter(|&j| data.names().is_factor(j)) {
        let levels =
            || x.column(j).into_iter().enumerate().filter(|(_, level)| !level.is_nan());
        let mut found = vec![Found::Nowhere; data.names().levels(j).len()];
        for (row, &level) in levels() {
            let (found, here) =
                (&mut found[level as usize], Found::OnlyIn(fold_of[row]));
            *found = if *found == Found::Nowhere || *found == here {
                here
            } else {
                Found::InSeveral
            };
        }
        rows.extend(
            levels()
                .filter(|&(_, &level)| found[level as usize] != Found::InSeveral)
                .map(|it| it.0),
        );
    }
    rows.sort_unstable();
    rows.dedup();
    rows
}

/// The folds, in order, without which a model of this degree would have other columns.
pub(super) fn folds_that_change_the_design(
    data: &Data,
    degree: usize,
    fold_of: &[usize],
) -> Vec<usize> {
    let mut folds = Vec::from_iter(
        rows_with_unseen_levels(data, fold_of).iter().map(|&row| fold_of[row]),
    );
    // A feature gets its higher powers unless it has just two values.
    for j in (0..data.features()).filter(|&j| degree > 1 && !data.names().is_factor(j))
    {
        let witnesses =
            witnesses(data.x().column(j).iter().copied().zip(fold_of.iter().copied()));
        let without = |fold| {
            distinct_values(
                witnesses.iter().filter(|it| Some(it.1) != fold).map(|it| it.0),
            )
        };
        folds.extend(
            witnesses
                .iter()
                .map(|it| it.1)
                .filter(|&fold| without(Some(fold)) != without(None)),
        );
    }
    folds.sort_unstable();
    folds.dedup();
    folds
}

/// Enough values, each with its fold, to show whether one, two or more are left without any fold:
/// each from up to two folds, and up to three from each fold. Nine of them leave three at least.
fn witnesses(values: impl Iterator<Item = (f64, usize)>) -> Vec<(f64, usize)> {
    let mut kept: Vec<(f64, usize)> = Vec::new();
    for (value, fold) in values {
        let count = |is_like: &dyn Fn(&(f64, usize)) -> bool| {
            kept.iter().filter(|it| is_like(it)).count()
        };
        if count(&|it| it.0 == value) < 2
            && count(&|it| it.1 == fold) < 3
            && !kept.contains(&(value, fold))
        {
            kept.push((value, fold));
        }
        if kept.len() == 9 {
            break;
        }
    }
    kept
}
