use crate::check::{Check, case};
use leastwise::normal_equations::design_matrix;
use leastwise::ridge::{Intercept, penalties, ridge_gradient};
use leastwise_harness::argument::{Matrix, Vector};
use leastwise_harness::signatures::ridge_step::Function;
use ndarray::{Array1, array};

pub const HINTS: [&str; 2] = [
    "The gradient of a sum is the sum of the gradients: one from the errors, and one \
     from the penalty.",
    "The errors give `x.t().dot(&errors)`, with no 1/N. The penalty gives \
     `lambda * w`, with its first entry set to 0.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        x = array![[1.0, 1.0], [1.0, 2.0]],
        y = array![1.0, 2.0],
        w = array![1.0, 1.0],
        lambda = 2.0,
        rate = 0.1
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (features, y) = draw.table();
            let x = design_matrix(&features);
            let (w, lambda) =
                (draw.vector(x.ncols(), -3.0, 3.0), draw.number(0.5, 9.0));
            case!(x, y, w, lambda, rate = draw.count(1, 5) as f64 / 100.0)
        })
        .edges(|draw| {
            let (features, y) = draw.table(1);
            let x = design_matrix(&features);
            let (w, lambda) = (draw.vector(x.ncols()), draw.number().abs());
            Some(case!(x, y, w, lambda, rate = draw.rate()))
        })
        .mistake(
            "penalised_intercept",
            "You penalised the intercept, which pulls every prediction towards zero. \
             The penalty adds nothing to the first entry of the gradient.",
            |x, y, w, lambda, rate| right(x, y, w, 0.0, rate) - rate * lambda * w,
        )
        .mistake(
            "no_penalty",
            "That is a plain least-squares step. The penalty adds λwⱼ to the gradient \
             of each weight but the intercept.",
            |x, y, w, _, rate| right(x, y, w, 0.0, rate),
        )
        .mistake(
            "flipped_penalty",
            "The penalty's sign is flipped, so it pushes the weights away from zero. \
             Add λw to the gradient, and subtract the whole gradient.",
            |x, y, w, lambda, rate| right(x, y, w, -lambda, rate),
        )
        .mistake(
            "flipped_sign",
            "The sign of the errors is flipped, so the step moves away from the data. \
             They are Xw − y.",
            |x, y, w, lambda, rate| right(x, y, w, -lambda, -rate),
        )
        .mistake(
            "doubled_penalty",
            "Your penalty is twice too strong. The derivative of (λ/2)w² is λw.",
            |x, y, w, lambda, rate| right(x, y, w, 2.0 * lambda, rate),
        )
        .mistake(
            "averaged",
            "You divided the errors' gradient by N. The ridge objective is a sum, not \
             a mean.",
            |x, y, w, lambda, rate| {
                let n = y.len() as f64;
                right(x, y, w, lambda * n, rate / n)
            },
        )
}

fn right(x: &Matrix, y: &Vector, w: &Vector, lambda: f64, rate: f64) -> Array1<f64> {
    w - rate * ridge_gradient(x, y, &penalties(w.len(), lambda, Intercept::Free), w)
}
