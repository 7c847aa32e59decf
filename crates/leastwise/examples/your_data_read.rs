use leastwise::Result;
use leastwise::table::Reader;

const SAVED: &str = "\
Spring clinic;;;;
Id;Seen;BMI;Smoker;Score
1;14.3.2024;21,5;no;75

2;15.3.2024;30,5;yes;141
3;18.3.2024;25,3;former;206
4;18.3.2024;27,0;no;97
";

fn main() -> Result<()> {
    let reader = Reader::formula("Score ~ .")?;
    let frame = reader.parse(SAVED)?;
    let data = &frame.dataset;
    for j in 0..data.x.ncols() {
        println!("{:<7} {}", data.names.feature(j), data.feature(j));
    }
    println!("Levels  {:?}", data.names.levels(2));
    println!("Unused  {:?}\n", frame.left_out);

    for (right, wrong) in [("30,5", "3O,5"), ("141", ""), ("former", "No")] {
        if let Err(error) = reader.parse(&SAVED.replace(right, wrong)) {
            println!("{error}");
        }
    }
    Ok(())
}
