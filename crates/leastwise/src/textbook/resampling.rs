//! The bootstrap: letting the sample stand in for the population.
//!
//! [`Bootstrap`](crate::Bootstrap) is the checked form, for a whole model.

use super::standardize::quantile;
use crate::base::random::Random;

/// `count` numbers below `count`, drawn with replacement.
pub fn resample(count: usize, random: &mut Random) -> Vec<usize> {
    (0..count).map(|_| random.below(count)).collect()
}

/// The interval that holds the middle share `level` of the estimates.
pub fn percentile_interval(estimates: &[f64], level: f64) -> [f64; 2] {
    let mut sorted = estimates.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    [1.0 - level, 1.0 + level].map(|twice| quantile(&sorted, twice / 2.0))
}
