use leastwise::standardize::mean;
use ndarray::ArrayRef1;

pub fn power_law(x: &ArrayRef1<f64>, y: &ArrayRef1<f64>) -> Option<[f64; 2]> {
    if x.iter().chain(y).any(|&value| value <= 0.0) {
        return None;
    }
    let (log_x, log_y) = (x.ln(), y.ln());
    let u = &log_x - mean(&log_x);
    let w = u.dot(&log_y) / u.dot(&u);
    let b = mean(&log_y) - w * mean(&log_x);
    Some([b.exp(), w])
}
