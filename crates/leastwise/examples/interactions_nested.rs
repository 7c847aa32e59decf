use leastwise::table::Table;
use leastwise::{Formula, Model, Result, datasets};

fn main() -> Result<()> {
    let patients = Table::parse(datasets::DIABETES_CSV)?;
    let fit = |formula| Formula::parse(formula)?.fit(&Model::linear(), &patients);
    let large = fit("y ~ .")?;

    println!("small model                q      F        p");
    for small in ["y ~ age + sex + bmi + bp", "y ~ . - s1 - s2 - s3 - s4", "y ~ . - s1"]
    {
        let test = fit(small)?.test_against(&large)?;
        println!("{small:25} {:2} {:6.2} {:8.1e}", test.freedom, test.f, test.p);
    }
    Ok(())
}
