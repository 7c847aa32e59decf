use leastwise::ndarray::Array1;
use leastwise::random::Random;
use leastwise::{Data, Fit, Model, Result};

fn covers(fit: &Fit) -> Result<usize> {
    let [low, high] = fit.summary()?.intervals[1].expect("there is noise");
    Ok(usize::from(low <= 4.0 && 4.0 <= high))
}

fn main() -> Result<()> {
    let (x, mut random) = (Array1::linspace(2.0, 4.0, 40), Random::new(1));
    let (mut before, mut after) = (0, 0);
    for _ in 0..2000 {
        let y = x.mapv(|x| 4.0 * x + random.normal());
        let data = Data::one_feature(x.view(), y.view())?;
        let fit = Model::linear().fit(&data)?;
        let t = fit.diagnostics(&data)?.standardized_residuals;
        let is_kept = |&i: &usize| t[i].is_some_and(|t| t.abs() <= 2.0);
        let kept = data.select(&Vec::from_iter((0..40).filter(is_kept)));
        before += covers(&fit)?;
        after += covers(&Model::linear().fit(&kept.data()?)?)?;
    }
    println!("all rows: {:.1}% of intervals cover", before as f64 / 20.0);
    println!("outliers deleted: {:.1}%", after as f64 / 20.0);
    Ok(())
}
