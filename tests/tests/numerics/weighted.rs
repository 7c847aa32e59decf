//! Row weights against exact arithmetic.

use crate::cases::{assert_digits, correlate, dataset, defined, gaussian, pick};
use crate::exact::{self, LINEAR, Settings};
use leastwise::ndarray::{Array1, Array2, array, s};
use leastwise::normal_equations::design_matrix;
use leastwise::random::Random;
use leastwise::weighted::weighted_least_squares;
use leastwise::{Dataset, Error, Model, Result};

fn weighted(plain: &Dataset, row_weights: Array1<f64>) -> Dataset {
    Dataset { row_weights: Some(row_weights), ..plain.clone() }
}

#[test]
fn weights_that_span_twelve_powers_of_ten_cost_no_digits() -> Result<()> {
    for seed in 0..120 {
        let random = &mut Random::new(seed);
        let (rows, features) = (pick(random, &[9, 40, 3_000]), 1 + random.below(4));
        let mut plain = gaussian(rows, features, 0.5, seed);
        correlate(&mut plain, pick(random, &[1.0, 1e-3]));
        plain.x += pick(random, &[0.0, 2000.0]);
        // The roots are powers of two, so multiplying the rows by them is exact.
        let (heavy, unit) =
            (random.below(3), pick(random, &[1.0, 2f64.powi(-200), 2f64.powi(200)]));
        let root = |i: usize| {
            if heavy == 0 { random.below(21) } else { 20 * usize::from(i < heavy) }
        };
        let roots = Array1::from_iter(
            (0..rows).map(root).map(|power| unit * 2f64.powi(power as i32)),
        );
        let x = design_matrix(&plain.x);
        let x = Array2::from_shape_fn(x.dim(), |(i, j)| x[[i, j]] * roots[i]);
        let exact = exact::solve(
            &dataset(x, &plain.y * &roots),
            Settings { intercept: false, ..LINEAR },
        );
        let summary =
            Model::linear().fit(&weighted(&plain, roots.pow2()).data()?)?.summary()?;
        assert_digits(&summary.coefficients, &exact.coefficients, 12.0, seed);
        assert_digits(&defined(&summary.std_errors), &exact.std_errors, 9.0, seed);
        assert_digits(&summary.residual_sd, &[exact.residual_sd], 11.0, seed);
    }
    Ok(())
}

#[test]
fn a_whole_weight_counts_as_that_many_rows() -> Result<()> {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let plain = gaussian(12, pick(random, &[2, 2, 90]), 0.5, seed);
        let counts = Vec::from_iter(
            (0..12).map(|i| if i == 3 { 0 } else { 1 + random.below(4) }),
        );
        let rows = Vec::from_iter((0..12).flat_map(|i| vec![i; counts[i]]));
        let (copies, counted) = (
            plain.data()?.select(&rows),
            weighted(&plain, counts.iter().map(|&it| it as f64).collect()),
        );
        let ridge = Model::polynomial(1 + random.below(2)).ridge(2.0);
        let models = [
            ridge,
            ridge.standardize(),
            ridge.standardize().penalize_intercept(),
            ridge.without_intercept(),
            Model::linear(),
        ];
        let model = models[random.below(if plain.x.ncols() == 2 { 5 } else { 4 })];
        let [found, expected] =
            [&counted, &copies].map(|it| model.fit(&it.data().unwrap()).unwrap());
        assert_digits(
            found.coefficients(),
            &expected.coefficients().to_vec(),
            9.0,
            (seed, model),
        );
        assert_digits(&found.r_squared(), &[expected.r_squared().unwrap()], 9.0, seed);
        assert_digits(
            &[found.mean_squared_error(&counted.data()?)?],
            &[expected.mean_squared_error(&copies.data()?)?],
            7.0,
            seed,
        );
        let (own, each) = (
            found.diagnostics(&counted.data()?)?.leverage,
            expected.diagnostics(&copies.data()?)?.leverage,
        );
        assert_digits(
            &[own[0], own[3]],
            &[each.slice(s![..counts[0]]).sum(), 0.0],
            6.0,
            seed,
        );
        if model == Model::linear() {
            let textbook = weighted_least_squares(
                &design_matrix(&plain.x),
                &plain.y,
                counted.row_weights.as_ref().unwrap(),
            )?;
            assert_digits(found.coefficients(), &textbook.to_vec(), 11.0, seed);
            assert_eq!(found.summary()?.freedom, 11 - 3);
        }
    }
    Ok(())
}

#[test]
fn weights_that_mean_nothing_are_refused() {
    let plain = gaussian(3, 1, 1.0, 1);
    let refusal =
        |row_weights| weighted(&plain, row_weights).data().map(drop).unwrap_err();
    assert_eq!(
        refusal(array![1.0, -2.0, 1.0]),
        Error::NegativeWeight { row: 1, value: -2.0 }
    );
    assert!(matches!(
        refusal(array![1.0, 1.0, f64::NAN]),
        Error::NotFinite { row: 2, .. }
    ));
    assert!(
        refusal(array![0.0, 0.0, 0.0])
            .to_string()
            .contains("every row has a weight of 0")
    );
    assert!(refusal(array![1.0]).to_string().contains("the number of rows, 3"));
}
