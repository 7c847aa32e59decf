//! Passes over the data. Each sees the working columns a block at a time, so that neither the
//! design matrix nor a copy of the data is ever stored.

use super::basis::{Basis, Piece};
use crate::design::{Inputs, UNSEEN};
use crate::kernel::{
    Block, Rows, add_cross_products, add_scaled, fill_in_parallel, gather,
    reduce_in_parallel, vectorized,
};
use crate::textbook::qr::triangularize;
use ndarray::{Array2, ArrayView2, Axis, ShapeBuilder, s};

/// What one pass costs and how it should be cut up.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    /// Rows in a block.
    pub block: usize,
    /// Nanoseconds for one row, roughly.
    pub nanos: usize,
    /// Fewer rows than this are not worth a result of their own.
    pub fewest: usize,
}

impl Pace {
    /// For a pass that touches each value a few times.
    pub fn linear(width: usize) -> Self {
        let block = (2048 / width).clamp(32, 512) / 16 * 16;
        Self { block, nanos: width.div_ceil(2), fewest: 0 }
    }

    /// For a pass that combines every column with every other.
    pub fn quadratic(width: usize) -> Self {
        let block = if width <= 24 { 240 } else { 496 };
        Self {
            block,
            nanos: width.div_ceil(3) + width * width / 100,
            fewest: 8 * width,
        }
    }
}

impl Inputs<'_> {
    /// A block with room for the inputs, the target and the row weights.
    pub(super) fn block(&self, rows: usize) -> Block {
        Block::zeros(rows, self.target() + 2)
    }

    /// Copies the given rows into a [block](Self::block). Row weights come in their working unit.
    pub(super) fn gather(&self, rows: &Rows, block: &mut Block) {
        block.reuse(rows.len());
        gather(self.x.view(), rows, 0, block);
        gather(self.y.insert_axis(Axis(1)), rows, self.target(), block);
        if let Some(row_weights) = self.row_weights {
            gather(row_weights.insert_axis(Axis(1)), rows, self.target() + 1, block);
            let square = self.row_unit * self.row_unit;
            block
                .column_mut(self.target() + 1)
                .iter_mut()
                .for_each(|weight| *weight *= square);
        }
    }
}

impl Piece {
    pub fn input(&self) -> usize {
        let (Self::Shifted { input, .. } | Self::Indicator { input, .. }) = *self;
        input
    }

