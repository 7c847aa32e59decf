use crate::check::{Check, case};
use crate::fair::varies;
use leastwise::standardize::mean;
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::power_law::Function;
use ndarray::array;
use std::f64::consts::LN_10;

pub const HINTS: [&str; 2] = [
    "Take the logarithm of both sides: ln y = ln c + w ln x. That is a line. Which \
     numbers have no logarithm?",
    "`x.ln()` takes the logarithm of a whole column. With u = ln x minus its mean, w \
     = Σ u ln y / Σ u². The line passes through the two means, and c is e to the \
     power of its intercept.",
];

pub fn check() -> Check<Function> {
    let example = case!(x = array![1.0, 4.0, 16.0], y = array![3.0, 6.0, 12.0]);
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let rows = draw.count(4, 6);
            case!(x = draw.distinct(rows, 1.0, 1.5), y = draw.vector(rows, 1.0, 20.0))
        })
        .edges(|draw| {
            let (mut x, mut y) = draw.points(2);
            if draw.count(0, 2) > 0 {
                (x, y) = (draw.positive(x.len()), draw.positive(x.len()));
            }
            // Bunched x, or a vast constant, would magnify rounding.
            let is_steady =
                |[c, _]: [f64; 2]| x.ln().std(0.0) > 0.1 && c.ln().abs() < 20.0;
            (varies(&x) && right(&x, &y).is_none_or(is_steady)).then(|| case!(x, y))
        })
        .mistake(
            "intercept_in_logs",
            "The exponent is right, but the line's intercept is ln c. Raise e to that \
             power.",
            |x, y| right(x, y).map(|[c, w]| [c.ln(), w]),
        )
        .mistake(
            "mixed_bases",
            "You took logarithms to base 10, and undid them with `exp`. Use `ln`.",
            |x, y| right(x, y).map(|[c, w]| [c.powf(1.0 / LN_10), w]),
        )
        .mistake(
            "only_y_logged",
            "You fitted ln y to x itself, which gives exponential growth. A power law \
             needs the logarithm of x too.",
            |x, y| right(&x.exp(), y),
        )
        .mistake(
            "swapped",
            "The constant comes first, and then the exponent.",
            |x, y| right(x, y).map(|[c, w]| [w, c]),
        )
        .trap(
            "zero",
            "Zero has no logarithm: `ln` gives minus infinity, which spoils every sum. \
             Return `None`.",
            case!(x = array![0.0, 1.0, 2.0], y = array![1.0, 2.0, 3.0]),
        )
        .trap(
            "negative_target",
            "A negative number has no logarithm. Check the targets as well as x, and \
             return `None`.",
            case!(x = array![1.0, 2.0, 3.0], y = array![1.0, -2.0, 3.0]),
        )
}

fn right(x: &Vector, y: &Vector) -> Option<[f64; 2]> {
    let is_positive = x.iter().chain(y).all(|&value| value > 0.0);
    let (x, y) = (x.ln(), y.ln());
    let w = mean(&((&x - mean(&x)) * (&y - mean(&y)))) / x.var(0.0);
    is_positive.then(|| [mean(&(y - w * x)).exp(), w])
}
