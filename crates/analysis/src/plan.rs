//! What an analysis is to do.

use leastwise::{Bootstrap, Data, Errors, Folds, Model};

/// What to fit, what to choose among, and how to score it.
#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    /// Every setting but the degree and λ.
    pub model: Model,
    /// In rising order. Cross-validation chooses among several.
    pub degrees: Vec<usize>,
    /// The ridge penalties.
    pub lambdas: Lambdas,
    /// How to cross-validate. With none, that is done only in order to choose.
    pub folds: Option<FoldCount>,
    /// The share of the rows to set aside before anything else.
    pub hold_out: Option<f64>,
    /// The seed for the folds and the rows held out, or none to keep the file's order.
    pub seed: Option<u64>,
    /// How often an interval should be right.
    pub level: f64,
    /// Where the standard errors come from.
    pub uncertainty: Uncertainty,
    /// Whether to test each term.
    pub anova: bool,
    /// Whether to give the covariance matrix of the coefficients.
    pub covariance: bool,
    /// Whether to look at each row's influence, and at serial correlation.
    pub diagnostics: bool,
}

/// Where standard errors come from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Uncertainty {
    /// The classical formula, or a sandwich.
    Formula(Errors),
    /// Refitting.
    Resamples(Bootstrap),
}

/// The penalties to try.
#[derive(Debug, Clone, PartialEq)]
pub enum Lambdas {
    /// These, in rising order.
    Given(Vec<f64>),
    /// A grid that suits the data's units.
    FromData,
}

/// How many folds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FoldCount {
    /// This many.
    Of(usize),
    /// One for each row.
    LeaveOneOut,
}

impl Default for Plan {
    /// Ordinary least squares on all the rows.
    fn default() -> Self {
        Self {
            model: Model::linear(),
            degrees: vec![1],
            lambdas: Lambdas::Given(vec![0.0]),
            folds: None,
            hold_out: None,
            seed: Some(0),
            level: 0.95,
            uncertainty: Uncertainty::Formula(Errors::Classical),
            anova: false,
            covariance: false,
            diagnostics: false,
        }
    }
}

impl Plan {
    /// Whether there are several candidates.
    pub fn chooses(&self) -> bool {
        self.degrees.len() != 1
            || !matches!(&self.lambdas, Lambdas::Given(all) if all.len() == 1)
    }

    /// The folds for `data`, and what to call them.
    pub(crate) fn folds_of(&self, data: &Data) -> (Folds, String) {
        const USUAL_FOLDS: usize = 10;
        let units = data.clusters().map_or(data.rows(), |_| data.cluster_rows().len());
        let (folds, name) = match (
            self.folds.unwrap_or(FoldCount::Of(USUAL_FOLDS.min(units))),
            self.seed,
        ) {
            (FoldCount::LeaveOneOut, _) => {
                (Folds::leave_one_out(), "leave-one-out".into())
            }
            (FoldCount::Of(k), None) => {
                (Folds::contiguous(k), format!("{k} contiguous folds"))
            }
            (FoldCount::Of(k), Some(seed)) => {
                (Folds::shuffled(k, seed), format!("{k} folds, seed {seed}"))
            }
        };
        (folds, name + data.clusters().map_or("", |_| ", of whole clusters"))
    }
}
