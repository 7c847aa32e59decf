//! Solving Aw = b without inverting A, for a symmetric positive definite A such as XᵀX.

use ndarray::{Array1, Array2, ArrayRef1, ArrayRef2};

/// A column that adds nothing to the columns before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dependent {
    /// Its index, counting from 0.
    pub column: usize,
}

/// The lower-triangular L with LLᵀ = A.
pub fn cholesky(a: &ArrayRef2<f64>) -> Result<Array2<f64>, Dependent> {
    let mut l = Array2::<f64>::zeros(a.dim());
    for i in 0..a.nrows() {
        for j in 0..=i {
            let rest = a[[i, j]] - (0..j).map(|k| l[[i, k]] * l[[j, k]]).sum::<f64>();
            l[[i, j]] = if j < i {
                rest / l[[j, j]]
            } else if rest > 1e-14 * a[[i, i]] {
                rest.sqrt()
            } else {
                // Nothing but rounding error is left of this column.
                return Err(Dependent { column: i });
            };
        }
    }
    Ok(l)
}

/// The z that solves Lz = b, from the top row down.
pub fn forward_substitute(l: &ArrayRef2<f64>, b: &ArrayRef1<f64>) -> Array1<f64> {
    let mut z = Array1::zeros(b.len());
    for i in 0..z.len() {
        // The entries of z not yet found are 0, so they add nothing to the product.
        z[i] = (b[i] - l.row(i).dot(&z)) / l[[i, i]];
    }
    z
}

/// The w that solves Uw = z for an upper-triangular U, from the bottom row up.
pub fn back_substitute(u: &ArrayRef2<f64>, z: &ArrayRef1<f64>) -> Array1<f64> {
    let mut w = Array1::zeros(z.len());
    for i in (0..w.len()).rev() {
        w[i] = (z[i] - u.row(i).dot(&w)) / u[[i, i]];
    }
    w
}

/// The w that solves Aw = b: factor A = LLᵀ, then solve Lz = b and Lᵀw = z.
pub fn solve(a: &ArrayRef2<f64>, b: &ArrayRef1<f64>) -> Result<Array1<f64>, Dependent> {
    let l = cholesky(a)?;
    Ok(back_substitute(&l.t(), &forward_substitute(&l, b)))
}
