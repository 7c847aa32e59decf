use leastwise::table::Reader;
use leastwise::{Model, Result, datasets};

fn main() -> Result<()> {
    let (reader, cats) = (Reader::formula("Hwt ~ Bwt")?, datasets::CATS_CSV);
    // Suppose that every body weight of 3.5 kg has been lost from the file.
    let (gaps, zeros) = (cats.replace(",3.5,", ",,"), cats.replace(",3.5,", ",0,"));
    for (name, frame) in [
        ("complete", reader.parse(cats)?),
        ("rows dropped", reader.clone().drop_missing().parse(&gaps)?),
        ("median filled", reader.clone().fill().parse(&gaps)?),
        ("gaps set to 0", reader.parse(&zeros)?),
    ] {
        let slope = Model::linear().fit(&frame.data()?)?.coefficients()[1];
        println!("{name:<14} {} cats, slope {slope:.2} g/kg", frame.rows());
    }
    Ok(())
}
