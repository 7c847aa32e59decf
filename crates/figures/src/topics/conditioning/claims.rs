//! What the chapter says about correct digits. They vary between processors, so no snapshot
//! can hold them.

use super::*;

fn digits(name: &str, solve: Solve) -> f64 {
    let problem = nist_problem(name).unwrap();
    let answer = solve(&problem.design_matrix(), &problem.dataset.y);
    answer.map_or(0.0, |w| problem.worst_digits(&w))
}

#[test]
fn the_table_of_digits_reads_as_the_text_says() {
    for name in ["Norris", "NoInt1", "NoInt2"] {
        assert!(digits(name, normal_equations) > 10.0, "{name}");
        assert!(digits(name, qr_least_squares) > 10.0, "{name}");
    }
    assert!(digits("Filip", normal_equations) < 1.0);
    assert!((6.0..9.5).contains(&digits("Filip", qr_least_squares)));
    assert!(digits("Longley", qr_least_squares) > digits("Longley", normal_equations));
    assert!(digits("Wampler1", qr_least_squares) > 8.0);
    assert!(digits("Wampler5", qr_least_squares) < 8.0);
    for problem in nist::problems() {
        let fit = problem.model.fit(&problem.dataset.data().unwrap()).unwrap();
        assert!(problem.worst_digits(fit.coefficients()) >= 13.0, "{}", problem.name);
        assert_eq!(fit.route().method, leastwise::Method::Cholesky);
    }
}

#[test]
fn the_normal_equations_lose_digits_twice_as_fast() {
    for (solve, power) in [(qr_least_squares as Solve, 1.0), (normal_equations, 2.0)] {
        let trials = digits_by_condition(solve);
        let surplus = |(kappa, digits): &Point| digits - (16.0 - power * kappa.log10());
        let mean = trials.iter().map(surplus).sum::<f64>() / trials.len() as f64;
        assert!(mean.abs() < 1.0, "{mean} digits from the rule for κ^{power}");
    }
    assert!(digits_by_condition(normal_equations).iter().all(|trial| trial.0 < 1e8));
}

#[test]
fn refinement_needs_precise_residuals() {
    let [precise, ordinary] =
        digits_by_pass(&nist_problem("Wampler5").unwrap()).unwrap();
    assert!(precise[0].1 < 9.0 && precise[2].1 == 15.0, "{precise:?}");
    assert!(ordinary.iter().all(|pass| pass.1 < 10.0), "{ordinary:?}");
}
