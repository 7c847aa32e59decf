use leastwise::correlation::covariance;
use leastwise::standardize::mean;
use ndarray::{Array1, ArrayRef1};

pub fn expected_retest(
    first: &ArrayRef1<f64>,
    second: &ArrayRef1<f64>,
    cutoff: f64,
) -> Option<f64> {
    let chosen: Array1<f64> = first.iter().copied().filter(|&x| x < cutoff).collect();
    if chosen.is_empty() {
        return None;
    }
    let slope = covariance(first, second) / covariance(first, first);
    Some(mean(second) + slope * (mean(&chosen) - mean(first)))
}
