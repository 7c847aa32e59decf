//! Every shortcut against plain refitting, and the folds themselves.

use crate::cases::{assert_digits, correlate, dataset, gaussian, pick, wave};
use leastwise::conditioning::condition_number;
use leastwise::ndarray::{Array1, Axis, array};
use leastwise::random::Random;
use leastwise::validation::refit::{errors_by_refitting, held_out_errors};
use leastwise::validation::{Choice, Split};
use leastwise::{
    Dataset, Error, Folds, Model, Result, choose_degree, choose_lambda, cross_validate,
    datasets, hold_out, log_spaced,
};

/// Both ways give the same score. Or else both fail, and the model is one that has a right to.
#[track_caller]
pub fn assert_agrees(
    score: &Result<f64>,
    model: Model,
    dataset: &Dataset,
    folds: Folds,
    seed: u64,
) {
    let data = dataset.data().unwrap();
    let what = format!("{seed} {model:?} {folds:?}: {score:?}");
    match (score, errors_by_refitting(&model, &data, folds)) {
        (Ok(score), Ok(errors)) => {
            let weights =
                dataset.row_weights.clone().unwrap_or(Array1::ones(errors.len()));
            let expected = errors.pow2().dot(&weights) / weights.sum();
            assert!(
                (score - expected).abs() <= 1e-8 * expected + 1e-45,
                "{what} against {expected:e}"
            );
        }
        (Err(_), Err(Error::InFold { fold, cause })) => {
            let held_out = &folds.divide(data.rows()).unwrap()[fold];
            let train = data.select(&Split::holding_out(held_out, data.rows()).train);
            assert!(has_no_single_answer(model, &train), "{what} and {cause}");
        }
        (_, refitted) => panic!("{what} against {refitted:?}"),
    }
}

/// Whether the design matrix is empty, or has columns that are dependent or nearly so.
fn has_no_single_answer(model: Model, train: &Dataset) -> bool {
    let Ok((x, _)) = model.design_matrix(&train.data().unwrap()) else {
        return model.degree(1).design_matrix(&train.data().unwrap()).is_ok();
    };
    let lengths = x.pow2().sum_axis(Axis(0)).sqrt().mapv(|length| length.max(1e-300));
    x.nrows() < x.ncols() || condition_number(&(x / lengths)) > 1e11
}

/// Each candidate's score, even where a fold keeps any from being chosen.
pub fn scores_of<T: Copy>(
    choice: Result<Choice<T>>,
    candidates: impl IntoIterator<Item = T>,
    alone: impl Fn(T) -> Result<f64>,
) -> Vec<(T, Result<f64>)> {
    match choice {
        Err(Error::Uncontested { .. }) => {
            candidates.into_iter().map(|it| (it, alone(it))).collect()
        }
        choice => choice.unwrap().scores,
    }
}

pub fn any_folds(random: &mut Random) -> Folds {
    pick(random, &[Folds::shuffled(5, 1), Folds::contiguous(3), Folds::leave_one_out()])
}

pub fn any_model(random: &mut Random) -> Model {
    let linear = Model::linear();
    pick(
        random,
        &[
            linear,
            linear,
            linear.without_intercept(),
            linear.standardize(),
            linear.penalize_intercept(),
            linear.standardize().penalize_intercept(),
        ],
    )
}

#[test]
fn degree_scores_match_refitting() {
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let mut data = wave(
            pick(random, &[9, 40]),
            random.below(4),
            pick(random, &[0.0, 1e-6, 0.3]),
            seed,
        );
        if seed % 4 == 0 {
            data.y = data.feature(0).pow2() - 0.3;
        }
        data.x += pick(random, &[0.0, 0.0, 30.0]);
        let (model, folds) = (
            any_model(random).ridge(pick(random, &[0.0, 0.0, 1e-3])),
            any_folds(random),
        );
        let all = data.data().unwrap();
        let alone = |degree| cross_validate(&model.degree(degree), &all, folds);
        for (degree, score) in
            scores_of(choose_degree(&model, 0..=8, &all, folds), 0..=8, alone)
        {
            assert_agrees(&score, model.degree(degree), &data, folds, seed);
        }
    }
}

#[test]
fn lambda_scores_match_refitting() {
    let lambdas = [vec![0.0], log_spaced(1e-9, 1e5, 8)].concat();
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let mut data = gaussian(
            pick(random, &[6, 45]),
            pick(random, &[1, 2, 7, 13]),
            pick(random, &[0.0, 1e-5, 0.5]),
            seed,
        );
        correlate(&mut data, pick(random, &[1.0, 1.0, 1e-3, 1e-7, 0.0]));
        let (offset, scale) =
            (pick(random, &[0.0, 1e3]), pick(random, &[1.0, 1e-3, 1e3]));
        data.x.column_mut(0).mapv_inplace(|x| offset + scale * x);
        if seed % 7 == 0 {
            data.x[[2, 0]] = 1e6;
        }
        let (model, folds) =
            (any_model(random).degree(pick(random, &[1, 1, 2])), any_folds(random));
        let all = data.data().unwrap();
        let alone = |lambda| cross_validate(&model.ridge(lambda), &all, folds);
        let choice = choose_lambda(&model, &lambdas, &all, folds);
        for (lambda, score) in scores_of(choice, lambdas.clone(), alone) {
            assert_agrees(&score, model.ridge(lambda), &data, folds, seed);
        }
    }
}

