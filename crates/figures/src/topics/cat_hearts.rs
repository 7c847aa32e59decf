//! The figures and numbers of `src/cat_hearts.md`.

use leastwise::datasets::{Cats, cats};
use leastwise::ndarray::{Array1, array};
use leastwise::standardize::mean;

use super::loss::cat_chart;
use crate::prelude::*;

pub const TOPIC: Topic = Topic {
    figures: named![
        cat_hearts_scatter,
        cat_hearts_sorted,
        cat_hearts_look_up,
        cat_hearts_candidates,
        cat_hearts_beyond
    ],
    labs: named![],
    numbers,
};

/// A rule for the heart weight: `slope` × body weight + `intercept`.
#[derive(Clone, Copy)]
struct Line {
    title: &'static str,
    slope: f64,
    intercept: f64,
}

const A: Line = Line { title: "A: f(x) = 10.5", slope: 0.0, intercept: 10.5 };
const B: Line = Line { title: "B: f(x) = 3x", slope: 3.0, intercept: 0.0 };
const C: Line = Line { title: "C: f(x) = 4x", slope: 4.0, intercept: 0.0 };
const D: Line = Line { title: "D: f(x) = 3x + 2", slope: 3.0, intercept: 2.0 };

impl Line {
    fn at(self, body: f64) -> f64 {
        self.slope * body + self.intercept
    }

    fn worst_miss(self, x: &Array1<f64>, y: &Array1<f64>) -> f64 {
        zip(x, y).map(|(&x, y)| (self.at(x) - y).abs()).fold(0.0, f64::max)
    }
}

fn numbers() -> Result<Numbers> {
    let Cats { body_kg: x, heart_g: y, is_male } = cats();
    let (bodies, at_3) = (sorted(&x), sorted(&hearts_at(3.0, &x, &y)));
    let (n, males) = (x.len() as f64, is_male.sum());
    Ok(vec![
        ("cats", n),
        ("males", males),
        ("females", n - males),
        ("lightest", bodies[0]),
        ("heaviest", bodies[x.len() - 1]),
        ("first_body", x[0]),
        ("first_heart", y[0]),
        ("cats_at_3", at_3.len() as f64),
        ("least_at_3", at_3[0]),
        ("most_at_3", at_3[at_3.len() - 1]),
        ("table_at_3_6", mean(&hearts_at(3.6, &x, &y))),
        ("table_at_3_7", mean(&hearts_at(3.7, &x, &y))),
        ("kitten_c", C.at(0.1)),
        ("kitten_d", D.at(0.1)),
        ("large_c", C.at(8.0)),
        ("large_d", D.at(8.0)),
        ("by_hand", D.worst_miss(&array![2.0, 3.0, 4.0], &array![9.0, 11.0, 18.0])),
    ])
}

fn cat_hearts_scatter() -> Result<Figure> {
    let Cats { body_kg: x, heart_g: y, .. } = cats();
    let last = (x[x.len() - 1], y[x.len() - 1]);
    let mut chart = scatter(&x, &y);
    let label = format!("row {}: ({}, {})", x.len(), number(last.0), number(last.1));
    chart.point(last).label(label).left();
    Ok(Figure::new([chart]).number("Last heart (g)", last.1))
}

fn cat_hearts_sorted() -> Result<Figure> {
    let Cats { body_kg: x, heart_g: y, .. } = cats();
    let (sorted_x, sorted_y) = (sorted(&x), sorted(&y));
    let figure = Figure::new([
        scatter(&x, &y).title("As measured"),
        scatter(&sorted_x, &sorted_y).title("Each column sorted by itself"),
    ]);
    Ok(figure
        .number("Σ xy as measured", x.dot(&y))
        .number("Σ xy after sorting", sorted_x.dot(&sorted_y)))
}

fn cat_hearts_look_up() -> Result<Figure> {
    let Cats { body_kg: x, heart_g: y, .. } = cats();
    let mut bodies = sorted(&x).to_vec();
    bodies.dedup();
    let table = bodies.iter().map(|&body| (body, mean(&hearts_at(body, &x, &y))));
    let mut chart = axes();
    chart.points(zip(&x, &y)).opacity(0.4).legend("cat");
    chart.steps(table).legend("average at each body weight");
    Ok(Figure::new([chart]).number("Entries in the table", bodies.len() as f64))
}

fn cat_hearts_candidates() -> Result<Figure> {
    let Cats { body_kg: x, heart_g: y, .. } = cats();
    let lines = [A, B, C, D];
    let figure = Figure::new(lines.map(|line| {
        let mut chart = scatter(&x, &y).title(line.title).height(210.0);
        chart.curve(1.8..4.1, |x| line.at(x));
        chart
    }));
    Ok(lines.iter().fold(figure, |figure, line| {
        figure.number(format!("Worst miss of {}", line.title), line.worst_miss(&x, &y))
    }))
}

fn cat_hearts_beyond() -> Result<Figure> {
    let Cats { body_kg: x, heart_g: y, .. } = cats();
    let mut chart = scatter(&x, &y).x_range(0.0..8.6).y_range(0.0..35.0);
    chart.curve(0.0..8.0, |x| C.at(x)).label("C").right();
    chart
        .curve(0.0..8.0, |x| D.at(x))
        .colour(Colour::Second)
        .dashed()
        .label("D")
        .right();
    Ok(Figure::new([chart]).number("Gap at 8 kg (g)", C.at(8.0) - D.at(8.0)))
}

fn axes() -> Chart {
    cat_chart().x_range(1.8..4.1).y_range(4.0..22.0)
}

fn scatter(x: &Array1<f64>, y: &Array1<f64>) -> Chart {
    let mut chart = axes();
    chart.points(zip(x, y));
    chart
}

/// The hearts of the cats that were recorded with exactly this body weight.
fn hearts_at(body: f64, x: &Array1<f64>, y: &Array1<f64>) -> Array1<f64> {
    zip(x, y).filter(|&(&x, _)| x == body).map(|(_, &y)| y).collect()
}

fn sorted(values: &Array1<f64>) -> Array1<f64> {
    let mut values = values.to_vec();
    values.sort_unstable_by(f64::total_cmp);
    values.into()
}
