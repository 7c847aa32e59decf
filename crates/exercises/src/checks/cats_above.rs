use crate::check::{Check, case};
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::cats_above::Function;
use ndarray::array;

pub const HINTS: [&str; 2] = [
    "For each cat, first work out what the line predicts. Then compare the real heart \
     weight with that.",
    "The prediction for cat i is `slope * body_kg[i]`. Keep a `let mut count = 0;` \
     and add 1 to it inside an `if`.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        body_kg = array![2.0, 3.0, 4.0, 5.0],
        heart_g = array![9.0, 12.0, 15.0, 21.0],
        slope = 4.0
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (body_kg, heart_g) = draw.points();
            // Whole numbers, so that rounding cannot move a cat off the line.
            let slope = draw.count(3, 5) as f64;
            case!(body_kg = body_kg.round(), heart_g = heart_g.round(), slope)
        })
        .edges(|draw| {
            let rows = draw.len(0);
            let (body_kg, slope) = (draw.positive(rows), draw.number());
            // On the line, or a little to either side.
            let heart_g = (slope * &body_kg + draw.vector(rows)).abs();
            Some(case!(body_kg, heart_g, slope))
        })
        .mistake(
            "below",
            "You counted the cats below the line. A cat is above it when its real \
             heart weight is greater than the prediction.",
            |x, y, slope| right(x, &-y, -slope),
        )
        .mistake(
            "on_the_line",
            "You also counted the cats that lie exactly on the line. Use `>`, not \
             `>=`.",
            |x, y, slope| x.len() - right(x, &-y, -slope),
        )
        .mistake(
            "slope_as_prediction",
            "You compared the heart weight with the slope itself, or with the body \
             weight. The prediction is the slope times the body weight.",
            |x, y, _| right(x, y, 1.0),
        )
}

fn right(x: &Vector, y: &Vector, slope: f64) -> usize {
    (y / x).iter().filter(|&&ratio| ratio > slope).count()
}
