use leastwise::huber::huber_step;
use leastwise::ndarray::Array1;
use leastwise::normal_equations::{design_matrix, normal_equations};
use leastwise::table::Reader;
use leastwise::{Model, Result, datasets};

fn main() -> Result<()> {
    let races = Reader::formula("time ~ dist + climb")?.parse(datasets::HILLS_CSV)?;
    let data = races.data()?;
    let (x, y) = (design_matrix(&data.x()), data.y());
    let show = |name: &str, w: &Array1<f64>| {
        println!("{name:14} {:8.2} {:12.2}", w[1], 1000.0 * w[2]);
    };

    println!("minutes        per mile  per 1000 ft");
    let mut w = normal_equations(&x, &y)?;
    show("least squares", &w);
    for step in 1..=20 {
        w = huber_step(&x, &y, &w)?;
        if [1, 2, 5, 20].contains(&step) {
            show(&format!("step {step}"), &w);
        }
    }
    show("in one call", Model::linear().huber().fit(&data)?.coefficients());
    Ok(())
}
