//! An upper-triangular R with RᵀR = A, and division by it.
//!
//! These are the tuned twins of [`cholesky`], [`forward_substitute`] and [`back_substitute`],
//! which small matrices and the corners of large ones are handed to. The factorisation is the
//! blocked, right-looking one (Golub and Van Loan, *Matrix Computations*, section 4.2).

use crate::kernel::{
    Block, Combinations, PANEL, STREAMS, STRIP, add_scaled_slice, dot_slices,
    map_in_parallel, vectorized,
};
use crate::textbook::cholesky::{back_substitute, cholesky, forward_substitute};
use ndarray::{Array1, Array2, ArrayRef1, ArrayRef2, ArrayView2, s};

/// Up to this size the chapters' functions are as quick as any.
const SMALL: usize = 3 * PANEL;

/// With more columns than this left to factor, a band's work is shared between threads.
const WORTH_THREADS: usize = 320;

/// R, row by row.
#[derive(Debug, Clone)]
pub(crate) struct Triangle(Array2<f64>);

impl Triangle {
    /// `r` has zeros below its diagonal.
    pub fn new(r: ArrayView2<f64>) -> Self {
        Self(r.as_standard_layout().into_owned())
    }

    /// Cholesky's factor of the matrix whose upper triangle is in `a`, a panel at a time.
    pub fn factor(a: ArrayView2<f64>) -> Option<Self> {
        let n = a.nrows();
        if n <= SMALL {
            return cholesky(&a.t()).ok().map(|l| Self::new(l.t()));
        }
        let mut l = Block::zeros(n, n);
        for (j, row) in a.rows().into_iter().enumerate() {
            l.column_mut(j)[j..n].copy_from_slice(&row.as_slice()?[j..]);
        }
        let height = l.height();
        for band in (0..n).step_by(STREAMS) {
            let end = n.min(band + STREAMS);
            for panel in (band..end).step_by(PANEL) {
                let (done, rest) = l.split_at_column(panel);
                eliminate(&done[band * height..], (panel, &mut rest[..PANEL * height]));
                let side = PANEL.min(n - panel);
                let corner = Array2::from_shape_fn((side, side), |(i, j)| {
                    l.column(panel + j)[panel + i]
                });
                divide_panel(&mut l, panel, panel, &cholesky(&corner).ok()?);
            }
            // While the finished band is in the cache, take it from all the later columns.
            let (done, rest) = l.split_at_column(end.next_multiple_of(PANEL));
            let later = (end..).step_by(PANEL).zip(rest.chunks_mut(PANEL * height));
            let from_band = |panel| eliminate(&done[band * height..], panel);
            if n - end > WORTH_THREADS {
                map_in_parallel(later.collect(), from_band);
            } else {
                later.for_each(from_band);
            }
        }
        // Whole strips were updated, so a few entries above the diagonal hold rubbish.
        (0..n).for_each(|j| l.column_mut(j)[j / STRIP * STRIP..j].fill(0.0));
        Some(Self(l.into_transpose()))
    }

    pub fn upper(&self) -> &Array2<f64> {
        &self.0
    }

    /// Row i of R, from the diagonal on.
    #[inline(always)]
    fn row(&self, i: usize) -> &[f64] {
        &self.0.row(i).to_slice().expect("a row is contiguous")[i..]
    }

    /// R⁻ᵀb.
    pub fn forward(&self, b: &ArrayRef1<f64>) -> Array1<f64> {
        if b.len() <= SMALL {
            return forward_substitute(&self.0.t(), b);
        }
        let mut z = b.to_vec();
        vectorized(
            #[inline(always)]
            || {
                for i in 0..z.len() {
                    let (row, known) = (self.row(i), z[i] / self.0[[i, i]]);
                    add_scaled_slice(&mut z[i + 1..], -known, &row[1..]);
                    z[i] = known;
                }
            },
        );
        z.into()
    }

    /// R⁻¹z.
    pub fn back(&self, z: &ArrayRef1<f64>) -> Array1<f64> {
        if z.len() <= SMALL {
            return back_substitute(&self.0, z);
        }
        let mut w = z.to_vec();
        for i in (0..w.len()).rev() {
            let row = self.row(i);
            w[i] = (w[i] - dot_slices(&row[1..], &w[i + 1..])) / row[0];
        }
        w.into()
    }

    /// (RᵀR)⁻¹b.
    pub fn solve(&self, b: &ArrayRef1<f64>) -> Array1<f64> {
        self.back(&self.forward(b))
    }

    /// Replaces the leading columns B of the block by BR⁻¹: forward substitution on every row.
    pub fn divide(&self, block: &mut Block) {
        let n = self.0.nrows();
        let mut amounts = Vec::with_capacity(n);
        for panel in (0..n).step_by(PANEL) {
            let end = n.min(panel + PANEL);
            amounts.clear();
            amounts.extend((0..panel).map(|k| {
                let row = &self.row(k)[panel - k..];
                std::array::from_fn(|t| row.get(t).copied().unwrap_or(0.0))
            }));
            let height = block.height();
            let (sources, rest) = block.split_at_column(panel);
            Combinations {
                sources,
                panel: &mut rest[..PANEL * height],
                top: 0,
                amounts: &amounts,
            }
            .subtract();
            divide_panel(
                block,
                panel,
                0,
                &self.0.slice(s![panel..end, panel..end]).t(),
            );
        }
    }
}

/// Takes the share of some finished columns of L from the panel that starts at column `top`.
fn eliminate(sources: &[f64], (top, panel): (usize, &mut [f64])) {
    let mut amounts = [[0.0; PANEL]; STREAMS];
    let columns = sources.chunks(panel.len() / PANEL);
    let count = columns.len();
    for (amounts, column) in amounts.iter_mut().zip(columns) {
        amounts.copy_from_slice(&column[top..top + PANEL]);
    }
    Combinations { sources, panel, top, amounts: &amounts[..count] }.subtract();
}

/// Forward substitution within one panel, from row `top` down, by the small triangle `l`.
fn divide_panel(block: &mut Block, panel: usize, top: usize, l: &ArrayRef2<f64>) {
    let height = block.height();
    vectorized(
        #[inline(always)]
        || {
            for t in 0..l.nrows() {
                let (before, rest) = block.split_at_column(panel + t);
                let column = &mut rest[top..height];
                for s in 0..t {
                    add_scaled_slice(
                        column,
                        -l[[t, s]],
                        &before[(panel + s) * height + top..],
                    );
                }
                let reciprocal = 1.0 / l[[t, t]];
                for value in column {
                    *value *= reciprocal;
                }
            }
        },
    );
}
