//! Correlation against R 4.2, and against the least-squares fit.

use leastwise::correlation::{correlation, covariance, regression_line};
use leastwise::ndarray::{Array1, array};
use leastwise::random::Random;
use leastwise::{Data, Model, datasets};

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[test]
fn galtons_sons_agree_with_r() {
    let pairs = datasets::fathers_and_sons();
    let (x, y) = (pairs.feature(0), &pairs.y);
    assert_eq!(y.len(), 481);
    let [b, w] = regression_line(&x, y).unwrap();
    assert_near(b, 38.3625810, 1e-7);
    assert_near(w, 0.4465226, 1e-7);
    assert_near(correlation(&x, y).unwrap(), 0.3923835, 1e-7);
    assert_near(regression_line(y, &x).unwrap()[1], 0.3448085, 1e-7);
    // R divides by N − 1.
    let in_r = 0.3923835 * 2.3057667 * 2.6239049;
    assert_near(covariance(&x, y), in_r * 480.0 / 481.0, 1e-6);
}

#[test]
fn r_gives_the_least_squares_line_and_its_r_squared() {
    let mut random = Random::new(1);
    for rows in 3..50 {
        let x = Array1::from_shape_simple_fn(rows, || 100.0 + random.normal());
        let y = random.normal() * &x + x.mapv(|_| random.normal());
        let data = Data::one_feature(x.view(), y.view()).unwrap();
        let fit = Model::linear().fit(&data).unwrap();
        let r = correlation(&x, &y).unwrap();
        assert_near(r * r, fit.r_squared().unwrap(), 1e-10);
        let [b, w] = regression_line(&x, &y).unwrap();
        assert_near(b, fit.coefficients()[0], 1e-8);
        assert_near(w, fit.coefficients()[1], 1e-10);
        assert_near(correlation(&y, &(7.0 - 2.54 * &x)).unwrap(), -r, 1e-10);
        assert!((1.0 - 1e-12..=1.0).contains(&correlation(&x, &x).unwrap()));
    }
}

#[test]
fn a_column_that_never_varies_has_no_correlation() {
    // The mean of three tenths is not exactly a tenth.
    let (constant, other) = (array![0.1, 0.1, 0.1], array![1.0, 2.0, 4.0]);
    assert_eq!(correlation(&constant, &other), None);
    assert_eq!(correlation(&other, &constant), None);
    assert_eq!(correlation(&array![], &array![]), None);
}
