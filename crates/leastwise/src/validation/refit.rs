//! Cross-validation by its definition. Every shortcut must agree with this.

use super::{Folds, Split};
use crate::base::error::{Error, Result};
use crate::data::Data;
use crate::model::Model;
use ndarray::Array1;

/// Fits the model to every row but those in `test`, and returns its errors on those.
pub fn held_out_errors(
    model: &Model,
    data: &Data,
    test: &[usize],
) -> Result<Array1<f64>> {
    let split = Split::holding_out(test, data.rows());
    let fit = model.fit(&data.select(&split.train).data()?)?;
    fit.residuals(&data.select(test).data()?)
}

/// Each row's error when its fold is held out. Their mean square is the score.
pub fn errors_by_refitting(
    model: &Model,
    data: &Data,
    folds: Folds,
) -> Result<Array1<f64>> {
    let mut errors = Array1::zeros(data.rows());
    for (fold, test) in folds.of(data)?.iter().enumerate() {
        let in_fold = |cause| Error::InFold { fold, cause: Box::new(cause) };
        let fold_errors = held_out_errors(model, data, test).map_err(in_fold)?;
        for (&row, error) in test.iter().zip(fold_errors) {
            errors[row] = error;
        }
    }
    Ok(errors)
}

/// r / (1 − h): the error that a row would have had if it had been left out, from its
/// residual r and its leverage h in the fit to all the rows.
pub fn left_out_error(residual: f64, leverage: f64) -> f64 {
    residual / (1.0 - leverage)
}
