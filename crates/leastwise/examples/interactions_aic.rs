use leastwise::table::Table;
use leastwise::{Formula, Model, Result, datasets};

fn main() -> Result<()> {
    let cats = Table::parse(datasets::CATS_CSV)?;
    println!("model              RSS    AIC    BIC");
    for formula in ["Hwt ~ Sex", "Hwt ~ Bwt", "Hwt ~ Bwt + Sex", "Hwt ~ Bwt * Sex"] {
        let summary =
            Formula::parse(formula)?.fit(&Model::linear(), &cats)?.summary()?;
        let [rss, aic, bic] = [summary.deviance, summary.aic, summary.bic]
            .map(|value| value.expect("defined for an ordinary fit"));
        println!("{formula:15} {rss:6.1} {aic:6.1} {bic:6.1}");
    }
    Ok(())
}
