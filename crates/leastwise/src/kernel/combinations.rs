//! Taking combinations of columns from a panel of others: the inner loop of Cholesky's
//! factorisation and of substitution.

use super::block::PANEL;
use super::dispatch;
use pulp::{Simd, WithSimd};

/// The processor can prefetch about this many columns at once.
pub(crate) const STREAMS: usize = 32;

/// From row `top` down, each column of `panel` loses a combination of the columns of `sources`.
/// `amounts[k]` says how much of source k each one loses.
pub(crate) struct Combinations<'a> {
    pub sources: &'a [f64],
    pub panel: &'a mut [f64],
    pub top: usize,
    pub amounts: &'a [[f64; PANEL]],
}

impl Combinations<'_> {
    pub fn subtract(self) {
        dispatch(self);
    }
}

impl WithSimd for Combinations<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let pairs = self.panel.len() / PANEL / S::F64_LANES / 2;
        let before = S::as_simd_f64s(self.sources).0.as_chunks::<2>().0;
        let panel = S::as_mut_simd_f64s(self.panel).0.as_chunks_mut::<2>().0;
        for (sources, amounts) in
            before.chunks(STREAMS * pairs).zip(self.amounts.chunks(STREAMS))
        {
            for row in self.top / S::F64_LANES / 2..pairs {
                let mut tile = [panel[row]; PANEL];
                for (t, pair) in tile.iter_mut().enumerate() {
                    *pair = panel[t * pairs + row];
                }
                for (k, amounts) in amounts.iter().enumerate() {
                    let source = sources[k * pairs + row];
                    for (pair, &amount) in tile.iter_mut().zip(amounts) {
                        let amount = simd.splat_f64s(amount);
                        pair[0] =
                            simd.negate_mul_add_e_f64s(amount, source[0], pair[0]);
                        pair[1] =
                            simd.negate_mul_add_e_f64s(amount, source[1], pair[1]);
                    }
                }
                for (t, pair) in tile.into_iter().enumerate() {
                    panel[t * pairs + row] = pair;
                }
            }
        }
    }
}
