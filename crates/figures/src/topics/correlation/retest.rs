//! Pupils who sit two tests and learn nothing in between, as in `correlation_retest.rs`.

use leastwise::random::Random;

use super::Pairs;
use crate::prelude::*;

const PUPILS: usize = 500;
const PASS: f64 = 50.0;
const PRAISE: f64 = 70.0;

fn scores() -> Pairs {
    let mut random = Random::new(1);
    Pairs::of((0..PUPILS).map(|_| {
        let ability = 60.0 + 8.0 * random.normal();
        [0, 1].map(|_| ability + 6.0 * random.normal()).into()
    }))
}

pub fn numbers() -> Result<Numbers> {
    let all = scores();
    let (first, second) = all.with_x(|x| x < PASS).centre();
    Ok(vec![("retest_r", all.r()?), ("gain", second - first)])
}

pub fn correlation_retest() -> Result<Figure> {
    let all = scores();
    let groups = [
        ("70 or more", Colour::Data, all.with_x(|x| x >= PRAISE)),
        ("50 to 70", Colour::Muted, all.with_x(|x| (PASS..PRAISE).contains(&x))),
        ("below 50", Colour::Fit, all.with_x(|x| x < PASS)),
    ];
    let mut pupils = Chart::new("First score (points)", "Second score (points)")
        .title("Every pupil")
        .x_range(25.0..95.0)
        .y_range(25.0..95.0);
    let mut means = Chart::new("Test", "Mean score (points)")
        .title("Grouped by the first score")
        .integer_x()
        .x_range(0.8..2.2)
        .y_range(40.0..80.0);
    for (name, colour, group) in &groups {
        let (first, second) = group.centre();
        pupils.points(group.points()).colour(*colour).opacity(0.6).radius(1.8);
        means.steps([(1.0, first), (2.0, second)]).colour(*colour).label(name);
    }
    pupils
        .curve(25.0..95.0, |x| x)
        .colour(Colour::Ink)
        .width(1.2)
        .dashed()
        .label("no change");
    let low = &groups[2].2;
    let improved = low.points().filter(|(first, second)| second > first).count();
    Ok(Figure::new([pupils, means])
        .text("Low scorers who improve", format!("{improved} of {}", low.x.len())))
}
