//! Made-up worlds whose causes are known. Every arrow has a weight of 1, and every variable has
//! standard normal noise of its own.

use leastwise::comparison::partial_out;
use leastwise::ndarray::{Array2, Axis};
use leastwise::normal_equations::design_matrix;
use leastwise::random::Random;
use leastwise::{Data, Error, Model};

use crate::prelude::*;
use crate::topics::interactions::fitted::defined;

/// The variables' columns. Each comes after all its causes.
const SCHOOL: usize = 0;
const TRAINING: usize = 1;
const SKILL: usize = 2;
const EARNINGS: usize = 3;
const AWARD: usize = 4;
const NAMES: [&str; 5] = ["school", "training", "skill", "earnings", "award"];
const PLACES: [Point; 5] = [(5.0, 5.6), (1.3, 2.4), (5.0, 3.7), (8.7, 2.4), (5.0, 0.4)];

/// From a cause to its effect.
type Arrow = (usize, usize);

/// Each role that a third variable can play: its name, that variable, and its arrows.
const ROLES: [(&str, usize, [Arrow; 2]); 3] = [
    ("Confounder", SCHOOL, [(SCHOOL, TRAINING), (SCHOOL, EARNINGS)]),
    ("Mediator", SKILL, [(TRAINING, SKILL), (SKILL, EARNINGS)]),
    ("Collider", AWARD, [(TRAINING, AWARD), (EARNINGS, AWARD)]),
];

/// The variables that follow from this `noise`, which has a column for each.
fn follow(arrows: &[Arrow], mut noise: Array2<f64>) -> Array2<f64> {
    for effect in 0..NAMES.len() {
        for &(cause, _) in arrows.iter().filter(|arrow| arrow.1 == effect) {
            let cause = noise.column(cause).to_owned();
            noise.column_mut(effect).scaled_add(1.0, &cause);
        }
    }
    noise
}

fn sample(arrows: &[Arrow], rows: usize, seed: u64) -> Array2<f64> {
    let mut random = Random::new(seed);
    follow(
        arrows,
        Array2::from_shape_simple_fn((rows, NAMES.len()), || random.normal()),
    )
}

/// What one more unit of training does to earnings.
fn true_effect(arrows: &[Arrow]) -> f64 {
    let push =
        Array2::from_shape_fn((1, NAMES.len()), |(_, j)| f64::from(j == TRAINING));
    follow(arrows, push)[[0, EARNINGS]]
}

/// The weight of training and its 95% interval.
fn estimate(world: &Array2<f64>, controls: &[usize]) -> Result<(f64, [f64; 2])> {
    let x = world.select(Axis(1), &[&[TRAINING], controls].concat());
    let fit = Model::linear().fit(&Data::new(x.view(), world.column(EARNINGS))?)?;
    Ok((fit.coefficients()[1], defined(fit.summary()?.intervals[1])?))
}

/// Draws the `arrows` between the `places`, with a box round each of the `controls`.
fn diagram(
    places: &[Point; 5],
    shown: &[usize],
    arrows: &[Arrow],
    controls: &[usize],
) -> Chart {
    let (half_width, half_height) = (1.05, 0.42);
    let mut chart = Chart::diagram().x_range(0.0..10.0);
    for &(cause, effect) in arrows {
        let (from, to) = (places[cause], places[effect]);
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        // The share of the way at which the arrow is clear of a name's box.
        let clear = 1.1 * f64::min(half_width / dx.abs(), half_height / dy.abs());
        let at = |share: f64| (from.0 + share * dx, from.1 + share * dy);
        chart.arrow(at(clear), at(1.0 - clear));
    }
    let corners = |&j: &usize| {
        let (x, y) = places[j];
        ((x - half_width, y - half_height), (x + half_width, y + half_height))
    };
    chart.rects(controls.iter().map(corners)).colour(Colour::Residual);
    for &j in shown {
        chart.text(places[j], NAMES[j]);
    }
    chart
}

pub fn causes_diagrams() -> Result<Figure> {
    let (mut panels, mut effects) = (Vec::new(), Vec::new());
    for (name, third, arrows) in ROLES {
        let arrows = [&arrows[..], &[(TRAINING, EARNINGS)]].concat();
        let mut places = PLACES;
        places[third] = (5.0, 4.6);
        let chart = diagram(&places, &[TRAINING, EARNINGS, third], &arrows, &[]);
        panels.push(chart.title(name).y_range(1.7..5.3).height(130.0));
        effects.push((name, true_effect(&arrows)));
    }
    let report = |figure: Figure, (name, effect)| figure.number(name, effect);
    Ok(effects.into_iter().fold(Figure::new(panels), report))
}

