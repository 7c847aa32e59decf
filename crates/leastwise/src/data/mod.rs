//! Features, targets and row weights: [`Dataset`] owns them, and [`Data`] borrows and checks them.

mod dataset;
mod matching;
mod names;
mod recipe;

pub use dataset::Dataset;
pub use names::Names;
pub use recipe::{Kind, Notation};
pub(crate) use recipe::{Recipe, SourceColumn};

use crate::base::error::{Error, Result};
use crate::kernel::{Extent, extents};
use ndarray::{
    Array2, ArrayBase, ArrayRef1, ArrayView1, ArrayView2, Axis, CowRepr, Ix1, Ix2,
    ViewRepr,
};

/// An `ArrayView`, spelt out so that the compiler may shorten its lifetime.
pub(crate) type View<'a, D> = ArrayBase<ViewRepr<&'a f64>, D, f64>;

/// Borrowed where possible, and copied only if something had to change.
pub(crate) type Matrix<'a> = ArrayBase<CowRepr<'a, f64>, Ix2, f64>;

/// Borrowed features and targets, known to be finite, not empty, and of matching length.
///
/// ```
/// use leastwise::{Data, ndarray::array};
///
/// let x = array![[1.0, 0.5], [2.0, f64::NAN]];
/// let y = array![3.0, 5.0];
/// let error = Data::new(x.view(), y.view()).unwrap_err();
/// assert!(error.to_string().starts_with("row 2 of column `x2` is NaN"));
/// ```
#[derive(Debug, Clone)]
pub struct Data<'a> {
    x: View<'a, Ix2>,
    y: View<'a, Ix1>,
    row_weights: Option<View<'a, Ix1>>,
    clusters: Option<&'a [usize]>,
    names: Names,
    /// The extent of each feature, and last of the target.
    extents: Vec<Extent>,
}

impl<'a> Data<'a> {
    /// Checks an N × D table of features and its N targets. Nothing is copied.
    pub fn new(x: ArrayView2<'a, f64>, y: ArrayView1<'a, f64>) -> Result<Self> {
        Self::checked(x, y, Names::default())
    }

    /// As [`Data::new`], for a single feature.
    pub fn one_feature(x: ArrayView1<'a, f64>, y: ArrayView1<'a, f64>) -> Result<Self> {
        Self::new(x.insert_axis(Axis(1)), y)
    }

    /// Gives the columns names, which summaries and error messages then use, and by which a fit
    /// finds its columns in other data. A factor stays a factor.
    pub fn named(self, names: Names) -> Result<Self> {
        require_count(&names, self.features())?;
        let names = names.replacing(&self.names);
        names.check_cells(self.x, false)?;
        Ok(Self { names, ..self })
    }

    /// Makes each row count in proportion to its weight, which should be inversely proportional
    /// to the variance of its noise, as in R's `lm`. A weight of 0 leaves the row out.
    ///
    /// ```
    /// use leastwise::{Data, Model, ndarray::array};
    ///
    /// let (x, y, w) = (array![1.0, 2.0], array![10.0, 20.0], array![3.0, 1.0]);
    /// let data = Data::one_feature(x.view(), y.view())?.weighted(w.view())?;
    /// assert_eq!(Model::polynomial(0).fit(&data)?.coefficients()[0], 12.5);
    /// # Ok::<(), leastwise::Error>(())
    /// ```
    pub fn weighted(self, row_weights: ArrayView1<'a, f64>) -> Result<Self> {
        if row_weights.len() != self.rows() {
            let expected = format!("the number of rows, {}", self.rows());
            return Err(Error::bad(
                "the number of row weights",
                row_weights.len(),
                expected,
            ));
        }
        let extent = extents(row_weights.insert_axis(Axis(1)))[0];
        if !extent.mean.is_finite() {
            require_finite(&row_weights, "(weights)")?;
        }
        if extent.min < 0.0 {
            let row = row_weights.iter().position(|&weight| weight < 0.0).unwrap_or(0);
            return Err(Error::NegativeWeight { row, value: row_weights[row] });
        }
        if extent.max == 0.0 {
            let reason = "every row has a weight of 0, so none is left to fit";
            return Err(Error::Undefined { quantity: "the coefficients", reason });
        }
        Ok(Self { row_weights: Some(row_weights), ..self })
    }

