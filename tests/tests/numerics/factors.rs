//! Levels, gaps and knots are learnt from the fitted rows, and new data is matched by name.

use crate::cases::{assert_digits, gaussian, pick};
use crate::validation::{any_folds, any_model, assert_agrees, scores_of};
use leastwise::ndarray::array;
use leastwise::random::Random;
use leastwise::table::Reader;
use leastwise::validation::refit::held_out_errors;
use leastwise::{
    Dataset, Error, Folds, Model, Names, Result, choose_degree, choose_lambda,
    cross_validate, datasets, log_spaced, ridge_grid,
};

/// The means of the three floors are 1, 4 and 10.
const FLATS: &str = "floor,rent\nground,0\nground,2\ntop,3\ntop,5\ntop,4\nupper,10\n";

#[test]
fn without_an_intercept_every_level_has_a_weight() -> Result<()> {
    let flats = Reader::new("rent").features(["floor"]).parse(FLATS)?;
    let fit = Model::linear().without_intercept().fit(&flats.data()?)?;
    assert_eq!(fit.coefficients(), array![1.0, 4.0, 10.0]);
    let [low, high] = fit.intervals(array![[0.0]].view(), 0.95)?[0].confidence;
    assert!(low < 1.0 && 1.0 < high && fit.baselines().is_empty());
    Ok(())
}

#[test]
fn a_second_table_is_matched_by_name_and_by_level() -> Result<()> {
    let csv = "a,b,g,y\n1,0,p,2\n2,1,q,15\n3,0,r,26\n4,5,p,13\n5,2,q,22\n6,1,r,33\n";
    let read =
        |features: [&str; 3], csv: &str| Reader::new("y").features(features).parse(csv);
    let fit = Model::linear().fit(&read(["a", "b", "g"], csv)?.data()?)?;
    let other = read(["g", "b", "a"], "y,g,b,a\n20,r,0,1\n15,q,1,1\n")?;
    assert_digits(
        &fit.residuals(&other.data()?)?,
        &[-2.0, 2.0],
        13.0,
        "y = 2a + b + 0, 10 or 20",
    );

    let refusal = |frame: leastwise::table::Frame| {
        fit.residuals(&frame.data().unwrap()).unwrap_err().to_string()
    };
    assert!(
        refusal(read(["a", "b", "g"], "a,b,g,y\n1,0,p,2\n2,1,s,15\n")?)
            .starts_with("row 2 of column `g` is `s`")
    );
    assert!(
        refusal(read(["a", "c", "g"], "a,c,g,y\n1,0,p,2\n2,1,q,15\n")?)
            .contains("one column called `b`")
    );
    assert!(
        refusal(read(["a", "b", "g"], "a,b,g,y\n1,0,0,2\n2,1,1,15\n")?)
            .contains("levels in `g`")
    );
    assert!(
        refusal(Reader::formula("log(y) ~ a + b + g")?.parse(csv)?)
            .contains("the target `y`")
    );
    assert!(matches!(
        fit.predict(array![[1.0, 1.0, 0.5]].view()),
        Err(Error::UnseenLevel { row: 0, .. })
    ));
    Ok(())
}

#[test]
fn renaming_keeps_a_factor_a_factor() -> Result<()> {
    let flats = Reader::new("rent").features(["floor"]).parse(FLATS)?;
    let fit = Model::polynomial(3)
        .fit(&flats.data()?.named(Names::new(["storey"], "price"))?)?;
    assert_eq!(fit.terms(), ["(intercept)", "storey[top]", "storey[upper]"]);
    Ok(())
}

#[test]
fn a_level_that_a_fold_lacks_gets_the_average() -> Result<()> {
    let flats = Reader::new("rent").features(["floor"]).parse(FLATS)?;
    let data = flats.data()?;
    for model in [Model::linear(), Model::linear().without_intercept()] {
        assert_digits(
            &held_out_errors(&model, &data, &[5])?,
            &[10.0 - 2.8],
            14.0,
            "a rare level",
        );
        assert_digits(
            &held_out_errors(&model, &data, &[0, 1])?,
            &[-5.5, -3.5],
            14.0,
            "the baseline",
        );
    }
    assert_eq!(Folds::leave_one_out().rows_with_unseen_levels(&data)?, 1);
    assert_eq!(Folds::contiguous(3).rows_with_unseen_levels(&data)?, 3);
    Ok(())
}

#[test]
fn a_dummy_variable_blocks_no_degree_and_numeric_levels_sort_as_numbers() -> Result<()>
{
    let csv =
        "x,flag,k,y\n1,0,10,1\n2,1,2,5\n3,0,1,2\n4,1,10,7\n5,0,2,9\n6,1,1,3\n7,1,1,8\n";
    let fit = Model::polynomial(2)
        .fit(&Reader::new("y").categorical(["k"]).parse(csv)?.data()?)?;
    assert_eq!(fit.terms(), ["(intercept)", "x", "x^2", "flag", "k[2]", "k[10]"]);
    Ok(())
}

