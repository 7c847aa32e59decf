//! Features and targets that own their numbers.

use super::{Data, Names};
use crate::base::error::Result;
use ndarray::{Array1, Array2, ArrayView1, Axis};

/// Features and targets that own their numbers.
#[derive(Debug, Clone, PartialEq)]
pub struct Dataset {
    /// The features, one row per observation.
    pub x: Array2<f64>,
    /// The targets.
    pub y: Array1<f64>,
    /// How much each row counts, unless all count alike. See [`Data::weighted`].
    pub row_weights: Option<Array1<f64>>,
    /// Which rows belong together, if any do. See [`Data::clustered`].
    pub clusters: Option<Vec<usize>>,
    /// What the columns are called.
    pub names: Names,
}

impl Dataset {
    /// A data set whose rows all count alike, and whose columns have no names yet.
    pub fn new(x: Array2<f64>, y: Array1<f64>) -> Self {
        Self { x, y, row_weights: None, clusters: None, names: Names::default() }
    }

    /// A data set with one feature, called `x`.
    pub fn one_feature(x: Array1<f64>, y: Array1<f64>) -> Self {
        Self { names: Names::of_one_feature(), ..Self::new(x.insert_axis(Axis(1)), y) }
    }

    /// Feature `j`, counting from 0.
    pub fn feature(&self, j: usize) -> ArrayView1<'_, f64> {
        self.x.column(j)
    }

    /// Checks the numbers and lends them out for fitting.
    pub fn data(&self) -> Result<Data<'_>> {
        let mut data = Data::checked(self.x.view(), self.y.view(), self.names.clone())?;
        if let Some(row_weights) = &self.row_weights {
            data = data.weighted(row_weights.view())?;
        }
        self.clusters.iter().try_fold(data, |data, clusters| data.clustered(clusters))
    }
}
