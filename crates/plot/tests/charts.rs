//! What a chart puts on the page, read back from its SVG.

use leastwise_plot::{Chart, Point, document, html, number, significant};

/// What stands between each `open` and the next `close`.
fn between<'a>(svg: &'a str, open: &str, close: char) -> Vec<&'a str> {
    svg.split(open).skip(1).map(|rest| rest.split(close).next().unwrap()).collect()
}

fn texts(chart: &Chart) -> Vec<String> {
    let svg = html(std::slice::from_ref(chart));
    let content = |element: &str| element.split_once('>').unwrap().1.to_owned();
    between(&svg, "<text", '<').into_iter().map(content).collect()
}

/// The points of each `polyline` or `polygon`.
fn outlines(chart: &Chart, tag: &str) -> Vec<Vec<Point>> {
    let svg = html(std::slice::from_ref(chart));
    let point = |pair: &str| {
        pair.split_once(',')
            .map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()))
            .unwrap()
    };
    let outline = |points: &str| points.split(' ').map(point).collect();
    between(&svg, &format!("<{tag} points=\""), '"').into_iter().map(outline).collect()
}

/// A diagram whose marks go between 90 and 3310 on both axes, centred on 1700.
fn square_diagram() -> Chart {
    Chart::diagram().height(340.0).x_range(-1.0..1.0).y_range(-1.0..1.0)
}

#[test]
fn numbers_read_as_written_by_hand() {
    let cases = [
        (3.907_113, "3.907"),
        (-0.5, "−0.5"),
        (-0.0, "0"),
        (0.1 + 0.2, "0.3"),
        (9.999_96, "10"),
        (123_456.7, "123457"),
        (1.5e-9, "1.5×10⁻⁹"),
        (-1e200, "−10²⁰⁰"),
        (f64::NEG_INFINITY, "−∞"),
    ];
    for (value, text) in cases {
        assert_eq!(number(value), text);
    }
    assert_eq!(significant(0.012_34, 2), "0.012");
}

#[test]
fn ticks_are_round_at_any_magnitude() {
    let x_ticks = |chart: Chart| texts(&chart.y_range(0.4..0.6).integer_y()).join(" ");
    let chart = || Chart::new("", "");
    assert_eq!(x_ticks(chart().x_range(0.0..0.7)), "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7");
    assert_eq!(x_ticks(chart().x_range(0.0..2.0).integer_x()), "0 1 2");
    assert_eq!(x_ticks(chart().x_range(0.0..3e-200)), "0 10⁻²⁰⁰ 2×10⁻²⁰⁰ 3×10⁻²⁰⁰");
    assert_eq!(
        x_ticks(chart().x_range(1.7e9..1.7e9 + 100.0)),
        "1700000000 1700000050 1700000100"
    );
    assert_eq!(x_ticks(chart().x_range(0.01..100.0).log_x()), "0.01 0.1 1 10 100");
    assert_eq!(x_ticks(chart().x_range(1e-6..1e-3).log_x()), "10⁻⁶ 10⁻⁵ 10⁻⁴ 10⁻³");
}

#[test]
fn clipping_keeps_a_slope_however_far_the_line_goes() {
    for far in [3.0, 1e12, 1e300] {
        let mut chart = square_diagram();
        chart.line([(far, far / 2.0), (0.0, 0.0)]);
        assert_eq!(outlines(&chart, "polyline"), [[(3310.0, 895.0), (1700.0, 1700.0)]]);
    }
}

#[test]
fn a_line_breaks_where_it_is_not_finite() {
    let mut chart = square_diagram();
    chart.line([(-1.0, 0.0), (-0.5, 0.0), (0.0, f64::NAN), (0.5, 0.0), (1.0, 0.0)]);
    assert_eq!(outlines(&chart, "polyline").len(), 2);
}

#[test]
fn a_residual_square_is_square_whatever_the_units() {
    let mut chart = Chart::new("x", "y").x_range(0.0..4.0).y_range(0.0..2000.0);
    chart.squares([(3.0, 1500.0, 1000.0)]);
    let square = &outlines(&chart, "polygon")[0];
    let (width, height) = (square[0].0 - square[2].0, square[2].1 - square[0].1);
    assert!(height > 400.0 && (width - height).abs() <= 1.0, "{square:?}");
}

