use leastwise::datasets::{LALONDE_CSV, NSW_CSV};
use leastwise::table::Reader;
use leastwise::{Model, Result};

fn main() -> Result<()> {
    println!("data        formula       estimate   95% interval");
    for (name, csv) in [("experiment", NSW_CSV), ("survey", LALONDE_CSV)] {
        for formula in ["re78 ~ treat", "re78 ~ ."] {
            let men = Reader::formula(formula)?.parse(csv)?;
            let summary = Model::linear().fit(&men.data()?)?.summary()?;
            // In both files, `treat` is the first column.
            let effect = summary.coefficients[1];
            let [low, high] = summary.intervals[1].expect("an ordinary fit has one");
            println!("{name:11} {formula:13} {effect:8.0} {low:6.0} to {high:4.0}");
        }
    }
    Ok(())
}
