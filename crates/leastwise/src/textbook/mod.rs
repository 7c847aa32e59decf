//! The chapters' formulas, on plain arrays. A student's first stop.

pub mod causes;
pub mod cholesky;
pub mod comparison;
pub mod conditioning;
pub mod correlation;
pub mod derivatives;
pub mod descent;
pub mod huber;
pub mod inference;
pub mod influence;
pub mod least_squares;
pub mod line;
pub mod linear;
pub mod logarithms;
pub mod loss;
pub mod normal_equations;
pub mod polynomials;
pub mod qr;
pub mod resampling;
pub mod ridge;
pub mod sandwich;
pub mod standardize;
pub mod sums;
pub mod weighted;

use crate::base::error::Error;

impl From<cholesky::Dependent> for Error {
    fn from(dependent: cholesky::Dependent) -> Self {
        Self::DependentColumn {
            column: format!("X[.., {}]", dependent.column),
            on: "the columns before it".into(),
            remedy: "leave it out",
        }
    }
}
