//! The smallest, largest and mean value of every column, in one pass.

use super::{add_scaled, dispatch, dot, prefetch, reduce_in_parallel};
use ndarray::{Array1, ArrayView1, ArrayView2, Axis, s};
use pulp::{Simd, WithSimd};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Extent {
    pub min: f64,
    pub max: f64,
    /// Not finite if any value is not.
    pub mean: f64,
}

impl Extent {
    const EMPTY: Self = Self { min: f64::INFINITY, max: f64::NEG_INFINITY, mean: 0.0 };

    /// One value, which has this `share` in the mean.
    #[inline(always)]
    fn of(value: f64, share: f64) -> Self {
        Self { min: value, max: value, mean: value * share }
    }

    pub fn magnitude(self) -> f64 {
        self.min.abs().max(self.max.abs())
    }

    /// Each mean holds only its share of the whole column's, so they add.
    #[inline(always)]
    fn merge(self, other: Self) -> Self {
        Self {
            min: if other.min < self.min { other.min } else { self.min },
            max: if other.max > self.max { other.max } else { self.max },
            mean: self.mean + other.mean,
        }
    }
}

pub(crate) fn extents(x: ArrayView2<f64>) -> Vec<Extent> {
    // Dividing before adding keeps the sum of values near 1e308 finite.
    let share = 1.0 / x.nrows() as f64;
    let task =
        |rows: std::ops::Range<usize>| scan(x.slice_axis(Axis(0), rows.into()), share);
    reduce_in_parallel(x.nrows(), x.ncols().div_ceil(8), 0, &task, &merge_all)
}

/// Σ aᵢxᵢ over the rows xᵢ of `x`.
pub(crate) fn weighted_sums(x: ArrayView2<f64>, a: ArrayView1<f64>) -> Array1<f64> {
    let task = |rows: std::ops::Range<usize>| {
        let (x, a) = (x.slice(s![rows.clone(), ..]), a.slice(s![rows]));
        if x.strides()[0] == 1 {
            return x.map_axis(Axis(0), |column| dot(&column, &a));
        }
        let mut sums = Array1::zeros(x.ncols());
        x.rows()
            .into_iter()
            .zip(a)
            .for_each(|(row, &a)| add_scaled(&mut sums, a, &row));
        sums
    };
    reduce_in_parallel(x.nrows(), x.ncols().div_ceil(4), 0, &task, &|a, b| a + b)
}

/// Reads `x` in the order in which it lies in memory.
fn scan(x: ArrayView2<f64>, share: f64) -> Vec<Extent> {
    let width = x.ncols();
    if width == 0 {
        Vec::new()
    } else if let Some(values) = x.as_slice() {
        // Eight short rows at a time fill whole vectors, and a few vectors can overlap in time.
        let lanes = if width < 64 { 8 * width * (3 / width).max(1) } else { width };
        dispatch(Scan { runs: values.chunks(lanes), lanes, width, share })
    } else if x.strides()[1] == 1 && width > 1 {
        let runs = x.rows().into_iter().filter_map(|row| row.to_slice());
        dispatch(Scan { runs, lanes: width, width, share })
    } else if width > 1 && x.strides()[0] == 1 {
        x.axis_chunks_iter(Axis(1), 1).flat_map(|column| scan(column, share)).collect()
    } else {
        let copies = x.axis_chunks_iter(Axis(0), 256);
        let parts = copies.map(|rows| scan(rows.as_standard_layout().view(), share));
        parts.fold(vec![Extent::EMPTY; width], merge_all)
    }
}

fn merge_all(a: Vec<Extent>, b: Vec<Extent>) -> Vec<Extent> {
    a.iter().zip(b).map(|(a, b)| a.merge(b)).collect()
}

/// Runs of `lanes` values, of which the last may be shorter. Position k of each belongs to
/// column k mod `width`.
struct Scan<Runs> {
    runs: Runs,
    lanes: usize,
    width: usize,
    share: f64,
}

impl<'a, Runs: Iterator<Item = &'a [f64]>> WithSimd for Scan<Runs> {
    type Output = Vec<Extent>;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) -> Vec<Extent> {
        let empty = [Extent::EMPTY.min, Extent::EMPTY.max, 0.0]
            .map(|value| simd.splat_f64s(value));
        let mut running = vec![empty; self.lanes.div_ceil(S::F64_LANES)];
        let share = simd.splat_f64s(self.share);
        // Several runs at a time, so that each running extent stays in registers for a while.
        let mut batch: [&[f64]; 8] = [&[]; 8];
        let mut whole = batch.len();
        while whole == batch.len() {
            batch.fill_with(|| self.runs.next().unwrap_or_default());
            whole = batch.iter().filter(|run| run.len() == self.lanes).count();
            for (k, triple) in running.iter_mut().enumerate() {
                let (start, [mut min, mut max, mut sum]) = (k * S::F64_LANES, *triple);
                for run in &batch[..whole] {
                    let values = match S::as_simd_f64s(run).0.get(k) {
                        Some(&values) => values,
                        None => simd.partial_load_f64s(&run[start..]),
                    };
                    prefetch(run.as_ptr().wrapping_add(start + 8 * self.lanes.max(64)));
                    (min, max) =
                        (simd.min_f64s(min, values), simd.max_f64s(max, values));
                    sum = simd.mul_add_e_f64s(values, share, sum);
                }
                *triple = [min, max, sum];
            }
        }

        let mut extents = vec![Extent::EMPTY; self.width];
        let mut columns = (0..self.width).cycle();
        for (k, triple) in running.iter().enumerate() {
            let values: &[f64] = pulp::bytemuck::cast_slice(triple);
            for (i, j) in
                (0..S::F64_LANES.min(self.lanes - k * S::F64_LANES)).zip(&mut columns)
            {
                let [min, max, mean] =
                    [0, 1, 2].map(|part| values[part * S::F64_LANES + i]);
                extents[j] = extents[j].merge(Extent { min, max, mean });
            }
        }
        for row in batch[whole].chunks(self.width) {
            for (extent, &value) in extents.iter_mut().zip(row) {
                *extent = extent.merge(Extent::of(value, self.share));
            }
        }
        extents
    }
}
