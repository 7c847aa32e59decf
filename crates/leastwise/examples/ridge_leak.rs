use leastwise::ndarray::{Array1, Array2};
use leastwise::random::Random;
use leastwise::standardize::learn_scaling;
use leastwise::validation::{Split, refit::held_out_errors};
use leastwise::{Dataset, Folds, Model, Result};

/// Learns a factor for each column from the rows that it is shown.
type Scaling = fn(&Dataset) -> Array1<f64>;

fn score(all: &Dataset, scaling: Scaling, leaks: bool) -> Result<f64> {
    let (model, rows, mut squares) = (Model::linear().ridge(100.0), all.y.len(), 0.0);
    for fold in Folds::contiguous(5).divide(rows)? {
        let train = all.data()?.select(&Split::holding_out(&fold, rows).train);
        let factors = scaling(if leaks { all } else { &train });
        let scaled = Dataset::new(&all.x * &factors, all.y.clone());
        squares += held_out_errors(&model, &scaled.data()?, &fold)?.pow2().sum();
    }
    Ok(squares / rows as f64)
}

fn pure_noise(seed: u64) -> Dataset {
    let mut random = Random::new(seed);
    let x = Array2::from_shape_simple_fn((40, 60), || random.normal());
    Dataset::new(x, Array1::from_shape_simple_fn(40, || random.normal()))
}

fn main() -> Result<()> {
    let by_spread: Scaling = |rows| 1.0 / learn_scaling(&rows.x).scales;
    let by_match: Scaling = |rows| rows.y.dot(&rows.x) / (rows.y.len() as f64).sqrt();
    println!("scaled by   beforehand   in each fold");
    for (name, scaling) in [("spread", by_spread), ("match", by_match)] {
        let (mut leaky, mut honest) = (0.0, 0.0);
        for noise in (1..=20).map(pure_noise) {
            leaky += score(&noise, scaling, true)? / 20.0;
            honest += score(&noise, scaling, false)? / 20.0;
        }
        println!("{name:9} {leaky:12.2} {honest:14.2}");
    }
    Ok(())
}
