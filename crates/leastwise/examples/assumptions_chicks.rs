use leastwise::table::Reader;
use leastwise::{Errors, Model, Result, datasets};

fn main() -> Result<()> {
    let reader = Reader::formula("weight ~ Time + factor(Diet)")?.clustered("Chick");
    let chicks = reader.parse(datasets::CHICKS_CSV)?;
    let data = chicks.data()?;

    println!("errors     diet 2 (g)     SE        p");
    for errors in [Errors::Classical, Errors::Hc3, Errors::Clustered] {
        let fit = Model::linear().fit(&data)?.with_errors(&data, errors)?;
        let summary = fit.summary()?;
        let (name, effect) = (format!("{errors:?}"), summary.coefficients[2]);
        let [error, p] = [summary.std_errors[2], summary.p_values[2]]
            .map(|value| value.expect("there is noise"));
        println!("{name:10} {effect:10.1} {error:6.1} {p:8.4}");
    }
    Ok(())
}
