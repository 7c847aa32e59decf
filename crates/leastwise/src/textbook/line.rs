//! The line with an intercept, f(x) = b + wx. Its weights travel together as `[b, w]`.

use ndarray::ArrayRef1;

/// ½ Σ (b + wxᵢ − yᵢ)²: half the sum of squared errors.
pub fn half_sum_loss(x: &ArrayRef1<f64>, y: &ArrayRef1<f64>, [b, w]: [f64; 2]) -> f64 {
    assert_eq!(x.len(), y.len(), "each x needs one y");
    let errors = b + w * x - y;
    errors.pow2().sum() / 2.0
}

/// The partial derivatives of the ½-sum loss, by b and by w.
pub fn half_sum_gradient(
    x: &ArrayRef1<f64>,
    y: &ArrayRef1<f64>,
    [b, w]: [f64; 2],
) -> [f64; 2] {
    assert_eq!(x.len(), y.len(), "each x needs one y");
    let errors = b + w * x - y;
    [errors.sum(), errors.dot(x)]
}

/// J(b, w): the ½-sum loss divided by N.
pub fn mean_line_loss(x: &ArrayRef1<f64>, y: &ArrayRef1<f64>, line: [f64; 2]) -> f64 {
    half_sum_loss(x, y, line) / x.len() as f64
}

/// ∂J/∂b and ∂J/∂w: the ½-sum gradient divided by N.
pub fn mean_line_gradient(
    x: &ArrayRef1<f64>,
    y: &ArrayRef1<f64>,
    line: [f64; 2],
) -> [f64; 2] {
    half_sum_gradient(x, y, line).map(|partial| partial / x.len() as f64)
}
