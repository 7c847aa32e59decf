//! The library calls that the options ask for: hold out, choose, fit and score.

use leastwise::table::Frame;
use leastwise::validation::{choose_degree, choose_lambda, cross_validate, hold_out};
use leastwise::{Data, Fit, Model, Result, Summary};

use crate::options::{FoldCount, Options};
use crate::progress::Progress;

const USUAL_FOLDS: usize = 10;

pub struct Analysis {
    pub setting: Setting,
    pub fit: Fit,
    pub summary: Summary,
    pub validation: Option<Validation>,
    pub test: Option<Test>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Setting {
    pub degree: usize,
    pub lambda: f64,
}

pub struct Validation {
    /// How the rows were divided, in words.
    pub folds: String,
    pub mse: f64,
    /// What was chosen among, if anything was.
    pub candidates: Vec<(Setting, Result<f64>)>,
}

/// The scores on the rows that were held out.
pub struct Test {
    pub rows: usize,
    pub mse: f64,
    /// The score of always predicting the mean of the other rows.
    pub baseline_mse: f64,
}

impl Analysis {
    /// Leaves in `table` only the rows that were fitted.
    pub fn of(
        table: &mut Frame,
        options: &Options,
        progress: &Progress,
    ) -> Result<Self> {
        let held_out = options.hold_out.map(|share| set_aside(table, share, options));
        let (held_out, data) = (held_out.transpose()?, table.data()?);

        progress.stage("Cross-validating");
        let (setting, mut validation) =
            validate(&data, options, progress).map_err(|e| table.locate(e))?;
        for (_, score) in validation.iter_mut().flat_map(|v| &mut v.candidates) {
            *score = score.clone().map_err(|error| table.locate(error));
        }
        progress.stage("Fitting");
        let fit = setting.model(options).fit(&data)?;
        let test =
            held_out.map(|test| Test::of(&fit, &data, &test.data()?)).transpose()?;
        Ok(Self { setting, summary: fit.summary()?, fit, validation, test })
    }
}

impl Setting {
    fn model(self, options: &Options) -> Model {
        options.model().degree(self.degree).ridge(self.lambda)
    }
}

impl Test {
    fn of(fit: &Fit, train: &Data, test: &Data) -> Result<Self> {
        let baseline_mse = Model::polynomial(0).fit(train)?.mean_squared_error(test)?;
        Ok(Self { rows: test.rows(), mse: fit.mean_squared_error(test)?, baseline_mse })
    }
}

fn set_aside(table: &mut Frame, share: f64, options: &Options) -> Result<Frame> {
    let rows = table.rows();
    let mut test = hold_out(rows, share, options.seed)?.test;
    if options.no_shuffle {
        test = (rows - test.len()..rows).collect();
    }
    Ok(table.split_off(&test))
}

/// The setting to fit, and its score if it was chosen or a score was asked for.
fn validate(
    data: &Data,
    options: &Options,
    progress: &Progress,
) -> Result<(Setting, Option<Validation>)> {
    let (degrees, lambdas) = (options.degrees(), options.lambdas());
    let first = Setting { degree: degrees[0], lambda: lambdas[0] };
    let count = options.cv.unwrap_or(FoldCount::Of(USUAL_FOLDS.min(data.rows())));
    let (folds, model) = (options.folds(count), first.model(options));

    let (best, mse, candidates) = match (degrees.len(), lambdas.len()) {
        (1, 1) if options.cv.is_none() => return Ok((first, None)),
        (1, 1) => (first, cross_validate(&model, data, folds)?, Vec::new()),
        (_, 1) => {
            let choice = choose_degree(&model, degrees, data, folds)?;
            let at = |degree| Setting { degree, ..first };
            let scores = choice.scores.into_iter().map(|(m, score)| (at(m), score));
            (at(choice.best), choice.best_score, scores.collect())
        }
        (1, _) => {
            let choice = choose_lambda(&model, lambdas, data, folds)?;
            let at = |lambda| Setting { lambda, ..first };
            let scores = choice.scores.into_iter().map(|(l, score)| (at(l), score));
            (at(choice.best), choice.best_score, scores.collect())
        }
        // Each degree competes with the λ that suits it best.
        _ => {
            let entry = |&degree: &usize| {
                progress.stage(format!("Cross-validating degree {degree}"));
                match choose_lambda(&model.degree(degree), lambdas, data, folds) {
                    Ok(choice) => {
                        (Setting { degree, lambda: choice.best }, Ok(choice.best_score))
                    }
                    Err(error) => (Setting { degree, ..first }, Err(error)),
                }
            };
            let entries: Vec<_> = degrees.iter().map(entry).collect();
            let (best, mse) = lowest(&entries)?;
            (best, mse, entries)
        }
    };
    if lambdas.len() > 2 && lambdas.last() == Some(&best.lambda) && best.degree > 0 {
        progress
            .note("the largest λ won, so a larger one may do better still".to_owned());
    }
    let folds = match count {
        FoldCount::LeaveOneOut => "leave-one-out".into(),
        FoldCount::Of(k) if options.no_shuffle => format!("{k} contiguous folds"),
        FoldCount::Of(k) => format!("{k} folds, seed {}", options.seed),
    };
    Ok((best, Some(Validation { folds, mse, candidates })))
}

/// The first entry with the lowest score, or the first error if none has a score.
fn lowest(entries: &[(Setting, Result<f64>)]) -> Result<(Setting, f64)> {
    let key = |score: &Result<f64>| *score.as_ref().unwrap_or(&f64::INFINITY);
    let best = entries.iter().min_by(|a, b| key(&a.1).total_cmp(&key(&b.1)));
    let (setting, score) = best.expect("there are several degrees");
    Ok((*setting, score.clone()?))
}
