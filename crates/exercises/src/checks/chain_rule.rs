use crate::check::{Check, case};
use leastwise_harness::signatures::chain_rule::Function;

pub const HINTS: [&str; 2] = [
    "Call the inside u = ax + c. The chain rule multiplies the derivative of uᵏ by \
     the derivative of u.",
    "The power rule gives k times u to the power k − 1, and the derivative of u is a. \
     Write `k as f64` to multiply by k. What should k = 0 give?",
];

pub fn check() -> Check<Function> {
    let example = case!(a = 2.0, c = 1.0, k = 3, x = 1.0);
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (a, c) = (draw.number(1.5, 3.0), draw.number(-2.0, 2.0));
            case!(a, c, k = draw.count(1, 4) as i32, x = draw.number(-3.0, 3.0))
        })
        .edges(|draw| {
            let k = draw.len(0).min(12) as i32;
            Some(case!(a = draw.number(), c = draw.number(), k, x = draw.number()))
        })
        .mistake(
            "no_inner_derivative",
            "The derivative of the inside is missing. The chain rule multiplies by \
             the derivative of ax + c, which is a.",
            |a, c, k, x| right(a, c, k, x) / a,
        )
        .mistake(
            "power_not_lowered",
            "The power has stayed at k. The power rule lowers it to k − 1.",
            |a, c, k, x| right(a, c, k, x) * (a * x + c),
        )
        .mistake(
            "no_factor_k",
            "The factor k is missing. The power rule brings the old power down in \
             front.",
            |a, c, k, x| right(a, c, k, x) / f64::from(k),
        )
        .mistake(
            "outer_at_x",
            "You raised x to the power. The outer derivative is taken at the inside, \
             ax + c.",
            |a, _, k, x| a * right(1.0, 0.0, k, x),
        )
        .trap(
            "zeroth_power",
            "With k = 0 the function is the constant 1, so its derivative is 0 \
             everywhere. The power rule's formula divides by zero here: treat k = 0 \
             separately.",
            case!(a = 2.0, c = -4.0, k = 0, x = 2.0),
        )
}

fn right(a: f64, c: f64, k: i32, x: f64) -> f64 {
    let term = a * (a * x + c).powi(k - 1);
    // The product rule: each of the k factors is differentiated in turn.
    (0..k).fold(0.0, |sum, _| sum + term)
}
