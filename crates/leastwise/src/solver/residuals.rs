//! Passes in double-double arithmetic, which can see the error in an `f64` answer.
//!
//! Z holds the working columns and then the target, so if `v` holds the weights and then −1, the
//! residuals are r = −Zv. W holds the row weights.

use super::basis::{Basis, Piece};
use super::passes::{Pace, indicator};
use super::strip::Strip;
use crate::base::precise::{Precise, exact_sum};
use crate::design::Inputs;
use crate::kernel::{
    Block, Rows, STRIP, fill_in_parallel, reduce_in_parallel, vectorized,
};
use std::ops::Range;

/// One block of rows, a strip at a time. Past the last row, residuals are 0.
struct Strips<'a> {
    /// The working columns, one after another.
    columns: &'a [Strip],
    /// Which of the whole basis's columns each one is.
    places: &'a [usize],
    residuals: &'a [Strip],
    /// Wr.
    weighted: &'a [Strip],
}

impl Basis {
    /// ZᵀWr for each weight, which is zero at the least-squares answer, and then rᵀWr.
    pub fn normal_residuals(&self, inputs: &Inputs, v: &[Precise]) -> Vec<Precise> {
        self.precise_sums(inputs, v, |sums, block| {
            let columns =
                block.columns.chunks(block.residuals.len()).take(sums.len() - 1);
            vectorized(
                #[inline(always)]
                || {
                    for (total, column) in
                        sums.iter_mut().zip(columns.chain([block.residuals]))
                    {
                        let mut sum = *total;
                        for (z, r) in column.iter().zip(block.weighted) {
                            sum.update(
                                #[inline(always)]
                                |i, sum| sum + z.get(i) * r.get(i),
                            );
                        }
                        *total = sum;
                    }
                },
            );
        })
    }

    /// The weighted mean of each working column, where the first is the column of ones.
    pub fn means(&self, inputs: &Inputs) -> Vec<Precise> {
        let sums = self.normal_residuals(inputs, &self.residuals_of_one());
        sums[..self.width()].iter().map(|&sum| sum / sums[0]).collect()
    }

    /// Their weighted mean squares about `centres`. A column with an indicator needs a centre of 0.
    pub fn mean_squares(&self, inputs: &Inputs, centres: &[Precise]) -> Vec<f64> {
        let sums =
            self.precise_sums(inputs, &self.residuals_of_one(), |sums, block| {
                let columns =
                    block.columns.chunks(block.residuals.len()).zip(block.places);
                vectorized(
                    #[inline(always)]
                    || {
                        for (sum, (column, &j)) in sums.iter_mut().zip(columns) {
                            let centre = centres.get(j).copied().unwrap_or_default();
                            for (z, weight) in column.iter().zip(block.weighted) {
                                sum.update(
                                    #[inline(always)]
                                    |i, sum| {
                                        sum + ((z.get(i) - centre).rounded().powi(2)
                                            * weight.high[i])
                                            .into()
                                    },
                                );
                            }
                        }
                    },
                );
            });
        sums.iter().map(|sum| sum.rounded() / inputs.total_weight).collect()
    }

    /// Weights with which every residual is 1.
    fn residuals_of_one(&self) -> Vec<Precise> {
        (0..self.columns.len()).map(|j| Precise::from(-f64::from(j == 0))).collect()
    }

    /// The residual of each row, in the target's working unit.
    pub fn residuals(&self, inputs: &Inputs, v: &[Precise]) -> Vec<f64> {
        let mut all = vec![0.0; inputs.rows()];
        fill_in_parallel(&mut all, v.len(), &|first, out| {
            let (rows, mut out) =
                (Rows::Run(first..first + out.len()), out.chunks_mut(STRIP));
            self.each_block(inputs, v, rows, |block| {
                for (strip, out) in block.residuals.iter().zip(&mut out) {
                    out.copy_from_slice(&strip.high[..out.len()]);
                }
            });
        });
        all
    }

