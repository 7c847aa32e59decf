use crate::check::{Check, case};
use leastwise::line::half_sum_loss;
use leastwise::polynomials::polynomial;
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::polynomial_cost::Function;
use ndarray::{array, s};

pub const HINTS: [&str; 2] = [
    "There are two sums, one inside the other: over the weights for one prediction, \
     and over the rows for the cost.",
    "The prediction for row i adds up `w[j] * x[i].powi(j as i32)` for j in \
     `0..w.len()`. Do not divide by N.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        x = array![0.0, 1.0, 2.0],
        y = array![1.0, 4.0, 15.0],
        w = array![1.0, 2.0, 3.0]
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let ((x, y), weights) = (draw.points(), draw.count(1, 5));
            case!(x, y, w = draw.vector(weights, -2.0, 2.0))
        })
        .edges(|draw| {
            let ((x, y), weights) = (draw.points(0), draw.len(1).min(12));
            Some(case!(x, y, w = draw.vector(weights)))
        })
        .mistake(
            "averaged",
            "That is the mean loss J. The ½-sum cost is not divided by N.",
            |x, y, w| right(x, y, w) / x.len() as f64,
        )
        .mistake(
            "missing_half",
            "The half is missing. That is the whole sum of squared errors.",
            |x, y, w| 2.0 * right(x, y, w),
        )
        .mistake(
            "reversed_weights",
            "Your weights are in reverse order. `w[0]` is the constant, and the last \
             weight has the highest power.",
            |x, y, w| right(x, y, &w.slice(s![..;-1])),
        )
        .mistake(
            "powers_from_one",
            "Each power is one too high. `w[0]` multiplies x⁰, which is 1.",
            |x, y, w| cost(x, y, |x| x * polynomial(x, w)),
        )
        .mistake(
            "last_weight_dropped",
            "The last weight is left out. A polynomial of degree M has M + 1 weights.",
            |x, y, w| right(x, y, &w.slice(s![..-1])),
        )
}

fn right(x: &Vector, y: &Vector, w: &Vector) -> f64 {
    cost(x, y, |x| polynomial(x, w))
}

fn cost(x: &Vector, y: &Vector, f: impl Fn(f64) -> f64) -> f64 {
    half_sum_loss(&x.mapv(f), y, [0.0, 1.0])
}
