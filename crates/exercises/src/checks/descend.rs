use crate::check::{Check, case};
use leastwise::descent::gradient_descent_1d;
use leastwise::least_squares::{mean_loss_curvature, mean_loss_derivative};
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::descend::Function;
use ndarray::array;

pub const HINTS: [&str; 2] = [
    "Each step finds J′ at the current w and then moves against it. No `if` is \
     needed.",
    "Inside `for _ in 0..steps`, J′(w) is `(w * x - y).dot(x) / n`, and the update is \
     w ← w − ηJ′(w).",
];

pub fn check() -> Check<Function> {
    let example = case!(
        x = array![1.0, 3.0],
        y = array![2.0, 6.0],
        start = 4.0,
        rate = 0.1,
        steps = 2_usize
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (x, y) = draw.points();
            let rate = draw.count(2, 12) as f64 / 100.0;
            case!(x, y, start = draw.number(-2.0, 9.0), rate, steps = draw.count(1, 5))
        })
        .edges(|draw| {
            let ((x, y), rate) = (draw.points(1), draw.rate());
            let steps = draw.len(0) * draw.one_of([1, 1, 1, 10]);
            // Each step multiplies the distance from the best slope by this, and rounding with it.
            let growth = (1.0 - rate * mean_loss_curvature(&x)).abs();
            let is_steady = steps < 2 || growth.powi(steps as i32) < 1e3;
            (is_steady && steps * x.len() < 4000)
                .then(|| case!(x, y, start = draw.number(), rate, steps))
        })
        .mistake(
            "flipped_sign",
            "The sign is flipped, so you are walking uphill. The derivative has wx − \
             y in its bracket, and the update subtracts it.",
            |x, y, w, rate, steps| right(x, y, w, -rate, steps),
        )
        .mistake(
            "only_when_negative",
            "You update only when J′ < 0, so w can rise but never fall. Always \
             update: subtracting ηJ′ goes downhill whichever sign J′ has.",
            |x, y, w, rate, steps| {
                walk(|w| mean_loss_derivative(x, y, w).min(0.0), w, rate, steps)
            },
        )
        .mistake(
            "only_when_positive",
            "You update only when J′ > 0, so w can fall but never rise. Always \
             update: subtracting ηJ′ goes downhill whichever sign J′ has.",
            |x, y, w, rate, steps| {
                walk(|w| mean_loss_derivative(x, y, w).max(0.0), w, rate, steps)
            },
        )
        .mistake(
            "missing_1_over_n",
            "The 1/N is missing from the derivative, so every step is N times too \
             long.",
            |x, y, w, rate, steps| right(x, y, w, rate * x.len() as f64, steps),
        )
        .mistake(
            "half_kept",
            "Every step is half as long as it should be. The derivative divides by N, \
             not 2N: the 2 from the square cancels the half.",
            |x, y, w, rate, steps| right(x, y, w, rate / 2.0, steps),
        )
        .mistake(
            "fixed_steps",
            "Your steps are all the same length, as in attempt 1. Multiply the rate \
             by the derivative itself, not by its sign.",
            |x, y, w, rate, steps| {
                walk(|w| mean_loss_derivative(x, y, w).signum(), w, rate, steps)
            },
        )
        .mistake(
            "stale_derivative",
            "You use the derivative at the start for every step. Work it out again at \
             each new w, inside the loop.",
            |x, y, w, rate, steps| right(x, y, w, rate * steps as f64, 1),
        )
        .mistake(
            "one_step_more",
            "You take one step too many. `0..steps` runs `steps` times, and \
             `0..=steps` once more.",
            |x, y, w, rate, steps| right(x, y, w, rate, steps + 1),
        )
        .mistake(
            "one_step_fewer",
            "You take one step too few. The start is not a step, and `1..steps` runs \
             only `steps` − 1 times.",
            |x, y, w, rate, steps| right(x, y, w, rate, steps.saturating_sub(1)),
        )
}

fn right(x: &Vector, y: &Vector, start: f64, rate: f64, steps: usize) -> f64 {
    walk(|w| mean_loss_derivative(x, y, w), start, rate, steps)
}

fn walk(derivative: impl Fn(f64) -> f64, start: f64, rate: f64, steps: usize) -> f64 {
    gradient_descent_1d(derivative, start, rate).nth(steps).expect("an endless walk")
}
