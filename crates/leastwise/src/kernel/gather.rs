//! Copying rows of any layout into a block.

use super::{Block, prefetch};
use ndarray::ArrayView2;
use std::ops::Range;

/// Some of the rows of a table.
#[derive(Debug, Clone)]
pub(crate) enum Rows<'a> {
    Run(Range<usize>),
    Picked(&'a [usize]),
}

impl<'a> Rows<'a> {
    pub fn len(&self) -> usize {
        match self {
            Self::Run(run) => run.len(),
            Self::Picked(picked) => picked.len(),
        }
    }

    /// The rows at these positions of the list.
    pub fn part(&self, part: Range<usize>) -> Self {
        match self {
            Self::Run(run) => Self::Run(run.start + part.start..run.start + part.end),
            Self::Picked(picked) => Self::Picked(&picked[part]),
        }
    }

    /// Consecutive parts of at most `size` rows.
    pub fn chunks(self, size: usize) -> impl Iterator<Item = Self> {
        let len = self.len();
        (0..len).step_by(size).map(move |start| self.part(start..len.min(start + size)))
    }

    #[inline(always)]
    pub fn get(&self, i: usize) -> usize {
        match self {
            Self::Run(run) => run.start + i,
            Self::Picked(picked) => picked[i],
        }
    }
}

/// Copies the given rows of `x` into the block, from its column `first` on.
pub(crate) fn gather(x: ArrayView2<f64>, rows: &Rows, first: usize, block: &mut Block) {
    let (width, places) = (x.ncols(), first..first + x.ncols());
    let done = match x.as_slice() {
        _ if width < 2 || x.strides()[1] != 1 => 0,
        Some(values) => transpose(|i| &values[i * width..], rows, &places, block),
        None => {
            transpose(|i| x.row(i).to_slice().unwrap_or_default(), rows, &places, block)
        }
    };
    if done == rows.len() {
        return;
    }
    for (source, place) in x.columns().into_iter().zip(places) {
        let column = &mut block.column_mut(place)[..rows.len()];
        match (source.as_slice(), rows) {
            (Some(values), Rows::Run(run)) => {
                column.copy_from_slice(&values[run.clone()])
            }
            _ => (done..rows.len()).for_each(|i| column[i] = source[rows.get(i)]),
        }
    }
}

/// Turns rows into columns eight rows at a time, so that each write fills a cache line.
/// Returns how many rows that covered.
fn transpose<'a>(
    row: impl Fn(usize) -> &'a [f64],
    rows: &Rows,
    places: &Range<usize>,
    block: &mut Block,
) -> usize {
    let (height, whole) = (block.height(), rows.len() / 8 * 8);
    let values = block.values_mut();
    for top in (0..whole).step_by(8) {
        let mut eight: [&[f64]; 8] = [&[]; 8];
        for (i, slot) in eight.iter_mut().enumerate() {
            *slot = &row(rows.get(top + i))[..places.len()];
        }
        let ahead = eight[0].as_ptr().wrapping_add(8 * places.len().max(128));
        for (j, place) in places.clone().enumerate() {
            prefetch(ahead.wrapping_add(8 * j));
            for (cell, row) in values[place * height + top..][..8].iter_mut().zip(eight)
            {
                *cell = row[j];
            }
        }
    }
    whole
}
