//! The numbers that are added to each row.

use std::ops::Range;

use leastwise::ndarray::{Array2, s};
use leastwise::table::NewRows;
use leastwise::{Error, Interval, Predictor, Result, SavedModel};

const ENDS: [&str; 4] =
    ["confidence_low", "confidence_high", "prediction_low", "prediction_high"];

pub struct Columns<'a> {
    model: &'a SavedModel,
    has_intervals: bool,
}

impl<'a> Columns<'a> {
    /// The columns that this model can give, and what the reader should know about them.
    pub fn new(model: &'a SavedModel, rows: &NewRows) -> (Self, Vec<String>) {
        let predictor = &model.predictor;
        let none =
            predictor.intervals(rows.x.slice(s![..0, ..]), None, model.level).err();
        let none = none.filter(|error| matches!(error, Error::Undefined { .. }));
        let medians = predictor.original_target().map(|name| {
            format!(
                "`predicted` is on the scale of {}; `median_{name}` takes it back to {name}, where \
                 it estimates the median and not the mean",
                predictor.names().target()
            )
        });
        let unweighted =
            rows.row_weights.iter().flatten().filter(|weight| weight.is_nan()).count();
        let unweighted = (unweighted > 0 && none.is_none()).then(|| {
            format!("{unweighted} rows have no weight above 0 of their own, and so no prediction interval")
        });
        let robust = predictor.has_robust_errors().then(|| {
            "the prediction intervals still take a new row's noise to be normal, and as large as any other's".into()
        });
        let notes = [none.as_ref().map(Error::to_string), medians, unweighted, robust];
        (
            Self { model, has_intervals: none.is_none() },
            notes.into_iter().flatten().collect(),
        )
    }

    pub fn predictor(&self) -> &'a Predictor {
        &self.model.predictor
    }

    pub fn names(&self) -> Vec<String> {
        let ends = || ENDS.iter().filter(|_| self.has_intervals);
        let mut names = Vec::from_iter(
            ["predicted"].iter().chain(ends()).map(|name| name.to_string()),
        );
        if let Some(target) = self.predictor().original_target() {
            names.push(format!("median_{target}"));
            names.extend(ends().map(|end| format!("{target}_{end}")));
        }
        names
    }

    /// One row for each of these rows, with NaN for what has no value in the original units.
    pub fn values(&self, rows: &NewRows, range: Range<usize>) -> Result<Array2<f64>> {
        let (predictor, x) = (self.predictor(), rows.x.slice(s![range.clone(), ..]));
        let intervals = if self.has_intervals {
            let own = rows.row_weights.as_ref().map(|all| all.slice(s![range]));
            let known = own.map(|own| {
                own.mapv(|weight| if weight.is_nan() { 1.0 } else { weight })
            });
            let mut intervals = predictor.intervals(
                x,
                known.as_ref().map(|it| it.view()),
                self.model.level,
            )?;
            let unweighted = intervals
                .iter_mut()
                .zip(own.iter().flatten())
                .filter(|(_, weight)| weight.is_nan());
            unweighted.for_each(|(interval, _)| interval.prediction = [f64::NAN; 2]);
            intervals
        } else {
            let point = |&fit: &f64| Interval {
                fit,
                confidence: [fit; 2],
                prediction: [fit; 2],
            };
            predictor.predict(x)?.iter().map(point).collect()
        };
        let each = if self.has_intervals { 1 + ENDS.len() } else { 1 };
        let mut values = Array2::zeros((x.nrows(), self.names().len()));
        for (mut row, interval) in values.rows_mut().into_iter().zip(intervals) {
            let original =
                (row.len() > each).then(|| predictor.in_original_units(interval));
            let spread = |Interval { fit, confidence: [a, b], prediction: [c, d] }| {
                [fit, a, b, c, d].into_iter().take(each)
            };
            row.iter_mut()
                .zip([interval].into_iter().chain(original).flat_map(spread))
                .for_each(|(cell, value)| *cell = value);
        }
        Ok(values)
    }
}
