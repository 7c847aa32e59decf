//! Bad input gets an error that names the place, and never a number.

use crate::cases::{correlate, dataset, gaussian, pick};
use leastwise::ndarray::{Array1, Array2, array};
use leastwise::random::Random;
use leastwise::{Data, Dataset, Error, Model, Names, Solver};

#[track_caller]
fn refusal(model: Model, data: &Dataset) -> String {
    data.data()
        .and_then(|data| model.fit(&data))
        .map(|fit| fit.equation())
        .unwrap_err()
        .to_string()
}

#[test]
fn malformed_data() {
    assert!(
        refusal(Model::linear(), &dataset(Array2::zeros((0, 2)), array![]))
            .contains("no rows")
    );
    assert!(
        refusal(Model::linear(), &dataset(Array2::zeros((3, 1)), array![1.0]))
            .contains("3 rows of features but 1")
    );
    assert!(
        refusal(Model::linear(), &gaussian(3, 4, 1.0, 1)).contains("3 for 5 weights")
    );
    let data = gaussian(5, 2, 1.0, 1);
    assert!(matches!(
        data.data().unwrap().named(Names::new(["a"], "y")),
        Err(Error::FeatureCount { .. })
    ));
}

#[test]
fn a_cell_that_is_not_finite_wherever_it_is() {
    for seed in 0..40 {
        let random = &mut Random::new(seed);
        let (rows, features) = pick(random, &[(9, 1), (77, 3), (130, 70), (5000, 2)]);
        let mut data = gaussian(rows, features, 1.0, seed);
        let fit = Model::linear().fit(&data.data().unwrap()).unwrap();
        let (row, j) = (random.below(rows), random.below(features));
        let value = pick(random, &[f64::NAN, f64::INFINITY, f64::NEG_INFINITY]);
        data.y[row] = value;
        assert!(
            refusal(Model::linear(), &data)
                .starts_with(&format!("row {} of column `y`", row + 1))
        );
        data.x[[row, j]] = value;
        let place = format!("row {} of column `x{}`", row + 1, j + 1);
        assert!(refusal(Model::linear(), &data).starts_with(&place));
        assert!(
            fit.predict(data.x.view()).unwrap_err().to_string().starts_with(&place)
        );
    }
}

#[test]
fn bad_settings() {
    let data = gaussian(50, 1, 1.0, 1);
    for lambda in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(
            refusal(Model::linear().ridge(lambda), &data).contains("ridge penalty λ")
        );
    }
    assert!(refusal(Model::polynomial(usize::MAX), &data).contains("at most 40"));
    assert!(
        refusal(Model::polynomial(0).without_intercept(), &data)
            .contains("number of weights is 0")
    );
    assert!(
        refusal(Model::linear().ridge(1.0), &gaussian(2, 5000, 1.0, 1))
            .contains("5001")
    );
    let fit = Model::linear().fit(&data.data().unwrap()).unwrap();
    assert!(
        fit.intervals(data.x.view(), 95.0)
            .unwrap_err()
            .to_string()
            .contains("the level is 95")
    );
    assert!(matches!(
        fit.predict(Array2::zeros((1, 2)).view()),
        Err(Error::FeatureCount { expected: 1, found: 2 })
    ));
}

#[test]
fn a_dependent_column_is_named_whatever_its_size_and_rounding() {
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let mut data = gaussian(pick(random, &[8, 60, 3000]), 5, 1.0, seed);
        let (offset, scale) =
            (pick(random, &[0.0, 100.0, 1.8e9]), pick(random, &[1.0, 1e-200, 1e200]));
        for (i, mut row) in data.x.rows_mut().into_iter().enumerate() {
            row.mapv_inplace(|x| x + offset);
            match seed % 5 {
                0 => row[3] = row[1],
                1 => row[3] = row[0] - row[2],
                2 => row[3] = format!("{:.14e}", row[1] / 3.0 + 32.0).parse().unwrap(),
                3 => (1..4).for_each(|j| row[j] = f64::from(i % 3 == j - 1)),
                _ => row[3] = if i % 2 == 0 { 0.3 } else { 0.1 + 0.2 },
            }
            row *= scale;
        }
        let solver = pick(
            random,
            &[Solver::Auto, Solver::NormalEquations, Solver::Qr, Solver::Descent],
        );
        let message = refusal(Model::linear().solver(solver), &data);
        let cause = [
            "of `x2`",
            "of `x1` and `x3`",
            "of `x2`",
            "`x2`, `x3` and the intercept",
            "same value",
        ][seed as usize % 5];
        assert!(
            message.starts_with("column `x4`") && message.contains(cause),
            "{seed}: {message}"
        );
    }
}

#[test]
fn a_degree_that_the_distinct_values_cannot_support() {
    for rows in [12, 3000] {
        let x = Array1::from_shape_fn(rows, |i| [0.3, 0.1 + 0.2, 1.7, 2.9][i % 4]);
        let data = Dataset::one_feature(x, gaussian(rows, 1, 1.0, 1).y);
        assert!(Model::polynomial(2).fit(&data.data().unwrap()).is_ok());
        assert!(
            refusal(Model::polynomial(5), &data).starts_with(
                "column `x^3` is a linear combination of the lower powers"
            )
        );
    }
}

#[test]
fn a_value_that_only_a_few_rows_have_still_counts() {
    let x =
        Array1::from_shape_fn(5000, |i| if i == 1234 { 0.5 } else { (i % 2) as f64 });
    let y = x.pow2();
    let fit = Model::polynomial(2)
        .fit(&Data::one_feature(x.view(), y.view()).unwrap())
        .unwrap();
    assert_eq!(fit.coefficients(), array![0.0, 0.0, 1.0]);
}

#[test]
fn a_forced_route_says_when_it_cannot_get_there() {
    let mut data = gaussian(50, 2, 1.0, 1);
    correlate(&mut data, 1e-7);
    assert_eq!(
        Model::linear().fit(&data.data().unwrap()).unwrap().route().method,
        leastwise::Method::Householder
    );
    assert!(
        refusal(Model::linear().solver(Solver::NormalEquations), &data)
            .contains("use the default solver")
    );
    assert!(
        refusal(Model::linear().solver(Solver::Descent), &data)
            .contains("use the default solver")
    );
    let mut data = gaussian(50, 2, 1.0, 1);
    correlate(&mut data, 1e-4);
    assert!(
        refusal(Model::linear().solver(Solver::Descent), &data)
            .contains("had not converged")
    );
}

#[test]
fn a_coefficient_outside_the_range_of_f64() {
    for size in [1e-200, 1e200] {
        let mut data = gaussian(10, 1, 1.0, 1);
        (data.x, data.y) = (data.x * size, data.y / size);
        assert!(
            refusal(Model::linear(), &data)
                .starts_with("the coefficient of `x1` lies outside")
        );
    }
}
