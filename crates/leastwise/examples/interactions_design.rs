use leastwise::table::Reader;
use leastwise::{Model, Result};

const FOUR_CATS: &str = "\
Sex,Bwt,Hwt
F,2.0,7.4
F,3.0,10.6
M,2.5,9.3
M,3.5,15.6
";

fn main() -> Result<()> {
    for formula in ["Hwt ~ log(Bwt)", "Hwt ~ Bwt + Sex", "Hwt ~ Bwt * Sex"] {
        let cats = Reader::formula(formula)?.parse(FOUR_CATS)?;
        let (x, names) = Model::linear().design_matrix(&cats.data()?)?;
        println!("{formula}\n{}\n{x:.2}\n", names.join(", "));
    }
    Ok(())
}
