//! The tuned loops: blocks, vector instructions and threads.
//!
//! Nothing here knows about regression. Work is always divided by the shape of the data and
//! never by the number of threads, so results do not depend on how many there are.

mod block;
mod combinations;
mod extent;
mod gather;
mod products;
mod split;
mod vector;

pub(crate) use block::{Block, PANEL, STRIP};
pub(crate) use combinations::{Combinations, STREAMS};
pub(crate) use extent::{Extent, extents, weighted_sums};
pub(crate) use gather::{Rows, gather};
pub(crate) use products::{add_cross_products, fill_lower_triangle};
pub(crate) use split::{fill_in_parallel, join, map_in_parallel, reduce_in_parallel};
pub(crate) use vector::{
    add_row_squares, add_scaled_slice, combine_columns, dot_slices,
};
pub use vector::{add_scaled, dot};

/// Runs `work` compiled for the widest vector instructions that this processor has.
///
/// Only inlined code benefits, so mark the closure and all that it calls `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    struct Inlined<F>(F);
    impl<T, F: FnOnce() -> T> pulp::WithSimd for Inlined<F> {
        type Output = T;
        #[inline(always)]
        fn with_simd<S: pulp::Simd>(self, _: S) -> T {
            self.0()
        }
    }
    dispatch(Inlined(work))
}

/// Runs `kernel` with the widest vector instructions. WebAssembly gets the plain version alone,
/// since a browser refuses a whole module for one instruction that it does not know.
#[inline(always)]
fn dispatch<K: pulp::WithSimd>(kernel: K) -> K::Output {
    if cfg!(target_family = "wasm") {
        kernel.with_simd(pulp::Scalar)
    } else {
        pulp::Arch::new().dispatch(kernel)
    }
}

/// Asks for memory that will be read soon. It is only a hint, so any address will do.
#[inline(always)]
fn prefetch(_address: *const f64) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
        sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(_address.cast());
    }
}
