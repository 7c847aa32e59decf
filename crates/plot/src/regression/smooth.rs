//! The trend of a scatter, by Cleveland's (1979) locally weighted regression.
//!
//! This is R's `lowess(iter = 0)`. Without its robustness steps it follows the mean, which is
//! what a model claims to be 0 among its residuals.

use crate::Point;

/// The share of the points that each local line is fitted to, as in R.
const SPAN: f64 = 2.0 / 3.0;
/// A trend through fewer points than this would only join them up.
const FEWEST_POINTS: usize = 10;
const CURVE_POINTS: usize = 50;

/// Points on the trend, from left to right, if there is enough to show one.
pub fn trend(points: &[Point]) -> Option<Vec<Point>> {
    let mut xs = Vec::from_iter(points.iter().map(|point| point.0));
    xs.sort_unstable_by(f64::total_cmp);
    xs.dedup();
    if points.len() < FEWEST_POINTS || xs.len() < 2 {
        return None;
    }
    let count = xs.len().min(CURVE_POINTS);
    let places = (0..count).map(|k| xs[k * (xs.len() - 1) / (count - 1)]);
    Some(places.map(|x| (x, local_line(points, x))).collect())
}

/// The height at `centre` of a line fitted to the nearest points, the nearer counting for more.
fn local_line(points: &[Point], centre: f64) -> f64 {
    let mut distances = Vec::from_iter(points.iter().map(|(x, _)| (x - centre).abs()));
    let neighbours = (SPAN * points.len() as f64) as usize;
    let reach = *distances.select_nth_unstable_by(neighbours - 1, f64::total_cmp).1;
    // Each neighbour's offset u from −1 to 1, its height y, and its tricube weight.
    let near: Vec<(f64, f64, f64)> = points
        .iter()
        .map(|&(x, y)| (if x == centre { 0.0 } else { (x - centre) / reach }, y))
        .filter(|(u, _)| u.abs() < 1.0)
        .map(|(u, y)| (u, y, (1.0 - u.abs().powi(3)).powi(3)))
        .collect();
    let total: f64 = near.iter().map(|&(_, _, weight)| weight).sum();
    let mean = |of: &dyn Fn(f64, f64) -> f64| -> f64 {
        near.iter().map(|&(u, y, weight)| weight / total * of(u, y)).sum()
    };
    let (mean_u, mean_y) = (mean(&|u, _| u), mean(&|_, y| y));
    let variance = mean(&|u, _| (u - mean_u).powi(2));
    let covariance = mean(&|u, y| (u - mean_u) * (y - mean_y));
    // Neighbours that all stand in one place give no slope.
    if variance > f64::EPSILON {
        mean_y - covariance / variance * mean_u
    } else {
        mean_y
    }
}
