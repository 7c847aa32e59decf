//! Where its assumptions hold, each 95% interval covers the truth about 95 times in 100.

use leastwise::ndarray::{Array1, array};
use leastwise::random::Random;
use leastwise::{Bootstrap, Data, Dataset, Errors, Fit, Model, Result};
use rayon::prelude::*;

const SLOPE: f64 = 2.0;

/// The share of `trials` that succeed.
fn share(trials: u64, trial: impl Fn(&mut Random) -> Result<bool> + Sync) -> f64 {
    let hits = (0..trials)
        .into_par_iter()
        .filter(|&seed| trial(&mut Random::new(seed)).unwrap());
    hits.count() as f64 / trials as f64
}

/// Three standard errors of the simulation, and a point for intervals that hold only in the limit.
#[track_caller]
fn assert_covers(trials: u64, trial: impl Fn(&mut Random) -> Result<bool> + Sync) {
    let (found, margin) =
        (share(trials, trial), 3.0 * (0.95 * 0.05 / trials as f64).sqrt() + 0.01);
    assert!((found - 0.95).abs() < margin, "{found}");
}

fn has_slope(fit: &Fit) -> Result<bool> {
    Ok(fit.summary()?.intervals[1]
        .is_some_and(|[low, high]| low < SLOPE && SLOPE < high))
}

fn line(x: Array1<f64>, noise: Array1<f64>) -> Dataset {
    let y = 1.0 + SLOPE * &x + noise;
    Dataset::one_feature(x, y)
}

fn normals(count: usize, random: &mut Random) -> Array1<f64> {
    Array1::from_shape_simple_fn(count, || random.normal())
}

/// Noise whose standard deviation is 0.2 + |x|.
fn fan(rows: usize, random: &mut Random) -> Dataset {
    let x = normals(rows, random);
    let noise = (0.2 + x.abs()) * normals(rows, random);
    line(x, noise)
}

fn with_errors(data: &Data, errors: Errors) -> Result<bool> {
    has_slope(&Model::linear().fit(data)?.with_errors(data, errors)?)
}

#[test]
fn weighted_intervals_for_a_slope_a_mean_and_a_new_row() {
    let fit = |random: &mut Random| {
        let dataset = fan(8, random);
        let row_weights = Some((0.2 + dataset.feature(0).abs()).powi(-2) * 50.0);
        Model::linear().fit(&Dataset { row_weights, ..dataset }.data()?)
    };
    let at_three = |fit: Fit| {
        fit.predictor().intervals(
            array![[3.0]].view(),
            Some(array![50.0 / 3.2 / 3.2].view()),
            0.95,
        )
    };
    let holds = |[low, high]: [f64; 2], truth: f64| low < truth && truth < high;
    assert_covers(4_000, |random| has_slope(&fit(random)?));
    assert_covers(4_000, |random| {
        Ok(holds(at_three(fit(random)?)?[0].confidence, 7.0))
    });
    assert_covers(4_000, |random| {
        Ok(holds(at_three(fit(random)?)?[0].prediction, 7.0 + 3.2 * random.normal()))
    });
}

#[test]
fn sandwiches_when_the_noise_fans_out() {
    assert!(
        share(1_000, |random| with_errors(
            &fan(400, random).data()?,
            Errors::Classical
        )) < 0.85
    );
    for errors in [Errors::Hc0, Errors::Hc1, Errors::Hc2, Errors::Hc3] {
        assert_covers(2_000, |random| with_errors(&fan(400, random).data()?, errors));
    }
}

#[test]
fn clustered_errors_when_clusters_share_their_noise() {
    let clustered = |random: &mut Random| {
        let mut column = || {
            let shared = normals(100, random);
            Array1::from_shape_fn(500, |i| shared[i / 5] + random.normal())
        };
        Dataset {
            clusters: Some((0..500).map(|i| i / 5).collect()),
            ..line(column(), column())
        }
    };
    assert!(
        share(1_000, |random| with_errors(&clustered(random).data()?, Errors::Hc3))
            < 0.9
    );
    assert_covers(2_000, |random| {
        with_errors(&clustered(random).data()?, Errors::Clustered)
    });
    assert_covers(300, |random| {
        has_slope(
            &Bootstrap::new(200, 1)
                .fit(&Model::linear(), &clustered(random).data()?)?,
        )
    });
}

#[test]
fn newey_west_errors_when_each_row_follows_the_last() {
    let serial = |random: &mut Random| {
        let mut column = || {
            let mut values = normals(1_500, random);
            values
                .accumulate_axis_inplace(leastwise::ndarray::Axis(0), |last, next| {
                    *next += 0.6 * last
                });
            values
        };
        line(column(), column())
    };
    assert!(
        share(500, |random| with_errors(&serial(random).data()?, Errors::Hc3)) < 0.9
    );
    assert_covers(1_000, |random| {
        with_errors(&serial(random).data()?, Errors::NeweyWest { lags: 15 })
    });
}

#[test]
fn the_bootstrap_when_the_noise_fans_out() {
    assert_covers(400, |random| {
        has_slope(
            &Bootstrap::new(300, 1).fit(&Model::linear(), &fan(200, random).data()?)?,
        )
    });
}

#[test]
fn hubers_intervals_when_the_noise_has_long_tails() {
    assert_covers(1_500, |random| {
        let noise = normals(80, random)
            .mapv(|it| if random.below(10) == 0 { 20.0 * it } else { it });
        has_slope(
            &Model::linear().huber().fit(&line(normals(80, random), noise).data()?)?,
        )
    });
}
