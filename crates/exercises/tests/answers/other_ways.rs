//! Right answers that round differently from the solutions: other orders, formulas and solvers.

use leastwise::cholesky::{Dependent, solve};
use leastwise::normal_equations::design_matrix;
use leastwise::polynomials::{polynomial, polynomial_features};
use ndarray::{Array1, Array2, ArrayRef1, ArrayRef2, Axis, s};

type Vector = ArrayRef1<f64>;
type Matrix = ArrayRef2<f64>;
type Sums = (Array2<f64>, Array1<f64>, f64);
type Weights = Result<Array1<f64>, Dependent>;

/// Adds from the last row to the first, dividing as it goes.
fn average(rows: usize, term: impl Fn(usize) -> f64) -> f64 {
    (0..rows).rev().map(|i| term(i) / rows as f64).sum()
}

/// Multiplies by the inverse.
fn invert(a: &Matrix, b: &Vector) -> Weights {
    let identity = Array2::eye(b.len());
    identity.outer_iter().map(|unit| Ok(solve(a, &unit)?.dot(b))).collect()
}

pub fn typical_ratio(x: &Vector, y: &Vector) -> f64 {
    average(x.len(), |i| y[i] * x[i].recip())
}

pub fn cats_above(x: &Vector, y: &Vector, w: f64) -> usize {
    (y - w * x).iter().filter(|&&r| r > 0.0).count()
}

pub fn line_loss(x: &Vector, y: &Vector, w: f64, b: f64) -> f64 {
    average(x.len(), |i| 0.5 * (y[i] - b - w * x[i]).powf(2.0))
}

pub fn best_slope(x: &Vector, y: &Vector, candidates: &Vector) -> f64 {
    let distance = |w: f64| (w - x.dot(y) / x.dot(x)).abs();
    candidates.fold(f64::MAX, |a, &b| if distance(a) < distance(b) { a } else { b })
}

pub fn chain_rule(a: f64, c: f64, k: i32, x: f64) -> f64 {
    let product_rule = |(f, df), _| (f * (a * x + c), df * (a * x + c) + f * a);
    (0..k).fold((1.0, 0.0), product_rule).1
}

pub fn local_minima(f: impl Fn(f64) -> f64, x: &Vector) -> Vec<f64> {
    let is_minimum = |&i: &usize| f(x[i - 1]).min(f(x[i + 1])) - f(x[i]) > 0.0;
    (1..x.len().saturating_sub(1)).filter(is_minimum).map(|i| x[i]).collect()
}

pub fn loss_derivative(x: &Vector, y: &Vector, w: f64, b: f64) -> f64 {
    (w * x.dot(x) + b * x.sum() - x.dot(y)) / x.len() as f64
}

pub fn slope_through(x: &Vector, y: &Vector, [p, q]: [f64; 2]) -> Option<f64> {
    let w = average(x.len(), |i| (x[i] - p) * (y[i] - q)) / (x - p).pow2().mean()?;
    w.is_finite().then_some(w)
}

pub fn descend(x: &Vector, y: &Vector, start: f64, rate: f64, steps: usize) -> f64 {
    let best = if x.dot(x) > 0.0 { x.dot(y) / x.dot(x) } else { start };
    best + (start - best) * (1.0 - rate * x.dot(x) / x.len() as f64).powi(steps as i32)
}

pub fn steps_needed(
    slope: impl Fn(f64) -> f64,
    w: f64,
    rate: f64,
    tolerance: f64,
    cap: usize,
) -> Option<usize> {
    if slope(w).abs() <= tolerance {
        return Some(0);
    }
    let next = w - slope(w) * rate;
    Some(1 + steps_needed(slope, next, rate, tolerance, cap.checked_sub(1)?)?)
}

pub fn line_through(p: [f64; 2], q: [f64; 2]) -> Option<[f64; 2]> {
    let w = (p[1] - q[1]) / (p[0] - q[0]);
    w.is_finite().then_some([q[1] - w * q[0], w])
}

pub fn polynomial_cost(x: &Vector, y: &Vector, w: &Vector) -> f64 {
    (0..x.len()).map(|i| (y[i] - polynomial(x[i], w)).powi(2) / 2.0).sum()
}

pub fn descent_step(x: &Vector, y: &Vector, [b, w]: [f64; 2], rate: f64) -> [f64; 2] {
    let miss = |i: usize| rate * (y[i] - w * x[i] - b);
    [b + average(x.len(), miss), w + average(x.len(), |i| miss(i) * x[i])]
}

pub fn unstandardize(x: &Vector, [c, v]: [f64; 2]) -> [f64; 2] {
    let m = average(x.len(), |i| x[i]);
    let s = (average(x.len(), |i| x[i] * x[i]) - m * m).sqrt();
    [c - v * m / s, v / s]
}

