use crate::check::{Case, Check, case};
use crate::edges::HUGE;
use leastwise::descent::gradient_descent_1d;
use leastwise_harness::argument::Closure;
use leastwise_harness::curve::Curve;
use leastwise_harness::signatures::steps_needed::Function;

pub const HINTS: [&str; 2] = [
    "Test first and step afterwards. A walk of `cap` steps visits `cap` + 1 places, \
     and each needs the test.",
    "In `for steps in 0..=cap`, return `Some(steps)` if the derivative's `.abs()` is \
     small enough, and otherwise update w. After the loop comes `None`.",
];

pub fn check() -> Check<Function> {
    let example = walk(7.0, 0.25, 10);
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (slope, root) = (draw.count(2, 5) as f64, draw.count(1, 6) as f64);
            let derivative = Curve::Line { slope, root };
            let (start, rate) =
                (draw.number(-9.0, 15.0), draw.count(5, 18) as f64 / 100.0);
            case!(derivative, start, rate, tolerance = 0.001, cap = 500_usize)
        })
        .edges(|draw| {
            let unit = draw.one_of([1.0, 1.0, 1.0, HUGE]);
            let derivative = match draw.one_of([1.0, 2.0, 4.0, -1.0, 0.0]) {
                // A loss with several valleys, on which the derivative can grow and then shrink.
                0.0 => Curve::Zigzag(
                    [-2.0, -1.0, 0.0, 1.0, 2.0].map(|w| [w, draw.number()]).into(),
                ),
                slope => Curve::Line { slope, root: draw.number() },
            };
            let (start, rate) = (draw.number() * unit, draw.rate());
            let (tolerance, cap) = (draw.number().abs(), draw.len(0));
            // Only rounding could bring a long walk to a derivative of exactly 0.
            let is_long = tolerance > 0.0 && draw.one_of([false, false, true]);
            let cap = if is_long { 2000 } else { cap.min(12) };
            Some(case!(derivative, start, rate, tolerance, cap))
        })
        .mistake(
            "no_absolute_value",
            "You stop at once whenever the derivative is negative, however steep it \
             is. Compare its absolute value with the tolerance.",
            |d, w, rate, tolerance, cap| {
                if d(w) < 0.0 { Some(0) } else { right(d, w, rate, tolerance, cap) }
            },
        )
        .mistake(
            "one_too_many",
            "Your count is one too high. Test the derivative before you step, and do \
             not count the start as a step.",
            |d, w, rate, tolerance, cap| Some(right(d, w, rate, tolerance, cap)? + 1),
        )
        .mistake(
            "tests_the_step",
            "You compare the length of the step, ηJ′, with the tolerance. A tiny rate \
             would then pass for convergence. Test J′ itself.",
            |d, w, rate, tolerance, cap| right(d, w, rate, tolerance / rate, cap),
        )
        .mistake(
            "never_converges",
            "None of your walks converges, though these rates are safe. Check that w \
             changes each time round, and that the update subtracts: w ← w − ηJ′(w).",
            |d, w, rate, tolerance, cap| right(d, w, -rate, tolerance, cap),
        )
        .trap(
            "no_cap",
            "At this rate w jumps between 7 and −1 for ever. Give up after `cap` \
             steps and return `None`: running out of steps is not convergence.",
            walk(7.0, 1.0, 10),
        )
        .trap(
            "nan_as_converged",
            "This walk blows up until w is NaN, and `NaN > tolerance` is false, so it \
             can look like convergence. Return `Some` only when `<= tolerance` is \
             true.",
            walk(7.0, 10.0, 1000),
        )
        .trap(
            "last_step_untested",
            "This walk converges on the very last step allowed. Test once more after \
             taking it.",
            walk(7.0, 0.25, 3),
        )
        .trap(
            "start_untested",
            "The start is already close enough, so no step is needed. Test before the \
             first step.",
            walk(3.5, 0.25, 10),
        )
}

/// A walk on the worked example's parabola.
fn walk(start: f64, rate: f64, cap: usize) -> Case {
    let derivative = Curve::Line { slope: 2.0, root: 3.0 };
    case!(derivative, start, rate, tolerance = 1.5, cap)
}

fn right(
    derivative: Closure,
    start: f64,
    rate: f64,
    tolerance: f64,
    cap: usize,
) -> Option<usize> {
    let mut walk = gradient_descent_1d(&derivative, start, rate).take(cap + 1);
    walk.position(|w| derivative(w).abs() <= tolerance)
}
