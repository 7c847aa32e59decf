//! Values at the edge of what makes sense give the right answer or none.

use crate::cases::{assert_digits, gaussian};
use leastwise::inference::{critical_t, f_p_value, t_p_value};
use leastwise::ndarray::{Array1, Array2, array};
use leastwise::{
    Dataset, Error, Model, Objective, Result, Stop, converge, least_squares, line,
    log_spaced, loss, normal_equations, qr, ridge,
};
use std::panic::{UnwindSafe, catch_unwind};

const INFINITY: f64 = f64::INFINITY;

#[test]
fn diagnostics_refuse_other_data_of_the_same_shape() -> Result<()> {
    for noise in [0.0, 1.0] {
        let fitted = gaussian(20, 2, noise, 1);
        let fit = Model::linear().fit(&fitted.data()?)?;
        let mut swapped = fitted.clone();
        swapped.y.swap(3, 4);
        for other in [
            gaussian(20, 2, noise, 2),
            swapped,
            Dataset { y: &fitted.y + 1.0, ..fitted.clone() },
        ] {
            assert!(matches!(
                fit.diagnostics(&other.data()?),
                Err(Error::Undefined { .. })
            ));
        }
        let reversed = fitted.data()?.select(&Vec::from_iter((0..20).rev()));
        assert_digits(
            &[fit.diagnostics(&reversed.data()?)?.leverage.sum()],
            &[3.0],
            12.0,
            noise,
        );
    }
    Ok(())
}

#[test]
fn a_descent_is_judged_on_what_it_really_did() -> Result<()> {
    let dataset = gaussian(20, 1, 1.0, 1);
    let objective = Objective::with_intercept(&dataset.data()?)?;
    assert!(
        [array![f64::NAN, 0.0], array![0.0, f64::NAN]]
            .iter()
            .all(|w| objective.steepness(w).is_nan())
    );
    let follow = |steps: Vec<Vec<f64>>| {
        converge(steps.into_iter(), &objective, Stop::default()).unwrap_err()
    };
    assert!(matches!(
        follow(vec![vec![0.0, 0.0]; 6]),
        Error::NotConverged { steps: 5, .. }
    ));
    assert!(matches!(follow(vec![]), Error::NotConverged { steps: 0, .. }));
    assert!(follow(vec![vec![0.0, 0.0], vec![0.0]]).to_string().contains("2 weights"));
    Ok(())
}

#[test]
fn distributions_reach_their_limits() {
    // The normal distribution's 97.5% point, and the chi-squared tails that F tends to.
    assert_digits(
        &[critical_t(0.95, INFINITY), critical_t(0.95, 1e300)],
        &[1.959963984540054; 2],
        9.0,
        "z",
    );
    assert_digits(&[t_p_value(1.959963984540054, INFINITY)], &[0.05], 9.0, "p");
    assert_digits(
        &[f_p_value(3.0, 2.0, INFINITY)],
        &[(-3f64).exp()],
        9.0,
        "known noise",
    );
    assert_digits(
        &[f_p_value(0.5, INFINITY, 2.0)],
        &[1.0 - (-2f64).exp()],
        9.0,
        "endless slopes",
    );
    assert_eq!([critical_t(0.0, 5.0), critical_t(1.0, 5.0)], [0.0, INFINITY]);
    let edges = [f64::NAN, -INFINITY, -1.0, 0.0, 1e-320, 0.5, 5.0, 1e308, INFINITY];
    for (a, b) in edges.iter().flat_map(|&a| edges.map(|b| (a, b))) {
        assert_eq!(
            critical_t(a, b).is_nan(),
            !((0.0..=1.0).contains(&a) && b > 0.0),
            "{a} {b}"
        );
        assert!(
            edges
                .iter()
                .map(|&c| f_p_value(a, b, c))
                .all(|p| p.is_nan() || (0.0..=1.0).contains(&p)),
            "{a} {b}"
        );
    }
}

#[test]
fn an_interval_is_finite_or_refused() -> Result<()> {
    let mut dataset = gaussian(4, 1, 1.0, 1);
    dataset.y *= 1e306;
    let fit = Model::linear().fit(&dataset.data()?)?;
    assert!(matches!(
        fit.intervals(array![[0.0], [1.0]].view(), 1.0 - 1e-12),
        Err(Error::InRow { row: 0, .. })
    ));
    Ok(())
}

#[test]
fn the_printed_equation_reproduces_the_fit() -> Result<()> {
    for degree in 1..=9 {
        let years = Array1::linspace(1990.0, 2020.0, 31);
        let counts = years.mapv(|year: f64| 400.0 + 50.0 * (year / 3.0).sin());
        let fit = Model::polynomial(degree)
            .fit(&Dataset::one_feature(years, counts).data()?)?;
        let equation = fit.equation().replace("(x - ", "(").replace(" - ", " + -");
        for x in [1990.0f64, 2003.0, 2020.0] {
            let factor =
                |word: &str| match (word.strip_prefix("x^"), word.strip_prefix('(')) {
                    (Some(power), _) => x.powi(power.parse().unwrap()),
                    (_, Some(node)) => {
                        x - node.trim_end_matches(')').parse::<f64>().unwrap()
                    }
                    _ => word.parse().unwrap_or(x),
                };
            let typed: f64 = equation[4..]
                .split(" + ")
                .map(|term| term.split(' ').map(factor).product::<f64>())
                .sum();
            assert!(
                (typed - fit.predict(array![[x]].view())?[0]).abs() < 0.01,
                "{}",
                fit.equation()
            );
        }
    }
    Ok(())
}

#[test]
fn the_chapters_functions_refuse_what_they_cannot_answer() {
    fn panics<T>(call: impl FnOnce() -> T + UnwindSafe) -> bool {
        catch_unwind(call).is_err()
    }
    let (x, y, w) = (array![1.0, 2.0, 4.0], array![1.0], array![1.0]);
    let matrix = Array2::ones((3, 1));
    assert!(
        panics(|| loss::mean_loss(&x, &y, 1.0))
            && panics(|| loss::mean_absolute_error(&y, &x, 1.0))
    );
    assert!(panics(|| least_squares::mean_loss_derivative(&x, &y, 1.0)));
    assert!(
        panics(|| line::mean_line_loss(&x, &y, [0.0, 1.0]))
            && panics(|| line::mean_line_gradient(&x, &y, [0.0, 1.0]))
    );
    assert!(
        panics(|| normal_equations::matrix_loss(&matrix, &y, &w))
            && panics(|| normal_equations::matrix_gradient(&matrix, &y, &w))
    );
    assert!(
        panics(|| ridge::ridge_loss(&matrix, &y, &w, &w))
            && panics(|| ridge::ridge_gradient(&matrix, &y, &w, &w))
    );
    assert!(panics(|| qr::qr_least_squares(&matrix, &y)));
    assert!(
        [0.0, -1.0, f64::NAN, INFINITY]
            .iter()
            .all(|&end| panics(|| log_spaced(end, 1.0, 3)))
    );
}
