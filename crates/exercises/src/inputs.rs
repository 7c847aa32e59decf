//! Ordinary inputs, on which the known mistakes are told apart.

use leastwise::random::Random;
use leastwise_harness::argument::Vector;
use ndarray::{Array1, Array2};

/// Seeded inputs, small and round enough to rework on paper.
pub struct Draw(pub Random);

impl Draw {
    /// A whole number from `low` to `high` inclusive.
    pub fn count(&mut self, low: usize, high: usize) -> usize {
        low + self.0.below(high - low + 1)
    }

    /// A number with one decimal place.
    pub fn number(&mut self, low: f64, high: f64) -> f64 {
        tenths(low + (high - low) * self.0.uniform())
    }

    pub fn vector(&mut self, len: usize, low: f64, high: f64) -> Array1<f64> {
        Array1::from_shape_simple_fn(len, || self.number(low, high))
    }

    /// `first` and the numbers that follow it `gap` apart, shuffled.
    pub fn distinct(&mut self, len: usize, first: f64, gap: f64) -> Array1<f64> {
        let order = self.0.permutation(len);
        order.into_iter().map(|i| tenths(first + gap * i as f64)).collect()
    }

    /// Each value, moved by up to `noise`.
    pub fn near(&mut self, values: &Vector, noise: f64) -> Array1<f64> {
        values.mapv(|value| tenths(value + self.number(-noise, noise)))
    }

    /// A few positive points around a rising line.
    pub fn points(&mut self) -> (Array1<f64>, Array1<f64>) {
        let rows = self.count(4, 7);
        let x = self.vector(rows, 1.0, 5.0);
        let line = self.number(3.0, 5.0) * &x;
        (x, self.near(&line, 2.5))
    }

    /// A few rows of two or three features, and their targets.
    pub fn table(&mut self) -> (Array2<f64>, Array1<f64>) {
        let shape = (self.count(5, 7), self.count(2, 3));
        let features = Array2::from_shape_simple_fn(shape, || self.number(-2.0, 4.0));
        (features, self.vector(shape.0, 1.0, 20.0))
    }
}

fn tenths(value: f64) -> f64 {
    // Adding zero turns −0 into 0.
    (value * 10.0).round() / 10.0 + 0.0
}
