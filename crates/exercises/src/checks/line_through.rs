use crate::check::{Check, case};
use leastwise_harness::signatures::line_through::Function;

pub const HINTS: [&str; 2] = [
    "Find the slope first. Then ask which intercept makes the line pass through the \
     first point.",
    "The slope is (y₂ − y₁) / (x₂ − x₁), and y₁ = b + wx₁ gives b. \
     `let [x1, y1] = first;` unpacks a point.",
];

pub fn check() -> Check<Function> {
    let example = case!(first = [1.0, 5.0], second = [3.0, 9.0]);
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (x, y) = (draw.distinct(2, 1.5, 2.5), draw.vector(2, -9.0, 9.0));
            case!(first = [x[0], y[0]], second = [x[1], y[1]])
        })
        .edges(|draw| Some(case!(first = draw.pair(), second = draw.pair())))
        .mistake(
            "swapped",
            "The right numbers, in the wrong order. The intercept comes first: [b, \
             w].",
            |p, q| right(p, q).map(|[b, w]| [w, b]),
        )
        .mistake(
            "run_over_rise",
            "Your slope is upside down. It is the change in y divided by the change \
             in x.",
            |p, q| right(p, q).map(|[_, w]| [p[1] - p[0] / w, 1.0 / w]),
        )
        .mistake(
            "first_y_as_intercept",
            "The slope is right, but the intercept is the height at x = 0, not at the \
             first point.",
            |p, q| right(p, q).map(|[_, w]| [p[1], w]),
        )
        .mistake(
            "flipped_intercept",
            "The slope is right, but a sign in the intercept is flipped. From y = b + \
             wx comes b = y − wx.",
            |p, q| right(p, q).map(|[_, w]| [p[1] + w * p[0], w]),
        )
        .trap(
            "vertical",
            "These points lie one above the other, and no function of x passes \
             through both. Return `None`.",
            case!(first = [2.0, 1.0], second = [2.0, 5.0]),
        )
}

fn right([x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> Option<[f64; 2]> {
    (x1 != x2).then(|| [x2 * y1 - x1 * y2, y2 - y1].map(|top| top / (x2 - x1)))
}
