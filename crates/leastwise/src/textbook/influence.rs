//! Two measures that are read from the residuals: of one row's influence, and of serial correlation.

use ndarray::{ArrayRef1, s};

/// D = (t² / P) · h / (1 − h): how far the weights move when one row is left out, in
/// standard errors. It is Cook's distance, for a standardised residual t and leverage h.
pub fn cooks_distance(
    standardized_residual: f64,
    leverage: f64,
    parameters: f64,
) -> f64 {
    standardized_residual.powi(2) / parameters * leverage / (1.0 - leverage)
}

/// d = Σ (rᵢ − rᵢ₋₁)² / Σ rᵢ², of Durbin and Watson: near 2 if each residual is
/// unrelated to the one before, and near 0 if it follows it closely.
pub fn durbin_watson(residuals: &ArrayRef1<f64>) -> f64 {
    let steps = &residuals.slice(s![1..]) - &residuals.slice(s![..-1]);
    steps.dot(&steps) / residuals.dot(residuals)
}
