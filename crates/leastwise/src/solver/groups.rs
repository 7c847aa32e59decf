//! Sums by level. On the rows of one level, the indicators of all the others are zero. So a factor
//! of many levels costs counts and grouped sums, and not products of columns of zeros.

use super::basis::{Basis, Piece, WorkingColumn};
use crate::design::Inputs;
use crate::kernel::{Rows, map_in_parallel};

/// With fewer columns than this in a factor, multiplying the zeros is quicker than grouping rows.
const GROUPING_PAYS: usize = 32;

impl Basis {
    /// For each level of the factor with the most columns, the columns that are not zero there and
    /// what `task` makes of those on its rows. `None` if no factor is worth it.
    pub(super) fn by_level<T: Send>(
        &self,
        inputs: &Inputs,
        rows: &Rows,
        task: impl Fn(&Self, &[usize], Rows) -> T + Send + Sync,
    ) -> Option<Vec<(Vec<usize>, T)>> {
        let factor = self.widest_factor(inputs.target())?;
        let (levels, mut groups) = (inputs.column(factor), Vec::<Vec<usize>>::new());
        for row in (0..rows.len()).map(|i| rows.get(i)) {
            let level = levels[row] as usize;
            groups.resize(groups.len().max(level + 1), Vec::new());
            groups[level].push(row);
        }
        let own_levels: Vec<_> =
            self.columns.iter().map(|column| column.level_of(factor)).collect();
        let groups =
            groups.into_iter().enumerate().filter(|(_, rows)| !rows.is_empty());
        Some(map_in_parallel(groups.collect(), |(level, rows)| {
            let is_live =
                |&j: &usize| own_levels[j].is_none_or(|own| own == level as f64);
            let columns: Vec<usize> = (0..self.columns.len()).filter(is_live).collect();
            let basis =
                Self::of(columns.iter().map(|&j| self.columns[j].clone()).collect());
            let result = task(&basis, &columns, Rows::Picked(&rows));
            (columns, result)
        }))
    }

    fn widest_factor(&self, inputs: usize) -> Option<usize> {
        (self.columns.len() > GROUPING_PAYS).then_some(())?;
        let mut counts = vec![0; inputs];
        for piece in self.columns.iter().flat_map(|column| &column.pieces) {
            if let Piece::Indicator { input, .. } = *piece {
                counts[input] += 1;
            }
        }
        (0..inputs)
            .max_by_key(|&input| counts[input])
            .filter(|&input| counts[input] >= GROUPING_PAYS)
    }
}

impl WorkingColumn {
    fn level_of(&self, factor: usize) -> Option<f64> {
        self.pieces.iter().find_map(|piece| match *piece {
            Piece::Indicator { input, level, .. } if input == factor => Some(level),
            _ => None,
        })
    }
}
