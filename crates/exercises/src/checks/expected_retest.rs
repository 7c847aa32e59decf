use crate::check::{Check, case};
use crate::fair::varies;
use leastwise::standardize::{mean, standard_deviation};
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::expected_retest::Function;
use ndarray::{Array1, array};
use std::iter::zip;

pub const HINTS: [&str; 2] = [
    "The mean of a line's predictions is its prediction at the mean. So you need only \
     the line, and the mean first score of the chosen pupils.",
    "The slope is covariance(first, second) / covariance(first, first). Multiply it \
     by the group's distance from the mean first score, and add the mean second score.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        first = array![40.0, 50.0, 60.0, 70.0, 80.0],
        second = array![58.0, 50.0, 62.0, 70.0, 70.0],
        cutoff = 55.0
    );
    let (first, second) = (array![40.0, 50.0, 90.0], array![50.0, 70.0, 80.0]);
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let rows = draw.count(5, 7);
            let first = draw.distinct(rows, 40.0, 8.0);
            let second = draw.near(&(30.0 + 0.6 * &first), 9.0);
            case!(first, second, cutoff = draw.number(49.0, 55.0))
        })
        .edges(|draw| {
            let (first, second) = draw.points(2);
            varies(&first).then(|| case!(first, second, cutoff = draw.number()))
        })
        .mistake(
            "observed_mean",
            "That is what the chosen pupils really scored. Return what the whole \
             class's line predicts for them.",
            |x, y, cutoff| {
                let chosen = zip(x, y).filter(|(x, _)| **x < cutoff);
                Array1::from_iter(chosen.map(|(_, &y)| y)).mean()
            },
        )
        .mistake(
            "no_regression",
            "You kept the group as far below the mean as it was. Multiply that \
             distance by the slope.",
            |x, y, cutoff| predict(x, y, cutoff, 1.0),
        )
        .mistake(
            "r_as_slope",
            "The correlation is the slope only in standard units. Multiply it by the \
             second scores' standard deviation over the first's.",
            |x, y, cutoff| {
                let ratio = standard_deviation(x) / standard_deviation(y);
                predict(x, y, cutoff, slope(x, y) * ratio)
            },
        )
        .mistake(
            "other_line",
            "That slope predicts the first score from the second. Divide the \
             covariance by the variance of the first scores.",
            |x, y, cutoff| predict(x, y, cutoff, slope(y, x)),
        )
        .mistake(
            "one_mean",
            "The second test has a mean of its own. Add the predicted distance to \
             that, and not to the first test's mean.",
            |x, y, cutoff| Some(right(x, y, cutoff)? - mean(y) + mean(x)),
        )
        .trap(
            "nobody_below",
            "Nobody is below the cutoff, so the group has no mean. Return `None`.",
            case!(first = first.clone(), second = second.clone(), cutoff = 30.0),
        )
        .trap(
            "on_the_cutoff",
            "A score that equals the cutoff is not below it.",
            case!(first, second, cutoff = 50.0),
        )
}

fn right(x: &Vector, y: &Vector, cutoff: f64) -> Option<f64> {
    predict(x, y, cutoff, slope(x, y))
}

fn slope(x: &Vector, y: &Vector) -> f64 {
    let across = x - mean(x);
    across.dot(&(y - mean(y))) / across.dot(&across)
}

/// The mean prediction below the cutoff, by a line of this slope through the means.
fn predict(x: &Vector, y: &Vector, cutoff: f64, slope: f64) -> Option<f64> {
    let (x_mean, y_mean) = (mean(x), mean(y));
    let chosen = x.iter().filter(|&&score| score < cutoff);
    Array1::from_iter(chosen.map(|score| y_mean + slope * (score - x_mean))).mean()
}
