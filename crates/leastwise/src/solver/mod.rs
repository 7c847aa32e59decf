//! Weighted, penalised least squares on a design: choose a basis, reduce the rows to a triangle,
//! solve, and refine. `docs/accuracy.md` has the method in words.

mod basis;
mod descent;
mod factored;
mod groups;
mod least_squares;
mod nodes;
mod passes;
mod penalty;
mod rank;
mod reduce;
mod refine;
mod repeats;
mod residuals;
mod solution;
mod sparse;
mod strip;
#[cfg(test)]
mod tests;
mod triangle;
mod woodbury;

#[cfg(feature = "saving")]
pub(crate) use basis::WorkingColumn;
pub(crate) use basis::{Basis, Piece};
pub(crate) use factored::{Factored, estimate_condition, length};
pub(crate) use least_squares::{LeastSquares, ROUNDING};
pub(crate) use nodes::Nodes;
pub(crate) use passes::Pace;
pub(crate) use penalty::{Penalty, Spread};
pub(crate) use refine::SUM_ERROR;
pub use solution::Method;
pub(crate) use solution::{Covariance, Inverse, Solution, Squares};
pub(crate) use sparse::Sparse;
pub(crate) use triangle::Triangle;

use crate::base::error::{Error, Result};
use crate::design::{Design, Inputs};
use descent::Descent;
use factored::SAFE_CONDITION;
use ndarray::s;
use refine::{FirstAnswer, refine};

/// Told to use the normal equations, go on until the standard errors have about six digits.
const TOLERABLE_CONDITION: f64 = 1e5;

/// How a model finds its weights. [`Fit::route`](crate::Fit::route) says which [`Method`] ran.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Solver {
    /// The normal equations where they are safe, and QR where they are not.
    #[default]
    Auto,
    /// Cholesky's factorisation of XᵀX.
    NormalEquations,
    /// Householder reflections.
    Qr,
    /// Gradient descent on standardised columns, at a rate known to be stable.
    Descent,
}

pub(crate) fn solve(
    design: &Design,
    inputs: &Inputs,
    penalty: Option<Penalty>,
    solver: Solver,
) -> Result<Solution> {
    let (rows, parameters) = (inputs.rows(), design.width());
    if rows < parameters && penalty.is_none() {
        return Err(Error::TooFewRows { rows, parameters });
    }
    let tasks = |from_all_rows| {
        let bases = LeastSquares::bases(design, penalty, from_all_rows);
        bases.map(|nodes| LeastSquares::new(design, inputs, penalty, nodes))
    };
    if solver != Solver::Qr
        && let Some(solution) = tasks(false).find_map(|task| from_sums(&task, solver))
    {
        return solution;
    }

    // Reflections are slower, but they can tell a dependent column from a nearly dependent one.
    let (factored, task) = tasks(true)
        .map(|task| (task.by_reflections(), task))
        .min_by(|a, b| a.0.condition.total_cmp(&b.0.condition))
        .expect("there is always one basis to try");
    task.require_independent(&factored)?;
    let route = match solver {
        Solver::Auto | Solver::Qr => {
            return finish(&task, factored, Method::Householder, None);
        }
        Solver::NormalEquations => "the normal equations",
        Solver::Descent => "gradient descent",
    };
    Err(Error::IllConditioned { route, remedy: "use the default solver or QR" })
}

/// The answer from sums of products, if those can be trusted.
fn from_sums(task: &LeastSquares, solver: Solver) -> Option<Result<Solution>> {
    if solver == Solver::Auto
        && let Some(solution) = woodbury::solve(task)
    {
        return Some(Ok(solution));
    }
    let (sums, total) = task.normal_equations();
    let factored = Factored::from_sums(&sums, total)?;
    let (method, factored) = match solver {
        Solver::Auto if factored.condition <= SAFE_CONDITION => {
            (Method::Cholesky, factored)
        }
        Solver::Auto => (Method::CholeskyQr2, task.by_second_cholesky(factored)?),
        _ if factored.condition > TOLERABLE_CONDITION => return None,
        Solver::Descent => (Method::Descent, factored),
        _ => (Method::Cholesky, factored),
    };
    let sums = (method == Method::Descent).then_some(&sums);
    task.is_determined(&factored).then(|| finish(task, factored, method, sums))
}

/// Solves with the triangle, or by descent on the `sums` if they are given, and refines.
fn finish(
    task: &LeastSquares,
    factored: Factored,
    method: Method,
    sums: Option<&ndarray::Array2<f64>>,
) -> Result<Solution> {
    let Factored { triangle, z, minimum, lengths, condition, total } = factored;
    let first = |weights, slack| FirstAnswer {
        weights,
        minimum,
        lengths: &lengths,
        condition,
        slack,
    };
    let refined = match sums {
        Some(sums) => {
            let descent = Descent::new(sums, condition);
            let weights = descent.solve(&sums.slice(s![..-1, -1]))?;
            refine(task, first(weights, descent::SLACK), &|b| descent.solve(b))?
        }
        None => {
            refine(task, first(triangle.back(&z), 0.0), &|b| Ok(triangle.solve(b)))?
        }
    };
    let better = (method == Method::Householder && condition > SAFE_CONDITION)
        .then(|| task.precise_triangle());
    let triangle = better.flatten().unwrap_or(triangle);
    let is_qr = matches!(method, Method::CholeskyQr2 | Method::Householder);
    let error = SUM_ERROR * if is_qr { condition } else { condition.powi(2) };
    Ok(Solution::new(
        task,
        refined,
        lengths,
        total,
        (Inverse::Triangle(triangle.into()), error),
        method,
    ))
}
