use leastwise::ndarray::Array1;
use leastwise::random::Random;
use leastwise::{Data, Model, Result};

fn main() -> Result<()> {
    let mut random = Random::new(1);
    let x = Array1::from_shape_fn(40, |i| (i % 2) as f64);
    let mut covering = 0;
    for _ in 0..2000 {
        // This noise has mean 0. It is never below −1, and sometimes above 8.
        let y = x.mapv(|x| 4.0 * x + random.normal().powi(2) - 1.0);
        let fit = Model::linear().fit(&Data::one_feature(x.view(), y.view())?)?;
        let [low, high] = fit.summary()?.intervals[1].expect("there is noise");
        covering += usize::from(low <= 4.0 && 4.0 <= high);
    }
    println!("{:.1}% of the 95% intervals cover", covering as f64 / 20.0);
    Ok(())
}