#[test]
fn gaps_are_filled_from_the_fitted_rows_alone() -> Result<()> {
    let csv = "x,y\n1,2\n2,4\n,4\n7,14\n,0\n100,0\n200,0\n";
    let frame = Reader::new("y").fill().parse(csv)?;
    // Without the last three rows the median is 2, which puts the third row on the line y = 2x.
    let errors = held_out_errors(&Model::linear(), &frame.data()?, &[4, 5, 6])?;
    assert_digits(&errors, &[-4.0, -200.0, -400.0], 14.0, "filled");
    assert_eq!(frame.filled, [("x".to_owned(), 2)]);
    Ok(())
}

#[test]
fn scores_with_factors_weights_clusters_and_rare_values_match_refitting() -> Result<()>
{
    let formulas = [
        "a + g",
        "a * g",
        "a + flag + g",
        "0 + g + a:g",
        "ns(a, 2) + g",
        "a + a^3 + b",
        "a:b + flag",
    ];
    let lambdas = [vec![0.0], log_spaced(1e-3, 1e3, 6)].concat();
    for seed in 0..250 {
        let random = &mut Random::new(seed);
        let (numbers, levels) = (gaussian(48, 2, 0.5, seed), pick(random, &[2, 3, 40]));
        let (rare, gaps) = (random.below(3), random.below(5) == 0);
        let line = |i: usize| {
            let g = if i == 7 && rare == 0 { 99 } else { i % levels };
            let flag = if i == 9 && rare == 1 { 2 } else { i / 2 % 2 };
            let b = if gaps && i.is_multiple_of(11) {
                String::new()
            } else {
                numbers.x[[i, 1]].to_string()
            };
            format!(
                "{},{b},level {g},{flag},{},{}\n",
                numbers.x[[i, 0]],
                i / 4,
                numbers.y[i] + g as f64 / 9.0
            )
        };
        let csv =
            "a,b,g,flag,unit,y\n".to_owned() + &String::from_iter((0..48).map(line));
        let mut reader =
            Reader::formula(&format!("y ~ {}", pick(random, &formulas)))?.fill();
        if random.below(2) == 0 {
            reader = reader.weighted(pick(random, &["exp(a)", "1e9 * (unit + 1)"]))?;
        }
        if random.below(4) == 0 {
            reader = reader.clustered("unit");
        }
        let (dataset, model, folds) =
            (reader.parse(&csv)?.dataset, any_model(random), any_folds(random));
        let data = dataset.data()?;
        let score = |model: Model| cross_validate(&model, &data, folds);
        if seed % 2 == 0 {
            let model = model.ridge(0.5);
            for (degree, score) in
                scores_of(choose_degree(&model, 0..=3, &data, folds), 0..=3, |it| {
                    score(model.degree(it))
                })
            {
                assert_agrees(&score, model.degree(degree), &dataset, folds, seed);
            }
        } else {
            let choice = choose_lambda(&model, &lambdas, &data, folds);
            for (lambda, score) in
                scores_of(choice, lambdas.clone(), |it| score(model.ridge(it)))
            {
                assert_agrees(&score, model.ridge(lambda), &dataset, folds, seed);
            }
        }
    }
    Ok(())
}

#[test]
fn no_candidate_wins_because_a_fold_broke_its_rival() -> Result<()> {
    let cats = Reader::new("Hwt").features(["Bwt", "Sex"]).parse(datasets::CATS_CSV)?;
    let choice =
        choose_degree(&Model::linear(), 0..=12, &cats.data()?, Folds::contiguous(3))?;
    assert!(choice.best > 0 && choice.scores[1].1.is_ok());

    let mut holiday = gaussian(30, 2, 0.1, 1);
    holiday
        .x
        .column_mut(1)
        .indexed_iter_mut()
        .for_each(|(i, x)| *x = f64::from(i == 4));
    for folds in [Folds::shuffled(5, 1), Folds::leave_one_out()] {
        let refusal = choose_degree(&Model::linear(), 0..=3, &holiday.data()?, folds)
            .unwrap_err();
        assert!(
            refusal.to_string().starts_with("degree 1 cannot be compared"),
            "{refusal}"
        );
    }
    Ok(())
}

#[test]
fn the_ridge_grid_follows_the_units() -> Result<()> {
    let (plain, model) = (gaussian(40, 25, 6.0, 3), Model::linear());
    let best = |unit: f64| {
        let scaled = Dataset { x: &plain.x * unit, ..plain.clone() };
        let data = scaled.data()?;
        let choice = choose_lambda(
            &model,
            &ridge_grid(&model, &data)?,
            &data,
            Folds::leave_one_out(),
        )?;
        Ok::<_, Error>([choice.best / unit / unit, choice.best_score])
    };
    for unit in [1e-9, 1e5, 1e40] {
        assert_digits(&best(unit)?, &best(1.0)?, 7.0, unit);
    }
    Ok(())
}
