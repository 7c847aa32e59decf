//! Standard errors that allow for unequal or related noise: the tuned twin of the textbook's
//! [`sandwich`](crate::sandwich), which never stores the scores.

use super::Fit;
use crate::base::error::{Error, Result};
use crate::data::Data;
use crate::kernel::{Block, Rows, add_cross_products, fill_lower_triangle};
use crate::solver::{Pace, Triangle};
use ndarray::{Array1, Array2, ArrayRef1};
use std::collections::{HashSet, VecDeque};

/// What the standard errors assume about the noise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Errors {
    /// Equal and unrelated.
    Classical,
    /// Unrelated: each row's variance is its squared residual (White, 1980).
    Hc0,
    /// The same, times N / (N − P).
    Hc1,
    /// The same, with each squared residual over 1 − h.
    Hc2,
    /// The same, with each over (1 − h)²: the safest in small samples (MacKinnon and White, 1985).
    Hc3,
    /// Related only within the data's [clusters](Data::clustered). As in Stata, the variance is
    /// multiplied by G / (G − 1) × (N − 1) / (N − P), and t has G − 1 degrees of freedom.
    Clustered,
    /// Related only between rows that are near in the data's order (Newey and West, 1987).
    NeweyWest {
        /// How many rows apart.
        lags: usize,
    },
}

impl Fit {
    /// The same fit with other standard errors, which its summary, tests and confidence intervals
    /// then use. `data` must be the data that was fitted.
    ///
    /// ```
    /// use leastwise::{Errors, Model, datasets};
    ///
    /// let cats = datasets::cats();
    /// let fit = Model::linear().fit(&cats.data()?)?.with_errors(&cats.data()?, Errors::Hc3)?;
    /// assert!(fit.summary()?.std_errors[1].is_some_and(|error| (error - 0.318).abs() < 1e-3));
    /// # Ok::<(), leastwise::Error>(())
    /// ```
    pub fn with_errors(mut self, data: &Data, errors: Errors) -> Result<Self> {
        let undefined =
            |reason| Error::Undefined { quantity: "sandwich standard errors", reason };
        if self.huber.is_some() && errors != Errors::Classical {
            return Err(undefined(
                "they are for least squares; use the bootstrap with Huber's loss",
            ));
        } else if self.huber.is_some() || self.predictor.noise.is_err() {
            return Ok(self);
        }
        let rows = data.counted_rows().unwrap_or_else(|| (0..data.rows()).collect());
        let (n, freedom) = (rows.len() as f64, self.freedom() as f64);
        let (meat, freedom, description) = match errors {
            Errors::Classical => (None, freedom, None),
            Errors::Clustered => {
                let clusters =
                    data.clusters().ok_or(undefined("the data has no clusters"))?;
                let count = HashSet::<_>::from_iter(
                    rows.iter().map(|&row| clusters[row]),
                )
                .len() as f64;
                (count > 1.0).then_some(()).ok_or(undefined(
                    "all the rows are in one cluster, and at least two are needed",
                ))?;
                let meat = self.clustered_meat(data, clusters, rows)?
                    * (count / (count - 1.0) * (n - 1.0) / freedom);
                (
                    Some(meat),
                    count - 1.0,
                    Some(format!("clustered, in {count} clusters")),
                )
            }
            Errors::NeweyWest { lags } if lags >= rows.len() => {
                return Err(Error::bad(
                    "the number of lags",
                    lags,
                    format!("below the number of rows, {n}"),
                ));
            }
            Errors::NeweyWest { lags } => {
                let description = format!("Newey–West, up to lag {lags}");
                (
                    Some(self.serial_meat(data, errors, &rows, lags)?),
                    freedom,
                    Some(description),
                )
            }
            _ => {
                let factor = if errors == Errors::Hc1 { n / freedom } else { 1.0 };
                let description = format!("{errors:?}").to_uppercase()
                    + ", which allow for unequal noise";
                (
                    Some(self.serial_meat(data, errors, &rows, 0)? * factor),
                    freedom,
                    Some(description),
                )
            }
        };
        if let Ok(noise) = &mut self.predictor.noise {
            (noise.meat, noise.freedom) = (meat, freedom);
        }
        Ok(Self { errors: description, resamples: None, ..self })
    }

