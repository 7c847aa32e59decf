use crate::check::{Check, case};
use leastwise::standardize::mean;
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::adjusted_r_squared::Function;
use ndarray::array;

pub const HINTS: [&str; 2] = [
    "Look at everything that you divide by. There are two kinds of data for which one \
     of those is zero, or less.",
    "Return `None` first if N ≤ D + 1, or if every target equals `y[0]`. The sums are \
     `(y - predictions).pow2().sum()` and `(y - mean(y)).pow2().sum()`.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        y = array![1.0, 3.0, 4.0, 5.0, 7.0],
        predictions = array![2.0, 2.0, 4.0, 6.0, 7.0],
        features = 1_usize
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let rows = draw.count(6, 9);
            let y = draw.vector(rows, 1.0, 20.0);
            let predictions = draw.near(&y, 4.0);
            case!(y, predictions, features = draw.count(1, 3))
        })
        .edges(|draw| {
            let features = draw.len(0).min(12);
            let (mut y, mut predictions) = draw.points(features.max(1));
            if draw.one_of([false, true]) {
                // Far from zero, so that the targets differ by little for their size.
                (y, predictions) = (y + 100.0, predictions + 100.0);
            }
            Some(case!(y, predictions, features))
        })
        .mistake(
            "not_adjusted",
            "That is the plain R². Divide each sum of squares by its own degrees of \
             freedom first.",
            |y, predictions, _| right(y, predictions, 0),
        )
        .mistake(
            "intercept_not_counted",
            "You divided by N − D. The intercept was fitted too, which leaves N − D − \
             1 degrees of freedom.",
            |y, predictions, features| {
                right(y, predictions, features.saturating_sub(1))
            },
        )
        .mistake(
            "uncentred",
            "You measured the targets from zero. With an intercept, the baseline is \
             their mean.",
            |y, predictions, features| {
                let unexplained = 1.0 - right(y, predictions, features)?;
                Some(1.0 - unexplained * y.var(0.0) / mean(&y.pow2()))
            },
        )
        .mistake(
            "unexplained_share",
            "That is the share left unexplained. Subtract it from 1.",
            |y, predictions, features| Some(1.0 - right(y, predictions, features)?),
        )
        .trap(
            "no_freedom",
            "Three weights fit three rows exactly, and leave no degrees of freedom. \
             Return `None` when N ≤ D + 1.",
            case!(
                y = array![1.0, 3.0, 4.0],
                predictions = array![1.0, 3.0, 4.0],
                features = 2_usize
            ),
        )
        .trap(
            "too_few_rows",
            "There are more weights than rows, so N − D − 1 is negative, which a \
             `usize` cannot hold. Compare before you subtract, and return `None`.",
            case!(
                y = array![1.0, 3.0],
                predictions = array![1.0, 3.0],
                features = 3_usize
            ),
        )
        .trap(
            "constant_target",
            "The target never varies, so there is nothing to explain: return `None`. \
             Rounding can leave its sum of squares just above 0, so compare the \
             targets with each other instead.",
            case!(
                y = array![0.1, 0.1, 0.1],
                predictions = array![0.1, 0.1, 0.1],
                features = 1_usize
            ),
        )
}

fn right(y: &Vector, predictions: &Vector, features: usize) -> Option<f64> {
    let freedom = y.len().checked_sub(features + 1).filter(|&left| left > 0)?;
    let noise = (y - predictions).pow2().sum() / freedom as f64;
    y.iter().any(|&target| target != y[0]).then(|| 1.0 - noise / y.var(1.0))
}
