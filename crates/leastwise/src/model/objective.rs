//! A loss on checked data, ready for descent.

use super::Model;
use crate::base::error::{Error, Result};
use crate::data::Data;
use crate::solver::{Basis, Nodes};
use crate::textbook::conditioning::singular_values;
use crate::textbook::ridge::{Intercept, penalties, ridge_gradient, ridge_loss};
use ndarray::{Array1, Array2, ArrayRef1, s};

/// The loss of a linear model as a function of its weights, intercept first.
///
/// It reads the rows once. After that a value or a gradient takes the same time for a million
/// rows as for ten.
///
/// ```
/// use leastwise::{Objective, datasets};
///
/// let cats = datasets::cats();
/// let loss = Objective::through_origin(&cats.data()?)?;
/// assert!((loss.stable_rate() - 0.26137).abs() < 1e-5);
/// # Ok::<(), leastwise::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Objective {
    /// P + 1 rows with the same sums of products as the N rows of the design matrix and target.
    x: Array2<f64>,
    y: Array1<f64>,
    penalties: Array1<f64>,
    /// N (or the sum of the row weights) for the mean loss, and 1 for the ½-sum loss.
    divisor: f64,
    intercept: bool,
}

impl Objective {
    /// The mean loss J of a model with no intercept.
    pub fn through_origin(data: &Data) -> Result<Self> {
        Self::new(Model::linear().without_intercept(), data)
    }

    /// The mean loss J of a model with an intercept.
    pub fn with_intercept(data: &Data) -> Result<Self> {
        Self::new(Model::linear(), data)
    }

    /// The ridge objective E of a model with an intercept.
    pub fn ridge(data: &Data, lambda: f64, intercept: Intercept) -> Result<Self> {
        Model::linear().ridge(lambda).check()?;
        let plain = Self::with_intercept(data)?.half_sum();
        Ok(Self { penalties: penalties(plain.dimension(), lambda, intercept), ..plain })
    }

    /// The ½-sum loss in place of the mean loss: N times larger, with the same minimum.
    #[must_use]
    pub fn half_sum(self) -> Self {
        Self { divisor: 1.0, ..self }
    }

    fn new(model: Model, data: &Data) -> Result<Self> {
        let (design, inputs) = model.design(data)?;
        let (basis, to_coefficients) =
            Basis::new(&design, &inputs, Nodes::FROM_SAMPLE, 0.0);
        let (working, p) = (basis.compress(&inputs) / inputs.row_unit, design.width());
        // Undo the shifts, and then the change of unit.
        let mut r = working.clone();
        r.column_mut(p).scaled_add(basis.target_centre(), &working.column(0));
        for (j, mut values) in r.columns_mut().into_iter().enumerate() {
            if j < p {
                values.assign(
                    &working.slice(s![.., ..p]).dot(&to_coefficients.inverse_column(j)),
                );
            }
            values
                .mapv_inplace(|value| libm::scalbn(value, -basis.columns[j].exponent));
            let square = values.dot(&values);
            if !square.is_normal() && values.iter().any(|&value| value != 0.0) {
                return Err(Error::OutOfRange {
                    quantity: "a sum of squares in the loss".into(),
                });
            }
        }
        Ok(Self {
            x: r.slice(s![.., ..-1]).as_standard_layout().into_owned(),
            y: r.slice(s![.., -1]).to_owned(),
            penalties: Array1::zeros(p),
            divisor: inputs.total_weight / inputs.row_unit / inputs.row_unit,
            intercept: design.intercept,
        })
    }

    /// How many weights the loss takes.
    pub fn dimension(&self) -> usize {
        self.penalties.len()
    }

    /// The loss at `w`. Panics unless `w` has [`Objective::dimension`] entries.
    pub fn value(&self, w: &ArrayRef1<f64>) -> f64 {
        ridge_loss(&self.x, &self.y, &self.penalties, w) / self.divisor
    }

    /// The gradient at `w`. Panics unless `w` has [`Objective::dimension`] entries.
    pub fn gradient(&self, w: &ArrayRef1<f64>) -> Array1<f64> {
        ridge_gradient(&self.x, &self.y, &self.penalties, w) / self.divisor
    }

    /// The eigenvalues of the Hessian: how sharply the loss curves along each of its axes,
    /// sharpest first.
    pub fn curvatures(&self) -> Array1<f64> {
        // Beneath the rows of x comes one row for each penalty.
        let (rows, p) = self.x.dim();
        let mut stacked = Array2::zeros((rows + p, p));
        stacked.slice_mut(s![..rows, ..]).assign(&self.x);
        for (j, penalty) in self.penalties.iter().enumerate() {
            stacked[[rows + j, j]] = penalty.sqrt();
        }
        singular_values(&stacked).pow2() / self.divisor
    }

    /// Gradient descent converges for every learning rate between 0 and this one.
    pub fn stable_rate(&self) -> f64 {
        2.0 / self.curvatures()[0]
    }

    /// The size of the gradient at `w`, free of units: the largest ratio of a partial derivative
    /// to the size that the data would typically give it. Features are first centred if there is
    /// an intercept, so that an offset cannot hide a slope. It is NaN if the gradient is.
    pub fn steepness(&self, w: &ArrayRef1<f64>) -> f64 {
        let gradient = self.gradient(w) * self.divisor;
        let target = Some(self.y.dot(&self.y).sqrt())
            .filter(|&length| length > 0.0)
            .unwrap_or(1.0);
        let ratio = |j: usize| {
            // The first row holds √N times each column's mean, and the others its spread.
            let is_centred = self.intercept && j > 0;
            let column = self.x.slice(s![usize::from(is_centred).., j]);
            let mean = if is_centred { self.x[[0, j]] / self.x[[0, 0]] } else { 0.0 };
            let length = (column.dot(&column) + self.penalties[j]).sqrt();
            if length > 0.0 {
                (gradient[j] - mean * gradient[0]).abs() / length / target
            } else {
                0.0 * gradient[j]
            }
        };
        // `f64::max` would pass over a NaN, and a descent that had blown up would look flat.
        (0..self.dimension())
            .map(ratio)
            .fold(0.0, |most, it| if it > most || it.is_nan() { it } else { most })
    }
}
