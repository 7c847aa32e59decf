use leastwise::ndarray::aview1;
use leastwise::random::Random;
use leastwise::resampling::{percentile_interval, resample};
use leastwise::standardize::standard_deviation;
use leastwise::{Model, Result, datasets};

fn main() -> Result<()> {
    let cats = datasets::cats();
    let (data, mut random) = (cats.data()?, Random::new(1));
    let mut slopes = Vec::new();
    for _ in 0..2000 {
        let drawn = data.select(&resample(data.rows(), &mut random));
        slopes.push(Model::linear().fit(&drawn.data()?)?.coefficients()[1]);
    }
    let [low, high] = percentile_interval(&slopes, 0.95);
    println!("standard error: {:.2} g/kg", standard_deviation(&aview1(&slopes)));
    println!("95% interval: {low:.2} to {high:.2} g/kg");
    Ok(())
}
