use crate::check::{Check, case};
use crate::fair::is_well_conditioned;
use leastwise::normal_equations::{design_matrix, normal_equations};
use leastwise::sandwich::{clustered_meat, sandwich, scores};
use leastwise::standardize::mean;
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::clustered_variance::Function;
use ndarray::{Array1, Axis, array};
use std::collections::BTreeSet;

pub const HINTS: [&str; 2] = [
    "The multiplier of row i is cᵢ = (xᵢ − x̄) / Σ(x − x̄)². Add up cᵢrᵢ within each \
     cluster first, and square afterwards.",
    "Keep a total for each label in a BTreeMap: `*totals.entry(label).or_insert(0.0) \
     += c * r`. Then G is `totals.len()`.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        x = array![0.0, 2.0, 0.0, 2.0],
        y = array![1.0, 7.0, 3.0, 3.0],
        clusters = vec![5_usize, 5, 8, 8]
    );
    let (x, y) = (array![0.0, 1.0, 2.0, 4.0], array![1.0, 4.0, 2.0, 6.0]);
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let rows = draw.count(5, 7);
            let (x, y) = (draw.distinct(rows, 1.0, 1.0), draw.vector(rows, 1.0, 9.0));
            case!(x, y, clusters = Vec::from_iter((0..rows).map(|row| row / 2)))
        })
        .edges(|draw| {
            let (x, y) = draw.points(2);
            let (last, gap) = (draw.one_of([1, 1, 2, 4, 30]), draw.one_of([1, 1, 7]));
            let clusters = Vec::from_iter(x.iter().map(|_| gap * draw.count(0, last)));
            let rows = design_matrix(&x.view().insert_axis(Axis(1)));
            is_well_conditioned(&rows.t().dot(&rows)).then(|| case!(x, y, clusters))
        })
        .mistake(
            "no_factor",
            "Multiply the sum of squares by G / (G − 1), where G counts the clusters.",
            |x, y, clusters| Some(squares(x, &residuals(x, y), clusters)),
        )
        .mistake(
            "rows_counted",
            "Your factor is N / (N − 1). G counts the clusters, and not the rows.",
            |x, y, clusters| {
                Some(squares(x, &residuals(x, y), clusters) * factor(x.len())?)
            },
        )
        .mistake(
            "squared_too_soon",
            "You squared each row's product, which is HC0 and ignores the clusters. \
             Add up the products within a cluster, and then square the total.",
            |x, y, clusters| {
                let alone = Vec::from_iter(0..x.len());
                Some(squares(x, &residuals(x, y), &alone) * factor(count(clusters))?)
            },
        )
        .mistake(
            "not_residuals",
            "You used each target's distance from the mean. Use its residual from the \
             fitted line.",
            |x, y, clusters| {
                Some(squares(x, &(y - mean(y)), clusters) * factor(count(clusters))?)
            },
        )
        .mistake(
            "standard_error",
            "That is the standard error. Return its square, the variance.",
            |x, y, clusters| right(x, y, clusters).map(f64::sqrt),
        )
        .trap(
            "one_cluster",
            "With one cluster the total is always 0 and G − 1 is 0, so nothing can be \
             said about the variance. Return `None`.",
            case!(x = x.clone(), y = y.clone(), clusters = vec![0_usize; 4]),
        )
        .trap(
            "scattered_clusters",
            "The rows of a cluster need not be next to each other. Keep one total for \
             each label.",
            case!(x, y, clusters = vec![0_usize, 1, 0, 1]),
        )
}

fn right(x: &Vector, y: &Vector, clusters: &[usize]) -> Option<f64> {
    Some(factor(count(clusters))? * squares(x, &residuals(x, y), clusters))
}

fn count(clusters: &[usize]) -> usize {
    BTreeSet::from_iter(clusters).len()
}

fn factor(count: usize) -> Option<f64> {
    (count > 1).then(|| count as f64 / (count - 1) as f64)
}

fn residuals(x: &Vector, y: &Vector) -> Array1<f64> {
    let x = design_matrix(&(x - mean(x)).insert_axis(Axis(1)));
    y - x.dot(&normal_equations(&x, y).expect("x varies"))
}

/// The slope's entry of the clustered sandwich.
fn squares(x: &Vector, residuals: &Vector, clusters: &[usize]) -> f64 {
    let x = design_matrix(&(x - mean(x)).insert_axis(Axis(1)));
    let meat = clustered_meat(&scores(&x, residuals), clusters);
    sandwich(&x, &meat).expect("x varies")[[1, 1]]
}
