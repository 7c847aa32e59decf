use crate::check::{Check, case};
use crate::fair::varies;
use crate::tolerance::Tolerance;
use leastwise::standardize::mean;
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::steady_slope::Function;
use ndarray::array;

pub const HINTS: [&str; 2] = [
    "Sliding the points sideways, or up and down, does not change the slope. Where \
     would you like them to be?",
    "Subtract the mean from x, and from y, before you multiply anything. Then Σx and \
     Σy are 0, and most of the formula disappears.",
];

pub fn check() -> Check<Function> {
    let example = case!(x = array![0.0, 1.0, 2.0], y = array![1.0, 2.0, 6.0]);
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (x, y) = draw.points();
            case!(x, y)
        })
        .edges(|draw| {
            let (mut x, mut y) = draw.points(2);
            // Beside a timestamp, only modest whole numbers leave every sound method enough digits.
            if x.iter()
                .chain(&y)
                .all(|value| value.fract() == 0.0 && value.abs() < 10.0)
            {
                let shifts = [0.0, 0.0, 0.0, 1e6, 1.7e9, -1.7e9, 4e8];
                x += draw.one_of(shifts);
                y += draw.one_of(shifts);
            }
            varies(&x).then(|| case!(x, y))
        })
        // A running mean of timestamps, as in Welford's method, is rounded to about 1e-7 at each row.
        .tolerance(Tolerance { relative: 1e-5, absolute: 1e-5 })
        .mistake(
            "through_the_origin",
            "That is the slope of the best line through the origin. This line has an \
             intercept.",
            |x, y| x.dot(y) / x.dot(x),
        )
        .mistake(
            "through_the_first_row",
            "You moved the origin to the first row and then forced the line through \
             it. The least-squares line passes through the means.",
            |x, y| (x - x[0]).dot(&(y - y[0])) / (x - x[0]).pow2().sum(),
        )
        .trap(
            "cancellation",
            "Your formula is right on small numbers and loses its digits on \
             timestamps. Their squares are about 3e18, where f64 values lie 512 \
             apart, so a difference of such sums is all rounding error. Centre x \
             before you multiply.",
            case!(x = array![0.0, 1.0, 2.0] + 1.7e9, y = array![1.0, 2.0, 6.0]),
        )
        .trap(
            "y_not_centred",
            "Large x values are safe now, but large y values are not. Rounding leaves \
             the centred x adding up to not quite 0, and a huge y magnifies the \
             remainder. Centre y too.",
            case!(x = array![0.0, 1.0, 3.0] + 1.7e9, y = array![1.0, 2.0, 6.0] + 1.7e9),
        )
}

fn right(x: &Vector, y: &Vector) -> f64 {
    let (x, y) = (x - x[0], y - y[0]);
    (mean(&(&x * &y)) - mean(&x) * mean(&y)) / x.var(0.0)
}