    /// Says which rows belong together, such as the weighings of one chick, by giving them the same
    /// number. Folds and resamples then take whole clusters, and
    /// [`Errors::Clustered`](crate::Errors::Clustered) allows for them.
    pub fn clustered(self, clusters: &'a [usize]) -> Result<Self> {
        if clusters.len() != self.rows() {
            let expected = format!("the number of rows, {}", self.rows());
            return Err(Error::bad(
                "the number of cluster labels",
                clusters.len(),
                expected,
            ));
        }
        Ok(Self { clusters: Some(clusters), ..self })
    }

    fn checked(
        x: ArrayView2<'a, f64>,
        y: ArrayView1<'a, f64>,
        names: Names,
    ) -> Result<Self> {
        if x.nrows() != y.len() {
            return Err(Error::RowCount { features: x.nrows(), targets: y.len() });
        }
        if y.is_empty() {
            return Err(Error::Empty);
        }
        require_count(&names, x.ncols())?;
        let extents = [extents(x), extents(y.insert_axis(Axis(1)))].concat();
        let may_be_infinite = extents.iter().any(|extent| !extent.mean.is_finite());
        names.check_cells(x, may_be_infinite)?;
        if may_be_infinite {
            require_finite(&y, names.target())?;
        }
        Ok(Self { x, y, row_weights: None, clusters: None, names, extents })
    }

    /// The features, one row per observation.
    pub fn x(&self) -> ArrayView2<'a, f64> {
        self.x
    }

    /// The targets.
    pub fn y(&self) -> ArrayView1<'a, f64> {
        self.y
    }

    /// The weight of each row, unless all count alike.
    pub fn row_weights(&self) -> Option<ArrayView1<'a, f64>> {
        self.row_weights
    }

    /// The cluster of each row, if the rows have clusters.
    pub fn clusters(&self) -> Option<&'a [usize]> {
        self.clusters
    }

    /// The rows of each cluster, in the order in which the clusters first appear. A row with no
    /// cluster is one by itself.
    pub fn cluster_rows(&self) -> Vec<Vec<usize>> {
        let mut all = indexmap::IndexMap::<usize, Vec<usize>>::new();
        for row in 0..self.rows() {
            all.entry(self.clusters.map_or(row, |clusters| clusters[row]))
                .or_default()
                .push(row);
        }
        all.into_values().collect()
    }

    /// N, the number of rows.
    pub fn rows(&self) -> usize {
        self.x.nrows()
    }

    /// D, the number of features.
    pub fn features(&self) -> usize {
        self.x.ncols()
    }

    /// What the columns are called.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// A copy of the given rows. Panics, as indexing does, if one is out of range.
    pub fn select(&self, rows: &[usize]) -> Dataset {
        let shape = (rows.len(), self.features());
        let pick = |values: ArrayView1<f64>| rows.iter().map(|&i| values[i]).collect();
        Dataset {
            x: Array2::from_shape_fn(shape, |(i, j)| self.x[[rows[i], j]]),
            y: pick(self.y),
            row_weights: self.row_weights.map(pick),
            clusters: self.clusters.map(|all| rows.iter().map(|&i| all[i]).collect()),
            names: self.names.clone(),
        }
    }

    /// The rows whose weight is above 0, unless that is all of them.
    pub(crate) fn counted_rows(&self) -> Option<Vec<usize>> {
        let row_weights =
            self.row_weights.filter(|all| all.iter().any(|&weight| weight == 0.0))?;
        Some((0..self.rows()).filter(|&i| row_weights[i] > 0.0).collect())
    }

    /// The extent of each feature, and last of the target. A gap makes the mean NaN.
    pub(crate) fn extents(&self) -> &[Extent] {
        &self.extents
    }
}

fn require_count(names: &Names, expected: usize) -> Result<()> {
    match names.count() {
        Some(found) if found != expected => {
            Err(Error::FeatureCount { expected, found })
        }
        _ => Ok(()),
    }
}

/// Names the first value that is NaN or infinite, if there is one.
pub(crate) fn require_finite(values: &ArrayRef1<f64>, column: &str) -> Result<()> {
    match values.iter().position(|value| !value.is_finite()) {
        Some(row) => {
            Err(Error::NotFinite { row, column: column.into(), value: values[row] })
        }
        None => Ok(()),
    }
}
