//! A few hundred rows, stored column by column, small enough to stay in the cache.

use ndarray::{Array1, Array2, ArrayView2, ShapeBuilder, s};

/// Columns are padded to a multiple of this many rows, so that vector loops have no remainder.
pub(crate) const STRIP: usize = 16;

/// The kernels work on this many columns at once, and the width is padded to match.
pub(crate) const PANEL: usize = 4;

pub(crate) struct Block {
    store: Vec<f64>,
    /// Where the first column begins: on a cache line, so that no load straddles two.
    start: usize,
    height: usize,
    rows: usize,
    columns: usize,
}

impl Block {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let height = rows.max(1).next_multiple_of(STRIP);
        let store = vec![0.0; height * columns.next_multiple_of(PANEL) + 8];
        let start = store.as_ptr().align_offset(64).min(8);
        Self { store, start, height, rows, columns }
    }

    pub fn copy_of(values: ArrayView2<f64>) -> Self {
        let mut block = Self::zeros(values.nrows(), values.ncols());
        super::gather(values, &super::Rows::Run(0..values.nrows()), 0, &mut block);
        block
    }

    /// Makes the block ready to be overwritten with `rows` rows, no more than it was made for.
    pub fn reuse(&mut self, rows: usize) {
        let height = rows.next_multiple_of(STRIP);
        if height != self.height {
            // Only the last block of a pass differs, and it is shorter.
            self.height = height;
            self.split_at_column(self.columns).1.fill(0.0);
        }
        self.rows = rows;
    }

    /// Zeroes the padding below the last row, so that it adds nothing to any sum.
    pub fn clear_padding(&mut self) {
        let (rows, height) = (self.rows, self.height);
        if rows < height {
            self.values_mut()
                .chunks_mut(height)
                .for_each(|column| column[rows..].fill(0.0));
        }
    }

    /// Fills the padding with the first row, so that whatever is finite there is finite in it.
    pub fn repeat_into_padding(&mut self) {
        let (rows, height) = (self.rows, self.height);
        if rows < height {
            for column in self.values_mut().chunks_mut(height) {
                let first = column[0];
                column[rows..].fill(first);
            }
        }
    }

    /// How many strips make a column.
    #[inline(always)]
    pub fn strips(&self) -> usize {
        self.height / STRIP
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The length of a column with its padding.
    #[inline(always)]
    pub fn height(&self) -> usize {
        self.height
    }

    #[inline(always)]
    pub fn column(&self, j: usize) -> &[f64] {
        &self.store[self.start + j * self.height..][..self.height]
    }

    #[inline(always)]
    pub fn column_mut(&mut self, j: usize) -> &mut [f64] {
        &mut self.store[self.start + j * self.height..][..self.height]
    }

    /// The columns before `j`, and those from `j` on.
    #[inline(always)]
    pub fn split_at_column(&mut self, j: usize) -> (&mut [f64], &mut [f64]) {
        let height = self.height;
        self.values_mut().split_at_mut(j * height)
    }

    #[inline(always)]
    pub fn values_mut(&mut self) -> &mut [f64] {
        &mut self.store[self.start..]
            [..self.height * self.columns.next_multiple_of(PANEL)]
    }

    /// The transpose, without padding and without copying.
    pub fn into_transpose(self) -> Array2<f64> {
        let end = self.start + self.height * self.columns;
        Array1::from(self.store)
            .slice_move(s![self.start..end])
            .into_shape_with_order((self.columns, self.height))
            .expect("the store holds height × columns values")
            .slice_move(s![.., ..self.rows])
    }

    /// The rows and columns without their padding.
    pub fn view(&self) -> ArrayView2<'_, f64> {
        let values = &self.store[self.start..][..self.height * self.columns];
        ArrayView2::from_shape((self.height, self.columns).f(), values)
            .expect("the store holds height × columns values")
            .slice_move(s![..self.rows, ..])
    }
}
