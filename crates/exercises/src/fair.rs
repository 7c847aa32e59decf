//! Tests for whether an input is fair: whether every sound method gets one answer from it.

use leastwise::cholesky::{Dependent, cholesky};
use leastwise_harness::argument::{Matrix, Vector};
use ndarray::s;

pub fn varies(x: &Vector) -> bool {
    x.iter().any(|&value| value != x[0])
}

/// Of two numbers that are not negative, by far more than rounding could change.
pub fn is_clearly_less(a: f64, b: f64) -> bool {
    a < b * (1.0 - 1e-4)
}

/// Whether equations with this matrix keep many more digits than answers are compared to.
pub fn is_well_conditioned(gram: &Matrix) -> bool {
    independence(gram).is_ok_and(|share| share > 1e-3)
}

/// Whether they are well conditioned, or else have a column whose dependence rounding cannot hide.
pub fn is_clear_cut(gram: &Matrix) -> bool {
    match independence(gram) {
        Ok(_) => is_well_conditioned(gram),
        Err(Dependent { column }) => {
            let before = gram.slice(s![..column, ..column]);
            independence(&before).is_ok_and(|share| share > 0.2)
        }
    }
}

/// The least share of any column's sum of squares that the columns before it leave unexplained.
fn independence(gram: &Matrix) -> Result<f64, Dependent> {
    let shares = cholesky(gram)?.diag().pow2() / gram.diag();
    Ok(shares.fold(1.0, |least, share| share.min(least)))
}
