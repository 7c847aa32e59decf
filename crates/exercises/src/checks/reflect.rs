use crate::check::{Check, case};
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::reflect::Function;
use ndarray::{Array1, Array2, Axis, array};

pub const HINTS: [&str; 2] = [
    "A mirror reverses the part of y that lies along v, and leaves the rest alone. \
     Your answer should be as long as y.",
    "The part along v is (vᵀy / vᵀv) v. Subtracting it once lands on the mirror, so \
     subtract it twice. `a.to_owned()` is a copy that you can change.",
];

pub fn check() -> Check<Function> {
    let example = case!(a = array![3.0, 4.0], y = array![1.0, 3.0]);
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let len = draw.count(2, 4);
            case!(a = draw.vector(len, -5.0, 5.0), y = draw.vector(len, -5.0, 5.0))
        })
        .edges(|draw| {
            let (a, y) = draw.points(1);
            Some(case!(a, y))
        })
        .mistake(
            "projected",
            "You subtracted the part along v once, which lands on the mirror and \
             shortens y. A reflection subtracts it twice.",
            |a, y| (right(a, y) + y) / 2.0,
        )
        .mistake(
            "not_unit_length",
            "You used y − 2(v · y)v, which needs v to have length 1. Divide v by its \
             length first.",
            |a, y| {
                let squared_length = 2.0 * length(a) * (length(a) + a[0].abs());
                (right(a, y) - y) * squared_length + y
            },
        )
        .mistake(
            "always_added",
            "You add the length even when the first entry is negative. The two can \
             then cancel and leave only rounding error. Subtract it in that case.",
            |a, y| mirror(a, length(a), y),
        )
        .mistake(
            "flipped_sign",
            "The sign in v is flipped. That mirror works on paper, but its first \
             entry can cancel. Move the first entry away from zero.",
            |a, y| mirror(a, -length(a).copysign(a[0]), y),
        )
        .mistake(
            "squared_length",
            "You used aᵀa as the length of a. The length is its square root.",
            |a, y| mirror(a, a.dot(a).copysign(a[0]), y),
        )
        .trap(
            "zero_column",
            "With a = 0 there is no mirror, and the formula divides 0 by 0. Return y \
             unchanged.",
            case!(a = array![0.0, 0.0], y = array![1.0, 3.0]),
        )
}

fn right(a: &Vector, y: &Vector) -> Array1<f64> {
    mirror(a, length(a).copysign(a[0]), y)
}

fn length(a: &Vector) -> f64 {
    a.dot(a).sqrt()
}

/// Hy, where v is a with `shift` added to its first entry.
fn mirror(a: &Vector, shift: f64, y: &Vector) -> Array1<f64> {
    let identity = Array2::<f64>::eye(a.len());
    let v = shift * &identity.row(0) + a;
    let unit = (&v / length(&v).max(f64::MIN_POSITIVE)).insert_axis(Axis(1));
    (identity - 2.0 * unit.dot(&unit.t())).dot(y)
}
