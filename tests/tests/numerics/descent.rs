//! Descent against the closed form, and each way in which it can fail.

use crate::cases::{assert_digits, dataset, gaussian};
use crate::exact::{self, LINEAR, Settings};
use leastwise::descent::{
    fixed_steps, gradient_descent, gradient_descent_1d, gradient_descent_2d,
};
use leastwise::ndarray::{Array1, array};
use leastwise::normal_equations::{design_matrix, matrix_gradient, matrix_loss};
use leastwise::ridge::Intercept;
use leastwise::stopping::{Minimum, Rule};
use leastwise::{Error, Objective, Result, Stop, converge, datasets, line};

fn descend(loss: &Objective, rate: f64, stop: Stop) -> Result<Minimum> {
    converge(
        gradient_descent(|w| loss.gradient(w), Array1::zeros(loss.dimension()), rate),
        loss,
        stop,
    )
}

#[test]
fn descent_reaches_the_closed_form_in_any_units_of_the_target() {
    for (seed, size) in [1e-9, 1.0, 1e9].into_iter().cycle().take(12).enumerate() {
        let mut dataset = gaussian(40, 1 + seed % 4, 0.5, seed as u64);
        dataset.y *= size;
        let (data, ridge) =
            (dataset.data().unwrap(), Settings { lambda: 4.0, ..LINEAR });
        for (loss, settings) in [
            (Objective::with_intercept(&data), LINEAR),
            (Objective::through_origin(&data), Settings { intercept: false, ..LINEAR }),
            (Objective::ridge(&data, 4.0, Intercept::Free), ridge),
            (
                Objective::ridge(&data, 4.0, Intercept::Penalized),
                Settings { penalize_intercept: true, ..ridge },
            ),
        ] {
            let loss = loss.unwrap();
            let minimum =
                descend(&loss, 0.6 * loss.stable_rate(), Stop::default()).unwrap();
            assert_digits(
                &minimum.weights,
                &exact::solve(&dataset, settings).coefficients,
                8.0,
                settings,
            );
        }
    }
}

#[test]
fn an_objective_agrees_with_the_rows_that_it_stands_for() {
    for (noise, offset) in [(0.5, 0.0), (0.0, 0.0), (0.5, 1e6)] {
        let mut data = gaussian(700, 3, noise, 3);
        data.x += offset;
        let (x, w) = (design_matrix(&data.x), array![1.0, -2.0, 0.5, 3.0]);
        let loss = Objective::with_intercept(&data.data().unwrap()).unwrap();
        assert_digits(&[loss.value(&w)], &[matrix_loss(&x, &data.y, &w)], 12.0, "loss");
        assert_digits(
            &loss.gradient(&w),
            &matrix_gradient(&x, &data.y, &w).to_vec(),
            12.0,
            "gradient",
        );
    }
}

#[test]
fn fixed_steps_end_up_hopping_within_one_step_of_the_minimum() {
    let late: Vec<f64> = fixed_steps(|w| w - 1.1, 0.0, 0.25).skip(20).take(4).collect();
    assert_eq!(late, [1.0, 1.25, 1.0, 1.25]);
    assert_eq!(gradient_descent_1d(|w| w - 1.0, 9.0, 0.5).nth(3), Some(2.0));
}

#[test]
fn both_parameters_are_updated_from_the_old_values() {
    let gradient = |line| line::half_sum_gradient(&array![1.0], &array![1.0], line);
    assert_eq!(gradient_descent_2d(gradient, [0.0, 0.0], 0.5).nth(1), Some([0.5, 0.5]));
}

#[test]
fn the_stable_rate_separates_convergence_from_divergence() {
    let cats = datasets::cats();
    let loss = Objective::with_intercept(&cats.data().unwrap()).unwrap();
    assert!(descend(&loss, 0.99 * loss.stable_rate(), Stop::default()).is_ok());
    for rate in [1.01 * loss.stable_rate(), -0.1, f64::NAN, f64::INFINITY] {
        let error = descend(&loss, rate, Stop::default()).unwrap_err();
        assert!(
            matches!(error, Error::Diverged { .. })
                && error.to_string().contains("0.2319"),
            "{error}"
        );
    }
}

#[test]
fn a_crawl_is_not_mistaken_for_arrival() {
    let (cats, stop) = (datasets::cats(), Stop { max_steps: 2_000, ..Stop::default() });
    let loss = Objective::with_intercept(&cats.data().unwrap()).unwrap();
    for rate in [0.0, 1e-15, 1e-4] {
        assert!(matches!(
            descend(&loss, rate, stop),
            Err(Error::NotConverged { steps: 2_000, .. })
        ));
    }
    let timestamps = dataset(
        array![[1.8e9], [1.8e9 + 1.0], [1.8e9 + 2.0]],
        array![12.0, 12.001, 12.003],
    );
    let loss = Objective::with_intercept(&timestamps.data().unwrap()).unwrap();
    assert!(matches!(
        descend(&loss, 0.5 * loss.stable_rate(), stop),
        Err(Error::NotConverged { .. })
    ));
}

#[test]
fn the_loss_settles_near_the_minimum() {
    let cats = datasets::cats();
    let loss = Objective::with_intercept(&cats.data().unwrap()).unwrap();
    let minimum =
        descend(&loss, 0.2, Stop { rule: Rule::SettledLoss(1e-14), ..Stop::default() })
            .unwrap();
    assert_digits(&minimum.weights, &[-0.35666243288, 4.03406269846], 4.0, "b and w");
}

#[test]
fn a_bad_start_or_tolerance_is_refused() {
    let cats = datasets::cats();
    let loss = Objective::through_origin(&cats.data().unwrap()).unwrap();
    let from = |start: Vec<f64>, rule| {
        converge(std::iter::repeat(start), &loss, Stop { rule, max_steps: 5 })
    };
    for (start, tolerance) in
        [(vec![0.0, 0.0], 1e-9), (vec![f64::NAN], 1e-9), (vec![0.0], -1.0)]
    {
        assert!(matches!(
            from(start, Rule::FlatGradient(tolerance)),
            Err(Error::BadParameter { .. })
        ));
    }
}
