//! The figures, lab and numbers of `src/derivatives.md`.

use std::ops::Range;

use leastwise::datasets::{Cats, cats};
use leastwise::derivatives::{central_difference, forward_difference};
use leastwise::loss::mean_loss;

use crate::prelude::*;

pub const TOPIC: Topic = Topic {
    figures: named![
        derivatives_minima,
        derivatives_secants,
        derivatives_error,
        derivatives_exceptions
    ],
    labs: named![derivatives_lab],
    numbers,
};

/// A function to examine, its derivative where it has one, and the lab's axes for it.
struct Curve {
    name: &'static str,
    f: fn(f64) -> f64,
    derivative: fn(f64) -> Option<f64>,
    heights: Range<f64>,
    slopes: Range<f64>,
}

const SQUARE: Curve = Curve {
    name: "x²",
    f: |x| x * x,
    derivative: |x| Some(2.0 * x),
    heights: -1.0..4.5,
    slopes: -3.5..3.5,
};

const ABSOLUTE: Curve = Curve {
    name: "|x|",
    f: f64::abs,
    derivative: |x| (x != 0.0).then_some(x.signum()),
    heights: -1.0..2.5,
    slopes: -1.5..1.5,
};

const CUBE: Curve = Curve {
    name: "x³",
    f: |x| x * x * x,
    derivative: |x| Some(3.0 * x * x),
    heights: -8.5..8.5,
    slopes: -0.5..7.5,
};

/// Its derivative is 12x(x + 1)(x − 2).
fn two_valleys(x: f64) -> f64 {
    3.0 * x.powi(4) - 4.0 * x.powi(3) - 12.0 * x.powi(2)
}

fn numbers() -> Result<Numbers> {
    let Cats { body_kg: x, heart_g: y, .. } = cats();
    let loss = |w| mean_loss(&x, &y, w);
    let slope = |w| central_difference(loss, w, 1e-5);
    Ok(vec![
        ("loss_at_4", loss(4.0)),
        ("loss_at_3_9", loss(3.9)),
        ("slope_at_4", slope(4.0)),
        ("slope_at_3_9", slope(3.9)),
        ("shallow_valley", two_valleys(-1.0)),
        ("deep_valley", two_valleys(2.0)),
        ("vanishing_step", forward_difference(CUBE.f, 2.0, 1e-20)),
        ("root_secant", forward_difference(f64::sqrt, 0.0, 1e-2).round()),
        ("shorter_root_secant", forward_difference(f64::sqrt, 0.0, 1e-6).round()),
        ("by_hand", central_difference(|x| (5.0 - 2.0 * x).powi(2), 1.0, 0.5)),
    ])
}

fn derivatives_minima() -> Result<Figure> {
    let at = |x| (x, two_valleys(x));
    let mut chart = Chart::new("x", "f(x)").x_range(-2.2..3.2).y_range(-42.0..25.0);
    chart.curve(-2.2..3.2, two_valleys).colour(Colour::Data);
    chart.point(at(-1.0)).colour(Colour::Second).label("local minimum").below();
    chart.point(at(0.0)).colour(Colour::Ink).label("local maximum").above().right();
    chart.point(at(2.0)).label("global minimum").below();
    Ok(Figure::new([chart]).number("f(−1)", at(-1.0).1).number("f(2)", at(2.0).1))
}

fn derivatives_secants() -> Result<Figure> {
    let f = SQUARE.f;
    let slope = |dx| forward_difference(f, 1.0, dx);
    let panel = |title: &str| {
        let mut chart = Chart::new("x", "f(x) = x²")
            .title(title)
            .x_range(0.0..4.0)
            .y_range(-1.0..11.0);
        chart.curve(0.0..4.0, f).colour(Colour::Data);
        chart
    };

    let mut one = panel("One secant");
    one.curve(0.0..4.0, through((1.0, 1.0), slope(2.0))).colour(Colour::Second);
    one.segments([((1.0, 1.0), (3.0, 1.0)), ((3.0, 1.0), (3.0, 9.0))]).width(1.8);
    one.text((2.0, 0.9), "run Δx = 2").below();
    one.text((3.03, 5.0), "rise = 8").right();
    one.points([(1.0, 1.0), (3.0, 9.0)]).colour(Colour::Ink);

    let mut closing = panel("Secants closing in");
    for (dx, colour) in [(2.0, Colour::Second), (1.0, Colour::Third)] {
        closing
            .curve(0.0..4.0, through((1.0, 1.0), slope(dx)))
            .colour(colour)
            .width(1.2)
            .legend(format!("Δx = {dx}"));
        closing.points([(1.0 + dx, f(1.0 + dx))]).colour(colour);
    }
    closing.curve(0.0..4.0, through((1.0, 1.0), 2.0)).dashed().legend("tangent");
    closing.points([(1.0, 1.0)]).colour(Colour::Ink);

    let figure = Figure::new([one, closing]).number("Slope at Δx = 1", slope(1.0));
    Ok(figure.number("Slope at Δx = 2", slope(2.0)))
}

