use ndarray::{Array1, ArrayRef1};

pub fn within_slope(
    x: &ArrayRef1<f64>,
    y: &ArrayRef1<f64>,
    groups: &[usize],
    levels: usize,
) -> f64 {
    let mut totals = Array1::<f64>::zeros(levels);
    let mut counts = Array1::<f64>::zeros(levels);
    for (i, &group) in groups.iter().enumerate() {
        totals[group] += x[i];
        counts[group] += 1.0;
    }
    let means = Array1::from_iter(groups.iter().map(|&g| totals[g] / counts[g]));
    let v = x - means;
    v.dot(y) / v.dot(&v)
}
