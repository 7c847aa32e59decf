//! Seeded data sets, and ways to compare numbers.

use leastwise::Dataset;
use leastwise::ndarray::{Array1, Array2};
use leastwise::random::Random;

pub fn dataset(x: Array2<f64>, y: Array1<f64>) -> Dataset {
    Dataset::new(x, y)
}

pub fn pick<T: Copy>(random: &mut Random, options: &[T]) -> T {
    options[random.below(options.len())]
}

/// Normal features and a linear target with the given noise.
pub fn gaussian(rows: usize, features: usize, noise: f64, seed: u64) -> Dataset {
    let mut random = Random::new(seed);
    let x = Array2::from_shape_simple_fn((rows, features), || random.normal());
    let w = Array1::from_shape_simple_fn(features, || random.normal());
    let y = x.dot(&w).mapv(|y| 2.0 + y + noise * random.normal());
    dataset(x, y)
}

/// Makes every later feature the first one plus `gap` times itself.
pub fn correlate(data: &mut Dataset, gap: f64) {
    for mut row in data.x.rows_mut() {
        (1..row.len()).for_each(|j| row[j] = row[0] + gap * row[j]);
    }
}

/// One feature, spread evenly, normally, with a long tail or with a far outlier, under a wave.
pub fn wave(rows: usize, shape: usize, noise: f64, seed: u64) -> Dataset {
    let mut random = Random::new(seed);
    let x = Array1::from_shape_fn(rows, |i| match shape {
        0 => i as f64 / rows as f64,
        1 => random.normal(),
        2 => random.normal().exp(),
        _ => random.uniform() + if i == 1 { 10.0 } else { 0.0 },
    });
    let y = x.mapv(|x| (3.0 * x).sin() + noise * random.normal());
    Dataset::one_feature(x, y)
}

/// The leading digits that agree in the worst pair, from 0 to 15. It shares no code with the library.
pub fn worst_digits<'a>(
    found: impl IntoIterator<Item = &'a f64>,
    exact: &[f64],
) -> f64 {
    let found: Vec<f64> = found.into_iter().copied().collect();
    assert_eq!(found.len(), exact.len());
    assert!(!exact.is_empty(), "there is nothing to compare");
    let digits = |(&found, &exact): (&f64, &f64)| {
        let error = if exact == 0.0 { found } else { (found - exact) / exact }.abs();
        if error.is_nan() { 0.0 } else { (-error.log10()).clamp(0.0, 15.0) }
    };
    found.iter().zip(exact).map(digits).fold(15.0, f64::min)
}

#[test]
fn digits_are_counted_rightly_here_and_in_the_library() {
    use leastwise::conditioning::correct_digits;
    for (found, exact, digits) in [
        (1.001, 1.0, 3.0),
        (-199.998, -200.0, 5.0),
        (1e-7, 0.0, 7.0),
        (3.0, 3.0, 15.0),
        (-3.0, 3.0, 0.0),
        (f64::NAN, 1.0, 0.0),
        (f64::INFINITY, 1.0, 0.0),
    ] {
        assert!((worst_digits(&[found], &[exact]) - digits).abs() < 1e-9, "{found}");
        assert!((correct_digits(found, exact) - digits).abs() < 1e-9, "{found}");
    }
    let norris = &leastwise::nist::problems()[0];
    let certified = Array1::from(norris.certified("coefficients"));
    assert_eq!(norris.worst_digits(&certified), 15.0);
    for count in [0, 1] {
        assert_eq!(
            norris.worst_digits(&certified.slice(leastwise::ndarray::s![..count])),
            0.0
        );
    }
}

#[track_caller]
pub fn assert_digits<'a>(
    found: impl IntoIterator<Item = &'a f64>,
    exact: &[f64],
    digits: f64,
    what: impl std::fmt::Debug,
) {
    let found: Vec<f64> = found.into_iter().copied().collect();
    let worst = worst_digits(&found, exact);
    assert!(
        worst >= digits,
        "{what:?}: {worst:.1} digits, not {digits}\n{found:?}\n{exact:?}"
    );
}

pub fn defined(values: &[Option<f64>]) -> Vec<f64> {
    values.iter().map(|value| value.expect("a defined value")).collect()
}
