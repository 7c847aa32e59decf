use leastwise::datasets::DIABETES_CSV;
use leastwise::table::Reader;
use leastwise::{Folds, Model, Result, choose_lambda, hold_out, log_spaced};

fn main() -> Result<()> {
    let all = Reader::new("y").categorical(["sex"]);
    let no_blood = all.clone().features(["age", "sex", "bmi", "bp"]);
    let (no_penalty, penalties) = (vec![0.0], log_spaced(1e-4, 1e6, 21));

    println!("candidate               λ   RMSE");
    for (name, reader, degree, lambdas) in [
        ("the mean", &all, 0, &no_penalty),
        ("no blood tests", &no_blood, 1, &no_penalty),
        ("all ten", &all, 1, &no_penalty),
        ("all ten, ridge", &all, 1, &penalties),
        ("squares, ridge", &all, 2, &penalties),
    ] {
        // The same seed sets the same patients aside each time.
        let mut frame = reader.parse(DIABETES_CSV)?;
        let _test = frame.split_off(&hold_out(frame.rows(), 0.25, 0)?.test);

        let model = Model::polynomial(degree).standardize();
        let folds = Folds::shuffled(10, 0);
        let choice = choose_lambda(&model, lambdas, &frame.data()?, folds)?;
        println!("{name:<18} {:6.1} {:6.1}", choice.best, choice.best_score.sqrt());
    }
    Ok(())
}
