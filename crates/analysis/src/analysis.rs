//! The library calls that a plan asks for: hold out, choose, fit and score.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

use leastwise::format::with_digits;
use leastwise::ndarray::Array2;
use leastwise::table::Frame;
use leastwise::{
    Data, Diagnostics, Fit, Model, NestedTest, Result, Summary, TermTest, hold_out,
};

use crate::choose::validate;
use crate::{Lambdas, Plan, Uncertainty, notes};

/// Is told what is being done, perhaps from another thread.
pub type Stage<'a> = &'a (dyn Fn(&str) + Sync);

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
    /// The covariance of the coefficients, if that was asked for.
    pub covariance: Option<Array2<f64>>,
    /// The rows' diagnostics, if those were.
    pub diagnostics: Option<RowDiagnostics>,
    /// A smaller model, in words, and its test against this one.
    pub comparison: Option<(String, NestedTest)>,
    /// What cross-validation found, if it ran.
    pub validation: Option<Validation>,
    /// The scores on rows that were not fitted, if there were any.
    pub test: Option<Test>,
    /// How many rows were dropped for their gaps.
    pub dropped_rows: usize,
    /// What the reader should know about how the scores came about.
    pub notes: Vec<String>,
}

/// Diagnostics, and the line of the file that each row is from.
pub struct RowDiagnostics {
    /// The lines.
    pub lines: Vec<usize>,
    /// The diagnostics.
    pub values: Diagnostics,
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
    pub fn of(frame: &mut Frame, plan: &Plan, stage: Stage) -> Result<Self> {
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
        let model = plan.model.degree(setting.degree).ridge(setting.lambda);
        let fit = fit(&model, &data, plan.uncertainty, stage)
            .map_err(|it| frame.locate(it))?;
        let diagnostics =
            plan.diagnostics.then(|| fit.diagnostics(&data)).transpose()?;
        let mut analysis = Self {
            setting,
            summary: fit.summary_at(plan.level)?,
            anova: plan.anova.then(|| fit.anova()).transpose()?,
            covariance: plan.covariance.then(|| fit.covariance()).transpose()?,
            diagnostics: diagnostics
                .map(|values| RowDiagnostics { lines: frame.lines.clone(), values }),
            comparison: None,
            fit,
            validation,
            test: None,
            dropped_rows: frame.dropped.len(),
            notes,
        };
        if let Some(test) = held_out {
            analysis.score(frame, &test)?;
        }
        Ok(analysis)
    }

    /// Tests a `smaller` model, called `name`, against this one on the rows that were `fitted`.
    pub fn compare(
        &mut self,
        fitted: &Frame,
        mut smaller: Frame,
        name: &str,
        model: &Model,
    ) -> Result<()> {
        let is_spare =
            |&row: &usize| fitted.lines.binary_search(&smaller.lines[row]).is_err();
        let spare = Vec::from_iter((0..smaller.rows()).filter(is_spare));
        smaller.split_off(&spare);
        self.comparison =
            Some((name.into(), model.fit(&smaller.data()?)?.test_against(&self.fit)?));
        Ok(())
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

fn fit(
    model: &Model,
    data: &Data,
    uncertainty: Uncertainty,
    stage: Stage,
) -> Result<Fit> {
    match uncertainty {
        Uncertainty::Formula(errors) => model.fit(data)?.with_errors(data, errors),
        Uncertainty::Resamples(bootstrap) => {
            let (done, all) = (AtomicUsize::new(0), bootstrap.resamples());
            bootstrap.fit_reporting(model, data, &|| {
                let done = done.fetch_add(1, Ordering::Relaxed);
                if done % all.div_ceil(100) == 0 {
                    stage(&format!("Resampling, {done} of {all}"));
                }
            })
        }
    }
}

/// Holds out a share of the rows or, if they have clusters, of those.
fn set_aside(frame: &mut Frame, share: f64, seed: Option<u64>) -> Result<Frame> {
    let data = frame.data()?;
    let clusters = data.clusters().map(|_| data.cluster_rows());
    let count = clusters.as_ref().map_or(data.rows(), Vec::len);
    let mut test = hold_out(count, share, seed.unwrap_or(0))?.test;
    if seed.is_none() {
        test = (count - test.len()..count).collect();
    }
    if let Some(clusters) = clusters {
        test = test.iter().flat_map(|&it| &clusters[it]).copied().collect();
    }
    Ok(frame.split_off(&test))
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
