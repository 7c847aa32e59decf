use leastwise::standardize::mean;
use ndarray::ArrayRef1;
use std::collections::BTreeMap;

pub fn clustered_variance(
    x: &ArrayRef1<f64>,
    y: &ArrayRef1<f64>,
    clusters: &[usize],
) -> Option<f64> {
    let (across, up) = (x - mean(x), y - mean(y));
    let multipliers = &across / across.pow2().sum();
    let residuals = &up - multipliers.dot(&up) * &across;

    let mut totals = BTreeMap::new();
    for (row, label) in clusters.iter().enumerate() {
        *totals.entry(label).or_insert(0.0) += multipliers[row] * residuals[row];
    }
    let squares: f64 = totals.values().map(|total| total * total).sum();
    let count = totals.len() as f64;
    (totals.len() > 1).then(|| squares * count / (count - 1.0))
}
