//! Ridge for many λ at the price of one.
//!
//! Once the intercept is eliminated and each weight is scaled so that its penalty is λw², the
//! equations are (A + λI)w = b. Reflections can turn A into a tridiagonal matrix and leave λI as
//! it is. After that each λ costs P operations instead of P³.

use crate::kernel::{add_scaled, dot};
use crate::textbook::qr::{mirror, reflect};
use ndarray::{Array1, Array2, ArrayRef1, ArrayView2, Axis, s};

pub(super) struct RidgePath {
    /// The mean of every working column, target included, if there is an intercept.
    means: Option<Array1<f64>>,
    /// Row k is the working weights, intercept first, of the k-th new coordinate.
    pub directions: Array2<f64>,
    diagonal: Array1<f64>,
    /// Entry k joins coordinates k − 1 and k.
    beside: Array1<f64>,
    b: Array1<f64>,
    /// Bounds on the eigenvalues of A.
    flattest: f64,
    steepest: f64,
}

/// T + λI = LDLᵀ, where L has ones on its diagonal and `below` beneath it.
pub(super) struct Bidiagonal {
    pub below: Array1<f64>,
    pub pivots: Array1<f64>,
    /// D⁻¹L⁻¹b.
    pub z: Array1<f64>,
}

impl RidgePath {
    /// `sums` is symmetric, with the target last. Weight j is charged λ(`charges[j]`·wⱼ)².
    /// The sums were rounded while their columns had the given `lengths`.
    pub fn new(
        sums: ArrayView2<f64>,
        charges: &ArrayRef1<f64>,
        intercept: bool,
        lengths: &ArrayRef1<f64>,
    ) -> Self {
        let (first, p) = (usize::from(intercept), sums.nrows() - 1);
        let means = intercept.then(|| &sums.row(0) / sums[[0, 0]]);
        let centred = |i: usize, j: usize| {
            sums[[i, j]] - means.as_ref().map_or(0.0, |means| means[i] * sums[[0, j]])
        };
        let n = p - first;
        let mut a = Array2::from_shape_fn((n, n), |(i, j)| {
            centred(i + first, j + first) / (charges[i + first] * charges[j + first])
        });
        let q = tridiagonalize(&mut a);

        let mut directions = Array2::zeros((n, p));
        directions
            .slice_mut(s![.., first..])
            .assign(&(&q.t() / &charges.slice(s![first..p])));
        let b = directions.dot(&Array1::from_shape_fn(p, |j| centred(j, p)));
        if let Some(means) = &means {
            let shift = -directions.dot(&means.slice(s![..p]));
            directions.column_mut(0).assign(&shift);
        }
        let beside =
            Array1::from_shape_fn(n, |k| if k == 0 { 0.0 } else { a[[k - 1, k]] });
        let steepest = a.diag().fold(0.0, |most: f64, &d| most.max(d))
            + 2.0 * beside.fold(0.0, |most: f64, e| most.max(e.abs()));
        let steepest = (first..p)
            .map(|j| (lengths[j] / charges[j]).powi(2))
            .fold(steepest, f64::max);
        let mut path = Self {
            means,
            directions,
            diagonal: a.diag().to_owned(),
            beside,
            b,
            flattest: 0.0,
            steepest,
        };
        // All pivots of A − σI are positive just when σ is below every eigenvalue.
        let is_below =
            |sigma: &f64| path.factor(-sigma).pivots.iter().all(|&pivot| pivot > 0.0);
        path.flattest =
            (1..12).map(|k| steepest / 4f64.powi(k)).find(is_below).unwrap_or(0.0);
        path
    }

    /// A bound on the condition number of A + λI.
    pub fn condition(&self, lambda: f64) -> f64 {
        (self.steepest + lambda) / (self.flattest + lambda)
    }

    /// The fitted value when every coordinate is 0.
    pub fn mean_target(&self) -> f64 {
        self.means.as_ref().map_or(0.0, |means| means[means.len() - 1])
    }

    pub fn factor(&self, lambda: f64) -> Bidiagonal {
        let n = self.b.len();
        let (mut below, mut pivots, mut z) =
            (Array1::zeros(n), Array1::zeros(n), Array1::zeros(n));
        let (mut pivot, mut forward) = (1.0, 0.0);
        for k in 0..n {
            below[k] = self.beside[k] / pivot;
            pivot = self.diagonal[k] + lambda - below[k] * self.beside[k];
            forward = self.b[k] - below[k] * forward;
            (pivots[k], z[k]) = (pivot, forward / pivot);
        }
        Bidiagonal { below, pivots, z }
    }

    /// For each λ, a row of working weights followed by −1.
    pub fn weights(&self, lambdas: &[f64]) -> Array2<f64> {
        let (n, p) = self.directions.dim();
        let mut coordinates = Array2::zeros((lambdas.len(), n));
        for (mut row, &lambda) in coordinates.rows_mut().into_iter().zip(lambdas) {
            let Bidiagonal { below, z, .. } = self.factor(lambda);
            let mut carried = 0.0;
            for k in (0..n).rev() {
                row[k] = z[k] - carried;
                carried = below[k] * row[k];
            }
        }
        let mut v = Array2::from_elem((lambdas.len(), p + 1), -1.0);
        v.slice_mut(s![.., ..p]).assign(&coordinates.dot(&self.directions));
        v.column_mut(0).mapv_inplace(|w| w + self.mean_target());
        v
    }
}

/// Replaces a symmetric A by the tridiagonal QᵀAQ, of which only the diagonal and the entries
/// just above it are kept right, and returns Q.
fn tridiagonalize(a: &mut Array2<f64>) -> Array2<f64> {
    let n = a.nrows();
    let mut mirrors = Vec::new();
    for k in 1..n.saturating_sub(1) {
        let v = mirror(&a.slice(s![k - 1, k..]));
        reflect(&v, &mut a.slice_mut(s![k - 1, k..]));
        // Reflecting from both sides takes 2(vwᵀ + wvᵀ) from the corner.
        let mut corner = a.slice_mut(s![k.., k..]);
        let mut w = corner.map_axis(Axis(1), |row| dot(&row, &v));
        let along_v = dot(&w, &v);
        add_scaled(&mut w, -along_v, &v);
        for (i, mut row) in corner.rows_mut().into_iter().enumerate() {
            add_scaled(&mut row, -2.0 * v[i], &w);
            add_scaled(&mut row, -2.0 * w[i], &v);
        }
        mirrors.push(v);
    }
    // Taken last to first, each mirror touches only its own corner.
    let mut q_transposed = Array2::eye(n);
    for v in mirrors.iter().rev() {
        let k = n - v.len();
        for mut row in q_transposed.slice_mut(s![k.., k..]).rows_mut() {
            reflect(v, &mut row);
        }
    }
    q_transposed.reversed_axes()
}