fn derivatives_error() -> Result<Figure> {
    let forward = |dx| (forward_difference(CUBE.f, 2.0, dx) - 12.0).abs();
    let central = |dx| (central_difference(CUBE.f, 2.0, dx) - 12.0).abs();
    let steps = (0..=34).map(|half_decades| 0.1f64.sqrt().powi(half_decades));

    let mut chart = Chart::new("Step Δx", "Error in the slope")
        .log_x()
        .log_y()
        .x_range(1e-17..1.0)
        .y_range(1e-12..1e2);
    chart.line(steps.clone().map(|dx| (dx, forward(dx))));
    chart.text((1e-4, 3e-3), "forward").colour(Colour::Fit).left();
    chart.line(steps.map(|dx| (dx, central(dx)))).colour(Colour::Second).dashed();
    chart.text((3e-4, 1e-8), "central").colour(Colour::Second).right();
    let figure = Figure::new([chart]).number("Forward at 0.01", forward(0.01));
    Ok(figure.number("Central at 0.01", central(0.01)))
}

fn derivatives_exceptions() -> Result<Figure> {
    let panel = |curve: &Curve, title: &str| {
        let mut chart = Chart::new("x", format!("f(x) = {}", curve.name))
            .title(title)
            .x_range(-1.2..1.2)
            .y_range(-1.2..1.2);
        chart.curve(-1.2..1.2, curve.f).colour(Colour::Data);
        if let Some(slope) = (curve.derivative)(0.0) {
            chart
                .curve(-1.0..1.0, through((0.0, 0.0), slope))
                .dashed()
                .label("tangent");
        }
        chart.point((0.0, 0.0)).colour(Colour::Ink);
        chart
    };
    let figure = Figure::new([
        panel(&CUBE, "Stationary, but not a minimum"),
        panel(&ABSOLUTE, "A minimum, but not stationary"),
    ]);
    Ok(figure
        .number("|x| from the left", forward_difference(ABSOLUTE.f, 0.0, -0.1))
        .number("|x| from the right", forward_difference(ABSOLUTE.f, 0.0, 0.1)))
}

fn derivatives_lab(controls: &mut Controls) -> Result<Figure> {
    let curves = [SQUARE, ABSOLUTE, CUBE];
    let names = curves.each_ref().map(|curve| curve.name);
    let curve = &curves[controls.choice("Function", &names, 0)];
    let x = controls.slider("Point x", -1.0..=1.0, 0.05, 0.5);
    let dx = controls.slider("Step Δx", -1.0..=1.0, 0.01, 1.0);

    let (f, derivative) = (curve.f, (curve.derivative)(x));
    let secant = (dx != 0.0).then(|| forward_difference(f, x, dx));

    let mut graph = Chart::new("x", format!("f(x) = {}", curve.name))
        .x_range(-2.2..2.2)
        .y_range(curve.heights.clone());
    graph.curve(-2.2..2.2, f).colour(Colour::Data);
    let mut slopes = Chart::new("Step Δx", "Slope of the secant")
        .x_range(-1.1..1.1)
        .y_range(curve.slopes.clone());
    for side in [-1.0..-1e-6, 1e-6..1.0] {
        slopes.curve(side, |dx| forward_difference(f, x, dx)).colour(Colour::Muted);
    }

    if let Some(slope) = derivative {
        graph.curve(-2.2..2.2, through((x, f(x)), slope)).dashed().legend("tangent");
        slopes.point((0.0, slope)).colour(Colour::Paper);
        slopes.point((0.0, slope)).hollow().legend("the limit");
    }
    if let Some(slope) = secant {
        let line = through((x, f(x)), slope);
        graph.curve(-2.2..2.2, line).colour(Colour::Second).legend("secant");
        graph.point((x + dx, f(x + dx))).colour(Colour::Second);
        slopes.point((dx, slope)).colour(Colour::Second).legend("your secant");
    }
    graph.point((x, f(x))).colour(Colour::Ink);

    let in_words = |slope: Option<f64>| slope.map_or("none".to_owned(), number);
    let mut figure = Figure::new([graph, slopes])
        .text("Slope of the secant", in_words(secant))
        .text("Derivative f′(x)", in_words(derivative));
    if secant.is_none() {
        figure =
            figure.note("At Δx = 0 the two points coincide, and the slope is 0/0.");
    }
    if derivative.is_none() {
        figure = figure.note("The two sides disagree, so there is no derivative here.");
    }
    Ok(figure)
}

/// The straight line through a point with a given slope.
pub(super) fn through((x0, y0): Point, slope: f64) -> impl Fn(f64) -> f64 {
    move |x| y0 + slope * (x - x0)
}