#[test]
fn scores_of_larger_data_match_refitting() {
    let (data, folds) = (gaussian(3000, 30, 0.5, 1), Folds::shuffled(4, 2));
    let choice = choose_lambda(
        &Model::linear(),
        &log_spaced(0.01, 1e3, 6),
        &data.data().unwrap(),
        folds,
    )
    .unwrap();
    for (lambda, score) in choice.scores {
        assert_agrees(&score, Model::linear().ridge(lambda), &data, folds, 1);
    }
    let all = choose_lambda(
        &Model::linear(),
        &log_spaced(0.01, 1e3, 6),
        &data.data().unwrap(),
        Folds::leave_one_out(),
    );
    for (lambda, score) in all.unwrap().scores {
        let alone = cross_validate(
            &Model::linear().ridge(lambda),
            &data.data().unwrap(),
            Folds::leave_one_out(),
        );
        assert_digits(&score, &[alone.unwrap()], 9.0, lambda);
    }
}

#[test]
fn high_degrees_of_long_tailed_features_match_refitting() {
    let folds = Folds::shuffled(5, 3);
    for (seed, data) in (0..).zip([gaussian(4000, 2, 1.0, 1), wave(4000, 2, 0.3, 2)]) {
        let choice =
            choose_degree(&Model::linear(), 0..=12, &data.data().unwrap(), folds);
        for (degree, score) in choice.unwrap().scores {
            assert_agrees(&score, Model::polynomial(degree), &data, folds, seed);
        }
    }
}

#[test]
fn held_out_rows_cannot_change_their_folds_model() {
    let (model, test) = (Model::polynomial(2).standardize().ridge(1.0), [3, 4, 11]);
    let mut data = gaussian(20, 2, 0.5, 1);
    let before = held_out_errors(&model, &data.data().unwrap(), &test).unwrap();
    data.x.row_mut(4).fill(1e6);
    data.y[11] = -1e6;
    let after = held_out_errors(&model, &data.data().unwrap(), &test).unwrap();
    assert_eq!(before[0], after[0]);
    assert_ne!(before[1], after[1]);
    let folds = Folds::contiguous(4);
    assert_agrees(
        &cross_validate(&model, &data.data().unwrap(), folds),
        model,
        &data,
        folds,
        1,
    );
}

#[test]
fn noiseless_data_chooses_the_lowest_degree_that_fits() {
    let mut data = wave(200, 0, 0.0, 1);
    data.y = data.feature(0).mapv(|x| 0.1 + x * x * x);
    for folds in [Folds::shuffled(10, 1), Folds::leave_one_out()] {
        assert_eq!(
            choose_degree(&Model::linear(), 0..=9, &data.data().unwrap(), folds)
                .unwrap()
                .best,
            3
        );
    }
}

#[test]
fn folds_hold_each_row_once() {
    assert_eq!(
        Folds::contiguous(3).divide(7).unwrap(),
        [vec![0, 1, 2], vec![3, 4], vec![5, 6]]
    );
    let folds = Folds::shuffled(4, 9).divide(30).unwrap();
    let mut rows = folds.concat();
    assert!(!rows.is_sorted() && folds.iter().map(Vec::len).eq([8, 8, 7, 7]));
    rows.sort_unstable();
    assert!(rows.into_iter().eq(0..30));
    let split = hold_out(30, 0.2, 1).unwrap();
    assert!(
        split.test.len() == 6
            && split.train.len() == 24
            && split.test.iter().all(|row| !split.train.contains(row))
    );
}

#[test]
fn impossible_splits_are_refused() {
    assert!([0, 1, 8].iter().all(|&k| Folds::contiguous(k).divide(7).is_err()));
    assert!(
        [0.0, 1.0, -0.5, 0.01, f64::NAN]
            .iter()
            .all(|&fraction| hold_out(10, fraction, 1).is_err())
    );
    let data = gaussian(9, 1, 1.0, 1);
    assert!(
        choose_lambda(
            &Model::linear(),
            &[],
            &data.data().unwrap(),
            Folds::contiguous(3)
        )
        .is_err()
    );
    assert!(
        choose_degree(
            &Model::linear(),
            0..,
            &data.data().unwrap(),
            Folds::contiguous(3)
        )
        .is_err()
    );
}

#[test]
fn a_row_or_fold_that_cannot_be_left_out_is_named() {
    let score = |data: &Dataset, folds| {
        cross_validate(&Model::linear(), &data.data().unwrap(), folds)
    };
    assert_eq!(
        score(&datasets::anscombe()[3], Folds::leave_one_out()),
        Err(Error::LeverageOne { row: 7 })
    );
    let sorted = dataset(
        array![[0.1], [0.1], [0.1], [0.1], [0.7], [0.9]],
        array![1.0, 2.0, 3.0, 4.0, 5.0, 7.0],
    );
    let message = score(&sorted, Folds::contiguous(3)).unwrap_err().to_string();
    assert!(
        message.starts_with("with fold 3 held out, column `x1` has the same value"),
        "{message}"
    );
}
