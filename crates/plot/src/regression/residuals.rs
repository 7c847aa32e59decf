//! The charts that show what a fit misses, and which rows it leans on.

use super::FitCharts;
use super::sample::{MOST_DOTS, largest};
use super::smooth::trend;
use crate::{Chart, Colour};

/// A Cook's distance above this is commonly taken to be large (Cook and Weisberg, 1982).
const LARGE_DISTANCE: f64 = 1.0;
const ROW_TITLE: &str = "Row, in the file's order";

impl FitCharts<'_> {
    /// Residuals against predictions, where a bend or a funnel shows what the model misses.
    pub fn residuals(&self) -> Chart {
        let chart = self.against_fitted(&self.residual_title()).title("Residuals");
        self.with_residuals(chart, |row| self.diagnostics.fitted[row])
    }

    /// Residuals against their rows' order, where a drift or a wave shows that they are related.
    pub fn row_order(&self) -> Chart {
        let chart = Chart::new(ROW_TITLE, self.residual_title());
        self.with_residuals(chart.title("Residuals in order").integer_x(), position)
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
        let (leverage, residuals) = (&self.diagnostics.leverage, &self.residuals);
        let at = |row: usize| (leverage[row], residuals[row]);
        let mut chart = Chart::new("Leverage", self.residual_title())
            .title("Leverage")
            .including((0.0, 0.0));
        chart.horizontal(0.0);
        chart.points(self.dots(at));
        let worst = largest(&self.rows, |row| residuals[row].abs());
        let mut notable = vec![largest(&self.rows, |row| leverage[row])];
        notable.extend((residuals[worst] != 0.0).then_some(worst));
        notable.dedup();
        for row in notable {
            chart.point(at(row)).radius(2.9).label(name(row));
        }
        chart
    }

    /// Each row's Cook's distance, if the fit has them. The three largest are labelled by `name`.
    pub fn influence(&self, name: impl Fn(usize) -> String) -> Option<Chart> {
        let distances = &self.diagnostics.cooks_distance;
        let at = |row: usize| Some((position(row), distances[row]?));
        let mut unnamed = self.rows.clone();
        unnamed.retain(|&row| distances[row].is_some());
        if unnamed.is_empty() {
            return None;
        }
        let mut chart =
            Chart::new(ROW_TITLE, "Cook's distance").title("Influence").integer_x();
        let tips = self.sample.shown.iter().filter_map(|&row| at(row));
        chart.horizontal(LARGE_DISTANCE).clipped();
        chart.segments(tips.map(|tip| ((tip.0, 0.0), tip))).colour(Colour::Data);
        for _ in 0..unnamed.len().min(3) {
            let row = largest(&unnamed, |row| distances[row].unwrap_or(0.0));
            unnamed.retain(|&other| other != row);
            chart.point(at(row)?).radius(2.9).label(name(row));
        }
        Some(chart)
    }

    /// Adds the residuals against `x`, and their trend.
    fn with_residuals(&self, mut chart: Chart, x: impl Fn(usize) -> f64) -> Chart {
        let at = |row: usize| (x(row), self.residuals[row]);
        chart.horizontal(0.0);
        chart.points(self.dots(at));
        let fair = Vec::from_iter(self.sample.fair.iter().map(|&row| at(row)));
        if let Some(trend) = trend(&fair) {
            chart.line(trend).width(1.4).legend("local average");
        }
        chart
    }

    fn residual_title(&self) -> String {
        match self.data.row_weights() {
            Some(_) => "Residual × √weight".into(),
            None => format!("Residual in {}", self.data.names().target()),
        }
    }
}

/// People count rows from 1.
fn position(row: usize) -> f64 {
    (row + 1) as f64
}
