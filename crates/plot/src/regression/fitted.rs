//! The chart of the fit itself, whose form depends on the features.

use leastwise::Result;
use leastwise::ndarray::{Array1, Array2};
use leastwise::random::Random;

use super::curves::{Curve, confidence, draw_groups, draw_lone_curve, with_headroom};
use super::groups::{Group, groups, split_largest};
use super::{FitCharts, calendar, ends};
use crate::{Chart, Colour};

const CURVE_POINTS: usize = 200;
/// A chart of more means than this would be too tall.
const MOST_MEANS: usize = 20;

/// The features of a fit that can be drawn in full.
struct Layout {
    number: Option<usize>,
    factors: Vec<usize>,
}

impl FitCharts<'_> {
    /// The fit over the data, with any intervals at `level` that it has.
    ///
    /// One number and up to two factors give a curve for each level, and factors alone the mean of
    /// each level. Any other features give each target against its prediction.
    pub fn fit(&self, level: f64) -> Result<Chart> {
        let (factors, numbers): (Vec<usize>, Vec<usize>) =
            (0..self.data.features()).partition(|&j| self.data.names().is_factor(j));
        let layout = Layout { number: numbers.first().copied(), factors };
        match (&numbers[..], layout.factors.len()) {
            (&[number], 0..=2) => self.curves(number, &layout, level),
            ([], 1..=2) => self.means(&layout, level),
            _ => Ok(self.observed_against_predicted()),
        }
    }

    fn observed_against_predicted(&self) -> Chart {
        let (fitted, y) = (&self.diagnostics.fitted, self.data.y());
        let mut chart = self.against_fitted(self.data.names().target());
        let ends = ends(self.rows.iter().map(|&row| fitted[row]));
        chart.points(self.dots(|row| (fitted[row], y[row])));
        chart.line(ends.map(|end| (end, end))).legend("a perfect prediction");
        chart.title(self.title(self.sample.shown.len()))
    }

    fn curves(&self, number: usize, layout: &Layout, level: f64) -> Result<Chart> {
        let (names, all_x, y) = (self.data.names(), self.data.x(), self.data.y());
        let x = all_x.column(number);
        // A gap that the fit filled has no place along the axis.
        let placed =
            Vec::from_iter(self.rows.iter().copied().filter(|&i| !x[i].is_nan()));
        let groups = groups(self.data, &layout.factors, &placed);
        let dots = |group: &Group| self.shown_of(group).map(|i| (x[i], y[i])).collect();
        let curve = |group: &Group| {
            let [low, high] = ends(group.rows.iter().map(|&row| x[row]));
            self.curve(layout, group, Array1::linspace(low, high, CURVE_POINTS), level)
        };
        let drawn = groups.iter().flat_map(|group| self.shown_of(group)).count();
        let title = match &layout.factors[..] {
            [] => self.title(drawn),
            factors => format!("{}, by {}", self.title(drawn), self.names_of(factors)),
        };
        let mut chart = Chart::new(names.feature(number), names.target()).title(title);
        if names.is_date(number) {
            chart.x.ticks = calendar::ticks(ends(placed.iter().map(|&row| x[row])));
        }
        match &groups[..] {
            [all] if layout.factors.is_empty() => {
                let has_one_noise = self.data.row_weights().is_none();
                draw_lone_curve(
                    &mut chart,
                    dots(all),
                    curve(all)?,
                    level,
                    has_one_noise,
                );
            }
            _ => draw_groups(&mut chart, groups, &dots, &curve, level)?,
        }
        Ok(with_headroom(chart, ends(placed.iter().map(|&row| y[row]))))
    }

    fn means(&self, layout: &Layout, level: f64) -> Result<Chart> {
        let (names, y) = (self.data.names(), self.data.y());
        let (groups, rest) =
            split_largest(groups(self.data, &layout.factors, &self.rows), MOST_MEANS);
        let (mut dots, mut means, mut bars) = (Vec::new(), Vec::new(), Vec::new());
        let mut random = Random::new(0);
        for (group, place) in groups.iter().zip((0..).map(f64::from)) {
            // Jitter keeps equal targets from hiding each other.
            let mut jitter = || (random.below(101) as f64 - 50.0) / 200.0;
            dots.extend(self.shown_of(group).map(|row| (y[row], place + jitter())));
            let Curve { points, intervals } =
                self.curve(layout, group, Array1::zeros(1), level)?;
            means.push((points[0].1, place));
            let ends = intervals.map(|all| all[0].confidence);
            bars.extend(ends.map(|[low, high]| ((low, place), (high, place))));
        }
        let title = match rest.len() {
            0 => self.title(dots.len()),
            more => format!(
                "The fit ({MOST_MEANS} largest of {} groups)",
                MOST_MEANS + more
            ),
        };
        let mut chart =
            Chart::categories(names.target(), groups.iter().map(|it| &it.name));
        chart.y.title = self.names_of(&layout.factors);
        chart.height = chart.height.max(Chart::diagram().height);
        chart.points(dots).opacity(0.45);
        if !bars.is_empty() {
            chart
                .segments(bars)
                .colour(Colour::Fit)
                .width(1.8)
                .legend(confidence(level));
        }
        chart.points(means).colour(Colour::Fit).radius(3.4).legend("fitted mean");
        Ok(chart.title(title))
    }

    /// The predictions for a `group`, at each of `xs` if there is a number among the features.
    fn curve(
        &self,
        layout: &Layout,
        group: &Group,
        xs: Array1<f64>,
        level: f64,
    ) -> Result<Curve> {
        let mut inputs = Array2::zeros((xs.len(), self.data.features()));
        for (&j, &level) in layout.factors.iter().zip(&group.levels) {
            inputs.column_mut(j).fill(level as f64);
        }
        if let Some(j) = layout.number {
            inputs.column_mut(j).assign(&xs);
        }
        Ok(Curve {
            points: xs.into_iter().zip(self.fit.predict(inputs.view())?).collect(),
            intervals: self.fit.intervals(inputs.view(), level).ok(),
        })
    }

    fn shown_of(&self, group: &Group) -> impl Iterator<Item = usize> {
        let shown = self.sample.shown.iter().copied();
        shown.filter(|row| group.rows.binary_search(row).is_ok())
    }

    fn names_of(&self, factors: &[usize]) -> String {
        Vec::from_iter(factors.iter().map(|&j| self.data.names().feature(j)))
            .join(" and ")
    }

    fn title(&self, drawn: usize) -> String {
        match self.rows.len() {
            rows if rows == drawn => "The fit".into(),
            rows => format!("The fit ({drawn} of {rows} rows)"),
        }
    }
}
