//! The figures and numbers of `src/polynomials.md`.

use std::f64::consts::TAU;

use leastwise::datasets::{Cats, cats};
use leastwise::line::half_sum_loss;
use leastwise::ndarray::{Array1, array};
use leastwise::polynomials::polynomial;
use leastwise::standardize::{mean, standard_deviation};
use leastwise::{Data, Model, Objective};

use super::loss::cat_chart;
use crate::prelude::*;
use crate::space::Space;

pub const TOPIC: Topic = Topic {
    figures: named![
        polynomials_weights,
        polynomials_orders,
        polynomials_beyond,
        polynomials_line,
        polynomials_surface,
        polynomials_contours
    ],
    labs: named![],
    numbers,
};

/// A line whose weights are near the best ones, and a better line whose weights are not.
const LINE_A: [f64; 2] = [0.0, 5.0];
const LINE_B: [f64; 2] = [5.0, 2.0];

fn numbers() -> Result<Numbers> {
    let cats = cats();
    let (x, y) = (&cats.body_kg, &cats.heart_g);
    let (three_x, three_y) = (array![2.0, 3.0, 4.0], array![9.0, 11.0, 18.0]);
    let [b, w] = best_line(x, y)?;
    let origin = Model::linear().without_intercept().fit(&cats.data()?)?;
    let origin_slope = origin.coefficients()[0];
    let at_8 = |degree| best_polynomial(degree).map(|(w, _)| polynomial(8.0, &w));
    Ok(vec![
        ("lightest", x.fold(f64::INFINITY, |low, &x| low.min(x))),
        ("heaviest", x.fold(0.0, |high: f64, &x| high.max(x))),
        ("mean_body", mean(x)),
        ("constant", best_polynomial(0)?.0[0]),
        ("line_at_8", at_8(1)?),
        ("quadratic_at_8", at_8(2)?),
        ("cubic_at_8", at_8(3)?),
        ("b", b),
        ("w", w),
        ("lowest", half_sum_loss(x, y, [b, w])),
        ("origin_slope", origin_slope),
        ("origin_lowest", half_sum_loss(x, y, [0.0, origin_slope])),
        ("loss_a", half_sum_loss(x, y, LINE_A)),
        ("loss_b", half_sum_loss(x, y, LINE_B)),
        ("three_cats", half_sum_loss(&three_x, &three_y, [1.0, 4.0])),
        ("by_hand", half_sum_loss(&three_x, &three_y, [-2.0, 5.0])),
    ])
}

fn polynomials_weights() -> Result<Figure> {
    let line = array![1.0, 1.0, 0.0, 0.0];
    let nudged = |j: usize, change: f64| {
        let mut w = line.clone();
        w[j] += change;
        w
    };
    let titles = ["w₀ lifts", "w₁ tilts", "w₂ bends", "w₃ bends both ways"];
    let panels = titles.iter().enumerate().map(|(j, title)| {
        let chart = Chart::new("x", "f(x)").title(title).height(190.0);
        let mut chart = chart.x_range(-2.0..2.0).y_range(-4.0..6.0);
        chart.curve(-2.0..2.0, |x| polynomial(x, &line)).colour(Colour::Muted);
        let (raised, lowered) = (nudged(j, 1.0), nudged(j, -1.0));
        chart.curve(-2.0..2.0, |x| polynomial(x, &raised));
        chart
            .curve(-2.0..2.0, |x| polynomial(x, &lowered))
            .colour(Colour::Second)
            .dashed();
        chart
    });
    Ok(Figure::new(panels).number("f(2), w₃ raised", polynomial(2.0, &nudged(3, 1.0))))
}

fn polynomials_orders() -> Result<Figure> {
    let cats = cats();
    let (mut panels, mut errors) = (Vec::new(), Vec::new());
    for degree in 0..=3 {
        let (w, mse) = best_polynomial(degree)?;
        let title = format!("M = {degree}: J = {:.3} g²", mse / 2.0);
        let mut chart = cat_chart().title(title).height(210.0).x_range(1.8..4.1);
        chart.points(zip(&cats.body_kg, &cats.heart_g));
        chart.curve(1.8..4.1, |x| polynomial(x, &w));
        panels.push(chart);
        errors.push(number(mse / 2.0));
    }
    Ok(Figure::new(panels).text("J at each degree", errors.join(", ")))
}

fn polynomials_beyond() -> Result<Figure> {
    let cats = cats();
    let mut chart = cat_chart().x_range(0.0..9.5).y_range(-5.0..110.0);
    chart.points(zip(&cats.body_kg, &cats.heart_g));
    let mut hearts = Vec::new();
    for (degree, colour) in [(1, Colour::Fit), (2, Colour::Second), (3, Colour::Third)]
    {
        let (w, _) = best_polynomial(degree)?;
        let curve = chart.curve(0.0..8.0, |x| polynomial(x, &w));
        curve.colour(colour).label(format!("M = {degree}")).right();
        hearts.push(number(polynomial(8.0, &w)));
    }
    Ok(Figure::new([chart]).text("Hearts at 8 kg (g)", hearts.join(", ")))
}

