//! What a reader gets by each foreseen slip in a question that asks for a number.

use leastwise::ndarray::{Array1, array};

use crate::prelude::*;

pub const TOPIC: Topic = Topic { figures: &[], labs: &[], numbers };

fn numbers() -> Result<Numbers> {
    Ok([
        three_cats(),
        derivatives(),
        small_fits(),
        errors(),
        final_mark(),
        models(),
        two_scales(),
    ]
    .concat())
}

fn mean(values: &Array1<f64>) -> f64 {
    values.sum() / values.len() as f64
}

/// The questions on the three made-up cats.
fn three_cats() -> Numbers {
    let (x, y) = (array![2.0, 3.0, 4.0], array![9.0, 11.0, 18.0]);
    let misses = |b: f64, w: f64| (&y - w * &x - b).abs();
    let squares = |b, w| misses(b, w).pow2();
    let (xx, xy, yy, w) = (x.dot(&x), x.dot(&y), y.dot(&y), 3.0);
    vec![
        ("cat_hearts_total", misses(2.0, 3.0).sum()),
        ("cat_hearts_mean", mean(&misses(2.0, 3.0))),
        ("cat_hearts_no_intercept", misses(0.0, 3.0).into_iter().fold(0.0, f64::max)),
        ("loss_not_halved", mean(&squares(0.0, 5.0))),
        ("loss_not_averaged", squares(0.0, 5.0).sum() / 2.0),
        ("loss_sum", squares(0.0, 5.0).sum()),
        ("polynomials_not_halved", squares(-2.0, 5.0).sum()),
        ("polynomials_averaged", mean(&squares(-2.0, 5.0)) / 2.0),
        ("ridge_no_penalty", xy / xx),
        ("ridge_penalty_per_row", xy / (xx + 3.0 * 21.0)),
        ("speed_one_cross_term", yy - w * xy + w * w * xx),
        ("speed_not_squared", yy - 2.0 * w * xy + w * xx),
        ("speed_halved", squares(0.0, w).sum() / 2.0),
    ]
}

/// The questions that take a derivative, or a step along one.
fn derivatives() -> Numbers {
    let inner: f64 = 5.0 - 2.0 * 1.0;
    let error = |w: f64| 2.0 * w - 6.0;
    let step = |w: f64, rate: f64| w - rate * error(w) * 2.0;
    let step_without_x = |w: f64| w - 0.1 * error(w);
    let (x, y) = (array![1.0, 2.0], array![3.0, 4.0]);
    let new_b = 1.0 + 0.2 * mean(&(&y - 1.0));
    let new_w = |b: f64| 0.2 * mean(&((&y - b) * &x));
    vec![
        ("derivatives_no_inner", 2.0 * inner),
        ("derivatives_value", inner.powi(2)),
        ("descent_one_step", step(1.0, 0.1)),
        ("descent_old_derivative", step(1.0, 2.0 * 0.1)),
        ("descent_uphill", step(step(1.0, -0.1), -0.1)),
        ("descent_no_x", step_without_x(step_without_x(1.0))),
        ("two_parameters_in_turn", new_w(new_b)),
        ("two_parameters_sum", 2.0 * new_w(1.0)),
        ("two_parameters_intercept", new_b),
    ]
}

/// The questions that solve for a slope, or ask how well it is determined.
fn small_fits() -> Numbers {
    let (x, y) = (array![1.0, 2.0, 5.0], array![5.0, 6.0, 20.0]);
    let (line_x, line_y) = (array![0.0, 1.0, 2.0], array![1.0, 1.0, 4.0]);
    let centred = &line_x - mean(&line_x);
    let slope = centred.dot(&line_y) / centred.dot(&centred);
    let condition = |on_diagonal: f64| (on_diagonal + 1.0) / (on_diagonal - 1.0);
    let (squares, s_xx) = (array![0.5_f64, -1.0, 0.5].pow2().sum(), 2.0);
    vec![
        ("least_squares_mean_ratio", mean(&(&y / &x))),
        ("least_squares_ratio_of_sums", y.sum() / x.sum()),
        ("normal_equations_intercept", mean(&line_y) - slope * mean(&line_x)),
        ("normal_equations_origin", line_x.dot(&line_y) / line_x.dot(&line_x)),
        ("conditioning_of_x", condition(1.0 + 0.1 * 0.1).sqrt()),
        ("conditioning_not_squared", condition(1.0 + 0.1)),
        ("inference_n", (squares / 3.0 / s_xx).sqrt()),
        ("inference_n_less_one", (squares / 2.0 / s_xx).sqrt()),
        ("inference_variance", squares / s_xx),
        ("inference_s", squares.sqrt()),
    ]
}

/// The questions that score predictions.
fn errors() -> Numbers {
    let y = array![1.0, 2.0, 6.0];
    let left_out = y.mapv(|own: f64| own - (y.sum() - own) / 2.0).pow2();
    let residuals = array![30.0_f64, -10.0, 50.0, -10.0];
    vec![
        ("cross_validation_training", mean(&(&y - mean(&y)).pow2())),
        ("cross_validation_sum", left_out.sum()),
        ("cross_validation_root", mean(&left_out).sqrt()),
        ("your_data_no_root", mean(&residuals.pow2())),
        ("your_data_absolute", mean(&residuals.abs())),
        ("your_data_not_averaged", residuals.pow2().sum().sqrt()),
    ]
}

/// The question that predicts one exam from another.
fn final_mark() -> Numbers {
    let (r, s_x, s_y) = (0.6, 10.0, 15.0);
    let predict = |slope: f64| 65.0 + slope * (80.0 - 60.0);
    vec![
        ("correlation_no_regression", predict(s_y / s_x)),
        ("correlation_r_as_slope", predict(r)),
        ("correlation_other_line", predict(s_y / s_x / r)),
    ]
}

/// The questions that compare two models.
fn models() -> Numbers {
    let (small, large) = (260.0, 200.0);
    vec![
        ("interactions_three_columns", (small - large) / 3.0 / (large / 19.0)),
        ("interactions_not_per_column", (small - large) / (large / 20.0)),
        ("interactions_small_model", (small - large) / 2.0 / (small / 22.0)),
        ("causes_bias_added", 5.0 + 3.0 * 0.4),
        ("causes_bias_alone", 3.0 * 0.4),
        ("causes_no_slope", 5.0 - 3.0),
    ]
}

/// The question that weighs one heart on two scales.
fn two_scales() -> Numbers {
    let (readings, sigma) = (array![10.0, 15.0], array![1.0_f64, 2.0]);
    let weighted_by =
        |power| sigma.powi(power).dot(&readings) / sigma.powi(power).sum();
    vec![
        ("assumptions_unweighted", weighted_by(0)),
        ("assumptions_not_squared", weighted_by(-1)),
        ("assumptions_upside_down", weighted_by(2)),
    ]
}