    /// Combines its value on each row of the `inputs` with what `out` holds for that row.
    #[inline(always)]
    fn apply(self, inputs: &Block, out: &mut [f64], combine: impl Fn(f64, f64) -> f64) {
        let pairs = out.iter_mut().zip(inputs.column(self.input()));
        match self {
            Self::Shifted { unit, node, scale, .. } => {
                for (out, x) in pairs {
                    *out = combine(*out, (x * unit - node) * scale);
                }
            }
            Self::Indicator { level, share, .. } => {
                for (out, &x) in pairs {
                    *out = combine(*out, indicator(x, level, share));
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn indicator(x: f64, level: f64, share: f64) -> f64 {
    if x == UNSEEN { share } else { f64::from(x == level) }
}

impl Basis {
    /// Fills `block` with as many working columns as it has room for.
    fn expand(&self, inputs: &Block, block: &mut Block) {
        block.reuse(inputs.rows());
        let (height, count) = (block.height(), block.columns());
        vectorized(
            #[inline(always)]
            || {
                for (j, column) in self.columns[..count].iter().enumerate() {
                    let (before, rest) = block.split_at_column(j);
                    let (out, mut pieces) =
                        (&mut rest[..height], column.pieces[column.shared..].iter());
                    if column.shared > 0 {
                        out.copy_from_slice(&before[(j - 1) * height..]);
                    } else if let Some(first) = pieces.next() {
                        first.apply(inputs, out, |_, value| value);
                    } else {
                        out.fill(1.0);
                    }
                    for piece in pieces {
                        piece.apply(inputs, out, |product, value| product * value);
                    }
                }
            },
        );
        block.clear_padding();
    }

    /// Accumulates over blocks of the working columns, target included. Each row is multiplied by
    /// the root of its weight, which makes a weighted problem an ordinary one.
    pub fn fold<T: Send>(
        &self,
        inputs: &Inputs,
        rows: Rows,
        pace: Pace,
        start: impl Fn() -> T + Sync,
        absorb: impl Fn(&mut T, &mut Block) + Sync,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> T {
        let task = |part: std::ops::Range<usize>| {
            let size = pace.block.min(part.len());
            let (mut gathered, mut block) =
                (inputs.block(size), Block::zeros(size, self.columns.len()));
            let mut result = start();
            for chunk in rows.part(part).chunks(pace.block) {
                inputs.gather(&chunk, &mut gathered);
                self.expand(&gathered, &mut block);
                if inputs.row_weights.is_some() {
                    weigh(&mut block, gathered.column_mut(inputs.target() + 1));
                }
                absorb(&mut result, &mut block);
            }
            result
        };
        reduce_in_parallel(rows.len(), pace.nanos, pace.fewest, &task, &merge)
    }

    /// One result for each row of the inputs `x`, from blocks of the working columns alone.
    pub fn map<T: Send + Clone + Default>(
        &self,
        x: ArrayView2<f64>,
        pace: Pace,
        compute: impl Fn(&mut Block, &mut [T]) + Sync,
    ) -> Vec<T> {
        let mut results = vec![T::default(); x.nrows()];
        fill_in_parallel(&mut results, pace.nanos, &|first, results| {
            let (rows, mut chunks) = (
                Rows::Run(first..first + results.len()),
                results.chunks_mut(pace.block),
            );
            self.visit(x, rows, pace, |block| {
                compute(block, chunks.next().unwrap_or_default())
            });
        });
        results
    }

    /// Shows `visit` those blocks for the given rows, in order.
    pub fn visit(
        &self,
        x: ArrayView2<f64>,
        rows: Rows,
        pace: Pace,
        mut visit: impl FnMut(&mut Block),
    ) {
        let size = pace.block.min(rows.len());
        let [mut gathered, mut block] =
            [x.ncols(), self.width()].map(|it| Block::zeros(size, it));
        for chunk in rows.chunks(pace.block) {
            gathered.reuse(chunk.len());
            gather(x, &chunk, 0, &mut gathered);
            self.expand(&gathered, &mut block);
            visit(&mut block);
        }
    }

    /// The upper triangle of ZᵀZ, where Z holds the working columns and then the target: the tuned
    /// twin of [`sums_of`](crate::sums::sums_of).
    pub fn cross_products(&self, inputs: &Inputs, rows: Rows) -> Array2<f64> {
        let of = |basis: &Self, _: &[usize], rows: Rows| {
            basis.cross_products_after(inputs, rows, |_| ())
        };
        let Some(groups) = self.by_level(inputs, &rows, of) else {
            return of(self, &[], rows);
        };
        let mut sums = Array2::zeros((self.columns.len(), self.columns.len()));
        for (columns, part) in groups {
            part.indexed_iter()
                .for_each(|((i, j), sum)| sums[[columns[i], columns[j]]] += sum);
        }
        sums
    }

    /// The same, once `change` has been made to each block.
    pub fn cross_products_after(
        &self,
        inputs: &Inputs,
        rows: Rows,
        change: impl Fn(&mut Block) + Sync,
    ) -> Array2<f64> {
        let width = self.columns.len();
        // Unlike `zeros`, this writes its pages. Reading a fresh page first costs a second fault.
        let start = || Array2::from_elem((width, width), -0.0);
        let absorb = |sums: &mut _, block: &mut Block| {
            change(block);
            add_cross_products(block, sums);
        };
        let merge = |mut a: Array2<f64>, b: Array2<f64>| {
            (0..width).for_each(|i| {
                add_scaled(&mut a.slice_mut(s![i, i..]), 1.0, &b.slice(s![i, i..]))
            });
            a
        };
        self.fold(inputs, rows, Pace::quadratic(width), start, absorb, merge)
    }

    /// The R of Z = QR. Reflecting a block beneath the triangle so far gives the next triangle.
    /// This is TSQR (Demmel, Grigori, Hoemmen and Langou, 2012).
    pub fn triangle(&self, inputs: &Inputs) -> Array2<f64> {
        let width = self.columns.len();
        let pace = Pace {
            block: 304.max(3 * width),
            nanos: width + width * width / 12,
            fewest: 3 * width,
        };
        let absorb = |r: &mut Array2<f64>, block: &mut Block| {
            *r = stack_triangle(r.view(), block.view())
        };
        let merge = |a: Array2<f64>, b: Array2<f64>| stack_triangle(a.view(), b.view());
        let rows = Rows::Run(0..inputs.rows());
        self.fold(inputs, rows, pace, || Array2::zeros((0, width)), absorb, merge)
    }
}

/// Multiplies each row by the root of its weight, which is left in the weight's place.
fn weigh(block: &mut Block, row_weights: &mut [f64]) {
    vectorized(
        #[inline(always)]
        || {
            row_weights.iter_mut().for_each(|weight| *weight = weight.sqrt());
            for j in 0..block.columns() {
                block
                    .column_mut(j)
                    .iter_mut()
                    .zip(&*row_weights)
                    .for_each(|(z, root)| *z *= root);
            }
        },
    );
}

/// The square triangle left by reflecting `top` stacked on `bottom`.
pub(crate) fn stack_triangle(
    top: ArrayView2<f64>,
    bottom: ArrayView2<f64>,
) -> Array2<f64> {
    let (split, rows, width) = (top.nrows(), top.nrows() + bottom.nrows(), top.ncols());
    let mut stack = Array2::zeros((rows.max(width), width).f());
    stack.slice_mut(s![..split, ..]).assign(&top);
    stack.slice_mut(s![split..rows, ..]).assign(&bottom);
    triangularize(&mut stack);
    stack.slice_move(s![..width, ..])
}
