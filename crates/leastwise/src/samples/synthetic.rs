//! Made-up data whose true curve is known.

use crate::base::random::Random;
use crate::data::Dataset;
use ndarray::Array1;
use std::f64::consts::TAU;

/// sin(2πx): the curve behind [`noisy_sine`].
pub fn sine(x: f64) -> f64 {
    // The standard library's sine differs between platforms in the last digit.
    libm::sin(TAU * x)
}

/// `rows` evenly spaced x from 0 to 1, with y = sin(2πx) plus noise.
pub fn noisy_sine(rows: usize, noise: f64, seed: u64) -> Dataset {
    noisy_curve(sine, Array1::linspace(0.0, 1.0, rows), noise, seed)
}

/// y = curve(x) plus normal noise whose standard deviation is `noise`.
pub fn noisy_curve(
    curve: impl Fn(f64) -> f64,
    x: Array1<f64>,
    noise: f64,
    seed: u64,
) -> Dataset {
    let mut random = Random::new(seed);
    let y = x.mapv(|x| curve(x) + noise * random.normal());
    Dataset::one_feature(x, y)
}
