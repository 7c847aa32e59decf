//! The figures, lab and numbers of `src/normal_equations.md`.

mod plane;

use leastwise::cholesky::cholesky;
use leastwise::datasets::{cats, diabetes};
use leastwise::ndarray::{Array1, Array2, ArrayView1, Axis, array, stack};
use leastwise::normal_equations::{design_matrix, matrix_loss, normal_equations};
use leastwise::standardize::{apply_scaling, learn_scaling, standard_deviation};
use leastwise::{Data, Error, Objective};

use super::loss::cat_chart;
use crate::prelude::*;
use plane::{normal_equations_lab, normal_equations_plane};

pub const TOPIC: Topic = Topic {
    figures: named![
        normal_equations_features,
        normal_equations_projection,
        normal_equations_plane,
        normal_equations_predicted,
        normal_equations_coefficients,
        normal_equations_indicator
    ],
    labs: named![normal_equations_lab],
    numbers,
};

/// Columns of the diabetes data.
const BMI: usize = 2;
const PRESSURE: usize = 3;
const S1: usize = 4;
const S2: usize = 5;
const S3: usize = 6;
const S5: usize = 8;

fn numbers() -> Result<Numbers> {
    let patients = diabetes();
    let (x, y) = (&patients.x, &patients.y);
    let z = apply_scaling(&learn_scaling(x), x);
    let (all, standardized) = (Solved::new(x, y)?, Solved::new(&z, y)?);
    let bmi = Solved::on(x, &[BMI], y)?;
    let raw_loss = Objective::with_intercept(&patients.data()?)?;
    let loss = Objective::with_intercept(&Data::new(z.view(), y.view())?)?;
    let condition = |loss: &Objective| {
        let curvatures = loss.curvatures();
        curvatures[0] / curvatures[curvatures.len() - 1]
    };
    let [by_sex, by_both] = cats_by_sex()?;
    let by_hand = Solved::new(&array![[0.0], [1.0], [2.0]], &array![1.0, 1.0, 4.0])?;
    let obeys_friedewald = |row: &ArrayView1<f64>| {
        (row[S1] - row[S2] - row[S3] - row[S5].exp() / 5.0).abs() < 0.01
    };
    let calculated = x.rows().into_iter().filter(obeys_friedewald).count();
    // A standardised feature's variance is 1, of which the others leave a share unexplained.
    let inflation = |j: usize| -> Result<f64> {
        let others = Vec::from_iter((0..z.ncols()).filter(|&k| k != j));
        Ok(Solved::on(&z, &others, &z.column(j).to_owned())?.miss.powi(-2))
    };
    Ok(vec![
        ("patients", y.len() as f64),
        ("calculated", calculated as f64),
        ("s1_inflation", inflation(S1)?),
        ("s2_inflation", inflation(S2)?),
        ("s3_inflation", inflation(S3)?),
        ("s5_inflation", inflation(S5)?),
        ("plane_patients", plane::PATIENTS as f64),
        ("female_slope", Solved::one_sex(0.0)?.w[1]),
        ("male_slope", Solved::one_sex(1.0)?.w[1]),
        ("lowest", y.fold(f64::INFINITY, |low, &y| low.min(y))),
        ("highest", y.fold(0.0, |high: f64, &y| high.max(y))),
        ("spread", standard_deviation(y)),
        ("bmi_miss", bmi.miss),
        ("miss", all.miss),
        ("bmi_alone", bmi.w[1]),
        ("bmi", all.w[BMI + 1]),
        ("s1", all.w[S1 + 1]),
        ("s5", all.w[S5 + 1]),
        ("s1_standardized", standardized.w[S1 + 1]),
        ("s1_alone", Solved::on(&z, &[S1], y)?.w[1]),
        ("raw_condition", condition(&raw_loss)),
        ("condition", condition(&loss)),
        ("limit", loss.stable_rate()),
        ("male_alone", by_sex.w[1]),
        ("male", by_both.w[2]),
        ("hand_intercept", by_hand.w[0]),
        ("hand_slope", by_hand.w[1]),
    ])
}

fn normal_equations_features() -> Result<Figure> {
    let patients = diabetes();
    let panel = |j: usize, title: &str| -> Result<(Chart, f64)> {
        let fit = Solved::on(&patients.x, &[j], &patients.y)?;
        let mut chart = Chart::new(title, "Progression (points)");
        chart.points(zip(patients.feature(j), &patients.y));
        let mut line: Vec<_> = zip(patients.feature(j), &fit.predictions).collect();
        line.sort_by(|a, b| a.0.total_cmp(b.0));
        chart.line([line[0], line[line.len() - 1]]);
        Ok((chart, fit.w[1]))
    };
    let (bmi, bmi_slope) = panel(BMI, "Body mass index (kg/m²)")?;
    let (pressure, pressure_slope) = panel(PRESSURE, "Blood pressure (mmHg)")?;
    let figure = Figure::new([bmi, pressure]).number("Slope on bmi", bmi_slope);
    Ok(figure.number("Slope on bp", pressure_slope))
}

