//! How much a matrix stretches, how many digits that costs, and how to win them back.

use super::cholesky::{Dependent, solve};
use crate::base::precise::{Precise, exact_product};
use ndarray::{Array1, Array2, ArrayRef1, ArrayRef2, Zip, s};
use std::iter::zip;

/// The most and the least that A stretches a unit vector, and the stretches between, largest
/// first. For a symmetric matrix with no negative curvature these are its eigenvalues.
///
/// Rotating two columns together changes no stretch, so rotate pairs until all columns are
/// perpendicular (Jacobi's method). Their lengths are then the answer.
pub fn singular_values(a: &ArrayRef2<f64>) -> Array1<f64> {
    let mut a = a.to_owned();
    let n = a.ncols();
    for _sweep in 0..60 {
        let mut perpendicular = true;
        for (i, j) in (0..n).flat_map(|j| (0..j).map(move |i| (i, j))) {
            let (u, v) = a.multi_slice_mut((s![.., i], s![.., j]));
            let (uu, vv, uv) = (u.dot(&u), v.dot(&v), u.dot(&v));
            if uv.abs() > 1e-15 * uu.sqrt() * vv.sqrt() {
                perpendicular = false;
                let (sin, cos) = (0.5 * (2.0 * uv / (uu - vv)).atan()).sin_cos();
                Zip::from(u).and(v).for_each(|u, v| {
                    (*u, *v) = (cos * *u + sin * *v, cos * *v - sin * *u)
                });
            }
        }
        if perpendicular {
            break;
        }
    }
    let mut lengths: Vec<f64> =
        (0..n).map(|j| a.column(j).pow2().sum().sqrt()).collect();
    lengths.sort_by(|a, b| b.total_cmp(a));
    Array1::from(lengths)
}

/// κ(A): the largest stretch over the smallest.
pub fn condition_number(a: &ArrayRef2<f64>) -> f64 {
    let stretches = singular_values(a);
    stretches[0] / stretches[stretches.len() - 1]
}

/// How many leading digits of `found` agree with `exact`, from 0 to 15.
pub fn correct_digits(found: f64, exact: f64) -> f64 {
    let size = if exact == 0.0 { 1.0 } else { exact.abs() };
    let error = (found - exact).abs() / size;
    if error < 1.0 { (-error.log10()).min(15.0) } else { 0.0 }
}

/// The design matrix whose columns are 1, x − a₁, (x − a₁)(x − a₂), … for the nodes a.
///
/// ```
/// use leastwise::{conditioning::shifted_basis, ndarray::array};
///
/// let x = shifted_basis(&array![2.0, 5.0], &[2.0, 1.0]);
/// assert_eq!(x, array![[1.0, 0.0, 0.0], [1.0, 3.0, 12.0]]);
/// ```
pub fn shifted_basis(x: &ArrayRef1<f64>, nodes: &[f64]) -> Array2<f64> {
    Array2::from_shape_fn((x.len(), nodes.len() + 1), |(i, j)| {
        nodes[..j].iter().map(|node| x[i] - node).product()
    })
}

/// w + d, where XᵀXd = Xᵀr. The residuals r and Xᵀr are worked to about 32 digits.
///
/// ```
/// use leastwise::{conditioning::refine, ndarray::array};
///
/// let (x, y) = (array![[3.0], [4.0]], array![10.0, 5.0]);
/// assert_eq!(refine(&x, &y, &array![2.5]), Ok(array![2.0]));
/// ```
pub fn refine(
    x: &ArrayRef2<f64>,
    y: &ArrayRef1<f64>,
    w: &ArrayRef1<f64>,
) -> Result<Array1<f64>, Dependent> {
    assert_eq!(x.dim(), (y.len(), w.len()), "the shapes must match");
    let mut xt_r = Array1::<Precise>::default(w.len());
    for (row, &y) in zip(x.rows(), y) {
        let terms = zip(row, w).map(|(&x, &w)| exact_product(x, w));
        let r = terms.fold(Precise::from(y), |rest, term| rest - term).tidied();
        xt_r.zip_mut_with(&row, |sum, &x| *sum = *sum + r * x.into());
    }
    Ok(w + solve(&x.t().dot(x), &xt_r.mapv(Precise::rounded))?)
}
