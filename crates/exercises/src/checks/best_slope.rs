use crate::check::{Check, case};
use crate::fair::is_clearly_less;
use leastwise::loss::{mean_absolute_error, mean_loss};
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::best_slope::Function;
use ndarray::array;

pub const HINTS: [&str; 2] = [
    "Walk through the candidates, and remember the best one so far.",
    "Start with `let mut best = candidates[0];`. In `for &w in candidates`, replace \
     `best` whenever `mean_loss(x, y, w)` is lower than the loss of `best`.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        x = array![2.0, 3.0, 4.0],
        y = array![9.0, 11.0, 18.0],
        candidates = array![3.0, 4.0, 5.0]
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (x, mut y) = draw.points();
            // An outlier, about which the squared and absolute errors disagree.
            y[0] += 12.0;
            case!(x, y, candidates = draw.distinct(10, 2.5, 0.4))
        })
        .edges(|draw| {
            let ((x, y), count) = (draw.points(1), draw.len(1));
            let candidates = draw.distinct(count);
            let mut losses = candidates.mapv(|w| mean_loss(&x, &y, w)).to_vec();
            losses.sort_by(f64::total_cmp);
            // The task promises no ties.
            let differ =
                losses.windows(2).all(|pair| is_clearly_less(pair[0], pair[1]));
            (differ && x.dot(&x) > 0.0).then(|| case!(x, y, candidates))
        })
        .mistake(
            "highest_loss",
            "That is the candidate with the highest loss. Smaller is better.",
            |x, y, candidates| lowest(candidates, |w| -mean_loss(x, y, w)),
        )
        .mistake(
            "returns_the_loss",
            "That is the lowest loss. Return the slope that achieves it.",
            |x, y, candidates| mean_loss(x, y, right(x, y, candidates)),
        )
        .mistake(
            "absolute_error",
            "That is the slope with the least absolute error. The loss squares each \
             residual, so it cares more about large misses.",
            |x, y, candidates| lowest(candidates, |w| mean_absolute_error(x, y, w)),
        )
        .mistake(
            "never_updated",
            "You always return the first candidate. If the best loss so far starts at \
             0, nothing can beat it: start from the first candidate's loss.",
            |_, _, candidates| candidates[0],
        )
        .trap(
            "large_losses",
            "Here every loss is huge, because the hearts are in micrograms. Do not \
             start the search from a number that merely seems large. Start from the \
             first candidate's loss, or from `f64::INFINITY`.",
            case!(
                x = array![2.0, 3.0, 4.0],
                y = array![9e6, 11e6, 18e6],
                candidates = array![3e6, 4e6, 5e6]
            ),
        )
}

fn right(x: &Vector, y: &Vector, candidates: &Vector) -> f64 {
    lowest(candidates, |w| mean_loss(x, y, w))
}

fn lowest(candidates: &Vector, score: impl Fn(f64) -> f64) -> f64 {
    let by_score = |a: &f64, b: &f64| score(*a).total_cmp(&score(*b));
    candidates.iter().copied().min_by(by_score).expect("a candidate")
}
