//! The figures and numbers of `src/speed.md`.

use leastwise::conditioning::correct_digits;
use leastwise::ndarray::{Array1, Axis, array};
use leastwise::normal_equations::design_matrix;
use leastwise::sums::{squared_errors, sums_of};
use leastwise::synthetic::noisy_curve;
use leastwise::{Data, Model, log_spaced};

use crate::prelude::*;

pub const TOPIC: Topic = Topic {
    figures: named![speed_cost, speed_blocks, speed_search, speed_cancellation],
    labs: named![],
    numbers,
};

const STEPS: f64 = 1000.0;
const FOLDS: f64 = 10.0;
const LAMBDAS: f64 = 100.0;
/// The rows and weights of the chapter's two running examples.
const DESCENT: (f64, f64) = (100_000.0, 21.0);
const SEARCH: (f64, f64) = (20_000.0, 101.0);

// Each cost is a count of multiplications, by the chapter's formulas.

fn gathering(n: f64, p: f64) -> f64 {
    n * p * p / 2.0
}

fn solving(p: f64) -> f64 {
    p.powi(3) / 6.0
}

fn descent_on_rows(n: f64, p: f64) -> f64 {
    STEPS * 2.0 * n * p
}

fn descent_on_sums(n: f64, p: f64) -> f64 {
    gathering(n, p) + STEPS * p * p
}

/// The cost of the search for λ by refitting, and from the sums.
fn search(n: f64, p: f64) -> [f64; 2] {
    let refit = gathering(n - n / FOLDS, p) + solving(p);
    [FOLDS * LAMBDAS * refit, gathering(n, p) + FOLDS * LAMBDAS * solving(p)]
}

fn numbers() -> Result<Numbers> {
    let (n, p) = DESCENT;
    let [refitting, from_sums] = search(SEARCH.0, SEARCH.1);
    let three = sums_of(&array![[2.0], [3.0], [4.0]], &array![9.0, 11.0, 18.0]);
    Ok(vec![
        ("on_rows", descent_on_rows(n, p)),
        ("on_sums", descent_on_sums(n, p)),
        ("descent_saving", descent_on_rows(n, p) / descent_on_sums(n, p)),
        ("refitting", refitting),
        ("search_saving", refitting / from_sums),
        ("by_hand", squared_errors(&three, &array![3.0])),
    ])
}

fn speed_cost() -> Result<Figure> {
    let panel = |axis: &str,
                 title: &str,
                 sizes: Vec<f64>,
                 shape: &dyn Fn(f64) -> (f64, f64)| {
        let mut chart =
            Chart::new(axis, "Multiplications").title(title).log_x().log_y();
        let costs = |cost: fn(f64, f64) -> f64| {
            sizes.iter().map(move |&size| (size, cost(shape(size).0, shape(size).1)))
        };
        // The last two nearly coincide, so one is a broad band for the other to lie in.
        chart.line(costs(descent_on_rows)).label("descent on the rows").above().left();
        chart.line(costs(descent_on_sums)).colour(Colour::Data).width(6.0).opacity(0.3);
        let direct = costs(|n, p| gathering(n, p) + solving(p));
        chart.line(direct).colour(Colour::Ink).width(1.2).dashed();
        let (size, (n, p)) = (sizes[16], shape(sizes[16]));
        let label =
            chart.text((size, descent_on_sums(n, p) / 1.5), "descent on the sums");
        label.colour(Colour::Data).below().right();
        let (size, (n, p)) = (sizes[3], shape(sizes[3]));
        chart.text((size, gathering(n, p)), "Cholesky").below().right();
        chart
    };
    let (n, p) = DESCENT;
    let rows =
        panel("Rows N", "With 20 features", log_spaced(1e2, 1e7, 40), &|n| (n, p));
    let features =
        panel("Features D", "With 100,000 rows", log_spaced(1.0, 1e4, 40), &|d| {
            (n, d + 1.0)
        });
    Ok(Figure::new([rows, features])
        .number("On the rows", descent_on_rows(n, p))
        .number("On the sums", descent_on_sums(n, p)))
}

