//! Least squares by Householder reflections, which never forms XᵀX.

use super::cholesky::{Dependent, back_substitute};
use crate::kernel::{add_scaled, dot};
use ndarray::{Array1, Array2, ArrayRef1, ArrayRef2, ShapeBuilder, s};

/// The unit vector v whose mirror sends `a` onto the first axis, or zeros if a = 0.
pub fn mirror(a: &ArrayRef1<f64>) -> Array1<f64> {
    let mut v = a.to_owned();
    let length = dot(a, a).sqrt();
    if length < 1e-150 {
        return v * 0.0;
    }
    // Of the two mirrors that would do, this one adds like signs, so nothing cancels.
    v[0] += length.copysign(a[0]);
    let scale = 1.0 / dot(&v, &v).sqrt();
    v * scale
}

/// a ← a − 2(v · a)v: the reflection of `a` in the mirror perpendicular to v.
pub fn reflect(v: &ArrayRef1<f64>, a: &mut ArrayRef1<f64>) {
    let along_v = dot(v, a);
    add_scaled(a, -2.0 * along_v, v);
}

/// Reflects A until only an upper triangle R is left. Lengths and angles are unchanged.
pub fn triangularize(a: &mut ArrayRef2<f64>) {
    for j in 0..a.ncols().min(a.nrows()) {
        let mut corner = a.slice_mut(s![j.., j..]);
        let v = mirror(&corner.column(0));
        for mut column in corner.columns_mut() {
            reflect(&v, &mut column);
        }
        corner.slice_mut(s![1.., 0]).fill(0.0);
    }
}

/// The w that minimises ‖Xw − y‖: reflect X and y together, then solve Rw = Qᵀy.
pub fn qr_least_squares(
    x: &ArrayRef2<f64>,
    y: &ArrayRef1<f64>,
) -> Result<Array1<f64>, Dependent> {
    assert_eq!(x.nrows(), y.len(), "each row needs one y");
    let (n, p) = x.dim();
    // `.f()` stores the matrix column by column, the order in which it is read.
    let mut a = Array2::zeros((n, p + 1).f());
    a.slice_mut(s![.., ..p]).assign(x);
    a.column_mut(p).assign(y);
    triangularize(&mut a);

    let length = |j| dot(&x.column(j), &x.column(j)).sqrt();
    match (0..p).find(|&j| j >= n || a[[j, j]].abs() <= 1e-14 * length(j)) {
        Some(column) => Err(Dependent { column }),
        None => Ok(back_substitute(&a.slice(s![..p, ..p]), &a.slice(s![..p, p]))),
    }
}
