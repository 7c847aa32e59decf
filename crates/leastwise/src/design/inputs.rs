//! The numbers that the solver reads.

use crate::data::{Data, Matrix, View};
use crate::kernel::{Extent, extents, weighted_sums};
use libm::{ilogb, scalbn};
use ndarray::{ArrayView1, Axis, Ix1};

/// The features with their gaps filled and their splines after them, the targets, and the row
/// weights. For most data these are the caller's own arrays.
pub(crate) struct Inputs<'a> {
    pub x: Matrix<'a>,
    pub y: View<'a, Ix1>,
    pub row_weights: Option<View<'a, Ix1>>,
    /// A power of two. Row weights are multiplied by its square, which brings their mean near 1.
    pub row_unit: f64,
    /// The sum of the row weights after that, or else N.
    pub total_weight: f64,
    /// Of each input, and last of the target. The means are weighted as the rows are.
    pub extents: Vec<Extent>,
}

impl<'a> Inputs<'a> {
    /// `x` was made from the features of `data`.
    pub fn new(x: Matrix<'a>, data: &Data<'a>) -> Self {
        let mut known = data.extents().to_vec();
        if x.is_owned() {
            known.splice(..data.features(), extents(x.view()));
        }
        let inputs = Self { extents: known, ..Self::bare(x, data.y()) };
        match data.row_weights() {
            Some(row_weights) => inputs.weighted(row_weights),
            None => inputs,
        }
    }

    /// With no weights and no extents, which is enough for finding residuals.
    pub fn bare(x: Matrix<'a>, y: ArrayView1<'a, f64>) -> Self {
        let total_weight = y.len() as f64;
        Self {
            x,
            y,
            row_weights: None,
            row_unit: 1.0,
            total_weight,
            extents: Vec::new(),
        }
    }

    /// The same, borrowed.
    pub fn view(&self) -> Inputs<'_> {
        Inputs { x: self.x.view().into(), extents: self.extents.clone(), ..*self }
    }

    /// The same rows with these weights.
    pub fn weighted(mut self, row_weights: ArrayView1<'a, f64>) -> Self {
        let mean = extents(row_weights.insert_axis(Axis(1)))[0].mean;
        let (rows, row_unit) =
            (self.rows() as f64, scalbn(1.0, -ilogb(mean).max(-1000) / 2));
        // Centring on the rows that count most keeps the columns far from the column of ones.
        let shares = row_weights.mapv(|weight| weight / mean / rows);
        let means = weighted_sums(self.x.view(), shares.view());
        for (extent, &mean) in
            self.extents.iter_mut().zip(means.iter().chain([&shares.dot(&self.y)]))
        {
            extent.mean = mean;
        }
        let total_weight = mean * row_unit * row_unit * rows;
        Self { row_weights: Some(row_weights), row_unit, total_weight, ..self }
    }

    pub fn rows(&self) -> usize {
        self.y.len()
    }

    /// The target counts as the input after the last.
    pub fn target(&self) -> usize {
        self.x.ncols()
    }

    pub fn column(&self, input: usize) -> ArrayView1<'_, f64> {
        if input < self.target() { self.x.column(input) } else { self.y.view() }
    }
}
