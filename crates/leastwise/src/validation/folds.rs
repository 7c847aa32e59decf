//! Ways to divide rows between training and testing.

use crate::base::error::{Error, Result};
use crate::base::random::Random;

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
        let k = self.count(rows)?;
        let mut folds =
            Vec::from_iter((0..k).map(|_| Vec::with_capacity(rows.div_ceil(k))));
        self.assign(rows)?
            .iter()
            .enumerate()
            .for_each(|(row, &fold)| folds[fold].push(row));
        Ok(folds)
    }

    /// The fold of each row.
    pub(super) fn assign(&self, rows: usize) -> Result<Vec<usize>> {
        let k = self.count(rows)?;
        let size = |fold: usize| rows / k + usize::from(fold < rows % k);
        let mut fold_of = Vec::with_capacity(rows);
        (0..k).for_each(|fold| fold_of.extend(std::iter::repeat_n(fold, size(fold))));
        if let Some(seed) = self.seed {
            Random::new(seed).shuffle(&mut fold_of);
        }
        Ok(fold_of)
    }

    pub(super) fn count(&self, rows: usize) -> Result<usize> {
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
