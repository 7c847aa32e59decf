use crate::check::{Check, case};
use leastwise::line::mean_line_gradient;
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::descent_step::Function;
use ndarray::array;

pub const HINTS: [&str; 2] = [
    "Work out the errors b + wx − y once, before you change anything. Both partial \
     derivatives come from them.",
    "∂J/∂b is the mean of the errors, and ∂J/∂w is the mean of each error times its \
     x. Subtract the rate times each from its own parameter.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        x = array![1.0, 3.0],
        y = array![2.0, 4.0],
        line = [0.0, 0.0],
        rate = 0.1
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (x, y) = draw.points();
            let line = [draw.number(-3.0, 3.0), draw.number(1.0, 7.0)];
            case!(x, y, line, rate = draw.count(1, 9) as f64 / 100.0)
        })
        .edges(|draw| {
            let (x, y) = draw.points(1);
            Some(case!(x, y, line = draw.pair(), rate = draw.rate()))
        })
        .mistake(
            "sequential_b_first",
            "Your updates are sequential, not simultaneous: the step for w uses the \
             new b. Work out both partial derivatives from the old line before you \
             change either parameter.",
            |x, y, [b, w], rate| {
                let [b, _] = right(x, y, [b, w], rate);
                [b, right(x, y, [b, w], rate)[1]]
            },
        )
        .mistake(
            "sequential_w_first",
            "Your updates are sequential, not simultaneous: the step for b uses the \
             new w. Work out both partial derivatives from the old line before you \
             change either parameter.",
            |x, y, [b, w], rate| {
                let [_, w] = right(x, y, [b, w], rate);
                [right(x, y, [b, w], rate)[0], w]
            },
        )
        .mistake(
            "missing_1_over_n",
            "The 1/N is missing. That is a step on the ½-sum cost, which is N times \
             as long as a step on the mean loss.",
            |x, y, line, rate| right(x, y, line, rate * x.len() as f64),
        )
        .mistake(
            "half_kept",
            "Your step is half as long as it should be. Divide by N, not 2N: the 2 \
             from the square cancels the half.",
            |x, y, line, rate| right(x, y, line, rate / 2.0),
        )
        .mistake(
            "flipped_sign",
            "The sign is flipped, so the step goes uphill. The error is the \
             prediction minus the target, and the update subtracts.",
            |x, y, line, rate| right(x, y, line, -rate),
        )
        .mistake(
            "no_inner_derivative",
            "You move w by the same amount as b. In ∂J/∂w, the chain rule multiplies \
             each error by its x.",
            |x, y, [b, w], rate| {
                let [new_b, _] = right(x, y, [b, w], rate);
                [new_b, w + new_b - b]
            },
        )
        .mistake(
            "swapped",
            "You have b and w the other way round. The intercept comes first, in the \
             argument and in the answer.",
            |x, y, [w, b], rate| {
                let [b, w] = right(x, y, [b, w], rate);
                [w, b]
            },
        )
}

fn right(x: &Vector, y: &Vector, line: [f64; 2], rate: f64) -> [f64; 2] {
    let gradient = mean_line_gradient(x, y, line);
    [0, 1].map(|j| line[j] - rate * gradient[j])
}
