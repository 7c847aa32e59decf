use crate::check::{Check, case};
use leastwise::standardize::mean;
use leastwise_harness::signatures::typical_ratio::Function;
use ndarray::array;

pub const HINTS: [&str; 2] = [
    "Cat i is the pair `body_kg[i]`, `heart_g[i]`, and `for i in 0..body_kg.len()` \
     visits every cat.",
    "Start with `let mut total = 0.0;` and add each ratio to it. A length is a whole \
     number, so write `body_kg.len() as f64` to divide by it.",
];

pub fn check() -> Check<Function> {
    let example =
        case!(body_kg = array![2.0, 3.0, 4.0], heart_g = array![8.0, 9.0, 20.0]);
    Check::<Function>::new(|x, y| mean(&(y / x)), example)
        .seeded(|draw| {
            let (body_kg, heart_g) = draw.points();
            case!(body_kg, heart_g)
        })
        .edges(|draw| {
            let rows = draw.len(1);
            Some(case!(
                body_kg = draw.positive(rows),
                heart_g = draw.vector(rows).abs()
            ))
        })
        .mistake(
            "not_averaged",
            "That is the sum of the ratios. Divide it by the number of cats.",
            |x, y| (y / x).sum(),
        )
        .mistake(
            "upside_down",
            "That is kilograms of cat per gram of heart. The heart weight goes on \
             top.",
            |x, y| mean(&(x / y)),
        )
        .mistake(
            "ratio_of_totals",
            "You divided the total heart weight by the total body weight, which gives \
             heavy cats more say. Take each cat's own ratio first, and then the mean.",
            |x, y| y.sum() / x.sum(),
        )
        .mistake(
            "first_row_skipped",
            "The first cat is left out of the sum. Rust counts from 0.",
            |x, y| ((y / x).sum() - y[0] / x[0]) / x.len() as f64,
        )
}
