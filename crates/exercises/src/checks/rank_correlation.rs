use crate::check::{Check, case};
use leastwise::correlation::{correlation, covariance};
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::rank_correlation::Function;
use ndarray::{Array1, array};

pub const HINTS: [&str; 2] = [
    "Write a function that turns one column into its ranks, and keep each rank in its \
     own row. You need not sort: a value's rank can be found by counting.",
    "If b values are below this one and e are equal to it, itself included, they \
     cover the ranks b + 1 to b + e. The mean of those is b + (e + 1) / 2.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        x = array![4.0, 1.0, 100.0, 4.0, 4.0],
        y = array![7.0, 2.0, 7.0, 9.0, 7.0]
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (x, y) = draw.points();
            case!(x = x.round(), y = y.round())
        })
        .edges(|draw| {
            let (x, y) = draw.points(1);
            Some(case!(x, y))
        })
        .mistake(
            "not_ranked",
            "That is Pearson's correlation of the values. Replace each column by its \
             ranks first.",
            correlation,
        )
        .mistake(
            "one_column_ranked",
            "You ranked x, but left y as it was. Rank both.",
            |x, y| correlation(&ranks(x), y),
        )
        .mistake(
            "ties_take_the_lowest",
            "You gave equal values the lowest of the ranks that they cover. Give them \
             the mean of those ranks.",
            |x, y| correlation(&ranks_by(x, 0.0), &ranks_by(y, 0.0)),
        )
        .mistake(
            "ties_take_the_highest",
            "You gave equal values the highest of the ranks that they cover. Give \
             them the mean of those ranks.",
            |x, y| correlation(&ranks_by(x, 1.0), &ranks_by(y, 1.0)),
        )
        .mistake(
            "covariance_of_ranks",
            "That is the covariance of the ranks. Divide it by both of their standard \
             deviations.",
            |x, y| Some(covariance(&ranks(x), &ranks(y))),
        )
        .trap(
            "all_tied",
            "Every y has the same rank, so the correlation would be 0 / 0. Return \
             `None`.",
            case!(x = array![1.0, 2.0, 3.0], y = array![5.0, 5.0, 5.0]),
        )
}

fn right(x: &Vector, y: &Vector) -> Option<f64> {
    correlation(&ranks(x), &ranks(y))
}

fn ranks(column: &Vector) -> Array1<f64> {
    ranks_by(column, 0.5)
}

/// Ties go this `share` of the way from the lowest rank that they cover to the highest.
fn ranks_by(column: &Vector, share: f64) -> Array1<f64> {
    let mut sorted = column.to_vec();
    sorted.sort_by(f64::total_cmp);
    column.mapv(|own| {
        let lowest = sorted.partition_point(|&other| other < own) + 1;
        let highest = sorted.partition_point(|&other| other <= own);
        lowest as f64 + share * (highest - lowest) as f64
    })
}
