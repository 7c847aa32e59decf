//! The figures and numbers of `src/your_data.md`.

mod lab;

use leastwise::datasets::DIABETES_CSV;
use leastwise::ndarray::{Array1, array};
use leastwise::standardize::mean;
use leastwise::table::{Frame, Reader};
use leastwise::validation::Choice;
use leastwise::{
    Fit, Folds, Interval, Model, Names, choose_lambda, hold_out, log_spaced,
};
use leastwise_plot::FitCharts;

use crate::prelude::*;
use lab::your_data_lab;

pub const TOPIC: Topic = Topic {
    figures: named![
        your_data_plan,
        your_data_look,
        your_data_candidates,
        your_data_residuals,
        your_data_test
    ],
    labs: named![your_data_lab],
    numbers,
};

const BMI: usize = 2;
/// The first of the six blood tests.
const S1: usize = 4;
const SEED: u64 = 0;
const SPLITS: u64 = 200;
/// The prediction that divides patients for whom the model expects little from the rest.
const LOW: f64 = 100.0;

fn numbers() -> Result<Numbers> {
    let study = Study::new(SEED)?;
    let Study { train, test, fit } = &study;
    let [mean_only, no_blood, all, ridge, squares] =
        candidates()?.map(|(_, c)| rmse(&c));
    let rows = fit.diagnostics(&train.data()?)?;
    let spread = |is_low: bool| {
        let pairs = zip(&rows.fitted, &rows.residuals);
        let chosen = pairs.filter(|&(&fitted, _)| (fitted < LOW) == is_low);
        root_mean_square(&chosen.map(|(_, &r)| r).collect())
    };
    let summary = fit.summary()?;
    let intervals = fit.intervals(test.dataset.x.view(), 0.95)?;
    let margins: Array1<f64> =
        intervals.iter().map(|at| at.prediction[1] - at.fit).collect();
    let others = other_splits()?;
    let distances = rows.cooks_distance.iter().flatten().copied();
    let bmi = train.dataset.feature(BMI).to_owned();
    let new = new_patient()?;
    Ok(vec![
        ("patients", (train.rows() + test.rows()) as f64),
        ("train", train.rows() as f64),
        ("test", test.rows() as f64),
        ("lowest_bmi", least(&bmi)),
        ("highest_bmi", -least(&-bmi)),
        ("cv_mean", mean_only),
        ("cv_no_blood", no_blood),
        ("cv_all", all),
        ("blood_gain", 100.0 * (1.0 - all / no_blood)),
        ("ridge_gain", 100.0 * (1.0 - ridge / all)),
        ("squares_gain", 100.0 * (1.0 - squares / all)),
        ("low", LOW),
        ("spread_low", spread(true)),
        ("spread_high", spread(false)),
        ("most_influence", distances.fold(0.0, f64::max)),
        ("inflation", fit.anova()?[S1].variance_inflation),
        ("test_rmse", study.test_rmse()?),
        ("test_mae", mean(&fit.residuals(&test.data()?)?.abs())),
        ("test_baseline", study.baseline_rmse()?),
        ("inside", study.inside()?.iter().filter(|&&inside| inside).count() as f64),
        ("expected_inside", 0.95 * test.rows() as f64),
        ("margin", mean(&margins)),
        ("splits", SPLITS as f64),
        ("luckiest", least(&others)),
        ("unluckiest", -least(&-&others)),
        ("usual_rmse", mean(&others)),
        ("bmi", summary.coefficients[BMI + 1]),
        ("bmi_error", summary.std_errors[BMI + 1].ok_or("no standard error")?),
        ("new_fit", new.fit),
        ("new_low", new.prediction[0]),
        ("new_high", new.prediction[1]),
        ("by_hand", root_mean_square(&array![30.0, -10.0, 50.0, -10.0])),
    ])
}

