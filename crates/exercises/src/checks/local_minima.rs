use crate::check::{Check, case};
use crate::edges::HUGE;
use leastwise_harness::argument::{Closure, Vector};
use leastwise_harness::curve::Curve;
use leastwise_harness::signatures::local_minima::Function;
use ndarray::{Array1, array};

pub const HINTS: [&str; 2] = [
    "Look at the grid three points at a time, and ask whether the middle one is the \
     lowest.",
    "Start with `let mut minima = Vec::new();` and `push` each x that you find. With \
     `for i in 2..grid.len()`, the three points are at i − 2, i − 1 and i.",
];

pub fn check() -> Check<Function> {
    let example =
        case!(f = Curve::TwoValleys, grid = array![-2.0, -1.0, 0.0, 1.0, 2.0]);
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (frequency, tilt) = (draw.number(1.1, 2.2), draw.number(0.1, 0.4));
            let f = Curve::Wave { frequency, tilt };
            case!(f, grid = Array1::range(0.0, draw.count(8, 11) as f64, 1.0))
        })
        .edges(|draw| {
            let len = draw.len(0) + draw.one_of([0, 2]);
            let mut grid = draw.distinct(len).to_vec();
            grid.sort_by(f64::total_cmp);
            let heights = draw.vector(len) * draw.one_of([1.0, 1.0, 1.0, HUGE]);
            let points = Vec::from_iter(grid.iter().zip(heights).map(|(&x, y)| [x, y]));
            (len > 0).then(|| case!(f = Curve::Zigzag(points), grid))
        })
        .mistake(
            "maxima",
            "Those are the local maxima. A minimum is lower than its neighbours.",
            |f, grid| middles(&f, grid, |left, middle, right| middle > left.max(right)),
        )
        .mistake(
            "either_side",
            "You accept a point that is lower than just one of its neighbours, which \
             is true all the way down a hillside. Use `&&`, not `||`.",
            |f, grid| middles(&f, grid, |left, middle, right| middle < left.max(right)),
        )
        .mistake(
            "heights",
            "Those are the heights of the minima. Return where they are: x, not f(x).",
            |f, grid| {
                middles(&f, grid, |l, m, r| m < l.min(r)).into_iter().map(f).collect()
            },
        )
        .trap(
            "flat_ground",
            "A flat stretch is not strictly lower than its neighbours. Use `<`, not \
             `<=`.",
            case!(f = Curve::Level(5.0), grid = array![0.0, 1.0, 2.0, 3.0]),
        )
        .trap(
            "empty_grid",
            "An empty grid has no minima. A length cannot go below zero, so \
             `grid.len() - 1` panics here: return early, or loop in a way that needs \
             no subtraction.",
            case!(f = Curve::Parabola, grid = Array1::zeros(0)),
        )
}

fn right(f: Closure, grid: &Vector) -> Vec<f64> {
    middles(&f, grid, |left, middle, right| middle < left.min(right))
}

/// The grid values whose height passes `keep`, between those of their neighbours.
fn middles(f: &Closure, grid: &Vector, keep: fn(f64, f64, f64) -> bool) -> Vec<f64> {
    let threes = grid.windows(3).into_iter();
    threes.filter(|x| keep(f(x[0]), f(x[1]), f(x[2]))).map(|x| x[1]).collect()
}
