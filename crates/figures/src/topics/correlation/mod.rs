//! The figures, lab and numbers of `src/correlation.md`.

mod clouds;
mod retest;

use leastwise::correlation::{correlation, covariance, regression_line};
use leastwise::datasets::fathers_and_sons;
use leastwise::ndarray::{Array1, array};
use leastwise::standardize::{mean, standard_deviation};

use crate::prelude::*;
use clouds::{correlation_gallery, correlation_lab, correlation_traps};
use retest::correlation_retest;

pub const TOPIC: Topic = Topic {
    figures: named![
        correlation_galton,
        correlation_products,
        correlation_gallery,
        correlation_two_lines,
        correlation_retest,
        correlation_traps
    ],
    labs: named![correlation_lab],
    numbers,
};

/// Six feet, in inches.
const TALL: f64 = 72.0;
const HEIGHTS: std::ops::Range<f64> = 59.0..80.0;

fn numbers() -> Result<Numbers> {
    let (all, small) = (Pairs::galton(), Pairs::made_up());
    let (r, [b, w], [_, back]) = (all.r()?, all.line()?, all.swapped().line()?);
    let tall_fathers = all.with_x(|x| x >= TALL);
    let tall_sons = all.swapped().with_x(|x| x >= TALL);
    let galton = vec![
        ("sons", all.x.len() as f64),
        ("mean_father", mean(&all.x)),
        ("mean_son", mean(&all.y)),
        ("s_x", standard_deviation(&all.x)),
        ("s_y", standard_deviation(&all.y)),
        ("covariance", covariance(&all.x, &all.y)),
        ("covariance_in_cm", covariance(&(2.54 * &all.x), &(2.54 * &all.y))),
        ("r", r),
        ("r_squared", r * r),
        ("degrees", r.acos().to_degrees()),
        ("miss", standard_deviation(&(&all.y - w * &all.x))),
        ("b", b),
        ("w", w),
        ("back", back),
        ("inverse", 1.0 / w),
        ("tall_fathers", mean(&tall_fathers.x)),
        ("their_sons", mean(&tall_fathers.y)),
        ("their_sons_predicted", b + w * mean(&tall_fathers.x)),
        ("tall_sons", mean(&tall_sons.x)),
        ("their_fathers", mean(&tall_sons.y)),
        ("small_covariance", covariance(&small.x, &small.y)),
        ("small_r", small.r()?),
        ("final_mark", 65.0 + 0.6 * 15.0 * (80.0 - 60.0) / 10.0),
    ];
    Ok([galton, retest::numbers()?, clouds::numbers()?].concat())
}

/// Two columns of one length.
struct Pairs {
    x: Array1<f64>,
    y: Array1<f64>,
}

impl Pairs {
    fn galton() -> Self {
        let pairs = fathers_and_sons();
        Self { x: pairs.feature(0).to_owned(), y: pairs.y }
    }

    fn made_up() -> Self {
        Self { x: array![66.0, 68.0, 70.0, 72.0], y: array![67.0, 71.0, 66.0, 72.0] }
    }

    fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let (x, y): (Vec<_>, Vec<_>) = points.into_iter().unzip();
        Self { x: x.into(), y: y.into() }
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        zip(&self.x, &self.y).map(|(&x, &y)| (x, y))
    }

    fn swapped(&self) -> Self {
        Self { x: self.y.clone(), y: self.x.clone() }
    }

    fn with_x(&self, is_kept: impl Fn(f64) -> bool) -> Self {
        Self::of(self.points().filter(|&(x, _)| is_kept(x)))
    }

    fn centre(&self) -> Point {
        (mean(&self.x), mean(&self.y))
    }

    fn r(&self) -> Result<f64> {
        Ok(correlation(&self.x, &self.y).ok_or("a column never varies")?)
    }

    fn line(&self) -> Result<[f64; 2]> {
        Ok(regression_line(&self.x, &self.y).ok_or("a column never varies")?)
    }

    /// The centre of each strip of x, two inches wide, that holds at least ten pairs.
    fn strip_means(&self) -> Vec<Point> {
        let strip = |k| self.with_x(|x| (x / 2.0).floor() == f64::from(k));
        (30..40)
            .map(strip)
            .filter(|it| it.x.len() >= 10)
            .map(|it| it.centre())
            .collect()
    }
}

