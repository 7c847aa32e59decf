use leastwise::table::Reader;
use leastwise::{Errors, Fit, Model, Result, datasets};

fn main() -> Result<()> {
    let months = Reader::formula("co2 ~ date")?.parse(datasets::CO2_CSV)?;
    let data = months.data()?;
    let fit = Model::linear().fit(&data)?;
    // A date is counted in days, so the slope is per day.
    let yearly_error = |fit: &Fit| fit.covariance().map(|c| 365.25 * c[[1, 1]].sqrt());

    println!("slope: {:.3} ppm a year", 365.25 * fit.coefficients()[1]);
    println!("classical SE: {:.3}", yearly_error(&fit)?);
    for lags in [6, 24, 60] {
        let serial = fit.clone().with_errors(&data, Errors::NeweyWest { lags })?;
        println!("Newey–West SE, {lags} months: {:.3}", yearly_error(&serial)?);
    }
    Ok(())
}
