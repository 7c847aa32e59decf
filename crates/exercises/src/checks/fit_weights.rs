use crate::check::{Check, case};
use crate::fair::is_clear_cut;
use leastwise::cholesky::Dependent;
use leastwise::normal_equations::{design_matrix, normal_equations};
use leastwise_harness::argument::{Matrix, Vector};
use leastwise_harness::signatures::fit_weights::Function;
use ndarray::{Array1, array};

pub const HINTS: [&str; 2] = [
    "The design matrix X has one more column than `features`. What is in it, and \
     where does it go?",
    "Start from `Array2::ones((rows, columns + 1))` and copy the features into \
     columns 1 onwards. XᵀX is `x.t().dot(&x)`, and `solve` already returns the \
     `Result` that you need.",
];

pub fn check() -> Check<Function> {
    let example =
        case!(features = array![[0.0], [1.0], [2.0]], y = array![1.0, 2.0, 6.0]);
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (features, y) = draw.table();
            case!(features, y)
        })
        .edges(|draw| {
            let (features, y) = draw.table(1);
            let x = design_matrix(&features);
            is_clear_cut(&x.t().dot(&x)).then(|| case!(features, y))
        })
        .mistake(
            "no_column_of_ones",
            "There is no column of ones, so your fit has no intercept and is forced \
             through the origin. Put the ones in front of the features.",
            normal_equations,
        )
        .mistake(
            "ones_last",
            "The right weights, but the intercept is last. The column of ones goes \
             first.",
            |features, y| {
                let w = right(features, y)?;
                Ok(w.iter().cycle().skip(1).take(w.len()).copied().collect())
            },
        )
        .mistake(
            "divided_by_the_diagonal",
            "You fitted each column on its own, by Σxy / Σx². That works only if the \
             columns are perpendicular. Solve the equations together.",
            |features, y| {
                let x = design_matrix(features);
                Ok(x.t().dot(y) / x.t().dot(&x).diag())
            },
        )
        .trap(
            "dependent_column",
            "The second feature is twice the first, so no single set of weights is \
             best. Return the error from `solve`, and do not `unwrap` it.",
            case!(
                features = array![[1.0, 2.0], [1.0, 2.0], [3.0, 6.0], [3.0, 6.0]],
                y = array![1.0, 2.0, 4.0, 6.0]
            ),
        )
}

fn right(features: &Matrix, y: &Vector) -> Result<Array1<f64>, Dependent> {
    normal_equations(&design_matrix(features), y)
}
