//! More right answers, as careful students write them: with guards against rounding, running
//! means, QR and the library's own functions.

use leastwise::cholesky::{Dependent, solve};
use leastwise::normal_equations::design_matrix;
use leastwise::polynomials::polynomial_features;
use leastwise::{Data, Model};
use ndarray::{Array1, Array2, ArrayRef1, ArrayRef2, Axis, array, s};

type Vector = ArrayRef1<f64>;
type Matrix = ArrayRef2<f64>;
type Sums = (Array2<f64>, Array1<f64>, f64);
type Weights = Result<Array1<f64>, Dependent>;

/// Welford's method: the two means, and the centred sum of products.
fn running(x: &Vector, y: &Vector) -> (f64, f64, f64) {
    let (mut mx, mut my, mut sum) = (0.0, 0.0, 0.0);
    for i in 0..x.len() {
        let dx = x[i] - mx;
        mx += dx / (i + 1) as f64;
        my += (y[i] - my) / (i + 1) as f64;
        sum += dx * (y[i] - my);
    }
    (mx, my, sum)
}

/// Least squares by Gram and Schmidt's QR.
fn orthogonalise(x: &Matrix, y: &Vector) -> Weights {
    let (mut q, mut r) = (x.to_owned(), Array2::zeros((x.ncols(), x.ncols())));
    for j in 0..x.ncols() {
        let mut rest = x.column(j).to_owned();
        for i in 0..j {
            r[[i, j]] = q.column(i).dot(&rest);
            rest.scaled_add(-r[[i, j]], &q.column(i));
        }
        if rest.dot(&rest) <= 1e-20 * x.column(j).pow2().sum() {
            return Err(Dependent { column: j });
        }
        r[[j, j]] = rest.dot(&rest).sqrt();
        q.column_mut(j).assign(&(rest / r[[j, j]]));
    }
    Ok(leastwise::cholesky::back_substitute(&r, &q.t().dot(y)))
}

pub fn typical_ratio(x: &Vector, y: &Vector) -> f64 {
    running(&(y / x), x).0
}

pub fn cats_above(x: &Vector, y: &Vector, w: f64) -> usize {
    x.iter().zip(y).filter(|&(x, y)| y / x > w + 1e-12).count()
}

pub fn line_loss(x: &Vector, y: &Vector, w: f64, b: f64) -> f64 {
    let residuals = y - w * x - b;
    (residuals.var(0.0) + residuals.mean().unwrap().powi(2)) / 2.0
}

pub fn best_slope(x: &Vector, y: &Vector, candidates: &Vector) -> f64 {
    let gain = |w: &&f64| **w * (2.0 * x.dot(y) - **w * x.dot(x));
    *candidates.iter().max_by(|a, b| gain(a).total_cmp(&gain(b))).unwrap()
}

pub fn chain_rule(a: f64, c: f64, k: i32, x: f64) -> f64 {
    f64::from(k) * a * (a * x + c).powf(f64::from(k - 1).max(0.0))
}

pub fn local_minima(f: impl Fn(f64) -> f64, x: &Vector) -> Vec<f64> {
    let rises = Vec::from_iter(x.windows(2).into_iter().map(|x| f(x[1]) - f(x[0])));
    let turns = |&i: &usize| rises[i - 1] < -1e-12 && rises[i] > 1e-12;
    (1..rises.len()).filter(turns).map(|i| x[i]).collect()
}

pub fn loss_derivative(x: &Vector, y: &Vector, w: f64, b: f64) -> f64 {
    -running(&((y - b - w * x) * x), x).0
}

pub fn slope_through(x: &Vector, y: &Vector, [p, q]: [f64; 2]) -> Option<f64> {
    let spread = x.dot(x) - 2.0 * p * x.sum() + p * p * x.len() as f64;
    (spread.abs() > 1e-12).then(|| (x - p).dot(&(y - q)) / spread)
}

