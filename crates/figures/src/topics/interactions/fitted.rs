//! A formula fitted to one of the library's files.

use leastwise::ndarray::Array1;
use leastwise::table::Reader;
use leastwise::{Dataset, Fit, Model, Summary};

use crate::prelude::*;

pub struct Fitted {
    pub rows: Dataset,
    pub fit: Fit,
    pub summary: Summary,
}

impl Fitted {
    /// Rows with a gap in a used column are left out.
    pub fn new(csv: &str, formula: &str) -> Result<Self> {
        let rows = Reader::formula(formula)?.drop_missing().parse(csv)?.dataset;
        let fit = Model::linear().fit(&rows.data()?)?;
        Ok(Self { rows, summary: fit.summary()?, fit })
    }

    pub fn weight(&self, j: usize) -> f64 {
        self.summary.coefficients[j]
    }

    pub fn error(&self, j: usize) -> Result<f64> {
        defined(self.summary.std_errors[j])
    }

    pub fn p(&self, j: usize) -> Result<f64> {
        defined(self.summary.p_values[j])
    }

    pub fn interval(&self, j: usize) -> Result<[f64; 2]> {
        defined(self.summary.intervals[j])
    }

    pub fn rss(&self) -> Result<f64> {
        defined(self.summary.deviance)
    }

    pub fn residuals(&self) -> Result<Array1<f64>> {
        Ok(self.fit.residuals(&self.rows.data()?)?)
    }
}

pub fn defined<T>(value: Option<T>) -> Result<T> {
    Ok(value.ok_or("a statistic is undefined")?)
}
