//! Ways to divide rows between training and testing.

use crate::base::error::{Error, Result};
use crate::base::random::Random;
use crate::data::Data;

/// Row numbers for training and for testing, each in rising order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Split {
    /// The rows to fit.
    pub train: Vec<usize>,
    /// The rows held out.
    pub test: Vec<usize>,
}

impl Split {
    /// Holds out the rows in `test`, and trains on the rest of `0..rows`.
    pub fn holding_out(test: &[usize], rows: usize) -> Self {
        let mut is_held_out = vec![false; rows];
        test.iter().for_each(|&row| is_held_out[row] = true);
        let (test, train) = (0..rows).partition(|&row| is_held_out[row]);
        Self { train, test }
    }
}

/// Holds out a random `fraction` of the rows.
pub fn hold_out(rows: usize, fraction: f64, seed: u64) -> Result<Split> {
    let held_out = (fraction * rows as f64).round() as usize;
    if !(1..rows).contains(&held_out) {
        let expected =
            format!("between 0 and 1, and leave some of the {rows} rows on each side");
        return Err(Error::bad("the fraction held out", fraction, expected));
    }
    let shuffled = Random::new(seed).permutation(rows);
    Ok(Split::holding_out(&shuffled[..held_out], rows))
}

/// How cross-validation divides the rows into folds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Folds {
    /// `None` means one for each row.
    count: Option<usize>,
    seed: Option<u64>,
}

impl Folds {
    /// `k` folds of rows drawn at random.
    pub fn shuffled(k: usize, seed: u64) -> Self {
        Self { count: Some(k), seed: Some(seed) }
    }

    /// `k` folds of consecutive rows. On sorted data each fold is unlike the rest.
    pub fn contiguous(k: usize) -> Self {
        Self { count: Some(k), seed: None }
    }

    /// One fold for each row.
    pub fn leave_one_out() -> Self {
        Self { count: None, seed: None }
    }

    /// The rows of each fold, in rising order. The first N mod k folds have one row more.
    pub fn divide(&self, rows: usize) -> Result<Vec<Vec<usize>>> {
        Ok(members(&self.assign(rows)?, self.count(rows)?))
    }

    /// The same for the rows of `data`. If it has clusters, those are what is divided, so that no
    /// row is predicted from its own cluster.
    pub fn of(&self, data: &Data) -> Result<Vec<Vec<usize>>> {
        let (fold_of, count) = self.fold_of(data)?;
        Ok(members(&fold_of, count))
    }

    /// The fold of each row of `data`, and the number of folds.
    pub(super) fn fold_of(&self, data: &Data) -> Result<(Vec<usize>, usize)> {
        if data.clusters().is_none() {
            return Ok((self.assign(data.rows())?, self.count(data.rows())?));
        }
        let (clusters, mut fold_of) = (data.cluster_rows(), vec![0; data.rows()]);
        let count = self.count(clusters.len()).map_err(|_| {
            let expected = format!(
                "at least 2 and at most the number of clusters, {}",
                clusters.len()
            );
            Error::bad(
                "the number of folds",
                self.count.unwrap_or(clusters.len()),
                expected,
            )
        })?;
        for (rows, fold) in clusters.iter().zip(self.assign(clusters.len())?) {
            rows.iter().for_each(|&row| fold_of[row] = fold);
        }
        Ok((fold_of, count))
    }

    /// Whether each row of `data` is a fold by itself.
    pub(super) fn hold_one_row_each(&self, data: &Data) -> Result<bool> {
        Ok(data.clusters().is_none() && self.count(data.rows())? == data.rows())
    }

    fn assign(&self, rows: usize) -> Result<Vec<usize>> {
        let k = self.count(rows)?;
        let size = |fold: usize| rows / k + usize::from(fold < rows % k);
        let mut fold_of = Vec::with_capacity(rows);
        (0..k).for_each(|fold| fold_of.extend(std::iter::repeat_n(fold, size(fold))));
        if let Some(seed) = self.seed {
            Random::new(seed).shuffle(&mut fold_of);
        }
        Ok(fold_of)
    }

    fn count(&self, rows: usize) -> Result<usize> {
        match self.count.unwrap_or(rows) {
            k if (2..=rows).contains(&k) => Ok(k),
            k => Err(Error::bad(
                "the number of folds",
                k,
                format!("at least 2 and at most the number of rows, {rows}"),
            )),
        }
    }
}

/// The rows of each of `count` folds.
pub(super) fn members(fold_of: &[usize], count: usize) -> Vec<Vec<usize>> {
    let mut folds = Vec::from_iter(
        (0..count).map(|_| Vec::with_capacity(fold_of.len().div_ceil(count))),
    );
    fold_of.iter().enumerate().for_each(|(row, &fold)| folds[fold].push(row));
    folds
}