pub fn indicators(groups: &[usize], levels: usize) -> Array2<f64> {
    Array2::eye(levels).select(Axis(0), groups).slice_move(s![.., 1..])
}

pub fn fit_weights(features: &Matrix, y: &Vector) -> Weights {
    fit_ridge(features, y, 0.0)
}

pub fn split_and_scale(x: &Vector, rows: usize) -> (Array1<f64>, Array1<f64>) {
    let z = (x - average(rows, |i| x[i])) * x.slice(s![..rows]).std(0.0).recip();
    (z.slice(s![..rows]).to_owned(), z.slice_move(s![rows..]))
}

pub fn k_fold(
    x: &Vector,
    y: &Vector,
    degree: usize,
    k: usize,
) -> Result<f64, Dependent> {
    let mut score = 0.0;
    for i in 0..x.len() {
        let rows: Vec<_> = (0..x.len()).rev().filter(|j| j % k != i % k).collect();
        let powers = polynomial_features(&x.select(Axis(0), &rows), degree);
        let w = fit_weights(&powers, &y.select(Axis(0), &rows))?;
        score += (polynomial(x[i], &w) - y[i]).powi(2) / x.len() as f64;
    }
    Ok(score)
}

pub fn ridge_step(
    x: &Matrix,
    y: &Vector,
    w: &Vector,
    lambda: f64,
    rate: f64,
) -> Array1<f64> {
    let mut decayed = w.to_owned();
    decayed.slice_mut(s![1..]).mapv_inplace(|w| w * (1.0 - rate * lambda));
    decayed + rate * (x.t().dot(y) - x.t().dot(x).dot(w))
}

pub fn fit_ridge(features: &Matrix, y: &Vector, lambda: f64) -> Weights {
    let means = features.mean_axis(Axis(0)).unwrap();
    let x = features.to_owned() - &means;
    let w = invert(&(x.t().dot(&x) + lambda * Array2::eye(x.ncols())), &x.t().dot(y))?;
    Ok([y.mean().unwrap() - means.dot(&w)].into_iter().chain(w).collect())
}

pub fn steady_slope(x: &Vector, y: &Vector) -> f64 {
    let pairs = |v: &Vector| average(x.len(), |i| (x - x[i]).dot(&(v - v[i])));
    pairs(y) / pairs(x)
}

pub fn reflect(a: &Vector, y: &Vector) -> Array1<f64> {
    let shift = a.fold(0.0, |length: f64, &entry| length.hypot(entry)) * a[0].signum();
    let mut v = a.to_owned();
    v[0] += shift;
    if shift == 0.0 { y.to_owned() } else { y - v.dot(y) / (shift * v[0]) * &v }
}

pub fn adjusted_r_squared(y: &Vector, fitted: &Vector, features: usize) -> Option<f64> {
    let (n, d) = (y.len() as f64, features as f64);
    let r_squared = 1.0 - (y - fitted).pow2().mean()? / y.var(0.0);
    (n - d > 1.0 && y.var(0.0) > 0.0)
        .then(|| 1.0 - (1.0 - r_squared) * (n - 1.0) / (n - d - 1.0))
}

pub fn prediction_interval(x: &Vector, y: &Vector, at: f64, t: f64) -> [f64; 2] {
    let (n, w) = (x.len() as f64, steady_slope(x, y));
    let middle = average(x.len(), |i| y[i] + w * (at - x[i]));
    let s = (n * (y.var(0.0) - w * w * x.var(0.0)) / (n - 2.0)).sqrt();
    let factor = (1.0 + (x - at).pow2().sum() / (n * n * x.var(0.0))).sqrt();
    [middle - t * s * factor, middle + t * s * factor]
}

pub fn skill(train: &Vector, test: &Vector, predictions: &Vector) -> f64 {
    let baseline = average(test.len(), |i| (train - test[i]).mean().unwrap().powi(2));
    (baseline - average(test.len(), |i| (predictions[i] - test[i]).powi(2))) / baseline
}

pub fn final_report(
    x: &Vector,
    y: &Vector,
    test_x: &Vector,
    test_y: &Vector,
    max_degree: usize,
) -> leastwise::Result<(usize, f64)> {
    let mut degrees = Vec::from_iter(0..=max_degree);
    degrees.sort_by_key(|&degree| k_fold(x, y, degree, x.len()).unwrap().to_bits());
    let w = fit_weights(&polynomial_features(x, degrees[0]), y).unwrap();
    Ok((degrees[0], 2.0 * polynomial_cost(test_x, test_y, &w) / test_y.len() as f64))
}

pub fn one_pass(
    rows: impl Iterator<Item = (Array1<f64>, f64)>,
    features: usize,
) -> Sums {
    let size = features + 1;
    rows.fold(
        (Array2::zeros((size, size)), Array1::zeros(size), 0.0),
        |sums, (row, y)| {
            let x = design_matrix(&row.insert_axis(Axis(0)));
            (sums.0 + x.t().dot(&x), sums.1 + y * &x.row(0), y.mul_add(y, sums.2))
        },
    )
}

