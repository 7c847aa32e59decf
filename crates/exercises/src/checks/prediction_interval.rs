use crate::check::{Check, case};
use crate::fair::{is_clearly_less, varies};
use leastwise::cholesky::solve;
use leastwise::normal_equations::{design_matrix, normal_equations};
use leastwise::standardize::mean;
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::prediction_interval::Function;
use ndarray::{Axis, array};

pub const HINTS: [&str; 2] = [
    "A new observation misses the fitted line for two reasons: the line is uncertain, \
     and the observation has noise of its own. Their variances add.",
    "With s² = Σr² / (N − 2) and leverage h, the margin is t √(s²(1 + h)). The line \
     has the slope of exercise 11.1, and passes through the means.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        x = array![-1.0, -1.0, 1.0, 1.0],
        y = array![1.0, 1.0, 4.0, 6.0],
        at = 2.0,
        t = 4.3
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (x, y) = draw.points();
            case!(x, y, at = draw.number(0.0, 7.0), t = draw.number(2.0, 4.0))
        })
        .edges(|draw| {
            let (x, y) = draw.points(3);
            let (across, up) = (&x - mean(&x), &y - mean(&y));
            // On a sloping line that fits exactly, the margin is the square root of rounding error.
            let explained = across.dot(&up).powi(2) / across.dot(&across);
            let is_settled = !varies(&y) || is_clearly_less(explained, up.dot(&up));
            let (at, t) =
                (draw.number(), draw.one_of([0.5, 1.0, 2.0, 2.0, 3.0, 12.75]));
            (varies(&x) && is_settled).then(|| case!(x, y, at, t))
        })
        .mistake(
            "confidence_interval",
            "That is the confidence interval for the mean. A new observation has its \
             own noise as well, so use 1 + h in place of the leverage h.",
            |x, y, at, t| interval(x, y, at, |s, h| t * s * h.sqrt()),
        )
        .mistake(
            "no_leverage",
            "You allowed for the noise, but not for the uncertainty of the line \
             itself. Multiply the variance by 1 + h, where h is the leverage.",
            |x, y, at, t| interval(x, y, at, |s, _| t * s),
        )
        .mistake(
            "divided_by_n",
            "You divided the squared residuals by N. Two weights were chosen to make \
             them small, so divide by N − 2.",
            |x, y, at, t| right(x, y, at, t * (1.0 - 2.0 / x.len() as f64).sqrt()),
        )
        .mistake(
            "divided_by_n_minus_one",
            "You divided the squared residuals by N − 1. Both the slope and the \
             intercept were fitted, so divide by N − 2.",
            |x, y, at, t| {
                right(x, y, at, t * (1.0 - 1.0 / (x.len() - 1) as f64).sqrt())
            },
        )
        .mistake(
            "no_square_root",
            "You multiplied t by a variance, which is in squared units. Take its \
             square root first.",
            |x, y, at, t| interval(x, y, at, |s, h| t * s * s * (1.0 + h)),
        )
        .mistake(
            "no_multiplier",
            "Your margin is one standard error. Multiply it by t.",
            |x, y, at, _| right(x, y, at, 1.0),
        )
}

fn right(x: &Vector, y: &Vector, at: f64, t: f64) -> [f64; 2] {
    interval(x, y, at, |s, h| t * s * (1.0 + h).sqrt())
}

/// The prediction, give or take `margin` of the residual standard deviation and the leverage.
fn interval(
    x: &Vector,
    y: &Vector,
    at: f64,
    margin: impl Fn(f64, f64) -> f64,
) -> [f64; 2] {
    let (x, new) = (design_matrix(&x.view().insert_axis(Axis(1))), array![1.0, at]);
    let w = normal_equations(&x, y).expect("x varies");
    let leverage = new.dot(&solve(&x.t().dot(&x), &new).expect("x varies"));
    let margin = margin((y - x.dot(&w)).std(2.0), leverage);
    [-margin, margin].map(|side| new.dot(&w) + side)
}
