//! What to fit, and what came of fitting it.

mod fit;
mod huber;
mod objective;
pub mod stopping;

#[cfg(feature = "saving")]
pub use fit::SavedModel;
pub(crate) use fit::mean_square;
pub use fit::{
    Diagnostics, Errors, Fit, Interval, NestedTest, Predictor, Resamples, Route,
    Summary, TermTest,
};
pub use objective::Objective;

use crate::base::error::{Error, Result};
use crate::data::Data;
use crate::design::{Design, Inputs};
use crate::formula::{Formula, MAX_DEGREE};
use crate::solver::{Penalty, Solution, Solver, solve};
use crate::table::Table;
use huber::Huber;
use ndarray::Array2;

/// The settings of a regression. It holds no learned number.
///
/// ```
/// use leastwise::{Model, datasets};
///
/// let cats = datasets::cats();
/// let fit = Model::linear().without_intercept().fit(&cats.data()?)?;
/// assert!((fit.coefficients()[0] - 3.907).abs() < 0.001);
/// # Ok::<(), leastwise::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[must_use]
pub struct Model {
    pub(crate) degree: usize,
    pub(crate) intercept: bool,
    pub(crate) penalty: Penalty,
    pub(crate) solver: Solver,
    pub(crate) loss: Loss,
}

/// What a residual costs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Loss {
    Squared,
    Huber,
}

impl Model {
    /// An intercept and one weight for each feature, or the terms of the data's formula. A factor
    /// has a weight for each level but its first.
    pub fn linear() -> Self {
        Self::polynomial(1)
    }

    /// An intercept and the powers 1 to `degree` of each feature, with no interactions. A feature
    /// with only two values gets no higher powers, since they would all say the same.
    pub fn polynomial(degree: usize) -> Self {
        Self {
            degree,
            intercept: true,
            penalty: Penalty::default(),
            solver: Solver::Auto,
            loss: Loss::Squared,
        }
    }

    /// The same model with another degree.
    pub fn degree(self, degree: usize) -> Self {
        Self { degree, ..self }
    }

    /// Fixes the intercept at 0. The first factor then has a weight for every level.
    pub fn without_intercept(self) -> Self {
        Self { intercept: false, ..self }
    }

    /// Minimises ½ Σ r² + (λ/2)‖w‖², where w leaves out the intercept.
    pub fn ridge(self, lambda: f64) -> Self {
        Self { penalty: Penalty { ridge: lambda, ..self.penalty }, ..self }
    }

    /// Lets the ridge penalty cover the intercept too.
    pub fn penalize_intercept(self) -> Self {
        Self { penalty: Penalty { on_intercept: true, ..self.penalty }, ..self }
    }

    /// Applies the ridge penalty to the weights of standardised columns (each power counts as a
    /// column), so that it does not depend on their units. Without an intercept the columns are
    /// scaled but not centred.
    ///
    /// Coefficients still come back in the data's own units, so without a penalty this changes
    /// nothing.
    pub fn standardize(self) -> Self {
        Self { penalty: Penalty { standardized: true, ..self.penalty }, ..self }
    }

    /// Minimises Huber's loss in place of squares, so that a few wild targets cannot drag the fit.
    /// As in R's `MASS::rlm`, it bends at 1.345 times a robust scale that is found with the weights.
    ///
    /// ```
    /// use leastwise::{Model, datasets, table::Reader};
    ///
    /// let races = Reader::formula("time ~ dist + climb")?.parse(datasets::HILLS_CSV)?;
    /// let fit = Model::linear().huber().fit(&races.data()?)?;
    /// assert!((fit.coefficients()[1] - 6.551).abs() < 1e-3);
    /// # Ok::<(), leastwise::Error>(())
    /// ```
    pub fn huber(self) -> Self {
        Self { loss: Loss::Huber, ..self }
    }

    /// Insists on one way of finding the weights.
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Finds the weights that minimise the loss on `data`.
    ///
    /// # Errors
    ///
    /// Without a penalty: fewer rows than weights, or a constant or dependent column. Always: a
    /// setting out of range, or an answer that cannot be found to reliable digits.
    pub fn fit(&self, data: &Data) -> Result<Fit> {
        if let Some(rows) = data.counted_rows() {
            return self.fit(&data.select(&rows).data()?);
        }
        let (design, inputs) = self.design(data)?;
        let (solution, huber) = self.solve(&design, &inputs)?;
        let penalty = self.penalty.acting_on(&design);
        Fit::new(design, &inputs, solution, penalty, huber)
    }

    fn solve(
        &self,
        design: &Design,
        inputs: &Inputs,
    ) -> Result<(Solution, Option<Huber>)> {
        let mut solution =
            solve(design, inputs, self.penalty.acting_on(design), self.solver)?;
        let huber = match self.loss {
            Loss::Squared => None,
            Loss::Huber => {
                Some(Huber::refit(&mut solution, design, inputs, self.solver)?)
            }
        };
        Ok((solution, huber))
    }

    /// The design matrix that [`Model::fit`] works with but never stores, and the names of its
    /// columns.
    ///
    /// ```
    /// use leastwise::{Model, datasets, table::Reader};
    ///
    /// let cats = Reader::new("Hwt").features(["Bwt", "Sex"]).parse(datasets::CATS_CSV)?;
    /// let (x, names) = Model::polynomial(2).design_matrix(&cats.data()?)?;
    /// assert_eq!(names, ["(intercept)", "Bwt", "Bwt^2", "Sex[M]"]);
    /// assert_eq!(x.row(0).to_vec(), [1.0, 2.0, 4.0, 0.0]);
    /// # Ok::<(), leastwise::Error>(())
    /// ```
    pub fn design_matrix(&self, data: &Data) -> Result<(Array2<f64>, Vec<String>)> {
        let (design, inputs) = self.design(data)?;
        Ok((design.matrix(inputs.x.view()), design.column_names()))
    }

    /// P, the number of weights that the model has on `data`, found without fitting it.
    pub fn parameters(&self, data: &Data) -> Result<usize> {
        Ok(self.design(data)?.0.width())
    }

    pub(crate) fn design<'a>(&self, data: &Data<'a>) -> Result<(Design, Inputs<'a>)> {
        self.check()?;
        Design::learn(data, self.degree, self.intercept)
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.degree > MAX_DEGREE {
            return Err(Error::bad(
                "the degree",
                self.degree,
                format!("at most {MAX_DEGREE}"),
            ));
        }
        if !(self.penalty.ridge >= 0.0 && self.penalty.ridge.is_finite()) {
            return Err(Error::bad(
                "the ridge penalty λ",
                self.penalty.ridge,
                "finite and at least 0",
            ));
        }
        if self.loss == Loss::Huber && self.penalty.ridge > 0.0 {
            return Err(Error::bad(
                "the ridge penalty λ",
                self.penalty.ridge,
                "0 with Huber's loss",
            ));
        }
        Ok(())
    }
}

impl Formula {
    /// Fits the formula to a table. To drop or fill gaps, weigh the rows or cross-validate, make a
    /// [`Frame`](crate::table::Frame) with [`Reader::formula`](crate::table::Reader::formula).
    pub fn fit(&self, model: &Model, table: &Table) -> Result<Fit> {
        model.fit(&self.frame(table)?.data()?)
    }
}