fn polynomials_line() -> Result<Figure> {
    let weights = array![3.0, 2.0];
    let f = |x| polynomial(x, &weights);
    let mut chart = Chart::new("x", "f(x) = 3 + 2x").integer_x();
    chart = chart.x_range(-0.5..4.0).y_range(0.0..11.0);
    chart.vertical(0.0);
    chart.curve(-0.5..4.0, f);
    chart
        .line([(1.5, f(1.5)), (2.5, f(1.5)), (2.5, f(2.5))])
        .colour(Colour::Second)
        .width(1.4);
    chart.text((2.0, f(1.5)), "1 across").below();
    chart.text((2.5, f(2.0)), "w = 2 up").right();
    chart.point((0.0, f(0.0))).colour(Colour::Ink).label("b = 3").right().below();
    Ok(Figure::new([chart]).number("Rise", f(2.5) - f(1.5)))
}

fn polynomials_surface() -> Result<Figure> {
    const FLOOR: f64 = 100.0;
    const RINGS: [f64; 6] = [155.0, 170.0, 190.0, 210.0, 230.0, 250.0];
    let Cats { body_kg: x, heart_g: y, .. } = &cats();
    let ([b, w], n) = (best_line(x, y)?, x.len() as f64);
    let lowest = half_sum_loss(x, y, [b, w]);
    let (centre, s) = (mean(x), standard_deviation(x));
    // S rises by N/2 × (Δc² + s²Δw²), where c is the line's height at the mean x.
    let on_surface = |height: f64, share_of_turn: f64| {
        let radius = (2.0 * (height - lowest) / n).sqrt();
        let (sin, cos) = (TAU * share_of_turn).sin_cos();
        let (dc, dw) = (radius * cos, radius * sin / s);
        [b + dc - centre * dw, w + dw, height]
    };
    let panel = |title: &str, turn: f64| {
        let axes =
            [("b (g)", -8.0..8.0), ("w (g/kg)", 1.0..7.0), ("S (g²)", FLOOR..250.0)];
        let space = Space { axes, turn };
        let mut chart = space.chart().title(title);
        for height in RINGS {
            let ring = (0..=60).map(|k| on_surface(height, f64::from(k) / 60.0));
            let shadow = ring.clone().map(|[b, w, _]| space.place([b, w, FLOOR]));
            chart.line(shadow).colour(Colour::Muted).width(0.7);
            chart
                .polygon(ring.clone().map(|at| space.place(at)))
                .colour(Colour::Fourth);
            chart.line(ring.map(|at| space.place(at))).colour(Colour::Data).width(0.8);
        }
        for rib in 0..16 {
            let heights =
                Array1::linspace(0.0, 1.0, 16).pow2() * (250.0 - lowest) + lowest;
            let rib = heights.iter().map(|&h| on_surface(h, f64::from(rib) / 16.0));
            chart.line(rib.map(|at| space.place(at))).colour(Colour::Data).faint();
        }
        let [bottom, shadow] =
            [lowest, FLOOR].map(|height| space.place([b, w, height]));
        chart.line([bottom, shadow]).width(1.0).dashed();
        chart.point(bottom).radius(3.0).label("best").right().below();
        chart
    };
    let panels = [panel("From the side", 25.0), panel("Along the valley", -30.0)];
    let [b, w, _] = on_surface(250.0, 0.1);
    Ok(Figure::new(panels).number("S on the rim (g²)", half_sum_loss(x, y, [b, w])))
}

fn polynomials_contours() -> Result<Figure> {
    let cats = cats();
    let Cats { body_kg: x, heart_g: y, .. } = &cats;
    let best = best_line(x, y)?;
    let loss = Objective::with_intercept(&cats.data()?)?.half_sum();

    let mut lines = cat_chart().x_range(0.0..4.8).y_range(-2.0..22.0);
    lines.points(zip(x, y));
    let mut map = line_map().x_range(-7.5..7.5).y_range(1.0..7.0);
    map.shaded_contours([170.0, 400.0, 1000.0, 2500.0, 5000.0], |b, w| {
        loss.value(&array![b, w])
    });
    for (name, [b, w], colour) in [
        ("A", LINE_A, Colour::Third),
        ("B", LINE_B, Colour::Second),
        ("best", best, Colour::Fit),
    ] {
        lines.curve(0.0..4.1, |x| b + w * x).colour(colour).label(name).right();
        map.point((b, w)).colour(colour).label(name);
    }
    Ok(Figure::new([lines, map]).number("Lowest S (g²)", half_sum_loss(x, y, best)))
}

/// Axes on which each point is a line through the cats.
pub(super) fn line_map() -> Chart {
    Chart::new("Intercept b (g)", "Slope w (g/kg)")
}

/// The `[b, w]` with the least loss.
pub(super) fn best_line(x: &Array1<f64>, y: &Array1<f64>) -> Result<[f64; 2]> {
    let fit = Model::linear().fit(&Data::one_feature(x.view(), y.view())?)?;
    Ok([fit.coefficients()[0], fit.coefficients()[1]])
}

/// The best weights of that degree for the cats, and their mean squared error.
fn best_polynomial(degree: usize) -> Result<(Array1<f64>, f64)> {
    let cats = cats();
    let data = cats.data()?;
    let fit = Model::polynomial(degree).fit(&data)?;
    Ok((fit.coefficients().clone(), fit.mean_squared_error(&data)?))
}
