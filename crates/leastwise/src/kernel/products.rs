//! Matrix products on blocks, a tile at a time, with the tile's sums held in registers.

use super::block::{Block, PANEL};
use super::dispatch;
use super::split::HAS_THREADS;
use ndarray::Array2;
use pulp::{Simd, WithSimd};
use rayon::prelude::*;

/// This many columns of a block stay in the second-level cache while the rest stream past.
const BAND: usize = 64;

/// Adds the upper triangle of BᵀB to `sums`.
pub(crate) fn add_cross_products(block: &Block, sums: &mut Array2<f64>) {
    let width = block.columns();
    let sums = sums.as_slice_mut().expect("the sums are stored row by row");
    let band = |(k, sums)| dispatch(CrossProducts { block, first: k * BAND, sums });
    if HAS_THREADS && width > 4 * BAND {
        sums.par_chunks_mut(BAND * width).enumerate().with_max_len(1).for_each(band);
    } else {
        sums.chunks_mut(BAND * width).enumerate().for_each(band);
    }
}

/// Makes a square matrix symmetric by copying its upper triangle.
pub(crate) fn fill_lower_triangle(a: &mut Array2<f64>) {
    for i in 0..a.nrows() {
        for j in 0..i {
            a[[i, j]] = a[[j, i]];
        }
    }
}

/// One band of rows of the sums, starting with row `first`.
struct CrossProducts<'a> {
    block: &'a Block,
    first: usize,
    sums: &'a mut [f64],
}

impl WithSimd for CrossProducts<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let width = self.block.columns();
        let end = self.first + self.sums.len() / width;
        for j in (self.first..width).step_by(PANEL) {
            for i in (self.first..end.min(j + 1)).step_by(PANEL) {
                if i == j {
                    self.tile::<S, 4, true>(simd, i, j);
                } else if S::REGISTER_COUNT >= 32 {
                    self.tile::<S, 4, false>(simd, i, j);
                } else {
                    for i in [i, i + 2] {
                        self.tile::<S, 2, false>(simd, i, j);
                    }
                }
            }
        }
    }
}

impl CrossProducts<'_> {
    /// The dot products of `TALL` columns from `i` with a panel of columns from `j`. On the
    /// `DIAGONAL`, those below it are skipped.
    #[inline(always)]
    fn tile<S: Simd, const TALL: usize, const DIAGONAL: bool>(
        &mut self,
        simd: S,
        i: usize,
        j: usize,
    ) {
        let len = self.block.height() / S::F64_LANES;
        let mut left: [&[S::f64s]; TALL] = [&[]; TALL];
        let mut right: [&[S::f64s]; PANEL] = [&[]; PANEL];
        for (a, column) in left.iter_mut().enumerate() {
            *column = &S::as_simd_f64s(self.block.column(i + a)).0[..len];
        }
        for (b, column) in right.iter_mut().enumerate() {
            *column = &S::as_simd_f64s(self.block.column(j + b)).0[..len];
        }
        let mut tile = [[simd.splat_f64s(0.0); PANEL]; TALL];
        for k in 0..len {
            for a in 0..TALL {
                for b in if DIAGONAL { a } else { 0 }..PANEL {
                    let left = if DIAGONAL { right[a] } else { left[a] };
                    tile[a][b] = simd.mul_add_e_f64s(left[k], right[b][k], tile[a][b]);
                }
            }
        }
        let mut totals = [[0.0; PANEL]; TALL];
        for (totals, sums) in totals.iter_mut().zip(tile) {
            for (total, sum) in totals.iter_mut().zip(sums) {
                *total = simd.reduce_sum_f64s(sum);
            }
        }
        let width = self.block.columns();
        for (a, totals) in totals.iter().enumerate().take(width.saturating_sub(i)) {
            let row = &mut self.sums[(i + a - self.first) * width..][j..width];
            row.iter_mut().zip(totals).for_each(|(sum, total)| *sum += total);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::combinations::Combinations;
    use super::*;
    use crate::base::random::Random;

    /// Small whole numbers, whose products are exact in any order.
    fn whole_numbers(rows: usize, columns: usize) -> Block {
        let (mut block, mut random) = (Block::zeros(rows, columns), Random::new(1));
        for j in 0..columns {
            block.column_mut(j)[..rows].fill_with(|| random.below(19) as f64 - 9.0);
        }
        block
    }

    fn check(simd: impl Simd) {
        for (rows, columns) in [(1, 5), (17, 6), (50, 11), (33, 45)] {
            let mut block = whole_numbers(rows, columns);
            let b = block.view().to_owned();
            let mut sums = Array2::zeros((columns, columns));
            simd.vectorize(CrossProducts {
                block: &block,
                first: 0,
                sums: sums.as_slice_mut().unwrap(),
            });
            fill_lower_triangle(&mut sums);
            assert_eq!(sums, b.t().dot(&b));

            let panel = (columns - 1) / PANEL * PANEL;
            let amounts = vec![[2.0; PANEL]; panel];
            let (sources, last) = block.split_at_column(panel);
            simd.vectorize(Combinations {
                sources,
                panel: last,
                top: 0,
                amounts: &amounts,
            });
            let earlier = b.slice(ndarray::s![.., ..panel]).sum_axis(ndarray::Axis(1));
            assert_eq!(block.view().column(panel), &b.column(panel) - 2.0 * earlier);
        }
    }

    #[test]
    fn products_are_right_for_every_lane_count() {
        check(pulp::Scalar);
        check(pulp::Scalar128b);
        check(pulp::Scalar256b);
        check(pulp::Scalar512b);
        #[cfg(target_arch = "x86_64")]
        {
            pulp::x86::V3::try_new().into_iter().for_each(check);
            pulp::x86::V4::try_new().into_iter().for_each(check);
        }
    }
}
