//! Sandwich errors, the bootstrap and Huber's loss against the textbook's functions and R.

use crate::cases::{assert_digits, defined, gaussian, pick};
use leastwise::huber::{BEND, huber_loss, huber_step, robust_scale};
use leastwise::ndarray::{Array1, Axis, array};
use leastwise::normal_equations::design_matrix;
use leastwise::random::Random;
use leastwise::resampling::percentile_interval;
use leastwise::sandwich::{clustered_meat, meat, sandwich, scores, serial_meat};
use leastwise::table::Reader;
use leastwise::{Bootstrap, Dataset, Error, Errors, Model, Result, datasets};

#[test]
fn sandwiches_are_the_textbooks() -> Result<()> {
    for seed in 0..30 {
        let random = &mut Random::new(seed);
        let (rows, features) = (pick(random, &[20, 241, 700]), 1 + random.below(4));
        let clusters =
            Vec::from_iter((0..rows).map(|i| if i < 8 { i } else { random.below(8) }));
        let roots = Array1::from_shape_fn(rows, |_| {
            if seed % 2 == 0 { 1.0 } else { 1e3 * random.normal().exp() }
        });
        let plain = gaussian(rows, features, 1.0, seed);
        let dataset = Dataset {
            clusters: Some(clusters.clone()),
            row_weights: Some(roots.pow2()),
            ..plain
        };
        let (data, lags) = (dataset.data()?, random.below(rows));
        let fit = Model::linear().fit(&data)?;
        let x = design_matrix(&dataset.x) * roots.view().insert_axis(Axis(1));
        let (residuals, rest) =
            (fit.residuals(&data)? * &roots, 1.0 - fit.diagnostics(&data)?.leverage);
        let (own, n, freedom) =
            (scores(&x, &residuals), rows as f64, (rows - features - 1) as f64);
        for (errors, meat) in [
            (Errors::Classical, x.t().dot(&x) * residuals.dot(&residuals) / freedom),
            (Errors::Hc0, meat(&own)),
            (Errors::Hc1, meat(&own) * n / freedom),
            (Errors::Hc2, meat(&scores(&x, &(&residuals / rest.sqrt())))),
            (Errors::Hc3, meat(&scores(&x, &(&residuals / &rest)))),
            (
                Errors::Clustered,
                clustered_meat(&own, &clusters) * 8.0 / 7.0 * (n - 1.0) / freedom,
            ),
            (Errors::NeweyWest { lags }, serial_meat(&own, lags)),
        ] {
            let (fit, expected) =
                (fit.clone().with_errors(&data, errors)?, sandwich(&x, &meat)?);
            assert_digits(
                &fit.covariance()?,
                &Vec::from_iter(expected.clone()),
                8.0,
                (seed, errors),
            );
            assert_digits(
                &defined(&fit.summary()?.std_errors),
                &expected.diag().sqrt().to_vec(),
                10.0,
                (seed, errors),
            );
        }
    }
    Ok(())
}

#[test]
fn what_is_undefined_is_said_to_be() -> Result<()> {
    let lone = &datasets::anscombe()[3];
    let (data, one_cluster) = (lone.data()?, [5; 11]);
    let with = |data, errors| Model::linear().fit(data)?.with_errors(data, errors);
    assert!(matches!(with(&data, Errors::Hc3), Err(Error::InRow { row: 7, .. })));
    assert!(
        with(&data, Errors::NeweyWest { lags: 11 }).is_err()
            && with(&data, Errors::Clustered).is_err()
    );
    let together = data.clone().clustered(&one_cluster)?;
    assert!(
        with(&together, Errors::Clustered)
            .unwrap_err()
            .to_string()
            .contains("one cluster")
    );
    assert!(
        Bootstrap::new(9, 1)
            .fit(&Model::linear(), &together)
            .unwrap_err()
            .to_string()
            .contains("one cluster")
    );
    assert!(Bootstrap::new(1, 1).fit(&Model::linear(), &data).is_err());

    // Each cluster's own mean has no variance between clusters.
    let chicks = Reader::formula("weight ~ factor(Chick)")?
        .clustered("Chick")
        .parse(datasets::CHICKS_CSV)?;
    let summary = with(&chicks.data()?, Errors::Clustered)?.summary()?;
    assert!(
        summary.std_errors.iter().all(Option::is_none) && summary.f_statistic.is_none()
    );
    Ok(())
}

