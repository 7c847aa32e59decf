//! Drawing fitted curves and their bands over the data.

use leastwise::{Interval, Result};

use super::ends;
use super::groups::{Group, Look, split_largest};
use crate::{Chart, Colour, Point, number};

/// Past these counts, bands hide each other and grey lines merge.
const MOST_BANDS: usize = 3;
const MOST_GREY_LINES: usize = 50;
/// The axis grows to hold curves and bands, by up to this many times the range of the targets
/// on each side. Any more, and a wild polynomial would flatten the data to a line.
const MOST_HEADROOM: f64 = 2.0;

/// A group's fitted curve, over the range of its own rows.
pub struct Curve {
    pub points: Vec<Point>,
    pub intervals: Option<Vec<Interval>>,
}

/// A prediction interval depends on the new row's weight, so it needs one size of noise for all.
pub fn draw_lone_curve(
    chart: &mut Chart,
    dots: Vec<Point>,
    curve: Curve,
    level: f64,
    has_one_noise: bool,
) {
    curve.draw_band(chart, Colour::Fit, level);
    if has_one_noise && let Some(edges) = curve.edges(|at| at.prediction) {
        let name = format!("{}% prediction", number(100.0 * level));
        for edge in edges {
            chart.line(edge).width(1.0).dashed().clipped().legend(&name);
        }
    }
    chart.points(dots);
    chart.line(curve.points).clipped();
}

/// Each group in its own colour, or if there are too many, the largest few over the rest in grey.
pub fn draw_groups(
    chart: &mut Chart,
    groups: Vec<Group>,
    dots: &dyn Fn(&Group) -> Vec<Point>,
    curve: &dyn Fn(&Group) -> Result<Curve>,
    level: f64,
) -> Result<()> {
    // All the dots are sized as one scatter of that many would be.
    let all_dots = Chart::default().points(groups.iter().flat_map(dots)).style;
    let crossed = Look::crossed(&groups);
    let count = crossed.as_ref().map_or(Colour::SERIES.len(), Vec::len);
    let (groups, rest) = split_largest(groups, count);
    let looks = crossed.unwrap_or_else(|| (0..groups.len()).map(Look::nth).collect());

    if !rest.is_empty() {
        chart
            .points(rest.iter().flat_map(dots))
            .colour(Colour::Muted)
            .radius(all_dots.radius)
            .faint();
    }
    for group in rest.iter().take(MOST_GREY_LINES) {
        let line = chart.line(curve(group)?.points).colour(Colour::Muted);
        line.faint().clipped().legend(format!("{} more, in grey", rest.len()));
    }
    let curves = groups.iter().map(curve).collect::<Result<Vec<_>>>()?;
    for ((group, look), curve) in groups.iter().zip(&looks).zip(&curves) {
        if groups.len() <= MOST_BANDS {
            curve.draw_band(chart, look.colour, level);
        }
        look.dots(chart.points(dots(group)))
            .radius(all_dots.radius)
            .opacity(all_dots.opacity);
    }
    for ((group, look), curve) in groups.iter().zip(&looks).zip(curves) {
        look.line(chart.line(curve.points)).clipped().legend(&group.name);
    }
    Ok(())
}

impl Curve {
    /// The lower and the upper edge of one of its intervals.
    fn edges(&self, of: fn(&Interval) -> [f64; 2]) -> Option<[Vec<Point>; 2]> {
        let along = self.points.iter().zip(self.intervals.as_ref()?);
        Some(
            [0, 1].map(|side| {
                along.clone().map(|(&(x, _), at)| (x, of(at)[side])).collect()
            }),
        )
    }

    fn draw_band(&self, chart: &mut Chart, colour: Colour, level: f64) {
        if let Some([lower, upper]) = self.edges(|at| at.confidence) {
            let band = chart.polygon(lower.into_iter().rev().chain(upper));
            band.colour(colour).width(0.0).clipped().legend(confidence(level));
        }
    }
}

/// Widens the axes to hold every mark, as far as targets from `low` to `high` stay readable.
pub fn with_headroom(chart: Chart, [low, high]: [f64; 2]) -> Chart {
    let points = || chart.marks.iter().flat_map(|mark| mark.shape.extent());
    let ([left, right], [bottom, top]) =
        (ends(points().map(|it| it.0)), ends(points().map(|it| it.1)));
    let room = MOST_HEADROOM * (high - low);
    chart
        .including((left, bottom.max(low - room)))
        .including((right, top.min(high + room)))
}

pub fn confidence(level: f64) -> String {
    format!("{}% confidence", number(100.0 * level))
}
