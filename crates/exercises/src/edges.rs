//! Inputs at the boundaries: small whole numbers, ties, zeros and the smallest sizes.
//!
//! Every number is a whole number times a power of two. Their sums and products are then exact,
//! so a tie is a tie in whatever order an answer does its arithmetic.

use leastwise::random::Random;
use ndarray::{Array1, Array2};

/// A factor that puts a number beyond any that merely seems large, and loses none of its digits.
pub const HUGE: f64 = (1_u64 << 40) as f64;
/// Small enough to defeat a tolerance such as 0.001. A guard against rounding, such as 1e-12,
/// is left alone.
const TINY: f64 = 1.0 / 1024.0;

/// The numbers from `low` to `high` times `unit`.
#[derive(Clone, Copy)]
struct Palette {
    low: i32,
    high: i32,
    unit: f64,
}

/// The fewer the numbers, the more the ties.
const PALETTES: [Palette; 10] = [
    Palette { low: 0, high: 1, unit: 1.0 },
    Palette { low: -1, high: 1, unit: 1.0 },
    Palette { low: 0, high: 3, unit: 1.0 },
    Palette { low: -2, high: 2, unit: 1.0 },
    Palette { low: -3, high: -1, unit: 1.0 },
    Palette { low: 1, high: 9, unit: 1.0 },
    Palette { low: -9, high: 9, unit: 1.0 },
    Palette { low: -8, high: 8, unit: 0.25 },
    Palette { low: -3, high: 3, unit: TINY },
    Palette { low: -999, high: 999, unit: 1.0 },
];

/// Draws the arguments of one call, mostly from one palette.
pub struct Edge {
    random: Random,
    palette: Palette,
}

impl Edge {
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        Self { palette: PALETTES[random.below(PALETTES.len())], random }
    }

    pub fn one_of<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.random.below(N)]
    }

    /// A whole number from `low` to `high` inclusive.
    pub fn count(&mut self, low: usize, high: usize) -> usize {
        low + self.random.below(high - low + 1)
    }

    /// A size: usually the smallest allowed or just above it, and now and then far more.
    pub fn len(&mut self, smallest: usize) -> usize {
        let spread = match self.random.below(100) {
            0..55 => 2,
            55..87 => 7,
            87..97 => 24,
            _ => 150,
        };
        self.count(smallest, smallest + spread)
    }

    pub fn number(&mut self) -> f64 {
        self.vector(1)[0]
    }

    pub fn pair(&mut self) -> [f64; 2] {
        let pair = self.vector(2);
        [pair[0], pair[1]]
    }

    /// A learning rate, from none at all to far too large.
    pub fn rate(&mut self) -> f64 {
        self.one_of([0.0, TINY, 0.0625, 0.125, 0.25, 0.5, 0.5, 1.0, 2.0])
    }

    pub fn vector(&mut self, len: usize) -> Array1<f64> {
        let Palette { low, high, unit } = self.palette();
        Array1::from_shape_simple_fn(len, || {
            unit * f64::from(low + self.count(0, (high - low) as usize) as i32)
        })
    }

    pub fn positive(&mut self, len: usize) -> Array1<f64> {
        self.vector(len).mapv(|value| if value == 0.0 { 1.0 } else { value.abs() })
    }

    /// Different numbers, in no order and not evenly spaced.
    pub fn distinct(&mut self, len: usize) -> Array1<f64> {
        let Palette { low, high, unit } = self.palette();
        let order = self.random.permutation((2 * len).max((high - low) as usize + 1));
        order[..len].iter().map(|&i| unit * f64::from(low + i as i32)).collect()
    }

    /// Two columns, with at least this many rows.
    pub fn points(&mut self, fewest_rows: usize) -> (Array1<f64>, Array1<f64>) {
        let rows = self.len(fewest_rows);
        (self.vector(rows), self.vector(rows))
    }

    /// Features, of which there may be none or more than there are rows, and their targets.
    pub fn table(&mut self, fewest_rows: usize) -> (Array2<f64>, Array1<f64>) {
        let columns = self.one_of([0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 6, 11]);
        let rows = self.len(fewest_rows) + self.one_of([0, columns]);
        let features =
            self.vector(rows * columns).into_shape_with_order((rows, columns));
        (features.expect("as many numbers as entries"), self.vector(rows))
    }

    fn palette(&mut self) -> Palette {
        let (usual, other) = (self.palette, self.one_of(PALETTES));
        self.one_of([usual, usual, usual, usual, other])
    }
}
