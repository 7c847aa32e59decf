//! The two loops that nearly all linear algebra comes down to.

use super::{Block, dispatch, vectorized};
use ndarray::{ArrayRef1, Zip};
use pulp::{Simd, WithSimd};

/// u · v = Σ uᵢvᵢ, with the widest vector instructions that this processor has.
pub fn dot(u: &ArrayRef1<f64>, v: &ArrayRef1<f64>) -> f64 {
    match (u.as_slice(), v.as_slice()) {
        (Some(u), Some(v)) if u.len() == v.len() => dot_slices(u, v),
        _ => u.dot(v),
    }
}

/// u ← u + αv, with the widest vector instructions that this processor has.
pub fn add_scaled(u: &mut ArrayRef1<f64>, alpha: f64, v: &ArrayRef1<f64>) {
    match (u.as_slice_mut(), v.as_slice()) {
        (Some(u), Some(v)) if u.len() == v.len() => vectorized(
            #[inline(always)]
            || add_scaled_slice(u, alpha, v),
        ),
        _ => Zip::from(u).and(v).for_each(|u, v| *u += alpha * v),
    }
}

#[inline(always)]
pub(crate) fn add_scaled_slice(u: &mut [f64], alpha: f64, v: &[f64]) {
    for (u, v) in u.iter_mut().zip(v) {
        *u += alpha * v;
    }
}

pub(crate) fn dot_slices(u: &[f64], v: &[f64]) -> f64 {
    dispatch(Dot(u, v))
}

struct Dot<'a>(&'a [f64], &'a [f64]);

impl WithSimd for Dot<'_> {
    type Output = f64;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> f64 {
        let ((u, u_rest), (v, v_rest)) =
            (S::as_simd_f64s(self.0), S::as_simd_f64s(self.1));
        let ((u, u_odd), (v, v_odd)) = (u.as_chunks::<4>(), v.as_chunks::<4>());
        // Four sums, so that no addition waits for the one before.
        let mut sums = [simd.splat_f64s(0.0); 4];
        for (u, v) in u.iter().zip(v) {
            for k in 0..4 {
                sums[k] = simd.mul_add_e_f64s(u[k], v[k], sums[k]);
            }
        }
        let (u_rest, v_rest) =
            (simd.partial_load_f64s(u_rest), simd.partial_load_f64s(v_rest));
        let mut sum = simd.mul_f64s(u_rest, v_rest);
        for (&u, &v) in u_odd.iter().zip(v_odd) {
            sum = simd.mul_add_e_f64s(u, v, sum);
        }
        for part in sums {
            sum = simd.add_f64s(sum, part);
        }
        simd.reduce_sum_f64s(sum)
    }
}

/// Adds Σ aⱼ·(column j) to `out`.
pub(crate) fn combine_columns(block: &Block, amounts: &[f64], out: &mut [f64]) {
    vectorized(
        #[inline(always)]
        || {
            for (j, &amount) in amounts.iter().enumerate() {
                add_scaled_slice(out, amount, block.column(j));
            }
        },
    );
}

/// Adds the squared length of each row of the block to `out`.
pub(crate) fn add_row_squares(block: &Block, out: &mut [f64]) {
    vectorized(
        #[inline(always)]
        || {
            for j in 0..block.columns() {
                for (sum, value) in out.iter_mut().zip(block.column(j)) {
                    *sum += value * value;
                }
            }
        },
    );
}
