use leastwise::table::Table;
use leastwise::{Formula, Model, Result, datasets};

fn main() -> Result<()> {
    let cats = Table::parse(datasets::CATS_CSV)?;
    let fit = Formula::parse("Hwt ~ Bwt * Sex")?.fit(&Model::linear(), &cats)?;
    println!("{}", fit.summary()?);
    Ok(())
}
