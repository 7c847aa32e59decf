use leastwise::normal_equations::design_matrix;
use leastwise::sandwich::{meat, sandwich, scores};
use leastwise::{Errors, Model, Result, datasets};

fn main() -> Result<()> {
    let cats = datasets::cats();
    let data = cats.data()?;
    let fit = Model::linear().fit(&data)?;
    let (x, rows) = (design_matrix(&data.x()), fit.diagnostics(&data)?);
    let left_out = &rows.residuals / (1.0 - &rows.leverage);

    println!("standard error of the slope (g/kg)");
    println!("classical         {:.4}", fit.covariance()?[[1, 1]].sqrt());
    for (name, misses) in [("HC0", rows.residuals), ("HC3", left_out)] {
        let covariance = sandwich(&x, &meat(&scores(&x, &misses)))?;
        println!("{name}               {:.4}", covariance[[1, 1]].sqrt());
    }
    let robust = fit.with_errors(&data, Errors::Hc3)?;
    println!("HC3, in one call  {:.4}", robust.covariance()?[[1, 1]].sqrt());
    Ok(())
}