#[test]
fn the_bootstrap_depends_on_its_seed_and_not_on_the_threads() -> Result<()> {
    let dataset = gaussian(300, 3, 1.0, 1);
    let run = |seed, threads| {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            Bootstrap::new(200, seed).fit(&Model::linear(), &dataset.data()?)
        })
    };
    let fit = run(1, 1)?;
    assert_eq!(fit.summary()?, run(1, 5)?.summary()?);
    assert_ne!(fit.summary()?.std_errors, run(2, 1)?.summary()?.std_errors);
    let (summary, draws) =
        (fit.summary_at(0.9)?, &fit.resamples().unwrap().coefficients);
    assert_digits(
        &defined(&summary.std_errors),
        &draws.std_axis(Axis(0), 1.0).to_vec(),
        11.0,
        "spread",
    );
    assert_eq!(
        summary.intervals[2],
        Some(percentile_interval(&draws.column(2).to_vec(), 0.9))
    );
    assert_digits(
        &percentile_interval(&[5.0, 1.0, 3.0, 2.0, 4.0], 0.75),
        &[1.5, 4.5],
        14.0,
        "by hand",
    );
    Ok(())
}

#[test]
fn resamples_that_cannot_be_fitted_are_counted() -> Result<()> {
    // A resample lacks Anscombe's one far point with the chance (10/11)¹¹, which is 0.35.
    let fit = Bootstrap::new(2_000, 1)
        .fit(&Model::linear(), &datasets::anscombe()[3].data()?)?;
    let resamples = fit.resamples().unwrap();
    assert!(
        (640..760).contains(&resamples.failed)
            && resamples.failed + resamples.coefficients.nrows() == 2_000
    );
    assert!(
        fit.summary()?
            .to_string()
            .contains(&format!("take no part: {}.", resamples.failed))
    );
    Ok(())
}

/// The values are R 4.2's, with `MASS` and `car`.
#[test]
fn the_hill_races_are_as_r_has_them() -> Result<()> {
    let races = Reader::formula("time ~ dist + climb")?.parse(datasets::HILLS_CSV)?;
    let summary = Model::linear().huber().fit(&races.data()?)?.summary()?;
    assert_digits(
        &summary.coefficients,
        &[-9.6065806325777, 6.5507262421927, 0.0082957500595942],
        9.0,
        "coefficients",
    );
    assert_digits(
        &defined(&summary.std_errors),
        &[1.7545760366842, 0.24513706329885, 0.00083631592241486],
        9.0,
        "errors",
    );
    assert_digits(&summary.residual_sd, &[5.2097136756317], 9.0, "scale");
    assert!(summary.r_squared.is_none() && summary.aic.is_none());

    let diagnostics =
        Model::linear().fit(&races.data()?)?.diagnostics(&races.data()?)?;
    let distances = defined(&diagnostics.cooks_distance);
    assert_digits(
        &[distances[6], distances[17]],
        &[1.8933487177548, 0.40715604458929],
        12.0,
        "Cook",
    );
    assert_digits(
        &diagnostics.durbin_watson,
        &[2.2487805235895],
        12.0,
        "Durbin and Watson",
    );
    Ok(())
}

#[test]
fn hubers_fit_is_the_minimum_and_the_textbook_step_stays_there() -> Result<()> {
    for seed in 0..30 {
        let mut dataset = gaussian(60, 3, 1.0, seed);
        (0..60).step_by(9).for_each(|i| dataset.y[i] += 10f64.powi(seed as i32 % 15));
        let (x, y) = (design_matrix(&dataset.x), &dataset.y);
        let w = Model::linear().huber().fit(&dataset.data()?)?.coefficients().clone();
        assert_digits(&huber_step(&x, y, &w)?, &w.to_vec(), 7.0, seed);
        let bend = BEND * robust_scale(&(y - x.dot(&w)));
        let loss = |w: &Array1<f64>| (y - x.dot(w)).mapv(|r| huber_loss(r, bend)).sum();
        // Past a billion, the wild rows' rounding hides the rise in the loss.
        let rises = |&nudge: &f64| loss(&(&w + nudge)) > loss(&w);
        assert!(seed % 15 > 9 || [-0.01, 0.01].iter().all(rises), "{seed}");
    }
    Ok(())
}

#[test]
fn huber_finds_a_line_that_most_rows_lie_on_and_claims_no_scale() -> Result<()> {
    let x = Array1::<f64>::linspace(0.0, 19.0, 20);
    let mut y = x.mapv(|x| 1.0 + 2.0 * x);
    y[8] = 500.0;
    let summary =
        Model::linear().huber().fit(&Dataset::one_feature(x, y).data()?)?.summary()?;
    assert_digits(&summary.coefficients, &array![1.0, 2.0].to_vec(), 8.0, "line");
    assert!(
        summary
            .undefined_because
            .is_some_and(|reason| reason.contains("robust scale is 0"))
    );
    Ok(())
}
