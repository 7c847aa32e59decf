use ndarray::ArrayRef1;

pub fn weighted_line(
    x: &ArrayRef1<f64>,
    y: &ArrayRef1<f64>,
    sigma: &ArrayRef1<f64>,
) -> [f64; 2] {
    let row_weights = 1.0 / sigma.pow2();
    let mean = |values: &ArrayRef1<f64>| row_weights.dot(values) / row_weights.sum();
    let (across, up) = (x - mean(x), y - mean(y));
    let w = mean(&(&across * &up)) / mean(&across.pow2());
    [mean(y) - w * mean(x), w]
}