fn normal_equations_projection() -> Result<Figure> {
    let (column, y) = (array![[2.0], [1.0]], array![3.0, 4.0]);
    let w = normal_equations(&column, &y).map_err(Error::from)?;
    let fit = column.dot(&w);
    let mut flat = Chart::new("Entry for row 1", "Entry for row 2").equal_aspect();
    flat = flat.title("Two rows, one column").x_range(-0.4..6.0).y_range(-0.4..4.6);
    flat.curve(-1.0..8.0, |first| first / 2.0)
        .colour(Colour::Data)
        .width(5.0)
        .opacity(0.2);
    draw_projection(&mut flat, (y[0], y[1]), (fit[0], fit[1]), (-0.22, -0.11));
    flat.arrow((0.0, 0.0), (2.0, 1.0)).colour(Colour::Data);
    flat.text((1.8, 0.8), "the column").colour(Colour::Data).below().right();

    // Row j of L gives column j of X in perpendicular coordinates on the columns' plane.
    let (feature, y) = (array![[0.0], [1.0], [2.0]], array![3.8, -0.6, 5.8]);
    let (x, fit) = (design_matrix(&feature), Solved::new(&feature, &y)?);
    let l = cholesky(&x.t().dot(&x)).map_err(Error::from)?;
    let foot = l.t().dot(&fit.w);
    let height = (&y - &fit.predictions).pow2().sum().sqrt();
    let on_page = |across: f64, back: f64| (across, 0.85 * back - 0.23 * across);
    let foot = on_page(foot[0], foot[1]);

    let mut solid = Chart::diagram().title("Three rows, two columns").equal_aspect();
    solid = solid.including((foot.0, height + 0.5));
    solid.polygon([(-1.0, -1.1), (5.6, -1.1), (6.8, 1.4), (0.2, 1.4)]);
    for (j, name) in ["ones", "feature"].into_iter().enumerate() {
        let tip = on_page(l[[j, 0]], l[[j, 1]]);
        solid.arrow((0.0, 0.0), tip).colour(Colour::Data).label(name).right();
    }
    draw_projection(&mut solid, (foot.0, foot.1 + height), foot, (-0.45, 0.0));
    let figure = Figure::new([flat, solid]).number("w, one column", w[0]);
    Ok(figure.number("‖r‖, two columns", height))
}

