use crate::check::{Check, case};
use leastwise::standardize::mean;
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::skill::Function;
use ndarray::{Array1, array};

pub const HINTS: [&str; 2] = [
    "The baseline is a model too, with only an intercept. Which rows is it fitted to, \
     and which is it scored on?",
    "Its one prediction is `mean(train_y)`. Add up its squared errors on `test_y`, \
     and then those of `predictions`.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        train_y = array![2.0, 4.0, 6.0],
        test_y = array![3.0, 7.0],
        predictions = array![4.0, 6.0]
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (train_y, test_y) =
                (draw.vector(6, 1.0, 20.0), draw.vector(4, 1.0, 20.0));
            let predictions = draw.near(&test_y, 3.0);
            case!(train_y, test_y, predictions)
        })
        .edges(|draw| {
            let (rows, (test_y, predictions)) = (draw.len(1), draw.points(1));
            let train_y = draw.vector(rows);
            // Against a perfect baseline, skill is undefined.
            let is_defined = test_y.iter().any(|&y| y * rows as f64 != train_y.sum());
            is_defined.then(|| case!(train_y, test_y, predictions))
        })
        .mistake(
            "baseline_from_the_test_set",
            "Your baseline predicts the mean of the test targets, which nobody could \
             know beforehand. Use the mean of the training targets.",
            |_, test, predictions| right(test, test, predictions),
        )
        .mistake(
            "baseline_from_all_rows",
            "Your baseline is the mean of all the targets, so the test set has leaked \
             into it. Use the training targets alone.",
            |train, test, predictions| {
                right(
                    &Array1::from_iter(train.iter().chain(test).copied()),
                    test,
                    predictions,
                )
            },
        )
        .mistake(
            "baseline_scored_on_training",
            "You scored the baseline on the training rows and the model on the test \
             rows. Score both on the test rows.",
            |train, test, predictions| {
                1.0 - (test - predictions).pow2().sum()
                    / (train - mean(train)).pow2().sum()
            },
        )
        .mistake(
            "ratio_only",
            "That is the ratio of the errors. Subtract it from 1, so that higher is \
             better.",
            |train, test, predictions| 1.0 - right(train, test, predictions),
        )
        .trap(
            "negative_skill",
            "This model is worse than the baseline, so its skill is negative. Report \
             that as it is.",
            case!(
                train_y = array![2.0, 4.0, 6.0],
                test_y = array![3.0, 7.0],
                predictions = array![7.0, 4.0]
            ),
        )
}

fn right(train: &Vector, test: &Vector, predictions: &Vector) -> f64 {
    let baseline = test.var(0.0) + (mean(test) - mean(train)).powi(2);
    1.0 - mean(&(test - predictions).pow2()) / baseline
}
