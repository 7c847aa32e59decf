//! The models that the shortcuts can score.

use crate::model::{Loss, Model};
use crate::solver::{Penalty, Solver};

/// A model whose objective is a quadratic in its weights, so that sums of products and leverages
/// know all about it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Quadratic {
    pub degree: usize,
    pub intercept: bool,
    pub penalty: Penalty,
    pub solver: Solver,
}

impl Quadratic {
    /// Every setting is named here, with no `..`, so that a new one does not compile until somebody
    /// has decided whether the shortcuts hold for it.
    pub fn of(model: &Model) -> Option<Self> {
        let Model { degree, intercept, penalty, solver, loss } = *model;
        let Penalty { ridge: _, on_intercept: _, standardized: _ } = penalty;
        (loss == Loss::Squared && model.check().is_ok()).then_some(Self {
            degree,
            intercept,
            penalty,
            solver,
        })
    }

    pub fn model(&self) -> Model {
        let Self { degree, intercept, penalty, solver } = *self;
        Model { degree, intercept, penalty, solver, loss: Loss::Squared }
    }

    /// Whether the fit depends on a scaling learnt from the rows.
    pub fn learns_scaling(&self) -> bool {
        self.penalty.ridge > 0.0 && self.penalty.standardized
    }
}
