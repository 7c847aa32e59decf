//! A precise matrix that is mostly zeros.

use crate::base::precise::Precise;
use ndarray::{Array1, Array2};

pub(crate) type Entry = (usize, usize, Precise);

/// Each entry is a row, a column and a value, sorted by row.
#[derive(Debug, Clone)]
pub(crate) struct Sparse {
    rows: usize,
    entries: Vec<Entry>,
}

impl Sparse {
    /// Entries in the same place add up.
    pub fn new(rows: usize, mut entries: Vec<Entry>) -> Self {
        entries.sort_by_key(|entry| (entry.0, entry.1));
        entries.dedup_by(|next, kept| {
            let is_same_place = (next.0, next.1) == (kept.0, kept.1);
            if is_same_place {
                kept.2 = (kept.2 + next.2).tidied();
            }
            is_same_place
        });
        entries.retain(|entry| entry.2.high != 0.0);
        Self { rows, entries }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entries of row i.
    pub fn row(&self, i: usize) -> &[Entry] {
        let start = |i: usize| self.entries.partition_point(|entry| entry.0 < i);
        &self.entries[start(i)..start(i + 1)]
    }

    /// The v with Av = b whose last entry is `last`, if the rest of A is triangular in some order
    /// of its rows. Each sweep settles at least one more of them, and a settled row stays so.
    pub fn solve(&self, b: &[Precise], last: f64) -> Vec<Precise> {
        let mut v = vec![Precise::default(); self.rows];
        v.push(last.into());
        for _ in 0..self.rows {
            let before = v.clone();
            for i in (0..self.rows).rev() {
                let others = self.row(i).iter().filter(|entry| entry.1 != i);
                let rest =
                    others.fold(b[i], |rest, &(_, j, value)| rest - value * v[j]);
                let diagonal = self.row(i).iter().find(|entry| entry.1 == i);
                v[i] = rest.tidied() / diagonal.map_or(0.0.into(), |entry| entry.2);
            }
            if v == before {
                break;
            }
        }
        v
    }

    /// Column j of the inverse of A without its last column.
    pub fn inverse_column(&self, j: usize) -> Array1<f64> {
        let unit =
            Vec::from_iter((0..self.rows).map(|i| Precise::from(f64::from(i == j))));
        self.solve(&unit, 0.0)[..self.rows].iter().map(|it| it.rounded()).collect()
    }

    /// Av.
    pub fn times(&self, v: &[Precise]) -> Vec<Precise> {
        let mut product = vec![Precise::default(); self.rows];
        for &(i, j, value) in &self.entries {
            product[i] = (product[i] + value * v[j]).tidied();
        }
        product
    }

    /// ‖Av‖².
    pub fn squares(&self, v: &[Precise]) -> f64 {
        self.times(v).iter().map(|value| value.high.powi(2)).sum()
    }

    /// Adds AᵀA to `sums`.
    pub fn add_cross_products(&self, sums: &mut Array2<f64>) {
        for row in self.entries.chunk_by(|a, b| a.0 == b.0) {
            for (_, j, a) in row {
                row.iter().for_each(|(_, k, b)| sums[[*j, *k]] += a.high * b.high);
            }
        }
    }

    pub fn to_dense(&self, columns: usize) -> Array2<f64> {
        let mut dense = Array2::zeros((self.rows, columns));
        self.entries.iter().for_each(|&(i, j, value)| dense[[i, j]] += value.high);
        dense
    }
}
