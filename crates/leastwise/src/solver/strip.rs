//! Double-double numbers laid out for vector instructions.

use crate::base::precise::Precise;
use crate::kernel::STRIP;

/// Precise numbers with their halves apart, so that loops over them become vector instructions.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Strip {
    pub high: [f64; STRIP],
    pub low: [f64; STRIP],
}

impl Strip {
    pub const ZERO: Self = Self { high: [0.0; STRIP], low: [0.0; STRIP] };
    pub const ONE: Self = Self { high: [1.0; STRIP], ..Self::ZERO };

    #[inline(always)]
    pub fn get(&self, i: usize) -> Precise {
        Precise { high: self.high[i], low: self.low[i] }
    }

    #[inline(always)]
    pub fn update(&mut self, f: impl Fn(usize, Precise) -> Precise) {
        for i in 0..STRIP {
            Precise { high: self.high[i], low: self.low[i] } = f(i, self.get(i));
        }
    }

    pub fn total(&self) -> Precise {
        (0..STRIP).fold(Precise::default(), |sum, i| sum + self.get(i)).tidied()
    }
}
