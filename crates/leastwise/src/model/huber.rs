//! Huber's M-estimate by iteratively reweighted least squares, as R's `MASS::rlm` makes it: the
//! tuned twin of repeating [`huber_step`](crate::huber::huber_step).

use crate::base::error::{Error, Result};
use crate::design::{Design, Inputs};
use crate::solver::{ROUNDING, Solution, Solver, Squares, length, solve};
use crate::textbook::huber::{BEND, huber_weight, robust_scale};
use ndarray::Array1;

/// It has converged when a step moves the fit by less than this share of the robust scale.
const TOLERANCE: f64 = 1e-10;
const MOST_STEPS: usize = 1_000;

/// What a fit by Huber's loss adds to a solution.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Huber {
    /// The robust standard deviation in working units, unless most rows are fitted exactly.
    pub scale: Option<f64>,
    /// Over the scale, the standard deviation that multiplies (XᵀX)⁻¹.
    pub spread: f64,
    pub steps: usize,
    /// How many rows lie past the bend.
    pub outliers: usize,
}

impl Huber {
    /// Starts from least squares, whose `solution` keeps its basis and its triangle.
    pub fn refit(
        solution: &mut Solution,
        design: &Design,
        inputs: &Inputs,
        solver: Solver,
    ) -> Result<Self> {
        let prior = inputs
            .row_weights
            .map_or_else(|| Array1::ones(inputs.rows()), |all| all.to_owned());
        let roots = prior.sqrt() * inputs.row_unit;
        let residuals_of = |solution: &Solution| {
            &roots * Array1::from(solution.basis.residuals(inputs, &solution.v))
        };
        let mut residuals = residuals_of(solution);
        // If most rows lie on the fit, the scale falls until it is lost in their rounding.
        let targets = (&roots * &inputs.y / solution.basis.target_unit())
            .into_iter()
            .filter(|&y| y != 0.0);
        let floor = ROUNDING * robust_scale(&Array1::from_iter(targets.chain([0.0])));
        for steps in 0..MOST_STEPS {
            let scale = robust_scale(&residuals);
            if scale <= floor || solution.squares.residual.is_none() {
                return Ok(Self::at(solution, &residuals, steps, floor));
            }
            let shares = residuals.mapv(|r| huber_weight(r, BEND * scale));
            let row_weights = &shares * &prior;
            solution.adopt(&solve(
                design,
                &inputs.view().weighted(row_weights.view()),
                None,
                solver,
            )?);
            let before = std::mem::replace(&mut residuals, residuals_of(solution));
            // A wild row's residual is rounded too coarsely to show so small a move.
            let moves = (before - &residuals) * shares;
            if length(&moves) <= TOLERANCE * scale * (moves.len() as f64).sqrt() {
                return Ok(Self::at(solution, &residuals, steps + 1, floor));
            }
        }
        let remedy =
            "use fewer terms, or look for groups of rows that follow different lines"
                .into();
        Err(Error::NotConverged {
            method: "Huber's reweighting",
            steps: MOST_STEPS,
            remedy,
        })
    }

    /// The spread is Huber's, with his correction for small samples (*Robust Statistics*, 1981,
    /// section 7.6).
    fn at(
        solution: &mut Solution,
        residuals: &Array1<f64>,
        steps: usize,
        floor: f64,
    ) -> Self {
        let Squares { residual, .. } = &mut solution.squares;
        *residual = residual.map(|_| residuals.dot(residuals));
        let (rows, parameters) =
            (residuals.len() as f64, solution.basis.width() as f64);
        let scale = robust_scale(residuals);
        let clipped = residuals.mapv(|r| (r / scale).clamp(-BEND, BEND));
        let outliers =
            residuals.iter().filter(|r| r.abs() > BEND * scale.max(floor)).count();
        let inside = 1.0 - outliers as f64 / rows;
        let correction = 1.0 + parameters * (1.0 - inside) / ((rows - 1.0) * inside);
        let spread =
            length(&clipped) / (rows - parameters).sqrt() * correction / inside;
        Self { scale: Some(scale).filter(|&it| it > floor), spread, steps, outliers }
    }
}
