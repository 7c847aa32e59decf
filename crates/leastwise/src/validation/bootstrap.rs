//! Standard errors by refitting to resamples of the rows (Efron, 1979).

use crate::base::error::{Error, Result};
use crate::base::random::Random;
use crate::data::{Data, Dataset};
use crate::design::Inputs;
use crate::kernel::map_in_parallel;
use crate::model::{Fit, Model};
use crate::textbook::resampling::resample;
use ndarray::{Array2, ArrayView1, ShapeBuilder};

/// The most resamples, and the most coefficients to keep over all of them.
const MOST_RESAMPLES: usize = 1_000_000;
const MOST_COEFFICIENTS: usize = 50_000_000;

/// Refits a model to rows drawn with replacement, or to whole [clusters](Data::clustered).
///
/// Each resample has its own stream of random numbers, so the result depends on the seed and never
/// on the number of threads.
///
/// ```
/// use leastwise::{Bootstrap, Model, datasets};
///
/// let fit = Bootstrap::new(2_000, 1).fit(&Model::linear(), &datasets::cats().data()?)?;
/// assert!(fit.summary()?.std_errors[1].is_some_and(|error| (0.29..0.33).contains(&error)));
/// assert!(fit.resamples().is_some_and(|resamples| resamples.failed == 0));
/// # Ok::<(), leastwise::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bootstrap {
    resamples: usize,
    seed: u64,
}

impl Bootstrap {
    /// This many resamples. A few hundred do for standard errors, and a few thousand for intervals.
    pub fn new(resamples: usize, seed: u64) -> Self {
        Self { resamples, seed }
    }

    /// How many resamples it draws.
    pub fn resamples(&self) -> usize {
        self.resamples
    }

    /// The fit to all the rows, with the resamples' standard errors and percentile intervals. They
    /// keep its knots and fills, so that their coefficients mean the same. One that cannot be
    /// fitted, such as one that lacks a level, is counted in the summary.
    pub fn fit(&self, model: &Model, data: &Data) -> Result<Fit> {
        self.fit_reporting(model, data, &|| ())
    }

    /// The same, calling `done` after each resample.
    pub fn fit_reporting(
        &self,
        model: &Model,
        data: &Data,
        done: &(dyn Fn() + Sync),
    ) -> Result<Fit> {
        if let Some(rows) = data.counted_rows() {
            return self.fit_reporting(model, &data.select(&rows).data()?, done);
        }
        let (fit, (_, inputs)) = (model.fit(data)?, model.design(data)?);
        fit.require_noise("bootstrap standard errors")?;
        let most = MOST_RESAMPLES.min(MOST_COEFFICIENTS / fit.coefficients().len());
        if !(2..=most).contains(&self.resamples) {
            return Err(Error::bad(
                "the number of resamples",
                self.resamples,
                format!("from 2 to {most}"),
            ));
        }
        let clusters = data.clusters().map(|_| data.cluster_rows());
        if clusters.as_ref().is_some_and(|all| all.len() < 2) {
            let reason = "all the rows are in one cluster, and at least two are needed";
            return Err(Error::Undefined {
                quantity: "bootstrap standard errors",
                reason,
            });
        }
        let refit = |mut random: Random| {
            let rows = match &clusters {
                Some(all) => resample(all.len(), &mut random)
                    .iter()
                    .flat_map(|&it| &all[it])
                    .copied()
                    .collect(),
                None => resample(data.rows(), &mut random),
            };
            let drawn = select(&inputs, &rows);
            let refit = drawn.data().and_then(|drawn| {
                fit.refit(model, &Inputs::new(drawn.x().into(), &drawn))
            });
            done();
            refit
        };
        let mut random = Random::new(self.seed);
        let refits = map_in_parallel(
            (0..self.resamples).map(|_| random.fork()).collect(),
            refit,
        );
        let units = clusters
            .as_ref()
            .map_or("the rows".into(), |all| format!("{} clusters", all.len()));
        let description = format!(
            "from {} resamples of {units}, seed {}, with percentile intervals",
            self.resamples, self.seed
        );
        fit.with_refits(refits, description, clusters.map(|all| all.len() - 1))
    }
}

fn select(inputs: &Inputs, rows: &[usize]) -> Dataset {
    let pick = |values: ArrayView1<f64>| rows.iter().map(|&i| values[i]).collect();
    let x = Array2::from_shape_fn((rows.len(), inputs.target()).f(), |(i, j)| {
        inputs.x[[rows[i], j]]
    });
    Dataset {
        row_weights: inputs.row_weights.map(pick),
        ..Dataset::new(x, pick(inputs.y))
    }
}
