use crate::check::{Check, case};
use crate::fair::varies;
use leastwise::standardize::{mean, scale};
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::split_and_scale::Function;
use ndarray::{Array1, Axis, array, s};

type Parts = (Array1<f64>, Array1<f64>);

pub const HINTS: [&str; 2] = [
    "A mean and a standard deviation are learnt from data, just as weights are. Which \
     rows may they learn from?",
    "`x.slice(s![..train_rows])` is the training part and `x.slice(s![train_rows..])` \
     is the rest. Measure the first, then apply `(&part - centre) / spread` to both.",
];

pub fn check() -> Check<Function> {
    let example = case!(x = array![1.0, 5.0, 9.0], train_rows = 2_usize);
    Check::<Function>::new(
        |x, rows| scaled(x, rows, |train, _| (mean(train), train.std(0.0))),
        example,
    )
    .seeded(|draw| {
        let train_rows = draw.count(3, 5);
        case!(x = draw.vector(train_rows + 3, 0.0, 20.0), train_rows)
    })
    .edges(|draw| {
        let (train_rows, test_rows) = (draw.len(2), draw.len(0));
        let x = draw.vector(train_rows + test_rows);
        varies(&x.slice(s![..train_rows])).then(|| case!(x, train_rows))
    })
    .mistake(
        "scaled_before_the_split",
        "You learnt the scaling before the split, from all the rows, so the test \
             rows have leaked into training. Take the mean and the standard deviation \
             from the training rows alone.",
        |x, rows| scaled(x, rows, |_, _| (mean(x), x.std(0.0))),
    )
    .mistake(
        "scaled_separately",
        "You scaled the test rows by their own mean and standard deviation, so \
             the same x means different things in the two parts. Use the training \
             rows' numbers for both.",
        |x, rows| scaled(x, rows, |_, part| (mean(part), scale(part))),
    )
    .mistake(
        "only_centred",
        "You subtracted the mean but did not divide by the standard deviation.",
        |x, rows| scaled(x, rows, |train, _| (mean(train), 1.0)),
    )
    .mistake(
        "n_minus_one",
        "Nothing leaks, but your standard deviation divides by N − 1. Here it \
             divides by N.",
        |x, rows| scaled(x, rows, |train, _| (mean(train), train.std(1.0))),
    )
}

/// Splits `x`, and scales each part by the centre and spread that `learn` gives for the
/// training part and that part.
fn scaled(
    x: &Vector,
    rows: usize,
    learn: impl Fn(&Vector, &Vector) -> (f64, f64),
) -> Parts {
    let (train, test) = x.view().split_at(Axis(0), rows);
    let scale = |part: &Vector| {
        let (centre, spread) = learn(&train, part);
        (part - centre) / spread
    };
    (scale(&train), scale(&test))
}
