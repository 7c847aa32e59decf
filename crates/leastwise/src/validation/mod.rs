//! Estimating the error on rows that the model has not seen.
//!
//! [`refit`] is the definition. The shortcuts reach the same scores with less work, and give way to
//! refitting wherever they could differ from it.

mod bootstrap;
mod choose;
mod folds;
mod grid;
mod rare;
pub mod refit;
mod shortcuts;

pub use bootstrap::Bootstrap;
pub use choose::{Choice, choose_degree, choose_lambda};
pub use folds::{Folds, Split, hold_out};
pub use grid::{log_spaced, ridge_grid};

use crate::base::error::Result;
use crate::data::Data;
use crate::kernel::map_in_parallel;
use crate::model::{Model, mean_square};

/// The mean squared error of each row's prediction when its fold is held out.
///
/// Anything that the model learns, such as its scaling, levels and knots, is learnt afresh without
/// each fold. Rows with weights count in proportion to them.
///
/// ```
/// use leastwise::{Folds, Model, cross_validate, datasets};
///
/// let cats = datasets::cats();
/// let error = cross_validate(&Model::linear(), &cats.data()?, Folds::shuffled(10, 42))?;
/// assert!((2.0..2.5).contains(&error));
/// # Ok::<(), leastwise::Error>(())
/// ```
pub fn cross_validate(model: &Model, data: &Data, folds: Folds) -> Result<f64> {
    scores(&[*model], data, folds)?.swap_remove(0)
}

/// The scores of models that differ only in their degree, or only in λ.
fn scores(models: &[Model], data: &Data, folds: Folds) -> Result<Vec<Result<f64>>> {
    let one_row_each = folds.hold_one_row_each(data)?;
    let known = shortcuts::scores(models, data, folds)?;
    let errors = |model: &Model| {
        let by_leverage =
            one_row_each.then(|| shortcuts::left_out_errors(model, data)).flatten();
        by_leverage.unwrap_or_else(|| {
            // A fault that the whole data has too is not the fault of a fold.
            let errors = refit::errors_by_refitting(model, data, folds);
            errors.map_err(|error| model.fit(data).err().unwrap_or(error))
        })
    };
    let score = |(model, known): (&Model, &Option<f64>)| {
        known.map_or_else(|| mean_square(&errors(model)?, data), Ok)
    };
    // Only refitting is worth waking the threads for.
    if known.iter().filter(|score| score.is_none()).count() > 1 {
        Ok(map_in_parallel(models.iter().zip(&known).collect(), score))
    } else {
        Ok(models.iter().zip(&known).map(score).collect())
    }
}