fn your_data_plan() -> Result<Figure> {
    let Study { train, test, .. } = Study::new(SEED)?;
    let (cut, end) = (train.rows() as f64, (train.rows() + test.rows()) as f64);
    let mut chart =
        Chart::diagram().height(190.0).x_range(-5.0..end + 5.0).y_range(0.0..7.6);
    let mut stage = |top: f64, title: &str, fold_count: u32, test_colour: Colour| {
        let edge = |k: u32| cut * f64::from(k) / f64::from(fold_count);
        let (low, high) = (top - 2.0, top - 0.9);
        chart.text((0.0, top - 0.4), title).right();
        chart.rects(
            (0..fold_count).map(|k| ((edge(k), low), (edge(k + 1) - 3.0, high))),
        );
        let box_of_test =
            chart.rects([((cut + 3.0, low), (end, high))]).colour(test_colour);
        if test_colour == Colour::Muted {
            box_of_test.hollow().dashed();
        }
        let words =
            if test_colour == Colour::Muted { "not used" } else { "scored once" };
        chart.text(((cut + end) / 2.0, top - 1.45), words);
        if fold_count == 1 {
            let words = if test_colour == Colour::Muted {
                "training rows"
            } else {
                "not refitted"
            };
            chart.text((cut / 2.0, top - 1.45), words);
        }
    };
    stage(7.5, "1. Choose, by cross-validation in ten folds", 10, Colour::Muted);
    stage(5.0, "2. Fit the winner, and check its residuals", 1, Colour::Muted);
    stage(2.5, "3. Test it", 1, Colour::Second);
    Ok(Figure::new([chart]).number("Training rows", cut))
}

fn your_data_look() -> Result<Figure> {
    let Study { train, .. } = Study::new(SEED)?;
    let column = |j: usize| train.dataset.feature(j);
    let mut target = Chart::new("Body mass index (kg/m²)", "Progression (points)")
        .title("The target against a feature");
    target.points(zip(column(BMI), &train.dataset.y));
    let test = |number: usize| column(S1 + number - 1);
    let mut tests = Chart::new("s2 + s3 + exp(s5)/5", "s1, total cholesterol")
        .title("One feature against three others");
    tests.points(zip(&test(2) + &test(3) + test(5).exp() / 5.0, test(1)));
    Ok(Figure::new([target, tests]).number("Mean target", mean(&train.dataset.y)))
}

fn your_data_candidates() -> Result<Figure> {
    let candidates = candidates()?;
    let mut bars = Chart::categories(
        "Cross-validated RMSE (points)",
        candidates.iter().map(|c| c.0),
    )
    .title("The five candidates")
    .x_range(0.0..95.0)
    .height(240.0);
    bars.bars(candidates.iter().map(|(_, choice)| rmse(choice)));
    for (row, (_, choice)) in candidates.iter().enumerate() {
        bars.text((rmse(choice), row as f64), format!("{:.1}", rmse(choice))).right();
    }
    let mut curves = Chart::new("Penalty λ", "Cross-validated RMSE (points)")
        .title("The two with a penalty")
        .log_x()
        .y_range(50.0..80.0);
    for (k, (name, choice)) in candidates[3..].iter().enumerate() {
        let scores = choice.scores.iter().map(|(l, mse)| Ok((*l, mse.clone()?.sqrt())));
        let curve = curves.line(scores.collect::<Result<Vec<_>>>()?).legend(name);
        if k == 1 {
            curve.colour(Colour::Second).dashed();
        }
    }
    let figure = Figure::new([bars, curves]);
    Ok(candidates.iter().fold(figure, |figure, (name, c)| figure.number(name, rmse(c))))
}

fn your_data_residuals() -> Result<Figure> {
    let Study { train, .. } = Study::new(SEED)?;
    let features = (0..train.dataset.x.ncols()).map(|j| train.dataset.names.feature(j));
    let data = train.data()?.named(Names::new(features, "progression (points)"))?;
    let fit = Model::linear().fit(&data)?;
    let charts = FitCharts::new(&fit, &data)?;
    let figure =
        Figure::new([charts.residuals()].into_iter().chain(charts.quantiles()));
    Ok(figure.number("Training RMSE", fit.mean_squared_error(&data)?.sqrt()))
}

