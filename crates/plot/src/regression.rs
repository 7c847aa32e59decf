//! The standard pictures of a fit, shared by the command and the book.

use leastwise::ndarray::{Array1, Axis};
use leastwise::random::Random;
use leastwise::{Data, Diagnostics, Fit, Result};

use crate::{Chart, Colour, Point, number};

/// More dots than this only make a blot, and a large file.
const MOST_DOTS: usize = 2_000;
const CURVE_POINTS: usize = 200;

/// Charts of a fit and of its residuals.
///
/// Of more than 2,000 rows they show a sample, which includes the most extreme rows.
///
/// ```
/// use leastwise::{Model, datasets};
/// use leastwise_plot::{FitCharts, document};
///
/// let crash = datasets::motorcycle();
/// let data = crash.data()?;
/// let fit = Model::polynomial(8).fit(&data)?;
/// let charts = FitCharts::new(&fit, &data)?;
/// assert!(document(&[charts.fit(0.95)?, charts.residuals()]).contains("accel"));
/// # Ok::<(), leastwise::Error>(())
/// ```
pub struct FitCharts<'a> {
    fit: &'a Fit,
    data: &'a Data<'a>,
    diagnostics: Diagnostics,
    shown: Vec<usize>,
}

impl<'a> FitCharts<'a> {
    /// Charts of `fit`, which was fitted to `data`.
    pub fn new(fit: &'a Fit, data: &'a Data<'a>) -> Result<Self> {
        let diagnostics = fit.diagnostics(data)?;
        let shown = rows_to_show(&diagnostics);
        Ok(Self { fit, data, diagnostics, shown })
    }

    /// With one feature, the fitted curve and any intervals at `level` that it has.
    /// With more, each target against its prediction.
    pub fn fit(&self, level: f64) -> Result<Chart> {
        let (names, y) = (self.data.names(), self.data.y());
        let title = match self.data.rows() {
            rows if rows <= MOST_DOTS => "The fit".into(),
            rows => format!("The fit ({} of {rows} rows)", self.shown.len()),
        };
        if self.data.features() != 1 || names.is_factor(0) {
            let fitted = &self.diagnostics.fitted;
            let mut chart = self.against_fitted(names.target()).title(title);
            let ends = ends(fitted.iter().copied());
            chart.points(self.dots(|i| (fitted[i], y[i])));
            chart.line(ends.map(|end| (end, end))).legend("a perfect prediction");
            return Ok(chart);
        }

        let x = self.data.x().index_axis_move(Axis(1), 0);
        let [low, high] = ends(x.iter().copied());
        let grid = Array1::linspace(low, high, CURVE_POINTS);
        let inputs = grid.view().insert_axis(Axis(1));
        let mut chart = Chart::new(names.feature(0), names.target()).title(title);
        if let Ok(intervals) = self.fit.intervals(inputs, level) {
            let along = || grid.iter().copied().zip(&intervals);
            let percent = number(100.0 * level);
            let lower = along().rev().map(|(x, at)| (x, at.confidence[0]));
            chart
                .polygon(lower.chain(along().map(|(x, at)| (x, at.confidence[1]))))
                .colour(Colour::Fit)
                .width(0.0)
                .clipped()
                .legend(format!("{percent}% confidence"));
            for side in 0..2 {
                let edge = chart.line(along().map(|(x, at)| (x, at.prediction[side])));
                edge.width(1.0)
                    .dashed()
                    .clipped()
                    .legend(format!("{percent}% prediction"));
            }
        }
        chart.points(self.dots(|i| (x[i], y[i])));
        chart.line(grid.iter().zip(&self.fit.predict(inputs)?)).clipped();
        Ok(chart)
    }

    /// Residuals against predictions, where a bend or a funnel shows what the model misses.
    pub fn residuals(&self) -> Chart {
        let Diagnostics { fitted, residuals, .. } = &self.diagnostics;
        let mut chart = self.against_fitted(&self.residual_title()).title("Residuals");
        chart.horizontal(0.0);
        chart.points(self.dots(|i| (fitted[i], residuals[i])));
        chart
    }

    /// The normal quantile plot, if the fit has standardised residuals.
    pub fn quantiles(&self) -> Option<Chart> {
        let points = self.diagnostics.normal_quantiles();
        let ends = [points.first()?.0, points.last()?.0];
        let mut chart = Chart::new("Expected of normal noise", "Standardised residual")
            .title("Normal quantiles");
        // The tails are what one looks at, so only the middle is thinned.
        let (count, stride) = (points.len(), points.len().div_ceil(MOST_DOTS));
        let is_shown = |&i: &usize| i % stride == 0 || i.min(count - 1 - i) < 100;
        chart
            .line(ends.map(|end| (end, end)))
            .colour(Colour::Muted)
            .width(1.0)
            .dashed();
        chart.points((0..count).filter(is_shown).map(|i| points[i]));
        Some(chart)
    }

    /// Residuals against leverage. The rows with the largest of each are labelled by `name`.
    pub fn leverage(&self, name: impl Fn(usize) -> String) -> Chart {
        let Diagnostics { leverage, residuals, .. } = &self.diagnostics;
        let at = |i: usize| (leverage[i], residuals[i]);
        let mut chart = Chart::new("Leverage", self.residual_title())
            .title("Leverage")
            .including((0.0, 0.0));
        chart.horizontal(0.0);
        chart.points(self.dots(at));
        let mut notable = vec![largest(leverage, 0..leverage.len())];
        notable.extend(
            Some(largest(residuals, 0..residuals.len()))
                .filter(|&i| residuals[i] != 0.0),
        );
        notable.dedup();
        for row in notable {
            chart.point(at(row)).radius(2.9).label(name(row));
        }
        chart
    }

    fn residual_title(&self) -> String {
        format!("Residual in {}", self.data.names().target())
    }

    fn against_fitted(&self, y_title: &str) -> Chart {
        Chart::new(format!("Predicted {}", self.data.names().target()), y_title)
    }

    fn dots(&self, at: impl Fn(usize) -> Point) -> impl Iterator<Item = Point> {
        self.shown.iter().map(move |&row| at(row))
    }
}

fn ends(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let widen = |[low, high]: [f64; 2], value: f64| [low.min(value), high.max(value)];
    values.fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}

/// The first of `rows` whose value is furthest from 0.
fn largest(values: &Array1<f64>, rows: std::ops::Range<usize>) -> usize {
    let start = rows.start;
    rows.fold(
        start,
        |best, i| if values[i].abs() > values[best].abs() { i } else { best },
    )
}

/// Every row, or else a random one from each stretch and the extremes of a few longer stretches.
fn rows_to_show(Diagnostics { residuals, leverage, .. }: &Diagnostics) -> Vec<usize> {
    const EXTREMES: usize = 25;
    let rows = residuals.len();
    if rows <= MOST_DOTS {
        return (0..rows).collect();
    }
    let stretches = |count: usize| {
        let edge = move |k: usize| (k as u64 * rows as u64 / count as u64) as usize;
        (0..count).map(move |k| edge(k)..edge(k + 1))
    };
    let (mut random, mut is_shown) = (Random::new(0), vec![false; rows]);
    for stretch in stretches(MOST_DOTS - 2 * EXTREMES) {
        is_shown[stretch.start + random.below(stretch.len())] = true;
    }
    for stretch in stretches(EXTREMES) {
        is_shown[largest(residuals, stretch.clone())] = true;
        is_shown[largest(leverage, stretch)] = true;
    }
    (0..rows).filter(|&row| is_shown[row]).collect()
}
