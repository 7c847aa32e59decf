//! The options of `leastwise fit`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use leastwise::table::Reader;
use leastwise::{Formula, Model, Result, Solver};
use leastwise_analysis::{FoldCount, Lambdas, Plan};

use super::errors::ErrorOptions;
use super::values::{List, degrees, folds, joined, names, penalties, share, svg};
use super::{Reading, Writing};

#[derive(Args)]
pub struct FitOptions {
    /// A CSV file or a workbook, or - for standard input
    pub file: PathBuf,
    /// Such as 'log(wage) ~ educ + exper^2 + female*married'
    #[arg(required_unless_present = "target", conflicts_with_all = ["target", "features"])]
    formula: Option<String>,

    /// The column to predict, in place of a formula
    #[arg(long, value_name = "NAME", help_heading = "Columns")]
    pub target: Option<String>,
    /// The columns to predict from [default: the other numeric ones, but identifiers]
    #[arg(long, value_name = "A,B", value_parser = names, help_heading = "Columns")]
    features: Vec<List<String>>,
    /// Columns to leave out of the default features, or of a formula's dot
    #[arg(long, value_name = "A,B", value_parser = names, help_heading = "Columns")]
    #[arg(conflicts_with = "features")]
    exclude: Vec<List<String>>,
    /// Features whose values are labels, even if they look like numbers
    #[arg(long, value_name = "A,B", value_parser = names, help_heading = "Columns")]
    categorical: Vec<List<String>>,
    /// Drop rows with a missing cell in a used column
    #[arg(long, help_heading = "Columns")]
    pub drop_missing: bool,
    /// Fill gaps in features with the training median or a level of their own
    #[arg(long, help_heading = "Columns")]
    fill: bool,

    /// Powers 1 to M; give auto, 1..5 or 1,3 to choose by cross-validation
    #[arg(long, value_name = "M", default_value = "1", value_parser = degrees)]
    #[arg(help_heading = "Model")]
    degree: List<usize>,
    /// Fix the intercept at 0
    #[arg(long, help_heading = "Model")]
    no_intercept: bool,
    /// The penalty; give auto or 0.1,1,10 to choose by cross-validation
    #[arg(long, value_name = "λ", value_parser = penalties, help_heading = "Model")]
    ridge: Option<Lambdas>,
    /// Let the penalty cover the intercept
    #[arg(long, alias = "penalise-intercept", help_heading = "Model")]
    #[arg(requires = "ridge", conflicts_with = "no_intercept")]
    penalize_intercept: bool,
    /// Make the penalty independent of each column's units
    #[arg(long, alias = "standardise", help_heading = "Model")]
    standardize: bool,
    /// Each row's weight: a column, or arithmetic such as 1/income^2
    #[arg(
        long,
        value_name = "EXPR",
        allow_hyphen_values = true,
        help_heading = "Model"
    )]
    weights: Option<String>,
    /// Use Huber's loss, which a few wild targets cannot drag
    #[arg(long, conflicts_with = "ridge", help_heading = "Model")]
    huber: bool,
    /// How to solve
    #[arg(long, value_name = "NAME", default_value = "auto", help_heading = "Model")]
    solver: SolverName,

    #[command(flatten)]
    errors: ErrorOptions,

    /// Cross-validate with K folds, or leave one out [default when choosing: 10]
    #[arg(long, value_name = "K|loo", value_parser = folds, help_heading = "Validation")]
    cv: Option<FoldCount>,
    /// Set this share of the rows aside, and score the final model on them
    #[arg(long, value_name = "SHARE", value_parser = share, help_heading = "Validation")]
    hold_out: Option<f64>,
    /// Score the final model on this file, which has the target too
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with = "hold_out",
        help_heading = "Validation"
    )]
    pub test: Option<PathBuf>,
    /// Keep the file's order: contiguous folds, and the last rows held out
    #[arg(long, help_heading = "Validation")]
    no_shuffle: bool,
    /// The seed for shuffling and resampling [default: 0]
    #[arg(long, value_name = "S", help_heading = "Validation")]
    seed: Option<u64>,

    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub writing: Writing,
    /// Test each term, and give its variance inflation
    #[arg(long, conflicts_with_all = ["predict", "ridge"], help_heading = "Output")]
    anova: bool,
    /// Test a smaller model against this one
    #[arg(long, value_name = "FORMULA", help_heading = "Output")]
    #[arg(conflicts_with_all = ["ridge", "huber", "errors", "cluster", "bootstrap"])]
    pub compare: Option<String>,
    /// Give the covariance matrix of the coefficients
    #[arg(long, conflicts_with_all = ["predict", "ridge"], help_heading = "Output")]
    covariance: bool,
    /// List the most influential rows, and give the Durbin–Watson statistic
    #[arg(long, conflicts_with = "predict", help_heading = "Output")]
    diagnostics: bool,
    /// Print the rows of this file as CSV, with predictions and intervals
    #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "format"])]
    #[arg(help_heading = "Output")]
    pub predict: Option<PathBuf>,
    /// How often an interval should be right
    #[arg(long, value_name = "SHARE", default_value_t = 0.95, value_parser = share)]
    #[arg(help_heading = "Output")]
    pub level: f64,
    /// Draw the fit and its residuals
    #[arg(long, value_name = "FILE.svg", value_parser = svg, help_heading = "Output")]
    pub plot: Option<PathBuf>,
    /// Store the model, for leastwise predict
    #[arg(long, value_name = "FILE.json", help_heading = "Output")]
    pub save: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum SolverName {
    Auto,
    Normal,
    Qr,
    Descent,
}