fn your_data_test() -> Result<Figure> {
    let study = Study::new(SEED)?;
    let (test, inside) = (&study.test.dataset, study.inside()?);
    let mut intervals = study.fit.intervals(test.x.view(), 0.95)?;
    let patients = |wanted: bool| {
        let all = zip(&intervals, &test.y).zip(&inside);
        all.filter(move |(_, inside)| **inside == wanted)
            .map(|((at, &y), _)| (at.fit, y))
    };
    let mut scatter =
        Chart::new("Predicted (points)", "Observed (points)").title("The test set");
    scatter.points(patients(true));
    scatter
        .points(patients(false))
        .colour(Colour::Fit)
        .cross()
        .legend("outside its interval");
    intervals.sort_by(|a, b| a.fit.total_cmp(&b.fit));
    let ends = [intervals[0].fit, intervals[intervals.len() - 1].fit];
    scatter.line(ends.map(|end| (end, end))).colour(Colour::Ink).width(1.0);
    for side in 0..2 {
        let edge =
            scatter.line(intervals.iter().map(|at| (at.fit, at.prediction[side])));
        edge.colour(Colour::Muted).width(1.0).dashed().legend("95% prediction");
    }

    let (others, ours) = (other_splits()?, study.test_rmse()?);
    let count =
        |low: f64| others.iter().filter(|rmse| rmse.floor() == low).count() as f64;
    let bar = |low: f64| ((low, 0.0), (low + 1.0, count(low)));
    let mut histogram = Chart::new("Test RMSE (points)", "Number of splits")
        .title(format!("{SPLITS} other splits"))
        .y_range(0.0..40.0);
    histogram.rects((0..100).map(f64::from).filter(|&low| count(low) > 0.0).map(bar));
    histogram.vertical(ours).colour(Colour::Fit).width(1.6).legend("our split");
    Ok(Figure::new([scatter, histogram]).number("Test RMSE", ours))
}

/// The chosen model, fitted to three quarters of the patients.
struct Study {
    train: Frame,
    test: Frame,
    fit: Fit,
}

impl Study {
    fn new(seed: u64) -> Result<Self> {
        let (train, test) = split(&all_ten(), seed)?;
        Ok(Self { fit: Model::linear().fit(&train.data()?)?, train, test })
    }

    fn test_rmse(&self) -> Result<f64> {
        Ok(self.fit.mean_squared_error(&self.test.data()?)?.sqrt())
    }

    fn baseline_rmse(&self) -> Result<f64> {
        let baseline = Model::polynomial(0).fit(&self.train.data()?)?;
        Ok(baseline.mean_squared_error(&self.test.data()?)?.sqrt())
    }

    /// Whether each test patient lies inside their 95% prediction interval.
    fn inside(&self) -> Result<Vec<bool>> {
        let test = &self.test.dataset;
        let pairs = zip(self.fit.intervals(test.x.view(), 0.95)?, &test.y);
        Ok(pairs
            .map(|(at, y)| (at.prediction[0]..=at.prediction[1]).contains(y))
            .collect())
    }
}

fn all_ten() -> Reader {
    Reader::new("y").categorical(["sex"])
}

fn split(reader: &Reader, seed: u64) -> Result<(Frame, Frame)> {
    let mut train = reader.parse(DIABETES_CSV)?;
    let test = train.split_off(&hold_out(train.rows(), 0.25, seed)?.test);
    Ok((train, test))
}

fn candidates() -> Result<[(&'static str, Choice<f64>); 5]> {
    let score = |reader: Reader, degree: usize, lambdas: &[f64]| -> Result<_> {
        let (train, model) =
            (split(&reader, SEED)?.0, Model::polynomial(degree).standardize());
        Ok(choose_lambda(&model, lambdas, &train.data()?, Folds::shuffled(10, SEED))?)
    };
    let (no_blood, penalties) =
        (["age", "sex", "bmi", "bp"], log_spaced(1e-4, 1e6, 21));
    Ok([
        ("the mean", score(all_ten(), 0, &[0.0])?),
        ("no blood tests", score(all_ten().features(no_blood), 1, &[0.0])?),
        ("all ten", score(all_ten(), 1, &[0.0])?),
        ("all ten, ridge", score(all_ten(), 1, &penalties)?),
        ("squares, ridge", score(all_ten(), 2, &penalties)?),
    ])
}

/// The prediction for the first made-up patient, from a fit to every row.
fn new_patient() -> Result<Interval> {
    let table = all_ten().parse(DIABETES_CSV)?;
    let new = Reader::like(&table.dataset.names)
        .read_new(&include_bytes!("../../../../leastwise/data/new_patients.csv")[..])?;
    Ok(Model::linear().fit(&table.data()?)?.intervals(new.x.view(), 0.95)?[0])
}

fn other_splits() -> Result<Array1<f64>> {
    (1..=SPLITS).map(|k| Study::new(SEED + k)?.test_rmse()).collect()
}

fn rmse(choice: &Choice<f64>) -> f64 {
    choice.best_score.sqrt()
}

fn root_mean_square(values: &Array1<f64>) -> f64 {
    mean(&values.pow2()).sqrt()
}

fn least(values: &Array1<f64>) -> f64 {
    values.fold(f64::INFINITY, |least, &value| least.min(value))
}
