use crate::check::{Check, case};
use crate::fair::varies;
use leastwise::standardize::{mean, standard_deviation};
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::unstandardize::Function;
use ndarray::array;

pub const HINTS: [&str; 2] = [
    "Put z = (x − m)/s into c + vz, and multiply out. Whatever multiplies x is w, and \
     the rest is b.",
    "w = v/s. The constant part is c − vm/s. `mean(x)` and `standard_deviation(x)` \
     give m and s.",
];

pub fn check() -> Check<Function> {
    let example = case!(x = array![1.0, 5.0], line = [10.0, 4.0]);
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            case!(
                x = draw.points().0,
                line = [draw.number(5.0, 15.0), draw.number(-4.0, 4.0)]
            )
        })
        .edges(|draw| {
            let (x, _) = draw.points(2);
            varies(&x).then(|| case!(x, line = draw.pair()))
        })
        .mistake(
            "intercept_unchanged",
            "The slope is right, but the intercept changes too. c is the prediction \
             at the mean of x, and b is the prediction at x = 0.",
            |x, [c, v]| [c, right(x, [c, v])[1]],
        )
        .mistake(
            "times_the_scale",
            "You multiplied the slope by s. It is the rise per standard deviation, so \
             divide by s for the rise per unit of x.",
            |x, [c, v]| right(x, [c, v * x.var(0.0)]),
        )
        .mistake(
            "old_slope_in_intercept",
            "The slope is right, but your intercept is c − vm. It needs the new \
             slope: c − wm.",
            |x, [c, v]| [c - v * mean(x), right(x, [c, v])[1]],
        )
        .mistake(
            "flipped_sign",
            "The slope is right, but a sign in the intercept is flipped. Going from \
             the mean back to x = 0 subtracts wm.",
            |x, [c, v]| [right(x, [c, -v])[0], right(x, [c, v])[1]],
        )
        .mistake(
            "n_minus_one",
            "Your standard deviation divides by N − 1. To undo a scaling you need the \
             very s that made it, which divided by N.",
            |x, [c, v]| right(x, [c, v * x.std(0.0) / x.std(1.0)]),
        )
        .mistake(
            "variance",
            "You divided by the variance. The standard deviation is its square root.",
            |x, [c, v]| right(x, [c, v / x.std(0.0)]),
        )
}

fn right(x: &Vector, [c, v]: [f64; 2]) -> [f64; 2] {
    let predict = |at: f64| c + v * (at - mean(x)) / standard_deviation(x);
    [predict(0.0), predict(1.0) - predict(0.0)]
}
