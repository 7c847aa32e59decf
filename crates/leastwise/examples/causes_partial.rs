use leastwise::causes::adjusted_slope;
use leastwise::ndarray::s;
use leastwise::table::Reader;
use leastwise::{Model, Result, datasets};

fn main() -> Result<()> {
    let reader = Reader::formula("bill_depth_mm ~ species + bill_length_mm")?;
    let penguins = reader.drop_missing().parse(datasets::PENGUINS_CSV)?;
    let data = penguins.data()?;
    let (x, names) = Model::linear().design_matrix(&data)?;
    let (controls, length) = (x.slice(s![.., ..3]), x.column(3));
    println!("Controls: {}", names[..3].join(", "));

    let by_parts = adjusted_slope(&length, &data.y(), &controls)?;
    let at_once = Model::linear().fit(&data)?.coefficients()[3];
    println!("By partialling out: {by_parts:.6}");
    println!("From the whole model: {at_once:.6}");
    Ok(())
}
