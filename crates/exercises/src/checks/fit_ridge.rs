use crate::check::{Check, case};
use crate::fair::is_clear_cut;
use leastwise::cholesky::{Dependent, solve};
use leastwise::normal_equations::design_matrix;
use leastwise::ridge::{Intercept, penalties, ridge};
use leastwise_harness::argument::{Matrix, Vector};
use leastwise_harness::signatures::fit_ridge::Function;
use ndarray::{Array1, Array2, array, s};

type Fitted = Result<Array1<f64>, Dependent>;

pub const HINTS: [&str; 2] = [
    "Ridge changes the normal equations in only a few entries of XᵀX. Which ones?",
    "Form `let mut a = x.t().dot(&x);` and add λ to `a[[j, j]]` for every j but 0. \
     The right-hand side is still Xᵀy.",
];

pub fn check() -> Check<Function> {
    let example =
        case!(features = array![[-1.0], [1.0]], y = array![98.0, 102.0], lambda = 2.0);
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let ((features, y), rows) = (draw.table(), draw.count(2, 5));
            let features = features.slice_move(s![..rows, ..]);
            case!(
                features,
                y = y.slice_move(s![..rows]),
                lambda = draw.number(0.5, 9.0)
            )
        })
        .edges(|draw| {
            let ((features, y), lambda) = (draw.table(1), draw.number().abs());
            let x = design_matrix(&features);
            let penalty =
                Array2::from_diag(&penalties(x.ncols(), lambda, Intercept::Free));
            is_clear_cut(&(x.t().dot(&x) + penalty)).then(|| case!(features, y, lambda))
        })
        .mistake(
            "penalised_intercept",
            "You penalised the intercept, which drags every prediction towards zero. \
             Add λ to each diagonal entry except the first.",
            |features, y, lambda| {
                fit(&design_matrix(features), y, lambda, Intercept::Penalized)
            },
        )
        .mistake(
            "no_column_of_ones",
            "There is no column of ones, so your fit has no intercept. Build the \
             design matrix first.",
            |features, y, lambda| fit(features, y, lambda, Intercept::Penalized),
        )
        .mistake(
            "no_ones_and_first_spared",
            "There is no column of ones, so the weight that you spared from the \
             penalty belongs to the first feature. Build the design matrix first.",
            |features, y, lambda| fit(features, y, lambda, Intercept::Free),
        )
        .mistake(
            "added_everywhere",
            "You added λ to every entry of XᵀX. It belongs on the diagonal only, and \
             not in the intercept's place.",
            |features, y, lambda| {
                let x = design_matrix(features);
                solve(&(x.t().dot(&x) + lambda), &x.t().dot(y))
            },
        )
        .mistake(
            "halved_penalty",
            "Your penalty is half as strong as it should be. Differentiating (λ/2)w² \
             cancels the half, so the equations have a whole λ.",
            |features, y, lambda| right(features, y, lambda / 2.0),
        )
        .mistake(
            "penalty_times_n",
            "Your penalty is N times too strong. The ridge objective sums the squared \
             errors, so XᵀX is not divided by N and λ is not multiplied by it.",
            |features, y, lambda| right(features, y, lambda * y.len() as f64),
        )
}

fn right(features: &Matrix, y: &Vector, lambda: f64) -> Fitted {
    fit(&design_matrix(features), y, lambda, Intercept::Free)
}

fn fit(x: &Matrix, y: &Vector, lambda: f64, first: Intercept) -> Fitted {
    ridge(x, y, &penalties(x.ncols(), lambda, first))
}