pub fn fold_error(all: &Sums, fold: &Sums) -> Result<f64, Dependent> {
    let (xtx, xty) = (&all.0 - &fold.0, &all.1 - &fold.1);
    let w = invert(&xtx, &xty)?;
    let everywhere = all.2 - 2.0 * w.dot(&all.1) + w.dot(&all.0).dot(&w);
    Ok(everywhere - (all.2 - fold.2 - w.dot(&xty)))
}

pub fn expected_retest(first: &Vector, second: &Vector, cutoff: f64) -> Option<f64> {
    let n = first.len() as f64;
    let slope = (n * first.dot(second) - first.sum() * second.sum())
        / (n * first.dot(first) - first.sum().powi(2));
    let intercept = (second.sum() - slope * first.sum()) / n;
    let chosen = first.iter().filter(|&&x| x < cutoff);
    Array1::from_iter(chosen.map(|x| intercept + slope * x)).mean()
}

pub fn rank_correlation(x: &Vector, y: &Vector) -> Option<f64> {
    // Those below less those above: twice the centred rank.
    let centred = |column: &Vector| {
        column.mapv(|own| {
            column.iter().map(|&v| f64::from(v < own) - f64::from(v > own)).sum::<f64>()
        })
    };
    let (u, v) = (centred(x), centred(y));
    let lengths = (u.dot(&u) * v.dot(&v)).sqrt();
    (lengths > 0.0).then(|| u.dot(&v) / lengths)
}

pub fn power_law(x: &Vector, y: &Vector) -> Option<[f64; 2]> {
    let (x, y) = (x.log2(), y.log2());
    if !(x.sum() + y.sum()).is_finite() {
        return None;
    }
    let design = design_matrix(&x.insert_axis(Axis(1)));
    let w = invert(&design.t().dot(&design), &design.t().dot(&y)).ok()?;
    Some([w[0].exp2(), w[1]])
}

pub fn interaction_design(x: &Vector, groups: &[usize], levels: usize) -> Array2<f64> {
    let shape = (x.len(), levels - 1);
    let dummies = Array2::from_shape_fn(shape, |(i, j)| f64::from(groups[i] == j + 1));
    let x = x.view().insert_axis(Axis(1));
    ndarray::concatenate![Axis(1), design_matrix(&x), dummies, &dummies * &x]
}

pub fn weighted_line(x: &Vector, y: &Vector, sigma: &Vector) -> [f64; 2] {
    let a = sigma.powi(-2);
    let (ax, total) = (a.clone() * x, a.sum());
    let determinant = total * ax.dot(x) - ax.sum().powi(2);
    let b = ax.dot(x) * a.dot(y) - ax.sum() * ax.dot(y);
    [b, total * ax.dot(y) - ax.sum() * a.dot(y)].map(|top| top / determinant)
}

pub fn clustered_variance(x: &Vector, y: &Vector, clusters: &[usize]) -> Option<f64> {
    let (u, v) = (x - x.mean()?, y - y.mean()?);
    let products = (&v - u.dot(&v) / u.dot(&u) * &u) * &u;
    let mut labels = clusters.to_vec();
    labels.sort();
    labels.dedup();
    let square = |label: &usize| {
        let own = products.iter().zip(clusters).filter(|pair| pair.1 == label);
        own.map(|pair| pair.0).sum::<f64>().powi(2)
    };
    let (meat, g) = (labels.iter().map(square).sum::<f64>(), labels.len() as f64);
    (g > 1.0).then(|| meat / u.dot(&u).powi(2) / (1.0 - 1.0 / g))
}

pub fn within_slope(x: &Vector, y: &Vector, groups: &[usize], levels: usize) -> f64 {
    let (mut top, mut bottom) = (0.0, 0.0);
    for level in 0..levels {
        let own = Vec::from_iter((0..x.len()).filter(|&i| groups[i] == level));
        // Each pair of rows in a group gives a rise and a run.
        for (&i, &k) in own.iter().flat_map(|i| own.iter().map(move |k| (i, k))) {
            top += (x[i] - x[k]) * (y[i] - y[k]) / own.len() as f64;
            bottom += (x[i] - x[k]).powi(2) / own.len() as f64;
        }
    }
    top / bottom
}

pub fn omitted_bias(x: &Vector, z: &Vector, y: &Vector) -> f64 {
    let [x, z, y] = [x, z, y].map(|v| v - average(v.len(), |i| v[i]));
    let (xx, xz, zz, xy, zy) = (x.dot(&x), x.dot(&z), z.dot(&z), x.dot(&y), z.dot(&y));
    xy / xx - (zz * xy - xz * zy) / (xx * zz - xz * xz)
}