#[test]
fn a_contour_of_a_bowl_is_one_closed_circle_at_equal_aspect() {
    let mut chart = square_diagram().x_range(-0.3..0.3).equal_aspect();
    chart.contours([0.25], |x, y| x * x + y * y);
    let [circle] = &outlines(&chart, "polyline")[..] else { panic!("not one curve") };
    assert_eq!(circle.first(), circle.last());
    for (x, y) in circle {
        assert!(((x - 1700.0).hypot(y - 1700.0) - 805.0).abs() < 2.0);
    }
}

#[test]
fn a_shaded_trough_is_filled_to_the_edges_and_labelled_where_seen() {
    let mut chart = square_diagram().x_range(-1.0..1.0).y_range(-1.0..1.0);
    chart.shaded_contours([0.25, 77.0], |x, _| x * x);
    let [strip, everything] = &outlines(&chart, "polygon")[..] else {
        panic!("not one area for each level")
    };
    let area = |outline: &[(f64, f64)]| {
        let sides = outline.iter().zip(outline.iter().cycle().skip(1));
        sides.map(|(a, b)| a.0 * b.1 - a.1 * b.0).sum::<f64>().abs() / 2.0
    };
    assert!((area(strip) / area(everything) - 0.5).abs() < 0.005);
    assert_eq!(outlines(&chart, "polyline").len(), 2, "the edges are no contours");
    let page = html(&[chart]);
    assert!(page.contains(">0.25<") && !page.contains(">77<"));
}

#[test]
fn users_text_stays_text() {
    let name = "<b a=\"1\">&\u{0}\n";
    let mut chart = Chart::categories(name, [name]).title(name);
    chart.bars([1.0]).legend(name).label(name);
    chart.handle([name, name], (0.5, 0.0));
    let charts = [chart];
    for output in [html(&charts), document(&charts)] {
        assert!(output.contains("&lt;b a=&quot;1&quot;&gt;&amp;"));
        assert!(
            !output.contains("<b ") && !output.trim_end().contains(char::is_control)
        );
    }
}

#[test]
fn output_leaves_all_paint_to_the_groups() {
    let mut chart = Chart::new("x", "y");
    chart.steps([(0.0, 0.0), (1.0, 1.0)]).arrows().label("path");
    let charts = [chart];
    assert!(
        !html(&charts).contains("#000000") && !html(&charts).contains("font-family")
    );
    assert!(
        html(&charts).contains("var(--chart-fit")
            && !document(&charts).contains("var(")
    );
}

#[test]
fn a_crowd_of_points_makes_a_bounded_file() {
    let mut chart = Chart::new("x", "y");
    chart.points((0..200_000).map(f64::from).map(|x| (x, x + 9000.0 * x.sin())));
    assert!(document(&[chart]).len() < 200_000);
}

#[test]
fn every_pair_of_awkward_values_stays_on_the_page() {
    let awkward = [
        0.0,
        -1.0,
        1.0,
        1.0 + 1e-14,
        1.0 + 2e-16,
        5e-324,
        1e-200,
        1.7e18,
        1e300,
        f64::MAX,
        f64::MIN,
        f64::INFINITY,
        f64::NAN,
    ];
    for (a, b) in awkward.iter().flat_map(|&a| awkward.map(|b| (a, b))) {
        let plain = Chart::new("x", "y");
        let fixed = plain.clone().x_range(0.0..2.0).y_range(a..b);
        for mut chart in
            [plain.clone().log_x().log_y(), plain.clone().equal_aspect(), fixed, plain]
        {
            chart.steps([(a, b), (b, a), (a, a)]).arrows().label("path");
            chart.squares([(a, a, b)]);
            chart.rects([((a, a), (b, b))]).label("area");
            chart.horizontal(a).label("rule");
            let points = [outlines(&chart, "polyline"), outlines(&chart, "polygon")]
                .concat()
                .concat();
            let on_page = |&(x, y): &Point| {
                (1.0..3400.0).contains(&x) && (1.0..2400.0).contains(&y)
            };
            assert!(points.iter().all(on_page), "{a:e}, {b:e}: {points:?}");
            assert!(!texts(&chart).concat().contains("NaN"), "{a:e}, {b:e}");
        }
    }
}