fn speed_blocks() -> Result<Figure> {
    let blocks = 4;
    let mut chart =
        Chart::diagram().x_range(0.0..12.0).y_range(-0.2..9.2).height(220.0);
    let square = |(x, y): Point| ((x - 0.45, y - 0.5), (x + 0.45, y + 0.5));
    let join = |chart: &mut Chart, from: Point, to: Point| {
        chart
            .arrow((from.0 + 0.55, from.1), (to.0 - 0.6, to.1 + 0.2 * (from.1 - to.1)))
            .colour(Colour::Muted);
    };
    let mut level = Vec::new();
    for block in 0..blocks {
        let y = 1.0 + 2.0 * block as f64;
        let colour = if block < blocks / 2 { Colour::Second } else { Colour::Data };
        chart.rects([((0.2, y - 0.92), (2.4, y + 0.92))]).colour(colour);
        chart.text((1.3, y), format!("block {}", blocks - block));
        join(&mut chart, (2.0, y), (4.6, y));
        level.push(((4.6, y), colour));
    }
    while !level.is_empty() {
        level.iter().for_each(|&(at, colour)| {
            _ = chart.rects([square(at)]).colour(colour).opacity(0.8)
        });
        let merge = |&[(a, colour), (b, other)]: &[(Point, Colour); 2]| {
            let sum = (a.0 + 3.1, (a.1 + b.1) / 2.0);
            [a, b].into_iter().for_each(|part| join(&mut chart, part, sum));
            (sum, if colour == other { colour } else { Colour::Fit })
        };
        level = level.as_chunks().0.iter().map(merge).collect();
    }
    for (x, heading) in [(1.3, "rows"), (4.6, "sums"), (7.7, "added"), (10.8, "total")]
    {
        chart.text((x, 8.7), heading);
    }
    Ok(Figure::new([chart]).number("Blocks", blocks as f64))
}

fn speed_search() -> Result<Figure> {
    let mut chart = Chart::new("Rows N", "Multiplications").log_x().log_y();
    let (sizes, p) = (log_spaced(200.0, 1e7, 40), SEARCH.1);
    let costs = |route: usize| sizes.iter().map(move |&n| (n, search(n, p)[route]));
    chart.line(costs(0)).colour(Colour::Fit).label("1,000 refits");
    chart.line(costs(1)).colour(Colour::Data);
    chart.text((6e5, 1.5e10), "1,000 solves from the sums").colour(Colour::Data).left();
    let one_fit = sizes.iter().map(|&n| (n, gathering(n, p) + solving(p)));
    chart.line(one_fit).colour(Colour::Ink).width(1.2).dashed();
    chart.text((3e3, 8e6), "one fit").right();
    let [refitting, from_sums] = search(SEARCH.0, p);
    Ok(Figure::new([chart])
        .number("Refitting", refitting)
        .number("From the sums", from_sums))
}

/// For y = 1000 + 2x + noise: the correct digits of Σ r² from the raw and the centred sums.
fn digits_from_sums(noise: f64) -> Result<[f64; 2]> {
    let line =
        noisy_curve(|x| 1000.0 + 2.0 * x, Array1::linspace(0.0, 1.0, 200), noise, 1);
    let digits = |x_shift: f64, y_shift: f64| -> Result<f64> {
        let (x, y) = (&line.feature(0) - x_shift, &line.y - y_shift);
        let data = Data::one_feature(x.view(), y.view())?;
        let fit = Model::linear().fit(&data)?;
        let sums = sums_of(&design_matrix(&x.view().insert_axis(Axis(1))), &y);
        let exact = fit.residuals(&data)?.pow2().sum();
        Ok(correct_digits(squared_errors(&sums, fit.coefficients()), exact))
    };
    Ok([digits(0.0, 0.0)?, digits(0.5, 1001.0)?])
}

fn speed_cancellation() -> Result<Figure> {
    let noises = log_spaced(1e-9, 1.0, 19);
    let digits = noises
        .iter()
        .map(|&noise| digits_from_sums(noise))
        .collect::<Result<Vec<_>>>()?;
    let mut chart = Chart::new("Noise (standard deviation)", "Correct digits of Σ r²")
        .log_x()
        .y_range(-0.5..16.0);
    let series = |k: usize| {
        zip(&noises, &digits).map(move |(&noise, digits)| (noise, digits[k]))
    };
    chart.steps(series(1)).colour(Colour::Data).label("centred sums");
    chart.steps(series(0)).colour(Colour::Fit).dashed().label("raw sums");
    // The digits themselves are rounding noise, so only the caption's claims are locked.
    let ([raw, centred], [_, faintest]) =
        (digits_from_sums(1e-5)?, digits_from_sums(1e-9)?);
    let claim = |holds: bool| if holds { "yes" } else { "no" };
    Ok(Figure::new([chart])
        .text(
            "At noise 1e-5 only the centred sums keep 3 digits",
            claim(raw < 3.0 && centred > 3.0),
        )
        .text("At noise 1e-9 they fail too", claim(faintest < 1.0)))
}
