use crate::check::{Check, case};
use leastwise::line::mean_line_loss;
use leastwise::standardize::mean;
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::line_loss::Function;
use ndarray::array;

pub const HINTS: [&str; 2] = [
    "Follow the table in the chapter: predictions, residuals, squares, their sum, and \
     one division.",
    "`w * x + b` is the array of all the predictions. An array has `.pow2()` and \
     `.sum()`, and N is `x.len() as f64`.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        x = array![2.0, 3.0, 4.0],
        y = array![10.0, 11.0, 19.0],
        w = 4.0,
        b = 1.0
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (x, y) = draw.points();
            case!(x, y, w = draw.number(2.0, 6.0), b = draw.number(-3.0, 3.0))
        })
        .edges(|draw| {
            let (x, y) = draw.points(1);
            Some(case!(x, y, w = draw.number(), b = draw.number()))
        })
        .mistake(
            "missing_1_over_n",
            "The 1/N is missing. That is half the sum of the squares, and the loss is \
             half their mean.",
            |x, y, w, b| right(x, y, w, b) * x.len() as f64,
        )
        .mistake(
            "missing_half",
            "The half is missing. That is the mean squared error, and J is half of \
             it.",
            |x, y, w, b| 2.0 * right(x, y, w, b),
        )
        .mistake(
            "plain_sum",
            "That is the plain sum of the squares. Divide it by 2N.",
            |x, y, w, b| 2.0 * right(x, y, w, b) * x.len() as f64,
        )
        .mistake(
            "times_n",
            "You multiplied by N. Rust reads `sum / 2.0 * n` from left to right, so \
             write `sum / (2.0 * n)`.",
            |x, y, w, b| right(x, y, w, b) * x.len().pow(2) as f64,
        )
        .mistake(
            "not_squared",
            "The residuals are not squared, so misses above and below the line \
             cancel.",
            |x, y, w, b| mean(&(y - w * x - b)) / 2.0,
        )
        .mistake(
            "square_of_sum",
            "You added the residuals and then squared the total, by which time they \
             had cancelled. Square each one first.",
            |x, y, w, b| (y - w * x - b).sum().powi(2) / (2 * x.len()) as f64,
        )
        .mistake(
            "no_intercept",
            "Your predictions leave out the intercept. They should be wx + b.",
            |x, y, w, _| right(x, y, w, 0.0),
        )
        .mistake(
            "flipped_intercept",
            "The intercept has the wrong sign. The residual is y − (wx + b), and y − \
             wx + b is something else.",
            |x, y, w, b| right(x, y, w, -b),
        )
}

fn right(x: &Vector, y: &Vector, w: f64, b: f64) -> f64 {
    mean_line_loss(x, y, [b, w])
}
