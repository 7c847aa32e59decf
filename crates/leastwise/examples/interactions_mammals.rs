use leastwise::logarithms::{percent_change, smearing_factor};
use leastwise::table::Reader;
use leastwise::{Model, Result, datasets};

fn main() -> Result<()> {
    let reader = Reader::formula("log(brain) ~ log(body)")?;
    let mammals = reader.parse(datasets::MAMMALS_CSV)?;
    let fit = Model::linear().fit(&mammals.data()?)?;
    println!("{}", fit.equation());

    let doubling = percent_change(fit.coefficients()[1] * 2f64.ln());
    println!("Twice the body has {doubling:.0}% more brain.");

    let new = Reader::like(fit.names()).read_new("body\n62\n".as_bytes())?;
    let in_logs = fit.intervals(new.x.view(), 0.95)?[0];
    let in_grams = fit.predictor().in_original_units(in_logs);
    let factor = smearing_factor(&fit.residuals(&mammals.data()?)?);
    let [low, high] = in_grams.prediction;
    println!("At 62 kg, the median brain is {:.0} g,", in_grams.fit);
    println!("the mean brain is {:.0} g,", in_grams.fit * factor);
    println!("and the 95% prediction interval is {low:.0} to {high:.0} g.");
    Ok(())
}
