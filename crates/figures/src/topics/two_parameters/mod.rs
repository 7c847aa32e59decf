//! The figures, lab and numbers of `src/two_parameters.md`.

mod lab;
mod valley;

use leastwise::datasets::cats;
use leastwise::derivatives::numerical_gradient;
use leastwise::descent::gradient_descent_2d;
use leastwise::line::mean_line_gradient;
use leastwise::ndarray::{arr1, array};
use leastwise::standardize::{mean, standard_deviation};

use super::loss::cat_chart;
use super::polynomials::line_map;
use crate::prelude::*;
use lab::two_parameters_lab;
use valley::{Feature, HEIGHTS, Valley};

pub const TOPIC: Topic = Topic {
    figures: named![
        two_parameters_slices,
        two_parameters_path,
        two_parameters_learning,
        two_parameters_losses,
        two_parameters_reshaped
    ],
    labs: named![two_parameters_lab],
    numbers,
};

/// The rate of the chapter's run on the raw cats.
const RATE: f64 = 0.2;

/// Where the chapter measures the two partial derivatives.
const PROBE: [f64; 2] = [0.0, 3.0];

fn numbers() -> Result<Numbers> {
    let x = cats().body_kg;
    let (raw, centred) = (Valley::new(Feature::Raw)?, Valley::new(Feature::Centred)?);
    let curvatures = raw.objective.curvatures();
    let along = 1.0 - RATE * curvatures[1];
    let [by_b, by_w] = raw.gradient(PROBE);
    let nudged = numerical_gradient(|at| raw.objective.value(at), &arr1(&PROBE), 1e-3);
    let at_20 = raw.descent(RATE).nth(20).ok_or("descent never ends")?;

    let (two_x, two_y) = (array![1.0, 2.0], array![3.0, 4.0]);
    let gradient = |line| mean_line_gradient(&two_x, &two_y, line);
    let by_hand = gradient_descent_2d(gradient, [1.0, 0.0], 0.2).nth(1);
    let [hand_b, hand_w] = by_hand.ok_or("descent never ends")?;
    Ok(vec![
        ("by_b", by_b),
        ("by_w", by_w),
        ("nudged_b", nudged[0]),
        ("nudged_w", nudged[1]),
        ("percent_above_at_20", 100.0 * raw.excess(at_20) / raw.loss(raw.bottom)),
        ("steepest", curvatures[0]),
        ("flattest", curvatures[1]),
        ("condition", raw.condition_number()),
        ("limit", raw.objective.stable_rate()),
        ("sum_limit", raw.objective.clone().half_sum().stable_rate()),
        ("across", 1.0 - RATE * curvatures[0]),
        ("along", along),
        ("steps_to_halve", 0.5f64.ln() / along.ln()),
        ("mean", mean(&x)),
        ("deviation", standard_deviation(&x)),
        ("centred_flattest", centred.objective.curvatures()[1]),
        ("centred_condition", centred.condition_number()),
        ("raw_steps", raw.steps_to_arrive(RATE)?),
        ("centred_steps", centred.steps_to_arrive(1.0)?),
        ("hand_b", hand_b),
        ("hand_w", hand_w),
    ])
}

fn two_parameters_slices() -> Result<Figure> {
    let valley = Valley::new(Feature::Raw)?;
    let (height, gradient) = (valley.loss(PROBE), valley.gradient(PROBE));
    let slice = |j: usize, axis: &str, title: &str| {
        let (here, slope) = (PROBE[j], gradient[j]);
        let range = here - 2.0..here + 4.0;
        let chart = Chart::new(axis, "Loss J (g²)").title(title);
        let mut chart = chart.x_range(range.clone()).y_range(0.0..14.0);
        let loss = |value| {
            let mut line = PROBE;
            line[j] = value;
            valley.loss(line)
        };
        chart.curve(range.clone(), loss).colour(Colour::Data);
        chart
            .curve(range, |value| height + slope * (value - here))
            .dashed()
            .legend(format!("tangent, with slope {}", significant(slope, 3)));
        chart.point((here, height));
        chart
    };
    let by_b = slice(0, "Intercept b (g)", "Move b, and hold w at 3");
    let by_w = slice(1, "Slope w (g/kg)", "Move w, and hold b at 0");
    let figure = Figure::new([by_b, by_w]).number("∂J/∂b", gradient[0]);
    Ok(figure.number("∂J/∂w", gradient[1]))
}

