//! `Model::fit` against NIST's certified values and exact arithmetic.

use crate::cases::{assert_digits, correlate, defined, gaussian, pick, wave};
use crate::exact::{self, LINEAR, Settings};
use leastwise::random::Random;
use leastwise::{Dataset, Method, Model, Solver, nist};

const SOLVERS: [Solver; 4] =
    [Solver::Auto, Solver::NormalEquations, Solver::Qr, Solver::Descent];

#[test]
fn every_solver_reaches_nists_values() {
    let problems = nist::problems();
    assert_eq!(problems.len(), 11);
    for (problem, solver) in
        problems.iter().flat_map(|problem| SOLVERS.map(|solver| (problem, solver)))
    {
        let fit =
            problem.model.solver(solver).fit(&problem.dataset.data().unwrap()).unwrap();
        let summary = fit.summary().unwrap();
        let check = |found: &[Option<f64>], quantity, digits| {
            let (certified, what) =
                (problem.certified(quantity), (problem.name, solver, quantity));
            if certified.is_empty() {
                // Only the two sets that fit perfectly have quantities with no value.
                assert!(["Wampler1", "Wampler2"].contains(&problem.name), "{what:?}");
                assert!(found.iter().all(Option::is_none), "{what:?}");
            } else {
                assert_digits(&defined(found), &certified, digits, what);
            }
        };
        assert_digits(
            fit.coefficients(),
            &problem.certified("coefficients"),
            13.0,
            (problem.name, solver),
        );
        check(&summary.std_errors, "std_errors", 12.0);
        check(&[summary.residual_sd], "residual_sd", 13.0);
        check(&[summary.r_squared], "r_squared", 13.0);
        check(&[summary.f_statistic], "f_statistic", 12.0);
        let method = match solver {
            Solver::Auto => continue,
            Solver::NormalEquations => Method::Cholesky,
            Solver::Qr => Method::Householder,
            Solver::Descent => Method::Descent,
        };
        assert_eq!(fit.route().method, method);
    }
}

#[track_caller]
pub fn check(
    data: &Dataset,
    settings: Settings,
    [coefficients, errors]: [f64; 2],
    label: impl std::fmt::Debug,
) {
    let what = format!("{label:?} {:?} {settings:?}", data.x.dim());
    let fit = settings
        .model()
        .fit(&data.data().unwrap())
        .unwrap_or_else(|error| panic!("{what}: {error}"));
    let (what, exact) =
        (format!("{what} by {}", fit.route()), exact::solve(data, settings));
    assert_digits(fit.coefficients(), &exact.coefficients, coefficients, &what);
    if settings.lambda == 0.0 {
        let summary = fit.summary().unwrap();
        assert_eq!(summary.undefined_because, None, "{what}");
        assert_digits(
            &defined(&summary.std_errors),
            &exact.std_errors,
            errors,
            (&what, "standard errors"),
        );
        assert_digits(
            &summary.residual_sd,
            &[exact.residual_sd],
            11.0,
            (&what, "residual sd"),
        );
        assert_digits(&summary.r_squared, &[exact.r_squared], errors, (&what, "R²"));
    }
}

#[test]
fn linear_fits_across_size_scale_offset_and_conditioning() {
    for seed in 0..400 {
        let random = &mut Random::new(seed);
        let features = 1 + random.below(6);
        let rows = features + pick(random, &[2, 5, 30, 300]);
        let gap: f64 = pick(random, &[1.0, 1e-2, 1e-4, 1e-6]);
        // The weights grow as 1 / gap. Fainter noise would drown in the rounding of the features.
        let noise = pick(random, &[(1e-8 / gap).max(1e-5), 0.1, 1e3]);
        let mut data = gaussian(rows, features, noise, seed);
        correlate(&mut data, gap);
        let size = pick(random, &[1.0, 1e-200, 1e200]);
        for mut column in data.x.columns_mut().into_iter().chain([data.y.view_mut()]) {
            let offset = pick(random, &[0.0, 3.0, 2000.0, 1e8 * gap]);
            let scale = size * pick(random, &[1.0, 1e-9, 1e7]);
            column.mapv_inplace(|value| (value + offset) * scale);
        }
        let settings = Settings { intercept: seed % 5 > 0, ..LINEAR };
        check(
            &data,
            settings,
            [13.0, if gap < 1e-4 || !settings.intercept { 7.0 } else { 9.0 }],
            seed,
        );
    }
}

#[test]
fn large_fits_refine_when_digits_are_at_stake() {
    let mut refined = Vec::new();
    for seed in 0..24 {
        let random = &mut Random::new(seed);
        let (rows, features) = pick(random, &[(9000, 1), (5000, 4), (1500, 14)]);
        let mut data =
            gaussian(rows, features, pick(random, &[1e-7, 0.5, 0.5, 1e3]), seed);
        correlate(&mut data, pick(random, &[1.0, 1.0, 1e-2, 1e-5]));
        data.x += pick(random, &[0.0, 1e4]);
        check(&data, LINEAR, [12.0, 9.0], seed);
        refined.push(
            Model::linear().fit(&data.data().unwrap()).unwrap().route().refinements > 0,
        );
    }
    assert!(refined.contains(&true) && refined.contains(&false));
}

#[test]
fn polynomials_in_any_units_and_spread() {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let mut data = wave(pick(random, &[15, 40, 300]), random.below(4), 0.1, seed);
        let (offset, scale) =
            pick(random, &[(0.0, 1.0), (2000.0, 10.0), (1.8e9, 3600.0), (0.0, 1e-20)]);
        data.x.mapv_inplace(|x| offset + scale * x);
        let settings =
            Settings { degree: 2 + random.below(8), intercept: seed % 6 > 0, ..LINEAR };
        check(&data, settings, [13.0, 9.0], seed);
    }
}

#[test]
fn polynomials_in_several_features() {
    for seed in 0..10 {
        let mut data = gaussian(60, 3, 1.0, seed);
        data.x += 50.0 * seed as f64;
        check(
            &data,
            Settings { degree: 3, intercept: seed % 3 > 0, ..LINEAR },
            [13.0, 9.0],
            seed,
        );
    }
}

#[test]
fn wide_fits_leave_residuals_perpendicular_to_every_column() {
    for (rows, features, solver) in
        [(40, 37, Solver::Auto), (700, 290, Solver::Auto), (900, 70, Solver::Qr)]
    {
        let dataset = gaussian(rows, features, 1.0, 5);
        let fit = Model::linear().solver(solver).fit(&dataset.data().unwrap()).unwrap();
        let x = leastwise::normal_equations::design_matrix(&dataset.x);
        let residuals = &dataset.y - x.dot(fit.coefficients());
        assert!(
            x.t().dot(&residuals).iter().all(|sum| sum.abs() < 1e-9),
            "{rows}×{features}"
        );
        let leverage = fit.diagnostics(&dataset.data().unwrap()).unwrap().leverage;
        assert_digits(
            &[leverage.sum()],
            &[features as f64 + 1.0],
            10.0,
            "the leverages add up to P",
        );
    }
}
