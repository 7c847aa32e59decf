//! Leave-one-out errors from a single fit, by way of the leverages.

use super::family::Family;
use super::quadratic::Quadratic;
use super::ridge_path::{Bidiagonal, RidgePath};
use super::{TOLERANCE, accept};
use crate::base::error::{Error, Result};
use crate::data::Data;
use crate::design::{Design, Inputs};
use crate::kernel::{Block, Rows, fill_lower_triangle, vectorized};
use crate::solver::{Pace, SUM_ERROR};
use crate::validation::refit::{held_out_errors, left_out_error};
use ndarray::{Array1, Array2, Zip, linalg::general_mat_mul, s};

/// Each row's error when it alone is held out. The rows in `refitted` change the design.
pub(super) fn errors(
    model: &Quadratic,
    data: &Data,
    refitted: &[usize],
) -> Result<Array1<f64>> {
    let model = &model.model();
    let fit = model.fit(data)?;
    let (mut errors, leverages) = (fit.residuals(data)?, fit.leverage(data)?);
    // Near leverage 1 the formula divides by rounding error, so those few rows are refitted too.
    let too_close = (fit.leverage_error() / TOLERANCE).min(0.5);
    for (row, (error, &leverage)) in errors.iter_mut().zip(&leverages).enumerate() {
        *error = if 1.0 - leverage > too_close && refitted.binary_search(&row).is_err()
        {
            left_out_error(*error, leverage)
        } else {
            held_out_errors(model, data, &[row]).map_err(|cause| match cause {
                Error::TooFewRows { .. }
                | Error::ConstantColumn { .. }
                | Error::DependentColumn { .. } => Error::LeverageOne { row },
                cause => Error::InFold { fold: row, cause: Box::new(cause) },
            })?[0]
        };
    }
    Ok(errors)
}

/// The scores of many ridge penalties in two passes, where that is reliable.
pub(super) fn along_path(
    models: &[Quadratic],
    design: &Design,
    inputs: &Inputs,
) -> Option<Vec<Option<f64>>> {
    models.iter().any(|model| model.penalty.ridge > 0.0).then_some(())?;
    let family = Family::in_each_basis(models, design, inputs).next()?;
    path_scores(&family, &family.path_lambdas()?)
}

fn path_scores(family: &Family, lambdas: &[f64]) -> Option<Vec<Option<f64>>> {
    let (basis, inputs, intercept) =
        (&family.task.basis, family.task.inputs, family.task.design.intercept);
    let (rows, p) = (inputs.rows(), basis.width());
    let mut sums = basis.cross_products(inputs, Rows::Run(0..rows));
    fill_lower_triangle(&mut sums);
    let charges = family.unit_penalty(sums.view())?.diag().sqrt();
    let path = RidgePath::new(sums.view(), &charges, intercept, &sums.diag().sqrt());
    let recurrences: Vec<_> =
        lambdas.iter().map(|&lambda| recurrence(&path.factor(lambda))).collect();
    let start = Start {
        fit: path.mean_target(),
        leverage: if intercept { 1.0 / sums[[0, 0]] } else { 0.0 },
    };

    let absorb = |totals: &mut Array2<f64>, block: &mut Block| {
        let mut turned = Array2::zeros((
            path.directions.nrows(),
            block.rows().next_multiple_of(WIDTH),
        ));
        let mut filled = turned.slice_mut(s![.., ..block.rows()]);
        general_mat_mul(
            1.0,
            &path.directions,
            &block.view().slice(s![.., ..p]).t(),
            0.0,
            &mut filled,
        );
        let [roots, targets] =
            [0, p].map(|j| block.column(j)[..block.rows()].chunks(WIDTH));
        for (k, rows) in roots.zip(targets).enumerate() {
            let strip = turned.slice(s![.., k * WIDTH..(k + 1) * WIDTH]).to_owned();
            let strip = strip.as_slice().unwrap_or_default().as_chunks().0;
            Zip::from(totals.rows_mut()).and(&recurrences).for_each(
                |mut total, steps| {
                    let [squares, magnified] = sum_strip(strip, rows, steps, start);
                    total[0] += squares;
                    total[1] += magnified;
                },
            );
        }
    };
    let pace = Pace { nanos: p * (p + 2 * lambdas.len()) / 30, fewest: 0, block: 256 };
    let totals = basis.fold(
        inputs,
        Rows::Run(0..rows),
        pace,
        || Array2::zeros((lambdas.len(), 2)),
        absorb,
        |a, b| a + b,
    );

    let scores = totals.rows().into_iter().zip(lambdas).map(|(total, &lambda)| {
        // Fitted values and leverages are each out by about this much, relative to their size.
        let relative = SUM_ERROR * path.condition(lambda);
        let error = relative
            * ((sums[[p, p]] * total[1]).sqrt() + (total[0] * total[1]).sqrt());
        accept(total[0], error, &family.task).filter(|_| lambda > 0.0)
    });
    Some(scores.collect())
}

/// Rows handled together: enough to keep the vector units busy.
const WIDTH: usize = 32;

/// What the intercept alone gives a row of weight 1.
#[derive(Clone, Copy)]
struct Start {
    fit: f64,
    leverage: f64,
}

/// With u = D^(−½)L⁻¹x, the leverage is Σ uₖ² and the fitted value is Σ uₖzₖ. For each k this
/// gives a, b and z, where uₖ = a·xₖ + b·uₖ₋₁.
fn recurrence(factor: &Bidiagonal) -> Vec<[f64; 3]> {
    let roots = factor.pivots.sqrt();
    let step = |k: usize| {
        [
            1.0 / roots[k],
            -factor.below[k] * roots[k.saturating_sub(1)] / roots[k],
            factor.z[k] * roots[k],
        ]
    };
    (0..roots.len()).map(step).collect()
}

/// Σ e² over a strip of rows, and Σ (e / (1 − h))², which says how much errors in it are magnified.
fn sum_strip(
    strip: &[[f64; WIDTH]],
    (roots, targets): (&[f64], &[f64]),
    steps: &[[f64; 3]],
    start: Start,
) -> [f64; 2] {
    vectorized(
        #[inline(always)]
        || {
            let (mut u, mut fit, mut leverage) =
                ([0.0; WIDTH], [0.0; WIDTH], [0.0; WIDTH]);
            // The intercept's column holds the root of each row's weight.
            for (i, root) in roots.iter().enumerate().take(WIDTH) {
                (fit[i], leverage[i]) =
                    (start.fit * root, start.leverage * root * root);
            }
            for (x, &[a, b, z]) in strip.iter().zip(steps) {
                for i in 0..WIDTH {
                    u[i] = b.mul_add(u[i], a * x[i]);
                    leverage[i] = u[i].mul_add(u[i], leverage[i]);
                    fit[i] = z.mul_add(u[i], fit[i]);
                }
            }
            let (mut errors, mut magnified) = ([0.0; WIDTH], [0.0; WIDTH]);
            for (i, y) in targets.iter().enumerate().take(WIDTH) {
                errors[i] = left_out_error(y - fit[i], leverage[i]);
                magnified[i] = left_out_error(errors[i], leverage[i]);
            }
            [errors, magnified]
                .map(|values| ndarray::aview1(&values).dot(&ndarray::aview1(&values)))
        },
    )
}
