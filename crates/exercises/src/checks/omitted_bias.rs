use crate::check::{Check, case};
use crate::fair::is_well_conditioned;
use leastwise::normal_equations::design_matrix;
use leastwise::standardize::mean;
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::omitted_bias::Function;
use ndarray::{Axis, array, stack};

pub const HINTS: [&str; 2] = [
    "The bias is the weight of z in the long model, times the slope d of z on x. Write \
     one closure for the slope of any column on any other.",
    "Partial x out of z: what is left is z − dx, apart from a constant. The slope of y \
     on that is the weight of z in the long model.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        x = array![0.0, 0.0, 1.0, 1.0],
        z = array![0.0, 2.0, 2.0, 4.0],
        y = array![0.0, 6.0, 7.0, 13.0]
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (x, y) = draw.points();
            case!(x, z = draw.vector(x.len(), 1.0, 9.0), y)
        })
        .edges(|draw| {
            let (x, y) = draw.points(3);
            let z = draw.vector(x.len());
            let design = design_matrix(&stack![Axis(1), x, z]);
            // A bias is a difference of slopes, and vast ones would leave their rounding in it.
            let is_fair = is_well_conditioned(&design.t().dot(&design))
                && y.std(0.0) < 1e3 * x.std(0.0);
            is_fair.then(|| case!(x, z, y))
        })
        .mistake(
            "flipped_sign",
            "The sign is flipped. The bias is the short slope minus the long one.",
            |x, z, y| -right(x, z, y),
        )
        .mistake(
            "z_fitted_alone",
            "You used the slope of y on z alone. The formula needs the weight of z in \
             the long model, so partial x out of z first.",
            |x, z, y| slope(z, y) * slope(x, z),
        )
        .mistake(
            "x_on_z",
            "Your d predicts x from z. It should predict z from x: how much z comes \
             along with one more unit of x?",
            |x, z, y| weight(z, x, y) * slope(z, x),
        )
        .mistake(
            "adjusted_slope",
            "That is the weight of x in the long model. Subtract it from the short \
             slope.",
            weight,
        )
}

fn right(x: &Vector, z: &Vector, y: &Vector) -> f64 {
    slope(x, y) - weight(x, z, y)
}

/// The weight of `x` in a model that also has the `other` column.
fn weight(x: &Vector, other: &Vector, y: &Vector) -> f64 {
    slope(&(x - slope(other, x) * other), y)
}

fn slope(x: &Vector, y: &Vector) -> f64 {
    mean(&((x - mean(x)) * (y - mean(y)))) / x.var(0.0)
}
