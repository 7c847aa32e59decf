//! The library calls that a plan asks for: hold out, choose, fit and score.

use std::fmt;

use leastwise::format::with_digits;
use leastwise::table::Frame;
use leastwise::validation::Choice;
use leastwise::{
    Data, Fit, Folds, Model, Result, Summary, TermTest, choose_degree, choose_lambda,
    hold_out, ridge_grid,
};

use crate::{Lambdas, Plan, notes};

/// What came of a [`Plan`].
pub struct Analysis {
    /// What was fitted.
    pub setting: Setting,
    /// The fit.
    pub fit: Fit,
    /// Its summary.
    pub summary: Summary,
    /// The test of each term, if that was asked for.
    pub anova: Option<Vec<TermTest>>,
    /// What cross-validation found, if it ran.
    pub validation: Option<Validation>,
    /// The scores on rows that were not fitted, if there were any.
    pub test: Option<Test>,
    /// How many rows were dropped for their gaps.
    pub dropped_rows: usize,
    /// What the reader should know about how the scores came about.
    pub notes: Vec<String>,
}

/// One candidate.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Setting {
    /// The highest power.
    pub degree: usize,
    /// The ridge penalty.
    pub lambda: f64,
}

/// The result of cross-validation.
pub struct Validation {
    /// How the rows were divided, in words.
    pub folds: String,
    /// The score of what was fitted.
    pub mse: f64,
    /// What was chosen among, if anything was.
    pub candidates: Vec<(Setting, Result<f64>)>,
}

/// The scores on rows that took no part in the fit.
pub struct Test {
    /// How many rows.
    pub rows: usize,
    /// The fit's mean squared error.
    pub mse: f64,
    /// The score of always predicting the mean of the fitted rows.
    pub baseline_mse: f64,
}

impl Analysis {
    /// Carries out the `plan`, telling `stage` what it is doing. Only the rows that were fitted are
    /// left in `frame`.
    pub fn of(frame: &mut Frame, plan: &Plan, stage: &dyn Fn(&str)) -> Result<Self> {
        let held_out = plan
            .hold_out
            .map(|share| set_aside(frame, share, plan.seed))
            .transpose()?;
        let (data, mut notes) = (frame.data()?, Vec::new());
        let (setting, validation) = match (&plan.degrees[..], &plan.lambdas) {
            (&[degree], Lambdas::Given(lambdas))
                if !plan.chooses() && plan.folds.is_none() =>
            {
                (Setting { degree, lambda: lambdas[0] }, None)
            }
            _ => {
                let (setting, validation) = validate(frame, plan, stage, &mut notes)
                    .map_err(|it| frame.locate(it))?;
                (setting, Some(validation))
            }
        };
        stage("Fitting");
        let fit = plan.model.degree(setting.degree).ridge(setting.lambda).fit(&data)?;
        let (summary, anova) =
            (fit.summary_at(plan.level)?, plan.anova.then(|| fit.anova()).transpose()?);
        let dropped_rows = frame.dropped.len();
        let mut analysis = Self {
            setting,
            fit,
            summary,
            anova,
            validation,
            test: None,
            dropped_rows,
            notes,
        };
        if let Some(test) = held_out {
            analysis.score(frame, &test)?;
        }
        Ok(analysis)
    }

    /// Scores the fit on the rows of `test`, beside the mean of the rows that were `fitted`.
    pub fn score(&mut self, fitted: &Frame, test: &Frame) -> Result<()> {
        let (data, train) = (test.data()?, fitted.data()?);
        let mse = self.fit.mean_squared_error(&data).map_err(|it| test.locate(it))?;
        let baseline_mse =
            Model::polynomial(0).fit(&train)?.mean_squared_error(&data)?;
        let (predictor, x) =
            (self.fit.predictor(), self.fit.predictor().features_of(&data)?);
        let unseen = x
            .rows()
            .into_iter()
            .filter(|row| predictor.has_unseen_level(row.view()))
            .count();
        self.notes.extend(notes::unseen_levels(unseen, "of the test"));
        self.test = Some(Test { rows: test.rows(), mse, baseline_mse });
        Ok(())
    }
}

fn set_aside(frame: &mut Frame, share: f64, seed: Option<u64>) -> Result<Frame> {
    let rows = frame.rows();
    let mut test = hold_out(rows, share, seed.unwrap_or(0))?.test;
    if seed.is_none() {
        test = (rows - test.len()..rows).collect();
    }
    Ok(frame.split_off(&test))
}

fn validate(
    frame: &Frame,
    plan: &Plan,
    stage: &dyn Fn(&str),
    notes: &mut Vec<String>,
) -> Result<(Setting, Validation)> {
    let (data, (folds, description)) = (frame.data()?, plan.folds_of(frame.rows()));
    let Choice { best, best_score, scores } = choose(&data, plan, folds, stage)?;
    let lambdas = plan.lambdas_for(best.degree, &data)?;
    if lambdas.len() > 2 && lambdas.last() == Some(&best.lambda) && best.degree > 0 {
        notes.push(match plan.lambdas {
            Lambdas::FromData => {
                "the largest λ won, so the features do no better than the mean".into()
            }
            Lambdas::Given(_) => {
                "the largest λ won, so a larger one may do better still".into()
            }
        });
    }
    notes.extend(notes::unseen_levels(
        folds.rows_with_unseen_levels(&data)?,
        "in cross-validation",
    ));
    let located = |(setting, score): (_, Result<f64>)| {
        (setting, score.map_err(|it| frame.locate(it)))
    };
    let candidates =
        scores.into_iter().filter(|_| plan.chooses()).map(located).collect();
    Ok((best, Validation { folds: description, mse: best_score, candidates }))
}

fn choose(
    data: &Data,
    plan: &Plan,
    folds: Folds,
    stage: &dyn Fn(&str),
) -> Result<Choice<Setting>> {
    let by_lambda = |degree: usize| {
        stage(&format!("Cross-validating degree {degree}"));
        let choice = choose_lambda(
            &plan.model.degree(degree),
            &plan.lambdas_for(degree, data)?,
            data,
            folds,
        )?;
        Ok(choice.map(|lambda| Setting { degree, lambda }))
    };
    match (&plan.degrees[..], &plan.lambdas) {
        (&[degree], _) => by_lambda(degree),
        (degrees, Lambdas::Given(lambdas)) if lambdas.len() == 1 => {
            stage("Cross-validating");
            let choice = choose_degree(
                &plan.model.ridge(lambdas[0]),
                degrees.iter().copied(),
                data,
                folds,
            )?;
            Ok(choice.map(|degree| Setting { degree, lambda: lambdas[0] }))
        }
        // Each degree competes with the λ that suits it best.
        (degrees, _) => {
            let entry = |&degree: &usize| match by_lambda(degree) {
                Ok(choice) => (choice.best, Ok(choice.best_score)),
                Err(error) => (Setting { degree, lambda: 0.0 }, Err(error)),
            };
            Choice::among(degrees.iter().map(entry).collect(), data, |it| {
                format!("degree {}", it.degree)
            })
        }
    }
}

impl Plan {
    fn lambdas_for(&self, degree: usize, data: &Data) -> Result<Vec<f64>> {
        match &self.lambdas {
            Lambdas::Given(lambdas) => Ok(lambdas.clone()),
            Lambdas::FromData => ridge_grid(&self.model.degree(degree), data),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "degree {}", self.degree)?;
        if self.lambda > 0.0 {
            write!(f, ", λ = {}", with_digits(self.lambda, 4))
        } else {
            Ok(())
        }
    }
}
