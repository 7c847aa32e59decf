use leastwise::table::Reader;
use leastwise::{Model, Result, datasets};

fn main() -> Result<()> {
    let ordinary = Reader::formula("foodexp ~ income")?;
    let weighted = ordinary.clone().weighted("1 / income^2")?;

    println!("fit       intercept   slope   its SE");
    for (name, reader) in [("ordinary", ordinary), ("weighted", weighted)] {
        let households = reader.parse(datasets::ENGEL_CSV)?;
        let fit = Model::linear().fit(&households.data()?)?;
        let (w, error) = (fit.coefficients(), fit.covariance()?[[1, 1]].sqrt());
        println!("{name} {:10.1} {:7.3} {error:8.4}", w[0], w[1]);
    }
    Ok(())
}