fn height_chart() -> Chart {
    Chart::new("Father (in)", "Son (in)")
        .height(300.0)
        .x_range(HEIGHTS)
        .y_range(HEIGHTS)
}

fn correlation_galton() -> Result<Figure> {
    let all = Pairs::galton();
    let [b, w] = all.line()?;
    let mut chart = height_chart();
    chart.points(all.points()).opacity(0.3);
    chart
        .curve(HEIGHTS, |x| x)
        .colour(Colour::Ink)
        .width(1.2)
        .dashed()
        .legend("as tall as his father");
    chart.curve(HEIGHTS, |x| b + w * x).legend("least squares");
    Ok(Figure::new([chart]).number("Slope", w))
}

/// Cuts the chart into four at the point of means.
fn quarter(chart: &mut Chart, (x, y): Point) {
    chart.vertical(x);
    chart.horizontal(y);
}

fn correlation_products() -> Result<Figure> {
    let (small, all) = (Pairs::made_up(), Pairs::galton());
    let product = |(x, y): Point, centre: Point| (x - centre.0) * (y - centre.1);

    let (centre, mut four) =
        (small.centre(), height_chart().title("Four made-up pairs"));
    four = four.x_range(65.0..73.0).y_range(65.0..73.0);
    for point in small.points() {
        let area = product(point, centre);
        let colour = if area > 0.0 { Colour::Data } else { Colour::Residual };
        four.rects([(centre, point)]).colour(colour);
        four.point(point).colour(colour);
        let middle = ((centre.0 + point.0) / 2.0, (centre.1 + point.1) / 2.0);
        four.text(middle, format!("{area:+}").replace('-', "−"));
    }
    quarter(&mut four, centre);

    let (positive, negative): (Vec<_>, Vec<_>) =
        all.points().partition(|&point| product(point, all.centre()) > 0.0);
    let counts = [positive.len(), negative.len()];
    let mut real = height_chart().title("Galton's pairs");
    real.points(positive).opacity(0.5).legend(format!("{} positive", counts[0]));
    real.points(negative)
        .colour(Colour::Residual)
        .hollow()
        .legend(format!("{} negative", counts[1]));
    quarter(&mut real, all.centre());
    Ok(Figure::new([four, real]).number("Positive products", counts[0] as f64))
}

fn correlation_two_lines() -> Result<Figure> {
    let all = Pairs::galton();
    let ([b, w], [back_b, back_w]) = (all.line()?, all.swapped().line()?);
    let (low, high) = (HEIGHTS.start, HEIGHTS.end);
    let panel = |title: &str, strip: &dyn Fn(f64) -> (Point, Point)| {
        let mut chart = height_chart().title(title);
        let every_other = [60.0, 64.0, 68.0, 72.0, 76.0].map(strip);
        chart.rects(every_other).colour(Colour::Muted).width(0.0).opacity(0.5);
        chart.points(all.points()).opacity(0.25).radius(1.8);
        chart
    };

    let mut forwards = panel("Predicting the son", &|x| ((x, low), (x + 2.0, high)));
    forwards.curve(HEIGHTS, |x| b + w * x).legend("sons on fathers");
    forwards
        .points(all.strip_means())
        .colour(Colour::Ink)
        .radius(3.5)
        .legend("strip means");

    let mut backwards =
        panel("Predicting the father", &|y| ((low, y), (high, y + 2.0)));
    backwards
        .curve(HEIGHTS, |x| b + w * x)
        .dashed()
        .width(1.2)
        .legend("the first line");
    backwards
        .line([low, high].map(|y| (back_b + back_w * y, y)))
        .colour(Colour::Second)
        .legend("fathers on sons");
    let means = all.swapped().strip_means().into_iter().map(|(y, x)| (x, y));
    backwards.points(means).colour(Colour::Ink).radius(3.5);
    Ok(Figure::new([forwards, backwards]).number("Product of the slopes", w * back_w))
}