fn two_parameters_path() -> Result<Figure> {
    let valley = Valley::new(Feature::Raw)?;
    let path: Vec<_> = valley.descent(RATE).take(1001).collect();

    let axes = line_map().title("Steps 0 to 20").x_range(-3.0..5.0).y_range(-0.6..6.6);
    let mut early = valley.map(axes, &[0.2, 2.0, 8.0, 20.0, 50.0], &path[..=20]);
    early.text(path[0].into(), "start").left();
    for (step, &line) in (1..=4).zip(&path[1..]) {
        early.point(line.into()).radius(3.2).label(format!("step {step}")).right();
    }

    let axes = line_map().title("Close up: steps 20 to 1,000");
    let axes = axes.x_range(-0.7..1.4).y_range(3.2..4.4);
    let every_20th: Vec<_> = path[20..].iter().copied().step_by(20).collect();
    let mut late = valley.map(axes, &[0.01, 0.05, 0.3, 1.0], &every_20th);
    for step in [20, 100, 300] {
        late.point(path[step].into())
            .radius(3.2)
            .label(format!("step {step}"))
            .above()
            .right();
    }
    let figure = Figure::new([early, late]).number("b at step 20", path[20][0]);
    Ok(figure.number("b at step 1000", path[1000][0]))
}

fn two_parameters_learning() -> Result<Figure> {
    let (cats, valley) = (cats(), Valley::new(Feature::Raw)?);
    let path: Vec<_> = valley.descent(RATE).take(2001).collect();
    let panel = |title: &str| {
        let mut chart = cat_chart().title(title).x_range(0.0..5.3).y_range(-2.0..28.0);
        chart.points(zip(&cats.body_kg, &cats.heart_g)).opacity(0.4);
        chart
    };
    let line = |step: usize| {
        let [b, w] = path[step];
        move |x| b + w * x
    };
    let mut early = panel("The first steps");
    let colours = [Colour::Muted, Colour::Third, Colour::Second, Colour::Fit];
    for (step, colour) in colours.into_iter().enumerate() {
        let curve = early.curve(0.0..4.1, line(step)).colour(colour);
        curve.label(format!("step {step}")).right();
    }
    let mut late = panel("The rest").x_range(0.0..4.2).y_range(-2.0..22.0);
    late.curve(0.0..4.2, line(20)).colour(Colour::Second).dashed().legend("step 20");
    late.curve(0.0..4.2, line(2000)).legend("step 2,000");
    let figure = Figure::new([early, late]).number("At 3 kg, step 20", line(20)(3.0));
    Ok(figure.number("At 3 kg, step 2000", line(2000)(3.0)))
}

fn two_parameters_losses() -> Result<Figure> {
    let valley = Valley::new(Feature::Raw)?;
    let curve = |rate: f64, steps: usize| {
        let heights = valley.descent(rate).map(|line| valley.excess(line));
        (0..=steps).map(|step| step as f64).zip(heights)
    };
    let panel = |steps: usize| {
        let chart = Chart::new("Step", "Loss above the lowest (g²)").log_y();
        let mut chart = chart.x_range(0.0..steps as f64).y_range(1e-4..1e3);
        chart
            .line(curve(0.02, steps))
            .colour(Colour::Second)
            .dashed()
            .label("η = 0.02");
        chart.line(curve(RATE, steps)).label(format!("η = {RATE}"));
        chart.line(curve(0.24, steps)).colour(Colour::Third).dotted().label("η = 0.24");
        chart
    };
    let panels =
        [panel(30).title("The first 30 steps"), panel(500).title("The first 500")];
    let at_500 = |rate| curve(rate, 500).last().map_or(f64::NAN, |(_, height)| height);
    let figure = Figure::new(panels).number("Left at η = 0.02", at_500(0.02));
    Ok(figure.number("Left at η = 0.2", at_500(RATE)))
}

fn two_parameters_reshaped() -> Result<Figure> {
    let (mut panels, mut conditions) = (Vec::new(), Vec::new());
    for feature in [Feature::Centred, Feature::Standardized] {
        let valley = Valley::new(feature)?;
        let condition = significant(valley.condition_number(), 2);
        let axes = feature.axes().title(format!("{}: κ = {condition}", feature.name()));
        let path: Vec<_> = valley.descent(RATE).take(101).collect();
        panels.push(valley.map(axes, &HEIGHTS, &path));
        conditions.push(condition);
    }
    Ok(Figure::new(panels).text("Condition numbers", conditions.join(", ")))
}
