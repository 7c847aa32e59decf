//! The marks on each chart, against values from R.

use leastwise::datasets::CATS_CSV;
use leastwise::ndarray::Array1;
use leastwise::random::Random;
use leastwise::table::Reader;
use leastwise::{Data, Model};

use super::{FitCharts, calendar, smooth};
use crate::frame::Frame;
use crate::mark::Shape;
use crate::{Chart, Colour, Mark, Point, document};

fn charts_of(reader: Reader, model: Model, csv: &str) -> Vec<Chart> {
    let frame = reader.parse(csv).unwrap();
    let data = frame.data().unwrap();
    let fit = model.fit(&data).unwrap();
    let name = |row: usize| format!("line {}", frame.lines[row]);
    FitCharts::new(&fit, &data).unwrap().all(0.95, name).unwrap()
}

fn charts(formula: &str, csv: &str) -> Vec<Chart> {
    charts_of(Reader::formula(formula).unwrap(), Model::linear(), csv)
}

fn named<'a>(chart: &'a Chart, legend: &str) -> Option<&'a Mark> {
    chart.marks.iter().find(|mark| mark.legend.as_deref() == Some(legend))
}

fn points(chart: &Chart, legend: &str) -> Vec<Point> {
    named(chart, legend).expect(legend).shape.extent()
}

fn dots(chart: &Chart) -> Vec<Point> {
    let scatters = chart.marks.iter().filter(|it| matches!(it.shape, Shape::Points(_)));
    scatters.flat_map(|mark| mark.shape.extent()).collect()
}

/// A file with a number `x`, a target `y`, and factors `a` and `b` with this many levels.
fn grouped(rows: usize, a: usize, b: usize) -> String {
    let mut random = Random::new(1);
    let row =
        |i: usize| format!("{i},{},a{},b{}\n", random.below(100), i % a, i / a % b);
    "x,y,a,b\n".to_owned() + &String::from_iter((0..rows).map(row))
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-5, "{found} is not {expected}");
}

#[test]
fn each_level_has_its_own_line_over_its_own_rows() {
    let fit = &charts("Hwt ~ Bwt * Sex", CATS_CSV)[0];
    for (sex, heaviest, slope) in [("F", 3.0, 2.636414), ("M", 3.9, 4.312679)] {
        let line = points(fit, sex);
        let (first, last) = (line[0], line[line.len() - 1]);
        assert_near(first.0, 2.0);
        assert_near(last.0, heaviest);
        assert_near((last.1 - first.1) / (last.0 - first.0), slope);
    }
    let [female, male] = ["F", "M"].map(|sex| named(fit, sex).unwrap().style);
    assert!(female.colour != male.colour && female.dash != male.dash);
    assert_eq!(dots(fit).len(), 144);
}

#[test]
fn two_factors_share_out_colour_and_pattern() {
    let fit = &charts("y ~ x + b + a", &grouped(200, 5, 2))[0];
    let style = |name| named(fit, name).unwrap().style;
    let (base, other_b, other_a) = (style("b0, a0"), style("b1, a0"), style("b0, a4"));
    assert!(base.colour == other_b.colour && base.dash != other_b.dash);
    assert!(base.colour != other_a.colour && base.dash == other_a.dash);
}

#[test]
fn of_many_levels_the_largest_are_named() {
    let csv = grouped(300, 100, 1) + "7,50,a99,b0\n";
    let fit = &charts("y ~ x + a", &csv)[0];
    assert!(named(fit, "a99").is_some() && named(fit, "a98").is_none());
    assert_eq!(named(fit, "94 more, in grey").unwrap().style.colour, Colour::Muted);
    assert_eq!(dots(fit).len(), 301);

    let means = &charts("y ~ a", &csv)[0];
    assert_eq!(means.title, "The fit (20 largest of 100 groups)");
    assert_eq!(means.y.categories.last().unwrap(), "a99");
}

#[test]
fn a_lone_factor_shows_its_means() {
    let fit = &charts("Hwt ~ Sex", CATS_CSV)[0];
    assert_eq!(fit.y.categories, ["F", "M"]);
    let (means, bars) = (points(fit, "fitted mean"), points(fit, "95% confidence"));
    assert_near(means[0].0, 9.202128);
    assert_near(means[1].0, 11.322680);
    assert_near(bars[0].0, 8.559519);
}

#[test]
fn bands_stay_inside_the_axes() {
    for (formula, csv) in
        [("Hwt ~ Bwt", CATS_CSV), ("y ~ x", "x,y\n1,1\n2,3\n3,2\n4,5\n5,5\n")]
    {
        let fit = &charts(formula, csv)[0];
        let axis = Frame::new(fit).y;
        assert!(named(fit, "95% prediction").is_some());
        for (_, y) in fit.marks.iter().flat_map(|mark| mark.shape.extent()) {
            assert!(axis.low < y && y < axis.high, "{formula}: {y}");
        }
    }
}

