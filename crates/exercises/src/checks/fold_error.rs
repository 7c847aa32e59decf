use super::one_pass::sums;
use crate::check::{Check, case};
use crate::fair::is_clear_cut;
use leastwise::cholesky::{Dependent, solve};
use leastwise::normal_equations::design_matrix;
use leastwise_harness::argument::Sums;
use leastwise_harness::signatures::fold_error::Function;
use ndarray::{array, s};

pub const HINTS: [&str; 2] = [
    "Sums over rows can be subtracted, which gives the training rows' normal \
     equations. Then multiply out ‖y − Xw‖² for the fold.",
    "‖y − Xw‖² = yᵀy − 2wᵀXᵀy + wᵀXᵀXw, with the fold's own sums. \
     `let (xtx, xty, yty) = fold;` unpacks them.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        all = (array![[4.0]], array![12.0], 50.0),
        fold = (array![[2.0]], array![8.0], 40.0)
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (features, y) = draw.table();
            let x = design_matrix(&features.slice(s![.., ..1]));
            case!(
                all = sums(&x, &y),
                fold = sums(&x.slice(s![..2, ..]), &y.slice(s![..2]))
            )
        })
        .edges(|draw| {
            let (features, y) = draw.table(2);
            let (x, held) =
                (design_matrix(&features), draw.count(1, y.len().div_ceil(2)));
            let all = sums(&x, &y);
            let fold = sums(&x.slice(s![..held, ..]), &y.slice(s![..held]));
            is_clear_cut(&rest(&all, &fold).0).then(|| case!(all, fold))
        })
        .mistake(
            "trained_on_everything",
            "Your weights were fitted to all the rows, the fold included. Subtract \
             the fold's sums from the totals before you solve.",
            error,
        )
        .mistake(
            "training_error",
            "That is the error on the training rows. Score the weights with the \
             fold's own sums.",
            |all, fold| error(&rest(all, fold), &rest(all, fold)),
        )
        .mistake(
            "shortcut",
            "You used yᵀy − wᵀXᵀy, which holds only for the rows that w was fitted \
             to. On other rows you need all three terms of ‖y − Xw‖².",
            |all, fold| {
                error(&rest(all, fold), &(0.0 * &fold.0, 0.5 * &fold.1, fold.2))
            },
        )
        .mistake(
            "missing_two",
            "The middle term has lost its 2. As in (a − b)² = a² − 2ab + b², it is \
             −2wᵀXᵀy.",
            |all, fold| {
                error(&rest(all, fold), &(fold.0.clone(), 0.5 * &fold.1, fold.2))
            },
        )
        .mistake(
            "halved",
            "That is the ½-sum cost. Return the whole sum of squared errors.",
            |all, fold| Ok(right(all, fold)? / 2.0),
        )
        .trap(
            "nothing_left",
            "The fold holds every row, so there is nothing to fit to. Pass on the \
             error from `solve` with `?`.",
            case!(
                all = (array![[2.0]], array![8.0], 40.0),
                fold = (array![[2.0]], array![8.0], 40.0)
            ),
        )
}

fn right(all: &Sums, fold: &Sums) -> Result<f64, Dependent> {
    error(&rest(all, fold), fold)
}

fn rest(all: &Sums, fold: &Sums) -> Sums {
    (&all.0 - &fold.0, &all.1 - &fold.1, all.2 - fold.2)
}

fn error(train: &Sums, (xtx, xty, yty): &Sums) -> Result<f64, Dependent> {
    let w = solve(&train.0, &train.1)?;
    Ok(w.dot(&(xtx.dot(&w) - 2.0 * xty)) + yty)
}
