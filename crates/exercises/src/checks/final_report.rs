use super::k_fold::{design, gram, score};
use crate::check::{Check, case};
use crate::fair::{is_clearly_less, is_well_conditioned};
use leastwise::normal_equations::{matrix_loss, normal_equations};
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::final_report::Function;
use ndarray::array;

pub const HINTS: [&str; 2] = [
    "There are three stages, and the test rows appear only in the last.",
    "Make `Data::one_feature(x.view(), y.view())?`, and the same for the test rows. \
     Score each `Model::polynomial(degree)` with `cross_validate` and \
     `Folds::leave_one_out()`. The winner's fit has a `mean_squared_error` method.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        x = array![0.0, 1.0, 2.0],
        y = array![0.0, 3.0, 3.0],
        test_x = array![3.0],
        test_y = array![4.0],
        max_degree = 1_usize
    );
    Check::<Function>::new(
        |x, y, test_x, test_y, max| {
            let degree = lowest(max, |degree| left_out(x, y, degree));
            Ok((degree, error(x, y, test_x, test_y, degree)))
        },
        example,
    )
    .seeded(|draw| {
        let (x, test_x) = (draw.distinct(9, -2.0, 0.5), draw.vector(4, -2.0, 2.0));
        let bend = draw.number(0.0, 1.5);
        let mut targets = |x: &Vector| draw.near(&(bend * x.pow2() + x + 5.0), 1.5);
        let (y, test_y) = (targets(&x), targets(&test_x));
        case!(x, y, test_x, test_y, max_degree = draw.count(2, 4))
    })
    .edges(|draw| {
        let max_degree = draw.one_of([0, 1, 1, 2, 2, 3, 3, 4, 5]);
        let ((x, noise), (test_x, test_y)) =
            (draw.points(max_degree + 2), draw.points(1));
        let signal =
            x.powi(draw.count(0, max_degree) as i32) * draw.one_of([0.0, 1.0, -8.0]);
        let y = (signal + noise) * draw.one_of([1.0, 1.0, 1.0, 1e6]);
        // Rounding in the weights must not be magnified far outside the training rows.
        let reach = |x: &Vector| x.fold(0.0, |most: f64, x| most.max(x.abs()));
        let is_near = reach(&test_x) <= 2.0 * reach(&x)
            && reach(&y) <= 1e6 * reach(&test_y).max(1e-3);
        (x.len() < 14 && is_near && has_a_winner(&x, &y, max_degree))
            .then(|| case!(x, y, test_x, test_y, max_degree))
    })
    .mistake(
        "chosen_on_the_test_set",
        "You chose the degree by its test error, so the test rows are no longer \
             unseen and the error flatters the model. Choose by leave-one-out on the \
             training rows.",
        |x, y, test_x, test_y, max| {
            let error = |degree| error(x, y, test_x, test_y, degree);
            Ok((lowest(max, error), error(lowest(max, error))))
        },
    )
    .mistake(
        "chosen_on_training_error",
        "You always choose the highest degree, as the training error does. Choose \
             the lowest leave-one-out error.",
        |x, y, test_x, test_y, max| Ok((max, error(x, y, test_x, test_y, max))),
    )
    .mistake(
        "reports_the_winning_score",
        "The degree is right, but that error is its cross-validation score, which \
             won partly by luck. Report the error on the test rows.",
        |x, y, _, _, max| {
            let degree = lowest(max, |degree| left_out(x, y, degree));
            Ok((degree, left_out(x, y, degree)))
        },
    )
    .mistake(
        "highest_degree_untried",
        "You never try `max_degree` itself. `0..=max_degree` includes it.",
        |x, y, test_x, test_y, max| {
            let degree = lowest(max.saturating_sub(1), |degree| left_out(x, y, degree));
            Ok((degree, error(x, y, test_x, test_y, degree)))
        },
    )
}

const FITS: &str = "the inputs can be fitted";

/// Whether every degree can be fitted, and rounding cannot change which one scores best.
fn has_a_winner(x: &Vector, y: &Vector, max_degree: usize) -> bool {
    let fits = |out| is_well_conditioned(&gram(x, max_degree, |i| i != out));
    (0..x.len()).all(fits) && {
        let mut scores = Vec::from_iter((0..=max_degree).map(|d| left_out(x, y, d)));
        scores.sort_by(f64::total_cmp);
        let rounding = 1e-9 * y.dot(y);
        scores
            .get(1)
            .is_none_or(|&second| is_clearly_less(scores[0] + rounding, second))
    }
}

fn lowest(max_degree: usize, score: impl Fn(usize) -> f64) -> usize {
    (0..=max_degree).min_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(0)
}

fn left_out(x: &Vector, y: &Vector, degree: usize) -> f64 {
    score(&design(x, degree), y, |i, j| i != j).expect(FITS)
}

fn error(
    x: &Vector,
    y: &Vector,
    test_x: &Vector,
    test_y: &Vector,
    degree: usize,
) -> f64 {
    let w = normal_equations(&design(x, degree), y).expect(FITS);
    2.0 * matrix_loss(&design(test_x, degree), test_y, &w)
}
