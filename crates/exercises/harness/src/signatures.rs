//! For each exercise, the type of its function and a way to call one on [`Value`]s.

use crate::argument::{Argument, Closure, FromValue, Matrix, Row, Sums, Vector};
use crate::value::{ToValue, Value};
use leastwise::cholesky::Dependent;
use ndarray::{Array1, Array2};
use std::vec::IntoIter;

macro_rules! signatures {
    ($($name:ident($($parameter:ident: $type:ty),+) -> $answer:ty;)+) => {$(
        pub mod $name {
            use super::*;

            pub type Function = fn($($type),+) -> $answer;

            pub fn call(function: Function, arguments: &[Value]) -> Value {
                let [$($parameter),+] = arguments else {
                    panic!("the wrong number of arguments")
                };
                $(let $parameter = FromValue::from_value($parameter);)+
                function($(<$type as Argument>::pass(&$parameter)),+).to_value()
            }
        }
    )+};
}

signatures! {
    typical_ratio(body_kg: &Vector, heart_g: &Vector) -> f64;
    cats_above(body_kg: &Vector, heart_g: &Vector, slope: f64) -> usize;
    line_loss(x: &Vector, y: &Vector, w: f64, b: f64) -> f64;
    best_slope(x: &Vector, y: &Vector, candidates: &Vector) -> f64;
    chain_rule(a: f64, c: f64, k: i32, x: f64) -> f64;
    local_minima(f: Closure, grid: &Vector) -> Vec<f64>;
    loss_derivative(x: &Vector, y: &Vector, w: f64, b: f64) -> f64;
    slope_through(x: &Vector, y: &Vector, point: [f64; 2]) -> Option<f64>;
    descend(x: &Vector, y: &Vector, start: f64, rate: f64, steps: usize) -> f64;
    steps_needed(derivative: Closure, start: f64, rate: f64, tolerance: f64, cap: usize)
        -> Option<usize>;
    line_through(first: [f64; 2], second: [f64; 2]) -> Option<[f64; 2]>;
    polynomial_cost(x: &Vector, y: &Vector, w: &Vector) -> f64;
    descent_step(x: &Vector, y: &Vector, line: [f64; 2], rate: f64) -> [f64; 2];
    unstandardize(x: &Vector, line: [f64; 2]) -> [f64; 2];
    indicators(groups: &[usize], levels: usize) -> Array2<f64>;
    fit_weights(features: &Matrix, y: &Vector) -> Result<Array1<f64>, Dependent>;
    split_and_scale(x: &Vector, train_rows: usize) -> (Array1<f64>, Array1<f64>);
    k_fold(x: &Vector, y: &Vector, degree: usize, k: usize) -> Result<f64, Dependent>;
    ridge_step(x: &Matrix, y: &Vector, w: &Vector, lambda: f64, rate: f64) -> Array1<f64>;
    fit_ridge(features: &Matrix, y: &Vector, lambda: f64) -> Result<Array1<f64>, Dependent>;
    steady_slope(x: &Vector, y: &Vector) -> f64;
    reflect(a: &Vector, y: &Vector) -> Array1<f64>;
    adjusted_r_squared(y: &Vector, predictions: &Vector, features: usize) -> Option<f64>;
    prediction_interval(x: &Vector, y: &Vector, at: f64, t: f64) -> [f64; 2];
    skill(train_y: &Vector, test_y: &Vector, predictions: &Vector) -> f64;
    final_report(x: &Vector, y: &Vector, test_x: &Vector, test_y: &Vector, max_degree: usize)
        -> leastwise::Result<(usize, f64)>;
    one_pass(rows: IntoIter<Row>, features: usize) -> Sums;
    fold_error(all: &Sums, fold: &Sums) -> Result<f64, Dependent>;
    expected_retest(first: &Vector, second: &Vector, cutoff: f64) -> Option<f64>;
    rank_correlation(x: &Vector, y: &Vector) -> Option<f64>;
    power_law(x: &Vector, y: &Vector) -> Option<[f64; 2]>;
    interaction_design(x: &Vector, groups: &[usize], levels: usize) -> Array2<f64>;
    weighted_line(x: &Vector, y: &Vector, sigma: &Vector) -> [f64; 2];
    clustered_variance(x: &Vector, y: &Vector, clusters: &[usize]) -> Option<f64>;
    within_slope(x: &Vector, y: &Vector, groups: &[usize], levels: usize) -> f64;
    omitted_bias(x: &Vector, z: &Vector, y: &Vector) -> f64;
}
