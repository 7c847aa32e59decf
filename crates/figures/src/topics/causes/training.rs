//! The job-training programme, judged by its experiment and by a survey.

use leastwise::datasets::{LALONDE_CSV, NSW_CSV};
use leastwise::standardize::standard_deviation;

use crate::prelude::*;
use crate::topics::interactions::fitted::Fitted;

/// What was known before the training: its name, and its terms in each of the `FILES`.
const BACKGROUND: [(&str, [&str; 2]); 7] = [
    ("age", ["age", "age"]),
    ("years of school", ["educ", "educ"]),
    ("no diploma", ["nodegree", "nodegree"]),
    ("married", ["marr", "married"]),
    ("earnings, 1974", ["re74", "re74"]),
    ("earnings, 1975", ["re75", "re75"]),
    ("race", ["black + hisp", "race"]),
];
const FILES: [&str; 2] = [NSW_CSV, LALONDE_CSV];

/// The estimate from one of the `FILES` for every subset of the background, beside its size.
fn estimates(file: usize) -> Result<Vec<Point>> {
    let estimate = |subset: u32| {
        let chosen = zip(0.., BACKGROUND).filter(|(bit, _)| subset >> bit & 1 == 1);
        let terms = chosen.map(|(_, (_, terms))| terms[file]);
        let formula = Vec::from_iter(["re78 ~ treat"].into_iter().chain(terms));
        let effect = Fitted::new(FILES[file], &formula.join(" + "))?.weight(1);
        Ok((f64::from(subset.count_ones()), effect))
    };
    (0..1 << BACKGROUND.len()).map(estimate).collect()
}

fn span(estimates: &[Point]) -> [f64; 2] {
    let effects = || estimates.iter().map(|&(_, effect)| effect);
    [effects().fold(f64::MAX, f64::min), effects().fold(f64::MIN, f64::max)]
}

pub fn numbers() -> Result<Numbers> {
    let experiment = Fitted::new(NSW_CSV, "re78 ~ treat")?;
    let raw = Fitted::new(LALONDE_CSV, "re78 ~ treat")?;
    let long = Fitted::new(LALONDE_CSV, "re78 ~ treat + re74")?;
    let before = Fitted::new(LALONDE_CSV, "re74 ~ treat")?;
    let (trained, choices) = (raw.rows.feature(0).sum(), estimates(1)?);
    let ([low, high], [least, most]) = (experiment.interval(1)?, span(&choices));
    Ok(vec![
        ("trained", trained),
        ("surveyed", raw.summary.rows as f64 - trained),
        ("controls", experiment.summary.rows as f64 - trained),
        ("shortfall", -raw.weight(1)),
        ("raw", raw.weight(1)),
        ("long", long.weight(1)),
        ("carried", long.weight(2)),
        ("earlier_gap", before.weight(1)),
        ("bias", long.weight(2) * before.weight(1)),
        ("experiment", experiment.weight(1)),
        ("experiment_low", low),
        ("experiment_high", high),
        ("adjusted", Fitted::new(LALONDE_CSV, "re78 ~ .")?.weight(1)),
        ("choices", choices.len() as f64),
        ("least", least),
        ("most", most),
    ])
}

pub fn causes_balance() -> Result<Figure> {
    // Race is a factor, and has no one mean.
    let measured = &BACKGROUND[..BACKGROUND.len() - 1];
    let gaps = |file: usize| -> Result<Vec<Point>> {
        let gap = |(row, (_, terms)): (u8, &(&str, [&str; 2]))| {
            let model = Fitted::new(FILES[file], &format!("{} ~ treat", terms[file]))?;
            Ok((model.weight(1) / standard_deviation(&model.rows.y), f64::from(row)))
        };
        zip(0.., measured).map(gap).collect()
    };
    let (experiment, survey) = (gaps(0)?, gaps(1)?);
    let names = measured.iter().map(|(name, _)| name);
    let mut chart = Chart::categories("Trained − untrained (SDs)", names)
        .x_range(-0.8..0.8)
        .height(200.0);
    chart.vertical(0.0);
    chart.points(experiment.clone()).radius(4.0).opacity(1.0).legend("experiment");
    chart
        .points(survey.clone())
        .colour(Colour::Fit)
        .radius(4.0)
        .cross()
        .legend("survey");
    Ok(Figure::new([chart])
        .number("Gap in 1974 earnings, experiment", experiment[4].0)
        .number("Gap in 1974 earnings, survey", survey[4].0))
}

pub fn causes_choices() -> Result<Figure> {
    let (experiment, survey) = (estimates(0)?, estimates(1)?);
    let panel = |title, estimates: &[Point]| {
        let mut chart = Chart::new("Number of controls", "Estimated effect (dollars)")
            .title(title)
            .integer_x()
            .x_range(-0.4..7.4)
            .y_range(-1000.0..2200.0);
        chart.horizontal(0.0);
        chart
            .horizontal(experiment[0].1)
            .colour(Colour::Fit)
            .legend("the experiment, unadjusted");
        chart.points(estimates.iter().copied());
        chart
    };
    let [least, most] = span(&experiment);
    Ok(Figure::new([panel("Experiment", &experiment), panel("Survey", &survey)])
        .number("Least in the experiment", least)
        .number("Most in the experiment", most))
}
