//! Reaching the scores of refitting with less work. Each shortcut estimates its own error, and
//! gives way wherever that is too large, or wherever a fold would learn another design.

mod family;
mod fold_sums;
mod leave_one_out;
mod narrow;
mod quadratic;
mod ridge_path;

use super::Folds;
use super::folds::members;
use super::rare::folds_that_change_the_design;
use crate::base::error::Result;
use crate::data::{Data, Dataset};
use crate::design::{Design, Inputs};
use crate::model::Model;
use crate::solver::{LeastSquares, Solver};
use ndarray::Array1;
use quadratic::Quadratic;

/// A shortcut's score stands if its estimated relative error is below this.
const TOLERANCE: f64 = 1e-9;

/// With this many training rows or fewer, refitting costs nothing and the design may differ.
const FEW_ROWS: usize = 2;

/// The score of each of the `models`, which differ only in degree or only in λ, where all can be
/// had from the same sums.
pub(super) fn scores(
    models: &[Model],
    data: &Data,
    folds: Folds,
) -> Result<Vec<Option<f64>>> {
    let can_use_sums = |model: &Quadratic| model.solver == Solver::Auto;
    let mut eligible: Vec<Quadratic> =
        models.iter().filter_map(Quadratic::of).filter(can_use_sums).collect();
    let scores = match widest_design(&mut eligible, data) {
        Some((design, inputs)) => {
            from_sums(&eligible, (&design, &inputs), data, folds)?
        }
        None => Vec::new(),
    };
    let score = |model: &Model| {
        *scores.get(eligible.iter().position(|it| it.model() == *model)?)?
    };
    Ok(models.iter().map(score).collect())
}

/// Each row's error when it alone is held out, from one fit, if leaving a row out changes nothing
/// but the weights.
pub(super) fn left_out_errors(
    model: &Model,
    data: &Data,
) -> Option<Result<Array1<f64>>> {
    let model = Quadratic::of(model).filter(|model| !model.learns_scaling())?;
    let (_, inputs) = model.model().design(data).ok()?;
    let is_learnt = inputs.x.is_owned() || data.counted_rows().is_some();
    let rows = Vec::from_iter(0..data.rows());
    let refitted = match data.rows() - 1 <= FEW_ROWS {
        true => rows,
        false => folds_that_change_the_design(data, model.degree, &rows),
    };
    (!is_learnt).then(|| leave_one_out::errors(&model, data, &refitted))
}

/// The design of the highest degree that has one. Models of higher degree are removed.
fn widest_design<'a>(
    models: &mut Vec<Quadratic>,
    data: &Data<'a>,
) -> Option<(Design, Inputs<'a>)> {
    loop {
        let widest = *models.iter().max_by_key(|model| model.degree)?;
        match widest.model().design(data) {
            Ok(learnt) => return Some(learnt),
            Err(_) => models.retain(|model| model.degree < widest.degree),
        }
    }
}

fn from_sums(
    models: &[Quadratic],
    (design, inputs): (&Design, &Inputs),
    data: &Data,
    folds: Folds,
) -> Result<Vec<Option<f64>>> {
    let (rows, (fold_of, count)) = (data.rows(), folds.fold_of(data)?);
    let degree = models.iter().map(|model| model.degree).max().unwrap_or(0);
    let may_change =
        degree > 1 || (0..data.features()).any(|j| data.names().is_factor(j));
    // The inputs are a copy just when knots or fills were learnt from the rows.
    if inputs.x.is_owned()
        || data.counted_rows().is_some()
        || may_change
            && (rows - rows.div_ceil(count) <= FEW_ROWS
                || !folds_that_change_the_design(data, degree, &fold_of).is_empty())
    {
        return Ok(Vec::new());
    }
    if let Some(narrow) = narrow::equivalent(models, design, inputs) {
        let turned =
            |model: &Quadratic| Model { intercept: design.intercept, ..model.model() };
        let scores = super::scores(
            &Vec::from_iter(models.iter().map(turned)),
            &Dataset { clusters: data.clusters().map(Vec::from), ..narrow }.data()?,
            folds,
        )?;
        Ok(scores.into_iter().map(Result::ok).collect())
    } else if count == rows && !models.iter().any(Quadratic::learns_scaling) {
        Ok(leave_one_out::along_path(models, design, inputs).unwrap_or_default())
    } else {
        Ok(fold_sums::scores(models, design, inputs, &members(&fold_of, count)))
    }
}

/// A sum of squared errors in working units as a score, if its `error` is small enough.
fn accept(squares: f64, error: f64, task: &LeastSquares) -> Option<f64> {
    let unit = task.basis.target_unit();
    let score = squares / task.inputs.total_weight * unit * unit;
    (error < TOLERANCE * squares && score.is_normal()).then_some(score)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::data::Names;
    use crate::validation::log_spaced;
    use ndarray::Array2;

    // Agreement with refitting would prove nothing if every shortcut gave way to refitting.
    #[test]
    fn ordinary_data_takes_the_shortcuts() -> Result<()> {
        let mut random = Random::new(1);
        let x = Array2::from_shape_fn((200, 9), |(i, j)| {
            if j == 0 { (i % 3) as f64 } else { random.normal() }
        });
        let y = x.rows().into_iter().map(|row| row.sum() + random.normal()).collect();
        let names =
            Names::new("abcdefghi".chars(), "y").with_levels(0, ["p", "q", "r"]);
        let plain = Dataset { names, ..Dataset::new(x, y) };
        let weighted =
            Dataset { row_weights: Some(plain.feature(1).exp()), ..plain.clone() };
        let ridges = |model: Model| {
            Vec::from_iter(
                log_spaced(10.0, 1e5, 8).into_iter().map(|it| model.ridge(it)),
            )
        };
        let (raw, standardized) =
            (ridges(Model::linear()), ridges(Model::linear().standardize()));
        for data in [plain.data()?, weighted.data()?] {
            for models in
                [&raw, &standardized, &[0, 1, 2].map(Model::polynomial).to_vec()]
            {
                assert!(
                    scores(models, &data, Folds::shuffled(5, 1))?
                        .iter()
                        .all(Option::is_some)
                );
            }
            assert!(
                scores(&raw, &data, Folds::leave_one_out())?
                    .iter()
                    .all(Option::is_some)
            );
            assert!(left_out_errors(&Model::linear(), &data).is_some());
        }
        let wide = Dataset::new(
            plain.x.slice(ndarray::s![..4, 1..]).to_owned(),
            Array1::ones(4),
        );
        let (design, inputs) = raw[0].design(&wide.data()?)?;
        let models: Vec<_> = raw.iter().filter_map(Quadratic::of).collect();
        assert!(narrow::equivalent(&models, &design, &inputs).is_some());
        Ok(())
    }
}
