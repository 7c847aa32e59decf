//! What a correlation looks like, and what it hides.

use leastwise::correlation::covariance;
use leastwise::datasets::cats;
use leastwise::ndarray::Array1;
use leastwise::random::Random;
use leastwise::standardize::standardize;

use super::Pairs;
use crate::prelude::*;
use crate::topics::loss::cat_chart;

/// The quartiles of the cats' body weights, in kg.
const NARROW: std::ops::RangeInclusive<f64> = 2.3..=3.0;
const OUTLIER: Point = (12.0, 12.0);

pub fn numbers() -> Result<Numbers> {
    let (all, narrow) = (all_cats(), narrow_cats());
    Ok(vec![
        ("cats_r", all.r()?),
        ("cats_w", all.line()?[1]),
        ("narrow_r", narrow.r()?),
        ("narrow_w", narrow.line()?[1]),
        ("outlier_r", with_outlier().r()?),
    ])
}

/// Two standardised columns whose correlation is exactly `r`.
fn cloud(rows: usize, r: f64, random: &mut Random) -> Pairs {
    let mut draw =
        || standardize(&Array1::from_shape_simple_fn(rows, || random.normal()));
    let (x, noise) = (draw(), draw());
    let uncorrelated = standardize(&(&noise - covariance(&x, &noise) * &x));
    Pairs { y: r * &x + (1.0 - r * r).max(0.0).sqrt() * uncorrelated, x }
}

fn all_cats() -> Pairs {
    let cats = cats();
    Pairs { x: cats.body_kg, y: cats.heart_g }
}

fn narrow_cats() -> Pairs {
    all_cats().with_x(|x| NARROW.contains(&x))
}

fn with_outlier() -> Pairs {
    Pairs::of(cloud(30, 0.0, &mut Random::new(2)).points().chain([OUTLIER]))
}

fn r_equals(r: f64) -> String {
    // Adding zero turns −0 into 0.
    format!("r = {:.2}", (100.0 * r).round() / 100.0 + 0.0).replace('-', "−")
}

pub fn correlation_gallery() -> Result<Figure> {
    let mut random = Random::new(3);
    let (mut panels, mut slopes) = (Vec::new(), Vec::new());
    for r in [0.0, 0.4, 0.8, -0.95] {
        let pairs = cloud(150, r, &mut random);
        let mut chart = Chart::new("x, standardised", "y, standardised")
            .title(r_equals(pairs.r()?))
            .height(250.0)
            .x_range(-3.5..3.5)
            .y_range(-3.5..3.5);
        let [b, w] = pairs.line()?;
        chart.points(pairs.points()).opacity(0.6).radius(2.0);
        chart.curve(-3.5..3.5, |x| b + w * x);
        panels.push(chart);
        slopes.push(w);
    }
    Ok(Figure::new(panels).number("Slope in the last panel", slopes[3]))
}

pub fn correlation_traps() -> Result<Figure> {
    let x = Array1::linspace(-3.0, 3.0, 25);
    let plain = || Chart::new("x", "y");
    let cat_axes = || cat_chart().x_range(1.9..4.0).y_range(5.0..21.0);
    let cases = [
        ("A perfect curve", plain(), Pairs { y: x.pow2(), x }),
        ("One outlier", plain(), with_outlier()),
        ("All the cats", cat_axes(), all_cats()),
        ("Cats of 2.3 to 3 kg", cat_axes(), narrow_cats()),
    ];
    let mut panels = Vec::new();
    for (name, chart, pairs) in cases {
        let mut chart =
            chart.title(format!("{name}: {}", r_equals(pairs.r()?))).height(200.0);
        let [b, w] = pairs.line()?;
        chart.points(pairs.points()).opacity(0.7);
        chart.line(pairs.x.iter().map(|&x| (x, b + w * x)));
        panels.push(chart);
    }
    Ok(Figure::new(panels)
        .number("Cats in the narrow range", narrow_cats().x.len() as f64))
}

pub fn correlation_lab(controls: &mut Controls) -> Result<Figure> {
    let guess = controls.slider("Your guess at r", -1.0..=1.0, 0.05, 0.0);
    let is_shown = controls.toggle("Show the answer", false);
    let rows = controls.integer("Points", 10..=200, 40);
    let sliders = ["Loose point's x", "Loose point's y"];
    let loose: Point =
        sliders.map(|name| controls.slider(name, -4.2..=4.2, 0.1, 0.0)).into();
    let mut random = Random::new(controls.resample("Draw new points", 4));

    let hidden = 1.9 * random.uniform() - 0.95;
    let pairs = Pairs::of(cloud(rows - 1, hidden, &mut random).points().chain([loose]));
    let panel = |title: &str| {
        Chart::new("x", "y")
            .title(title)
            .height(280.0)
            .x_range(-4.5..4.5)
            .y_range(-4.5..4.5)
    };
    let mut puzzle = panel("What is r here?");
    puzzle.points(pairs.points()).radius(2.2);
    let mut yours = panel(&format!("Other points with your {}", r_equals(guess)));
    yours
        .points(cloud(rows, guess, &mut random).points())
        .colour(Colour::Muted)
        .radius(2.2);

    let (r, [b, w], [back_b, back_w]) =
        (pairs.r()?, pairs.line()?, pairs.swapped().line()?);
    if is_shown {
        puzzle.curve(-4.5..4.5, |x| b + w * x).legend("y on x");
        puzzle
            .line([-4.5, 4.5].map(|y| (back_b + back_w * y, y)))
            .colour(Colour::Second)
            .dashed()
            .legend("x on y");
    }
    puzzle.handle(sliders, loose);
    let readouts = [("r", r), ("r²", r * r), ("Your guess minus r", guess - r)];
    Ok(readouts.into_iter().fold(
        Figure::new([puzzle, yours]),
        |figure, (name, value)| {
            let shown = format!("{value:.2}").replace('-', "−");
            figure.text(name, if is_shown { &shown } else { "?" })
        },
    ))
}