    fn clustered_meat(
        &self,
        data: &Data,
        clusters: &[usize],
        mut rows: Vec<usize>,
    ) -> Result<Array2<f64>> {
        rows.sort_by_key(|&row| clusters[row]);
        let (mut meat, mut sum) =
            (self.empty_meat(), Array1::<f64>::zeros(self.coefficients.len()));
        self.each_score(data, Errors::Clustered, &rows, |k, score| {
            *sum += score;
            if rows.get(k + 1).is_none_or(|&next| clusters[next] != clusters[rows[k]]) {
                meat.add(&sum);
                sum.fill(0.0);
            }
        })?;
        Ok(meat.total())
    }

    /// Two scores that are l rows apart share `lags` + 1 − l windows of `lags` + 1 rows. So the
    /// products of the windows' sums give Newey and West's weights, whatever the number of lags.
    fn serial_meat(
        &self,
        data: &Data,
        errors: Errors,
        rows: &[usize],
        lags: usize,
    ) -> Result<Array2<f64>> {
        let (mut meat, mut sum) =
            (self.empty_meat(), Array1::<f64>::zeros(self.coefficients.len()));
        let mut window = VecDeque::new();
        self.each_score(data, errors, rows, |_, score| {
            if lags == 0 {
                return meat.add(score);
            }
            window.push_back(score.to_owned());
            *sum += score;
            meat.add(&sum);
            if window.len() > lags
                && let Some(oldest) = window.pop_front()
            {
                sum -= &oldest;
            }
        })?;
        for oldest in window {
            meat.add(&sum);
            sum -= &oldest;
        }
        Ok(meat.total() / (lags + 1) as f64)
    }

    /// Shows `visit` the place in `rows` of each row, and its score over s in the working basis.
    fn each_score(
        &self,
        data: &Data,
        errors: Errors,
        rows: &[usize],
        mut visit: impl FnMut(usize, &ArrayRef1<f64>),
    ) -> Result<()> {
        let (predictor, noise) =
            (&self.predictor, self.noise("sandwich standard errors")?);
        let (x, mut amounts) = self.fitted_residuals(data)?;
        amounts *= noise.row_unit / noise.sd;
        data.row_weights().into_iter().for_each(|row_weights| amounts *= &row_weights);
        if matches!(errors, Errors::Hc2 | Errors::Hc3) {
            let rest = 1.0 - self.settled_leverage(data)?;
            if let Some(row) = rest.iter().position(|&it| it == 0.0) {
                let reason = "HC2 and HC3 are undefined, because this row has leverage 1: it alone determines \
                              a weight; leave it out, or use HC1";
                return Err(Error::InRow { row, reason: reason.into() });
            }
            amounts /= &if errors == Errors::Hc2 { rest.sqrt() } else { rest };
        }
        let (inputs, mut score) =
            (predictor.design.inputs(x)?, Array1::zeros(self.coefficients.len()));
        let mut places = rows.iter().enumerate();
        predictor.basis.visit(
            inputs.view(),
            Rows::Picked(rows),
            Pace::linear(score.len()),
            |block| {
                for (z, (k, &row)) in block.view().rows().into_iter().zip(&mut places) {
                    score.zip_mut_with(&z, |score, z| *score = z * amounts[row]);
                    visit(k, &score);
                }
            },
        );
        Ok(())
    }

    fn empty_meat(&self) -> Meat<'_> {
        let width = self.coefficients.len();
        let triangle =
            &self.predictor.noise.as_ref().expect("the caller has checked").triangle;
        let block = Block::zeros(Pace::quadratic(width).block, width);
        Meat { triangle, block, filled: 0, sums: Array2::zeros((width, width)) }
    }
}

/// Σ uuᵀ, where u = R⁻ᵀs for each sum of scores s. They wait in a block until it is full.
struct Meat<'a> {
    triangle: &'a Triangle,
    block: Block,
    filled: usize,
    sums: Array2<f64>,
}

impl Meat<'_> {
    fn add(&mut self, score: &ArrayRef1<f64>) {
        score
            .iter()
            .enumerate()
            .for_each(|(j, &value)| self.block.column_mut(j)[self.filled] = value);
        self.filled += 1;
        if self.filled == self.block.rows() {
            self.absorb();
        }
    }

    fn absorb(&mut self) {
        self.triangle.divide(&mut self.block);
        add_cross_products(&self.block, &mut self.sums);
        self.block.values_mut().fill(0.0);
        self.filled = 0;
    }

    fn total(mut self) -> Array2<f64> {
        self.absorb();
        fill_lower_triangle(&mut self.sums);
        self.sums
    }
}
