use crate::check::{Check, case};
use leastwise::least_squares::slope_through_origin;
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::slope_through::Function;
use ndarray::array;

pub const HINTS: [&str; 2] = [
    "Move the origin to the point. What is the model in the new coordinates?",
    "With u = x − p and v = y − q, the model is v = wu, so w = Σuv / Σu². When is \
     that denominator 0? `let [p, q] = point;` unpacks the point.",
];

pub fn check() -> Check<Function> {
    let example = case!(x = array![2.0, 3.0], y = array![5.0, 6.0], point = [1.0, 2.0]);
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (x, y) = draw.points();
            case!(x, y, point = [draw.number(-2.0, 0.5), draw.number(-4.0, 4.0)])
        })
        .edges(|draw| {
            let (x, y) = draw.points(0);
            Some(case!(x, y, point = draw.pair()))
        })
        .mistake(
            "through_the_origin",
            "That is the best line through the origin. Measure x and y from the given \
             point instead.",
            |x, y, _| slope_through_origin(x, y),
        )
        .mistake(
            "x_not_shifted",
            "You measured y from the point, but x from the origin. Subtract p from \
             every x.",
            |x, y, [_, q]| right(x, y, [0.0, q]),
        )
        .mistake(
            "y_not_shifted",
            "You measured x from the point, but y from the origin. Subtract q from \
             every y.",
            |x, y, [p, _]| right(x, y, [p, 0.0]),
        )
        .mistake(
            "ratio_of_totals",
            "That slope makes the residuals add up to zero, which is not the same as \
             making their squares smallest. Set J′(w) = 0: each term has one more \
             factor of x − p.",
            |x, y, [p, q]| Some((y - q).sum() / (x - p).sum()),
        )
        .mistake(
            "mean_of_ratios",
            "That is the mean of each row's own slope. Least squares divides one sum \
             by another, which gives rows far from the point more say.",
            |x, y, [p, q]| ((y - q) / (x - p)).mean(),
        )
        .trap(
            "no_spread",
            "Every x equals p, so all slopes have the same loss and the formula \
             divides 0 by 0. Return `None`.",
            case!(x = array![2.0, 2.0], y = array![5.0, 7.0], point = [2.0, 1.0]),
        )
}

fn right(x: &Vector, y: &Vector, [p, q]: [f64; 2]) -> Option<f64> {
    slope_through_origin(&(x - p), &(y - q))
}
