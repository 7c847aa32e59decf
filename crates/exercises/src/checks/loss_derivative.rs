use crate::check::{Check, case};
use leastwise::line::mean_line_gradient;
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::loss_derivative::Function;
use ndarray::array;

pub const HINTS: [&str; 2] = [
    "Differentiate one square with the chain rule. As w varies, xᵢ, yᵢ and b are all \
     constants.",
    "One square gives 2(wxᵢ + b − yᵢ)xᵢ. Add these up and divide by 2N. `a.dot(x)` is \
     Σ aᵢxᵢ.",
];

pub fn check() -> Check<Function> {
    let example =
        case!(x = array![1.0, 2.0, 3.0], y = array![3.0, 7.0, 13.0], w = 4.0, b = 1.0);
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (x, y) = draw.points();
            case!(x, y, w = draw.number(1.0, 7.0), b = draw.number(-4.0, 4.0))
        })
        .edges(|draw| {
            let (x, y) = draw.points(1);
            Some(case!(x, y, w = draw.number(), b = draw.number()))
        })
        .mistake(
            "flipped_sign",
            "The sign is flipped. The bracket is the prediction minus the target. If \
             you start from y − wx − b instead, the chain rule brings out −x, not x.",
            |x, y, w, b| -right(x, y, w, b),
        )
        .mistake(
            "missing_1_over_n",
            "The 1/N is missing. The loss is a mean, so its derivative is a mean too.",
            |x, y, w, b| right(x, y, w, b) * x.len() as f64,
        )
        .mistake(
            "no_inner_derivative",
            "The factor xᵢ is missing. The chain rule multiplies each bracket by its \
             derivative with respect to w.",
            |x, y, w, b| mean_line_gradient(x, y, [b, w])[0],
        )
        .mistake(
            "half_kept",
            "That is half the derivative. Differentiating the square brings down a 2, \
             which cancels the half.",
            |x, y, w, b| right(x, y, w, b) / 2.0,
        )
        .mistake(
            "two_kept",
            "That is twice the derivative. The 2 from the square cancels against the \
             half in the loss.",
            |x, y, w, b| right(x, y, w, b) * 2.0,
        )
        .mistake(
            "no_intercept",
            "You left out b. Its own derivative is 0, but it stays inside the \
             bracket.",
            |x, y, w, _| right(x, y, w, 0.0),
        )
}

fn right(x: &Vector, y: &Vector, w: f64, b: f64) -> f64 {
    mean_line_gradient(x, y, [b, w])[1]
}
