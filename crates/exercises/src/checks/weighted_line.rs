use crate::check::{Check, case};
use crate::fair::is_well_conditioned;
use leastwise::normal_equations::design_matrix;
use leastwise::standardize::mean;
use leastwise::weighted::weighted_least_squares;
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::weighted_line::Function;
use ndarray::{Array1, Axis, array};

pub const HINTS: [&str; 2] = [
    "A row's weight is one over its variance. The weighted line passes through the \
     point of weighted means.",
    "With a = 1 / σ², centre x and y on their weighted means to get u and v. Then \
     w = Σauv / Σau², and b is the weighted mean of y − wx.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        x = array![0.0, 1.0, 2.0],
        y = array![1.0, 5.0, 3.0],
        sigma = array![1.0, 0.5, 1.0]
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (x, y) = draw.points();
            let sigma = draw.vector(x.len(), 0.5, 3.0);
            case!(x, y, sigma)
        })
        .edges(|draw| {
            let (x, y) = draw.points(2);
            let unit = draw.one_of([1.0, 1.0, 1.0, 1.0 / 1024.0, 1024.0]);
            let sigma = x.mapv(|_| unit * draw.one_of([0.5, 1.0, 1.0, 2.0, 4.0]));
            let rows = design_matrix(&x.view().insert_axis(Axis(1)))
                / sigma.view().insert_axis(Axis(1));
            is_well_conditioned(&rows.t().dot(&rows)).then(|| case!(x, y, sigma))
        })
        .mistake(
            "unweighted",
            "That is ordinary least squares. Weight each row by 1 / σ².",
            |x, y, _| line(x, y, &Array1::ones(x.len())),
        )
        .mistake(
            "not_squared",
            "You weighted by 1 / σ. Dividing a row by σ divides its squared residual \
             by σ², so the row weight is 1 / σ².",
            |x, y, sigma| line(x, y, &sigma.recip()),
        )
        .mistake(
            "upside_down",
            "You weighted by σ², which trusts the noisiest rows most. Use 1 / σ².",
            |x, y, sigma| line(x, y, &sigma.pow2()),
        )
        .mistake(
            "sigma_as_weight",
            "You used σ itself as the row weight. A noisy row should count for less: \
             use 1 / σ².",
            line,
        )
        .mistake(
            "plain_means_in_the_intercept",
            "Your slope is right. The line passes through the weighted means, so use \
             those for the intercept too.",
            |x, y, sigma| {
                let [_, w] = right(x, y, sigma);
                [mean(y) - w * mean(x), w]
            },
        )
}

fn right(x: &Vector, y: &Vector, sigma: &Vector) -> [f64; 2] {
    line(x, y, &sigma.powi(-2))
}

fn line(x: &Vector, y: &Vector, row_weights: &Vector) -> [f64; 2] {
    let x = design_matrix(&x.view().insert_axis(Axis(1)));
    let w = weighted_least_squares(&x, y, row_weights).expect("x varies");
    [w[0], w[1]]
}