    /// One sum for each working column, to which `add` adds each block's share.
    fn precise_sums(
        &self,
        inputs: &Inputs,
        v: &[Precise],
        add: impl Fn(&mut [Strip], Strips) + Sync,
    ) -> Vec<Precise> {
        let over = |basis: &Self, places: &[usize], rows: Rows| {
            let v = Vec::from_iter(places.iter().map(|&j| v[j]));
            let task = |part: Range<usize>| {
                let mut sums = vec![Strip::ZERO; v.len()];
                basis.each_block(inputs, &v, rows.part(part), |block| {
                    add(&mut sums, Strips { places, ..block })
                });
                sums.iter().map(Strip::total).collect::<Vec<_>>()
            };
            let merge = |a: Vec<Precise>, b: Vec<Precise>| {
                a.into_iter().zip(b).map(|(a, b)| a + b).collect()
            };
            reduce_in_parallel(rows.len(), v.len(), 0, &task, &merge)
        };
        let all = Rows::Run(0..inputs.rows());
        let Some(groups) = self.by_level(inputs, &all, over) else {
            return over(self, &Vec::from_iter(0..v.len()), all);
        };
        let mut sums = vec![Precise::default(); v.len()];
        for (columns, part) in groups {
            columns.into_iter().zip(part).for_each(|(j, sum)| sums[j] = sums[j] + sum);
        }
        sums
    }

    fn each_block(
        &self,
        inputs: &Inputs,
        v: &[Precise],
        rows: Rows,
        mut visit: impl FnMut(Strips),
    ) {
        let size = Pace::linear(2 * v.len()).block.min(rows.len());
        let mut block = inputs.block(size);
        let mut store = vec![Strip::ZERO; (v.len() + 2) * block.strips()];
        for chunk in rows.chunks(size) {
            inputs.gather(&chunk, &mut block);
            block.repeat_into_padding();
            let (residuals, rest) = store.split_at_mut(block.strips());
            let (weighted, columns) = rest.split_at_mut(block.strips());
            residuals.fill(Strip::ZERO);
            vectorized(
                #[inline(always)]
                || {
                    self.expand_precisely(v, &block, columns, residuals);
                    if inputs.row_weights.is_some() {
                        let row_weights =
                            block.column(inputs.target() + 1).as_chunks::<STRIP>().0;
                        for ((out, r), weight) in
                            weighted.iter_mut().zip(&*residuals).zip(row_weights)
                        {
                            out.update(
                                #[inline(always)]
                                |i, _| r.get(i) * weight[i].into(),
                            );
                        }
                    }
                },
            );
            let weighted =
                if inputs.row_weights.is_some() { &*weighted } else { &*residuals };
            visit(Strips { columns, places: &[], residuals, weighted });
        }
    }

    #[inline(always)]
    fn expand_precisely(
        &self,
        v: &[Precise],
        inputs: &Block,
        columns: &mut [Strip],
        residuals: &mut [Strip],
    ) {
        let (strips, mut first) = (residuals.len(), 0);
        // Columns that build on one another stay in registers.
        for run in self.columns.chunk_by(|_, next| next.shared > 0) {
            for (strip, residual) in residuals.iter_mut().enumerate() {
                let (mut z, mut r) = (Strip::ONE, *residual);
                for (j, column) in (first..).zip(run) {
                    for (k, piece) in
                        column.pieces.iter().enumerate().skip(column.shared)
                    {
                        let value = piece.precisely(
                            &inputs.column(piece.input()).as_chunks().0[strip],
                        );
                        if k == 0 {
                            z = value;
                        } else {
                            z.update(
                                #[inline(always)]
                                |i, z| z * value.get(i),
                            );
                        }
                    }
                    let minus_weight = -v[j];
                    r.update(
                        #[inline(always)]
                        |i, r| r + z.get(i) * minus_weight,
                    );
                    columns[j * strips + strip] = z;
                }
                *residual = r;
            }
            first += run.len();
        }
        for r in &mut *residuals {
            r.update(
                #[inline(always)]
                |_, r| r.tidied(),
            );
        }
        let (last, used) =
            (&mut residuals[strips - 1], inputs.rows() - (strips - 1) * STRIP);
        last.high[used..].fill(0.0);
        last.low[used..].fill(0.0);
    }
}

impl Piece {
    /// Its values with nothing lost, since multiplying by a power of two is exact.
    #[inline(always)]
    fn precisely(self, x: &[f64; STRIP]) -> Strip {
        let mut values = Strip::ZERO;
        match self {
            Self::Shifted { unit, node, scale, .. } => values.update(
                #[inline(always)]
                |i, _| {
                    let Precise { high, low } = exact_sum(x[i] * unit, -node);
                    Precise { high: high * scale, low: low * scale }
                },
            ),
            Self::Indicator { level, share, .. } => values.update(
                #[inline(always)]
                |i, _| indicator(x[i], level, share).into(),
            ),
        }
        values
    }
}