impl FitOptions {
    pub fn reader(&self) -> Result<Reader> {
        let reader = match &self.formula {
            Some(formula) => Reader::formula(formula)?,
            None => Reader::new(self.target.as_deref().unwrap_or_default()),
        };
        let reader =
            reader.features(joined(&self.features)).exclude(joined(&self.exclude));
        self.on_the_same_rows(reader.categorical(joined(&self.categorical)))
    }

    /// A reader for the smaller model of `--compare`.
    pub fn smaller_reader(&self, formula: &str) -> Result<Reader> {
        let formula = Formula::parse(formula)?;
        let categorical =
            joined(&self.categorical).into_iter().filter(|name| formula.may_use(name));
        self.on_the_same_rows(Reader::from(formula.clone()).categorical(categorical))
    }

    fn on_the_same_rows(&self, mut reader: Reader) -> Result<Reader> {
        if self.drop_missing {
            reader = reader.drop_missing();
        }
        if self.fill {
            reader = reader.fill();
        }
        if let Some(expression) = &self.weights {
            reader = reader.weighted(expression)?;
        }
        if let Some(name) = &self.errors.cluster {
            reader = reader.clustered(name);
        }
        Ok(reader.format(self.reading.format()))
    }

    /// Why the options cannot go together, where clap cannot tell.
    pub fn conflict(&self) -> Option<&'static str> {
        let tables = [self.anova, self.covariance, self.diagnostics]
            .into_iter()
            .filter(|&it| it)
            .count();
        let csv = "--format csv prints one table; give only one of --anova, --covariance and --diagnostics";
        self.errors
            .conflict(self.huber)
            .or((self.writing.is_csv() && tables > 1).then_some(csv))
    }

    pub fn plan(&self) -> Plan {
        let mut degrees = self.degree.0.clone();
        if self.no_intercept && degrees.len() > 1 {
            degrees.retain(|&degree| degree > 0); // It would have no weights at all.
        }
        Plan {
            model: self.model(),
            degrees,
            lambdas: self.ridge.clone().unwrap_or(Plan::default().lambdas),
            folds: self.cv,
            hold_out: self.hold_out,
            seed: (!self.no_shuffle).then(|| self.seed.unwrap_or(0)),
            level: self.level,
            uncertainty: self.errors.uncertainty(self.seed.unwrap_or(0)),
            anova: self.anova,
            covariance: self.covariance,
            diagnostics: self.diagnostics,
        }
    }

    /// A note for each option that can change nothing or that misleads, given the others and the fitted `terms`.
    pub fn idle(&self, terms: &[String]) -> Vec<String> {
        let plan = self.plan();
        let has_folds =
            plan.folds.map_or(plan.chooses(), |it| it != FoldCount::LeaveOneOut);
        let divides = has_folds || plan.hold_out.is_some();
        let lacks_intercept = terms.first().is_some_and(|first| first != "(intercept)");
        let shuffles = divides && !self.no_shuffle;
        let idle = [
            (
                shuffles && self.errors.is_serial(),
                "rows that are related in order flatter a shuffled score; --no-shuffle keeps the order",
            ),
            (
                self.standardize && self.ridge.is_none(),
                "--standardize changes nothing without a penalty",
            ),
            (
                self.penalize_intercept && lacks_intercept,
                "--penalize-intercept changes nothing without an intercept",
            ),
            (
                self.seed.is_some()
                    && (self.no_shuffle || !divides)
                    && !self.errors.resamples(),
                "--seed changes nothing, since nothing is drawn at random",
            ),
            (
                self.no_shuffle && !divides,
                "--no-shuffle changes nothing, since no rows would be shuffled",
            ),
        ];
        idle.into_iter().filter(|it| it.0).map(|it| it.1.into()).collect()
    }

    /// Every setting but the degree and λ.
    fn model(&self) -> Model {
        let mut model = Model::linear().solver(match self.solver {
            SolverName::Auto => Solver::Auto,
            SolverName::Normal => Solver::NormalEquations,
            SolverName::Qr => Solver::Qr,
            SolverName::Descent => Solver::Descent,
        });
        if self.no_intercept {
            model = model.without_intercept();
        }
        if self.penalize_intercept {
            model = model.penalize_intercept();
        }
        if self.huber {
            model = model.huber();
        }
        if self.standardize {
            model = model.standardize();
        }
        model
    }
}
