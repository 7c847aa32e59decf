use crate::check::{Check, case};
use crate::fair::is_clear_cut;
use leastwise::cholesky::Dependent;
use leastwise::normal_equations::{design_matrix, normal_equations};
use leastwise::polynomials::polynomial_features;
use leastwise::standardize::mean;
use leastwise_harness::argument::{Matrix, Vector};
use leastwise_harness::signatures::k_fold::Function;
use ndarray::{Array1, Array2, Axis, array, s};

pub const HINTS: [&str; 2] = [
    "For each fold, make two lists of row numbers: those in it and those not. Fit to \
     the second list, and add up the squared errors on the first.",
    "`design_matrix(&polynomial_features(x, degree))` is X. Select the training rows \
     of X and y, fit with `normal_equations(&train_x, &train_y)?`, and predict with \
     `test_x.dot(&w)`. Divide once, at the end.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        x = array![0.0, 1.0, 2.0, 3.0],
        y = array![1.0, 2.0, 3.0, 6.0],
        degree = 0_usize,
        k = 2_usize
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let rows = draw.count(10, 13);
            let x = draw.distinct(rows, -2.0, 0.4);
            let y = draw.near(&(x.pow2() + 3.0), 1.5);
            case!(x, y, degree = draw.count(1, 2), k = draw.count(3, 4))
        })
        .edges(|draw| {
            let (rows, degree) =
                (draw.len(2).min(24), draw.one_of([0, 0, 1, 1, 1, 2, 2, 3, 4, 5]));
            let (x, y) = draw.points(rows + degree);
            let k = draw.count(2, x.len().min(12));
            let is_settled = |fold| is_clear_cut(&gram(&x, degree, |i| i % k != fold));
            (x.len() < 40 && (0..k).all(is_settled)).then(|| case!(x, y, degree, k))
        })
        .mistake(
            "trained_on_everything",
            "That is the training error: each fit has seen the rows that it is scored \
             on. Fit to the other folds only.",
            |x, y, degree, _| score(&design(x, degree), y, |_, _| true),
        )
        .mistake(
            "trained_on_the_fold",
            "You fit to the held-out fold and score on that same fold. Fit to all the \
             other rows.",
            |x, y, degree, k| score(&design(x, degree), y, |i, j| i % k == j % k),
        )
        .mistake(
            "mean_of_fold_means",
            "You averaged the folds' own means. The folds differ in size here, so \
             that gives some rows more say. Add up all the squared errors and divide \
             once, by N.",
            |x, y, degree, k| {
                let errors =
                    squared_errors(&design(x, degree), y, |i, j| i % k != j % k)?;
                let means = (0..k).map(|fold| mean(&errors.slice(s![fold..;k])));
                Ok(means.sum::<f64>() / k as f64)
            },
        )
        .mistake(
            "missing_1_over_n",
            "The 1/N is missing. That is the sum of the held-out squared errors.",
            |x, y, degree, k| Ok(right(x, y, degree, k)? * x.len() as f64),
        )
        .mistake(
            "divided_by_k",
            "You divided the total by the number of folds. Divide it by the number of \
             rows.",
            |x, y, degree, k| Ok(right(x, y, degree, k)? * x.len() as f64 / k as f64),
        )
        .mistake(
            "halved",
            "That is half the score. Cross-validation reports the mean squared error, \
             without the half that the loss J has.",
            |x, y, degree, k| Ok(right(x, y, degree, k)? / 2.0),
        )
        .mistake(
            "no_column_of_ones",
            "There is no column of ones, so your polynomials have no intercept. Pass \
             the powers through `design_matrix`.",
            |x, y, degree, k| {
                score(&polynomial_features(x, degree), y, |i, j| i % k != j % k)
            },
        )
        .trap(
            "failed_fit",
            "Two training rows cannot decide three weights, so a fit fails here. Pass \
             its error on with `?`. A score that skips the fold would mislead.",
            case!(
                x = array![0.0, 1.0, 2.0, 3.0],
                y = array![1.0, 2.0, 3.0, 6.0],
                degree = 2_usize,
                k = 2_usize
            ),
        )
}

fn right(x: &Vector, y: &Vector, degree: usize, k: usize) -> Result<f64, Dependent> {
    score(&design(x, degree), y, |i, j| i % k != j % k)
}

pub(super) fn design(x: &Vector, degree: usize) -> Array2<f64> {
    design_matrix(&polynomial_features(x, degree))
}

/// XᵀX of the rows that are kept.
pub(super) fn gram(
    x: &Vector,
    degree: usize,
    keep: impl Fn(usize) -> bool,
) -> Array2<f64> {
    let kept = Array1::from_iter((0..x.len()).filter(|&i| keep(i)).map(|i| x[i]));
    let x = design(&kept, degree);
    x.t().dot(&x)
}

/// The squared error of each row i, under a fit to the rows j for which `trains(i, j)`.
fn squared_errors(
    x: &Matrix,
    y: &Vector,
    trains: impl Fn(usize, usize) -> bool,
) -> Result<Array1<f64>, Dependent> {
    let error = |i| {
        let rows: Vec<_> = (0..y.len()).filter(|&j| trains(i, j)).collect();
        let w = normal_equations(&x.select(Axis(0), &rows), &y.select(Axis(0), &rows))?;
        Ok((y[i] - x.row(i).dot(&w)).powi(2))
    };
    (0..y.len()).map(error).collect()
}

/// The mean of the [`squared_errors`].
pub(super) fn score(
    x: &Matrix,
    y: &Vector,
    trains: impl Fn(usize, usize) -> bool,
) -> Result<f64, Dependent> {
    Ok(mean(&squared_errors(x, y, trains)?))
}