/// Arrows to y and ŷ, the residual between them, and a right angle whose side is `inward`.
fn draw_projection(chart: &mut Chart, y: Point, fit: Point, inward: Point) {
    let up = (0.11 * (y.0 - fit.0), 0.11 * (y.1 - fit.1));
    let corner = [(1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(a, b)| {
        (fit.0 + a * inward.0 + b * up.0, fit.1 + a * inward.1 + b * up.1)
    });
    chart.line(corner).colour(Colour::Muted).width(1.0);
    chart.arrow((0.0, 0.0), y).label("y").above();
    chart.arrow((0.0, 0.0), fit).colour(Colour::Fit);
    chart.text(fit, "ŷ").colour(Colour::Fit).right().below();
    chart.arrow(fit, y).colour(Colour::Residual);
    let middle = (y.0.midpoint(fit.0), y.1.midpoint(fit.1));
    chart.text(middle, "r").colour(Colour::Residual).right();
}

fn normal_equations_predicted() -> Result<Figure> {
    let patients = diabetes();
    let panel = |title: &str, fit: &Solved| {
        let chart = Chart::new("Predicted (points)", "Actual (points)").title(title);
        let mut chart = chart.height(280.0).x_range(0.0..360.0).y_range(0.0..360.0);
        chart.points(zip(&fit.predictions, &patients.y));
        chart
            .curve(0.0..360.0, |predicted| predicted)
            .colour(Colour::Ink)
            .width(1.0)
            .dashed();
        chart
    };
    let bmi = Solved::on(&patients.x, &[BMI], &patients.y)?;
    let all = Solved::new(&patients.x, &patients.y)?;
    let panels =
        [panel("Body mass index alone", &bmi), panel("All ten features", &all)];
    Ok(Figure::new(panels).number("Miss, bmi", bmi.miss).number("Miss, all", all.miss))
}

fn normal_equations_coefficients() -> Result<Figure> {
    let patients = diabetes();
    let z = apply_scaling(&learn_scaling(&patients.x), &patients.x);
    let features = 0..z.ncols();
    let names: Vec<_> = features.clone().map(|j| patients.names.feature(j)).collect();
    let raw = Solved::new(&patients.x, &patients.y)?.w;
    let together = Solved::new(&z, &patients.y)?.w;
    let alone = features.map(|j| Ok(Solved::on(&z, &[j], &patients.y)?.w[1]));
    let alone = alone.collect::<Result<Vec<f64>>>()?;

    let mut own_units = Chart::categories("Points per unit of the feature", &names)
        .title("In the features' own units");
    own_units.bars(raw.iter().skip(1)).legend("fitted together");
    let mut per_deviation = Chart::categories("Points per standard deviation", &names)
        .title("Standardised");
    per_deviation.bars(together.iter().skip(1)).legend("fitted together");
    per_deviation
        .points(alone.iter().zip(0..).map(|(&w, row)| (w, f64::from(row))))
        .colour(Colour::Ink)
        .legend("fitted alone");
    let figure = Figure::new([own_units, per_deviation]).number("s1 alone", alone[S1]);
    Ok(figure.number("s1 together", together[S1 + 1]))
}

fn normal_equations_indicator() -> Result<Figure> {
    let cats = cats();
    let panel = |title: &str, [b, slope, male]: [f64; 3]| {
        let mut chart = cat_chart().title(title).x_range(1.8..4.1);
        let of_sex = |is_male: f64| {
            let rows = zip(zip(&cats.body_kg, &cats.heart_g), &cats.is_male);
            rows.filter(move |&(_, &sex)| sex == is_male).map(|(cat, _)| cat)
        };
        // Each line stops where the cats of its sex do.
        let span = |is_male: f64| {
            let bodies = || of_sex(is_male).map(|(&body, _)| body);
            bodies().fold(f64::INFINITY, f64::min)..bodies().fold(0.0, f64::max)
        };
        chart.points(of_sex(1.0)).opacity(0.4);
        chart.points(of_sex(0.0)).colour(Colour::Third).cross().opacity(0.9);
        chart.curve(span(1.0), |x| b + slope * x + male).colour(Colour::Data);
        chart.text((3.4, 18.0), "males (dots)").colour(Colour::Data).left();
        chart.curve(span(0.0), |x| b + slope * x).colour(Colour::Third).width(2.6);
        let end = (span(0.0).end + 0.05, 8.0);
        chart.text(end, "females (crosses)").colour(Colour::Third).right();
        chart
    };
    let [Solved { w: sex, .. }, Solved { w: both, .. }] = cats_by_sex()?;
    let panels = [
        panel("Sex alone", [sex[0], 0.0, sex[1]]),
        panel("Sex and body weight", [both[0], both[1], both[2]]),
    ];
    Ok(Figure::new(panels).number("Gap alone", sex[1]).number("Gap with body", both[2]))
}

/// The hearts fitted on sex alone, and on body weight and sex.
fn cats_by_sex() -> Result<[Solved; 2]> {
    let cats = cats();
    let features = stack![Axis(1), cats.body_kg, cats.is_male];
    Ok([
        Solved::on(&features, &[1], &cats.heart_g)?,
        Solved::new(&features, &cats.heart_g)?,
    ])
}

/// A fit with an intercept, by the chapter's own functions.
struct Solved {
    w: Array1<f64>,
    predictions: Array1<f64>,
    /// The square root of the mean squared error.
    miss: f64,
}

impl Solved {
    fn new(features: &Array2<f64>, y: &Array1<f64>) -> Result<Self> {
        let x = design_matrix(features);
        let w = normal_equations(&x, y).map_err(Error::from)?;
        let miss = (2.0 * matrix_loss(&x, y, &w)).sqrt();
        Ok(Self { predictions: x.dot(&w), w, miss })
    }

    /// The hearts of one sex, fitted on their body weights.
    fn one_sex(is_male: f64) -> Result<Self> {
        let cats = cats();
        let rows = 0..cats.is_male.len();
        let rows = Vec::from_iter(rows.filter(|&i| cats.is_male[i] == is_male));
        let own = cats.data()?.select(&rows);
        Self::new(&own.x, &own.y)
    }

    fn on(features: &Array2<f64>, columns: &[usize], y: &Array1<f64>) -> Result<Self> {
        Self::new(&features.select(Axis(1), columns), y)
    }
}