pub fn causes_collider() -> Result<Figure> {
    let everyone = sample(&ROLES[2].2, 600, 1);
    let chosen = (0..everyone.nrows()).filter(|&i| everyone[[i, AWARD]] > 1.0);
    let winners = everyone.select(Axis(0), &Vec::from_iter(chosen));
    let mut chart =
        Chart::new("Training", "Earnings").x_range(-3.5..3.5).y_range(-3.5..3.5);
    let points = |rows: &Array2<f64>| {
        Vec::from_iter(rows.outer_iter().map(|row| (row[TRAINING], row[EARNINGS])))
    };
    let line = |rows: &Array2<f64>| -> Result<[f64; 2]> {
        let data = Data::one_feature(rows.column(TRAINING), rows.column(EARNINGS))?;
        let fit = Model::linear().fit(&data)?;
        Ok([0, 1].map(|j| fit.coefficients()[j]))
    };
    let ([b, w], [winners_b, winners_w]) = (line(&everyone)?, line(&winners)?);
    chart.points(points(&everyone)).colour(Colour::Muted).radius(1.5).opacity(0.4);
    chart.points(points(&winners)).radius(2.2).opacity(0.9).legend("won an award");
    chart
        .curve(-3.2..3.2, |x| b + w * x)
        .colour(Colour::Ink)
        .dashed()
        .legend("fit to all");
    chart.curve(-1.5..3.2, |x| winners_b + winners_w * x).legend("fit to winners");
    Ok(Figure::new([chart]).number("Slope for all", w).number("For winners", winners_w))
}

pub fn causes_lab(controls: &mut Controls) -> Result<Figure> {
    let worlds = ["confounder", "mediator", "collider", "all three"];
    let chosen = controls.choice("Diagram", &worlds, 0);
    let ticked =
        controls.checklist("Adjust for", &ROLES.map(|role| NAMES[role.1]), &[]);
    let is_randomised = controls.toggle("Assign training by lottery", false);
    let seed = controls.resample("Draw a new sample", 1);

    let roles = ROLES.get(chosen).map_or(&ROLES[..], std::slice::from_ref);
    let mut arrows = vec![(TRAINING, EARNINGS)];
    arrows.extend(roles.iter().flat_map(|role| role.2));
    arrows.retain(|&(_, effect)| !(is_randomised && effect == TRAINING));
    let adjusted = Vec::from_iter(ticked.iter().map(|&k| ROLES[k].1));
    let (world, truth) = (sample(&arrows, 400, seed), true_effect(&arrows));
    let (slope, [low, high]) = estimate(&world, &adjusted)?;

    let all = [SCHOOL, TRAINING, SKILL, EARNINGS, AWARD];
    let causes = diagram(&PLACES, &all, &arrows, &adjusted)
        .title("The world")
        .y_range(-0.3..6.3);
    let others = design_matrix(&world.select(Axis(1), &adjusted));
    let left = |j| partial_out(&world.column(j), &others).map_err(Error::from);
    let mut cloud = Chart::new("Training, partialled out", "Earnings, partialled out")
        .title("What the regression sees")
        .x_range(-4.5..4.5)
        .y_range(-9.0..9.0);
    cloud.points(zip(left(TRAINING)?, left(EARNINGS)?)).radius(1.6).opacity(0.45);
    cloud.curve(-4.5..4.5, |x| slope * x).legend("estimate");
    cloud
        .curve(-4.5..4.5, |x| truth * x)
        .colour(Colour::Ink)
        .dashed()
        .legend("true effect");
    Ok(Figure::new([causes, cloud])
        .text("True effect", truth.to_string())
        .text("Estimate", format!("{slope:.2}"))
        .text("95% interval", format!("{low:.2} to {high:.2}")))
}

#[test]
fn large_samples_give_the_slopes_that_the_chapter_derives() {
    let direct = [(TRAINING, EARNINGS)];
    for (role, own, truth, plain, adjusted) in [
        (0, &direct[..], 1.0, 1.5, 1.0),
        (1, &direct, 2.0, 2.0, 1.0),
        (2, &direct, 1.0, 1.0, 0.0),
        (2, &[], 0.0, 0.0, -0.5),
    ] {
        let (name, third, arrows) = ROLES[role];
        let arrows = [&arrows[..], own].concat();
        let world = sample(&arrows, 20_000, 1);
        assert_eq!(true_effect(&arrows), truth, "{name}");
        for (controls, expected) in [(&[][..], plain), (&[third], adjusted)] {
            let (slope, _) = estimate(&world, controls).unwrap();
            assert!((slope - expected).abs() < 0.04, "{name}: {slope}, not {expected}");
        }
    }
}