pub fn descend(x: &Vector, y: &Vector, start: f64, rate: f64, steps: usize) -> f64 {
    let step = rate / x.len() as f64;
    (0..steps).fold(start, |w, _| w * (1.0 - step * x.dot(x)) + step * x.dot(y))
}

pub fn steps_needed(
    slope: impl Fn(f64) -> f64,
    start: f64,
    rate: f64,
    tolerance: f64,
    cap: usize,
) -> Option<usize> {
    let mut path = vec![start];
    while let Some(&w) = path.last().filter(|w| w.is_finite() && path.len() <= cap + 1)
    {
        if (-tolerance..=tolerance).contains(&slope(w)) {
            return Some(path.len() - 1);
        }
        path.push(slope(w).mul_add(-rate, w));
    }
    None
}

pub fn line_through([x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> Option<[f64; 2]> {
    let w = (y2 - y1) * (x2 - x1).recip();
    ((x2 - x1).abs() > 1e-9).then_some([(y1 + y2 - w * (x1 + x2)) / 2.0, w])
}

pub fn polynomial_cost(x: &Vector, y: &Vector, w: &Vector) -> f64 {
    let terms = w.indexed_iter().map(|(j, &w)| w * x.powf(j as f64));
    0.5 * terms.fold(-y, |sum, term| sum + term).pow2().sum()
}

pub fn descent_step(x: &Vector, y: &Vector, [b, w]: [f64; 2], rate: f64) -> [f64; 2] {
    let design = design_matrix(&x.view().insert_axis(Axis(1)));
    let new = ridge_step(&design, y, &array![b, w], 0.0, rate / x.len() as f64);
    [new[0], new[1]]
}

pub fn unstandardize(x: &Vector, [c, v]: [f64; 2]) -> [f64; 2] {
    let (m, _, squares) = running(x, x);
    let w = v * (x.len() as f64 / squares).sqrt();
    [c - w * m, w]
}

pub fn indicators(groups: &[usize], levels: usize) -> Array2<f64> {
    let entries =
        groups.iter().flat_map(|&g| (1..levels).map(move |l| f64::from(g == l)));
    Array2::from_shape_vec((groups.len(), levels - 1), entries.collect()).unwrap()
}

pub fn fit_weights(features: &Matrix, y: &Vector) -> Weights {
    let (x, n) = (design_matrix(features), y.len() as f64);
    solve(&(x.t().dot(&x) / n), &(x.t().dot(y) / n))
}

pub fn split_and_scale(x: &Vector, rows: usize) -> (Array1<f64>, Array1<f64>) {
    let [b, w] = unstandardize(&x.slice(s![..rows]), [0.0, 1.0]);
    let mut scaled = x.iter().map(|x| b + w * x);
    (scaled.by_ref().take(rows).collect(), scaled.collect())
}

pub fn k_fold(
    x: &Vector,
    y: &Vector,
    degree: usize,
    k: usize,
) -> Result<f64, Dependent> {
    let (x, mut total) = (design_matrix(&polynomial_features(x, degree)), 0.0);
    for fold in 0..k {
        let kept = Array1::from_shape_fn(y.len(), |i| f64::from(i % k != fold));
        let w = orthogonalise(
            &(&x * &kept.view().insert_axis(Axis(1))),
            &(kept.clone() * y),
        )?;
        total += (y - x.dot(&w)).pow2().dot(&(1.0 - kept));
    }
    Ok(total / y.len() as f64)
}

pub fn ridge_step(
    x: &Matrix,
    y: &Vector,
    w: &Vector,
    lambda: f64,
    rate: f64,
) -> Array1<f64> {
    let errors = x.dot(w) - y;
    let penalty = |j: usize| if j == 0 { 0.0 } else { lambda * w[j] };
    Array1::from_shape_fn(w.len(), |j| {
        w[j] - rate * x.column(j).dot(&errors) - rate * penalty(j)
    })
}

pub fn fit_ridge(features: &Matrix, y: &Vector, lambda: f64) -> Weights {
    let (mut x, mut y) = (design_matrix(features), y.to_vec());
    for unit in Array2::<f64>::eye(x.ncols()).outer_iter().skip(1) {
        x.push_row((lambda.sqrt() * &unit).view()).unwrap();
        y.push(0.0);
    }
    orthogonalise(&x, &Array1::from(y))
}

pub fn steady_slope(x: &Vector, y: &Vector) -> f64 {
    running(x, y).2 / running(x, x).2
}

pub fn reflect(a: &Vector, y: &Vector) -> Array1<f64> {
    let length = a.pow2().sum().sqrt();
    if length < 1e-12 {
        return y.to_owned();
    }
    let mut v = a / length;
    v[0] += if a[0] >= 0.0 { 1.0 } else { -1.0 };
    v /= v.dot(&v).sqrt();
    y - 2.0 * v.dot(y) * v
}

pub fn adjusted_r_squared(y: &Vector, fitted: &Vector, features: usize) -> Option<f64> {
    let (freedom, total) = (y.len().saturating_sub(features + 1), running(y, y).2);
    let unexplained = (fitted - y).pow2().sum() * (y.len() - 1) as f64;
    (freedom > 0 && total > 1e-12).then(|| 1.0 - unexplained / (total * freedom as f64))
}

pub fn prediction_interval(x: &Vector, y: &Vector, at: f64, t: f64) -> [f64; 2] {
    let (n, (mx, my, products)) = (x.len() as f64, running(x, y));
    let (squares, w) = (running(x, x).2, steady_slope(x, y));
    let variance = (running(y, y).2 - w * products) / (n - 2.0);
    let error =
        (variance + variance / n + variance * (at - mx).powi(2) / squares).sqrt();
    [-t, t].map(|t| my - w * mx + w * at + t * error)
}

pub fn skill(train: &Vector, test: &Vector, predictions: &Vector) -> f64 {
    let rms = |errors: Array1<f64>| errors.pow2().mean().unwrap().sqrt();
    1.0 - (rms(test - predictions) / rms(test - running(train, train).0)).powi(2)
}

pub fn final_report(
    x: &Vector,
    y: &Vector,
    test_x: &Vector,
    test_y: &Vector,
    max_degree: usize,
) -> leastwise::Result<(usize, f64)> {
    let score = |degree| k_fold(x, y, degree, x.len()).unwrap();
    let scores = Vec::from_iter((0..=max_degree).map(score));
    let best = scores.iter().rposition(|a| scores.iter().all(|b| a <= b)).unwrap();
    let fit = Model::polynomial(best).fit(&Data::one_feature(x.view(), y.view())?)?;
    Ok((
        best,
        fit.mean_squared_error(&Data::one_feature(test_x.view(), test_y.view())?)?,
    ))
}

pub fn one_pass(
    rows: impl Iterator<Item = (Array1<f64>, f64)>,
    features: usize,
) -> Sums {
    let last = features + 1;
    let mut all = Array2::<f64>::zeros((last + 1, last + 1));
    for (row, y) in rows {
        let z = Array1::from_iter([1.0].into_iter().chain(row).chain([y]));
        all += &(&z * &z.view().insert_axis(Axis(1)));
    }
    let xty = all.slice(s![..last, last]).to_owned();
    (all.slice(s![..last, ..last]).to_owned(), xty, all[[last, last]])
}

pub fn fold_error(all: &Sums, (xtx, xty, yty): &Sums) -> Result<f64, Dependent> {
    let w = solve(&(&all.0 - xtx), &(&all.1 - xty))?;
    Ok((yty - w.dot(xty) - w.dot(&(xty - &xtx.dot(&w)))).max(0.0))
}

pub fn expected_retest(first: &Vector, second: &Vector, cutoff: f64) -> Option<f64> {
    let chosen = Array1::from_iter(first.iter().copied().filter(|&x| x < cutoff));
    let at = chosen.mean()?;
    let line = leastwise::correlation::regression_line(first, second);
    let [b, w] = line.unwrap_or([second[0], 0.0]);
    Some(b + w * at)
}

pub fn rank_correlation(x: &Vector, y: &Vector) -> Option<f64> {
    let ranks = |column: &Vector| {
        let mut order = Vec::from_iter(0..column.len());
        order.sort_by(|&i, &j| column[i].total_cmp(&column[j]));
        let (mut ranks, mut before) = (Array1::zeros(column.len()), 0);
        for tied in order.chunk_by(|&i, &j| column[i] == column[j]) {
            for &row in tied {
                ranks[row] = before as f64 + (tied.len() + 1) as f64 / 2.0;
            }
            before += tied.len();
        }
        ranks
    };
    leastwise::correlation::correlation(&ranks(x), &ranks(y))
}

pub fn power_law(x: &Vector, y: &Vector) -> Option<[f64; 2]> {
    let (x, y) = (x.ln(), y.ln());
    let fit = Model::linear().fit(&Data::one_feature(x.view(), y.view()).ok()?).ok()?;
    Some([fit.coefficients()[0].exp(), fit.coefficients()[1]])
}

pub fn interaction_design(x: &Vector, groups: &[usize], levels: usize) -> Array2<f64> {
    let mut entries = Vec::new();
    for (&x, &group) in x.iter().zip(groups) {
        entries.extend([1.0, x]);
        for value in [1.0, x] {
            entries.extend((1..levels).map(|g| if g == group { value } else { 0.0 }));
        }
    }
    Array2::from_shape_vec((x.len(), 2 * levels), entries).unwrap()
}

pub fn weighted_line(x: &Vector, y: &Vector, sigma: &Vector) -> [f64; 2] {
    let row_weights = sigma.powi(-2);
    let data = Data::one_feature(x.view(), y.view()).unwrap();
    let fit = Model::linear().fit(&data.weighted(row_weights.view()).unwrap()).unwrap();
    [fit.coefficients()[0], fit.coefficients()[1]]
}

pub fn clustered_variance(x: &Vector, y: &Vector, clusters: &[usize]) -> Option<f64> {
    let data = Data::one_feature(x.view(), y.view()).ok()?;
    let residuals = Model::linear().fit(&data).ok()?.residuals(&data).ok()?;
    let (mean, spread) = (x.mean()?, x.var(0.0) * x.len() as f64);
    let mut totals = std::collections::HashMap::<usize, f64>::new();
    for (i, &label) in clusters.iter().enumerate() {
        *totals.entry(label).or_default() += (x[i] - mean) * residuals[i] / spread;
    }
    let totals = Array1::from_iter(totals.into_values());
    (totals.len() > 1).then(|| totals.var(1.0) * totals.len() as f64)
}

pub fn within_slope(x: &Vector, y: &Vector, groups: &[usize], levels: usize) -> f64 {
    let sum = |a: &Vector, b: &Vector| -> f64 {
        let of_level = |level| {
            let own = Vec::from_iter((0..x.len()).filter(|&i| groups[i] == level));
            running(&a.select(Axis(0), &own), &b.select(Axis(0), &own)).2
        };
        (0..levels).map(of_level).sum()
    };
    sum(x, y) / sum(x, x)
}

pub fn omitted_bias(x: &Vector, z: &Vector, y: &Vector) -> f64 {
    let slope = |features: Array2<f64>| {
        let data = Data::new(features.view(), y.view()).unwrap();
        Model::linear().fit(&data).unwrap().coefficients()[1]
    };
    slope(ndarray::stack![Axis(1), x.view()])
        - slope(ndarray::stack![Axis(1), x.view(), z.view()])
}