#[test]
fn a_wild_curve_does_not_flatten_the_data() {
    let csv = "x,y\n1,0\n2,1\n3,0\n4,1\n5,0\n6,1\n7,0\n100,1\n";
    let axis = Frame::new(&charts("y ~ poly(x, 6)", csv)[0]).y;
    assert!(axis.high - axis.low < 6.0);
}

#[test]
fn the_trend_is_that_of_r() {
    let trend = points(&charts("Hwt ~ Bwt", CATS_CSV)[1], "local average");
    assert_near(trend[0].1, 0.373245);
    assert_near(trend[trend.len() - 1].1, 0.468454);
}

#[test]
fn the_trend_of_a_line_is_that_line_in_any_units() {
    let mut random = Random::new(2);
    for unit in [1e-200, 1.0, 1e200] {
        let xs = (0..100).map(|_| random.below(1000) as f64);
        let line = Vec::from_iter(xs.map(|x| (x * unit, 3.0 - 2.0 * x)));
        for (x, y) in smooth::trend(&line).unwrap() {
            assert_near(y, 3.0 - 2.0 * x / unit);
        }
    }
}

#[test]
fn the_most_influential_rows_are_named() {
    let influence = &charts("Hwt ~ Bwt", CATS_CSV)[5];
    let labelled =
        Vec::from_iter(influence.marks.iter().filter(|it| it.label.is_some()));
    let labels = Vec::from_iter(labelled.iter().filter_map(|it| it.label.as_deref()));
    assert_eq!(labels, ["line 145", "line 141", "line 136"]);
    assert_near(labelled[0].shape.extent()[0].1, 0.329844);
}

#[test]
fn a_penalised_fit_has_no_intervals_quantiles_or_distances() {
    for formula in ["Hwt ~ Bwt", "Hwt ~ Sex", "Hwt ~ Bwt + Sex"] {
        let reader = Reader::formula(formula).unwrap();
        let all = charts_of(reader, Model::linear().ridge(1.0), CATS_CSV);
        let titles = Vec::from_iter(all.iter().map(|chart| chart.title.as_str()));
        assert_eq!(titles[1..], ["Residuals", "Residuals in order", "Leverage"]);
        assert!(named(&all[0], "95% confidence").is_none());
    }
}

#[test]
fn a_filled_gap_is_counted_and_not_drawn() {
    let reader = Reader::formula("Hwt ~ Bwt + Sex").unwrap().fill();
    let all = charts_of(reader, Model::linear(), &CATS_CSV.replace(",3.5,", ",,"));
    assert_eq!(all[0].title, "The fit (139 of 144 rows), by Sex");
    assert_eq!(dots(&all[1]).len(), 144);
    assert!(!document(&all).contains("NaN"));
}

#[test]
fn weights_scale_the_residuals_and_a_zero_hides_its_row() {
    let [x, y, w] =
        [[1., 2., 3., 4.], [0., 5., 900., 0.], [1., 4., 0., 0.]].map(Array1::from_iter);
    let data =
        Data::one_feature(x.view(), y.view()).unwrap().weighted(w.view()).unwrap();
    let fit = Model::polynomial(0).fit(&data).unwrap();
    let charts = FitCharts::new(&fit, &data).unwrap();
    // The weighted mean is 4.
    assert_eq!(dots(&charts.row_order()), [(1.0, -4.0), (2.0, 2.0)]);
    let fit = charts.fit(0.95).unwrap();
    assert!(
        named(&fit, "95% confidence").is_some()
            && named(&fit, "95% prediction").is_none()
    );
}

#[test]
fn a_large_file_is_sampled_but_its_outlier_does_not_bend_the_trend() {
    let all = charts("y ~ x + a", &(grouped(30_000, 3, 1) + "15000,30000,a0,b0\n"));
    assert!(
        dots(&all[0]).len() <= 2_000 && dots(&all[0]).contains(&(15_000.0, 30_000.0))
    );
    assert!(points(&all[3], "local average").iter().all(|(_, y)| y.abs() < 10.0));
    assert!(document(&all).len() < 1_000_000);
}

#[test]
fn dates_are_labelled_as_dates() {
    let csv = "day,y\n2023-11-20,1\n2024-02-11,3\n2024-03-05,2\n2024-08-30,5\n";
    assert!(document(&charts("y ~ day", csv)[..1]).contains("2024-05"));

    // Day 19,723 is 2024-01-01.
    let labels = |days: f64| {
        let ticks = calendar::ticks([19_723.0, 19_723.0 + days]).unwrap();
        assert_eq!(ticks[0].0, 19_723.0);
        Vec::from_iter(ticks.into_iter().map(|tick| tick.1))
    };
    assert_eq!(labels(0.125), ["00:00", "01:00", "02:00", "03:00"]);
    assert_eq!(labels(20.0), ["2024-01-01", "2024-01-08", "2024-01-15"]);
    assert_eq!(labels(1500.0), ["2024", "2025", "2026", "2027", "2028"]);
}
