//! Arithmetic with about 32 digits, by carrying each number's rounding error beside it.

use std::ops::{Add, Div, Mul, Neg, Sub};

/// The number `high + low`, where `low` is what `high` had no room for. Also called a
/// double-double.
///
/// ```
/// use leastwise::precise::Precise;
///
/// assert_eq!(1e16 + 1.0 - 1e16, 0.0);
/// let big = Precise::from(1e16);
/// assert_eq!((big + Precise::from(1.0) - big).rounded(), 1.0);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Precise {
    /// The leading digits.
    pub high: f64,
    /// The rest.
    pub low: f64,
}

/// a + b exactly: the rounded sum, and what the rounding lost (Knuth).
#[inline(always)]
pub fn exact_sum(a: f64, b: f64) -> Precise {
    let high = a + b;
    let part_of_b = high - a;
    let part_of_a = high - part_of_b;
    Precise { high, low: (a - part_of_a) + (b - part_of_b) }
}

/// a × b exactly. `mul_add` rounds only once, so it can see what the product lost.
#[inline(always)]
pub fn exact_product(a: f64, b: f64) -> Precise {
    let high = a * b;
    Precise { high, low: a.mul_add(b, -high) }
}

impl Precise {
    /// The nearest `f64`.
    #[inline(always)]
    pub fn rounded(self) -> f64 {
        self.high + self.low
    }

    /// The same number with as much as possible in `high`. After a sum that cancelled, do this
    /// before multiplying.
    #[inline(always)]
    pub fn tidied(self) -> Self {
        exact_sum(self.high, self.low)
    }
}

impl From<f64> for Precise {
    #[inline(always)]
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

impl Add for Precise {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let Self { high, low } = exact_sum(self.high, other.high);
        Self { high, low: (low + other.low) + self.low }
    }
}

impl Mul for Precise {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let Self { high, low } = exact_product(self.high, other.high);
        let low = self.high.mul_add(other.low, low);
        Self { high, low: self.low.mul_add(other.high, low) }
    }
}

impl Div for Precise {
    type Output = Self;
    /// Long division, in which each digit is an `f64`.
    fn div(self, other: Self) -> Self {
        let high = self.high / other.high;
        let remainder = self - other * high.into();
        exact_sum(high, remainder.rounded() / other.high)
    }
}

impl Neg for Precise {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl Sub for Precise {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}
