//! Reading a model whose target is a logarithm.

use super::standardize::mean;
use ndarray::ArrayRef1;

/// 100 (eᵈ − 1): the percentage by which y changes when ln y changes by d.
pub fn percent_change(log_change: f64) -> f64 {
    100.0 * (log_change.exp() - 1.0)
}

/// The mean of eʳ over the residuals of a fit to ln y. It turns e to the power of a
/// prediction into an estimate of the mean of y (Duan, 1983).
pub fn smearing_factor(residuals: &ArrayRef1<f64>) -> f64 {
    mean(&residuals.exp())
}
