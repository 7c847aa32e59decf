use leastwise::correlation::{correlation, regression_line};
use leastwise::standardize::{mean, standard_deviation};
use leastwise::{Model, Result, datasets};

fn main() -> Result<()> {
    let pairs = datasets::fathers_and_sons();
    let (fathers, sons) = (pairs.feature(0), pairs.y.view());
    for (name, heights) in [("fathers", fathers), ("sons", sons)] {
        let (centre, spread) = (mean(&heights), standard_deviation(&heights));
        println!("{name}: mean {centre:.2} in, standard deviation {spread:.3} in");
    }

    let r = correlation(&fathers, &sons).expect("the heights vary");
    let [b, w] = regression_line(&fathers, &sons).expect("the heights vary");
    println!("\nfrom r = {r:.4}:");
    println!("son = {b:.4} + {w:.6} father, r² = {:.4}", r * r);

    let fit = Model::linear().fit(&pairs.data()?)?;
    let r_squared = fit.r_squared().expect("the heights vary");
    println!("\nby least squares:");
    println!("{}, R² = {r_squared:.4}", fit.equation());
    Ok(())
}
