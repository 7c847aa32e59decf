use leastwise::Result;
use leastwise::table::Reader;

const SAVED: &str = "\
Spring clinic;;;
Patient;BMI;Smoker;Score
Ada;21,5;no;75

Bo;30,5;yes;141
Cy;25,3;former;206
";

fn main() -> Result<()> {
    let reader = Reader::new("score").features(["bmi", "smoker"]);
    let table = reader.parse(SAVED)?;
    for j in 0..table.dataset.x.ncols() {
        let name = table.dataset.names.feature(j);
        let levels = table.dataset.names.levels(j).join(", ");
        println!("{name:<12} {} {levels}", table.dataset.feature(j));
    }
    println!("{:<12} {}", "target", table.dataset.y);
    println!("{:<12} {:?}\n", "from lines", table.lines);

    for (right, wrong) in [("30,5", "3O,5"), ("141", ""), ("former", "No")] {
        if let Err(error) = reader.parse(&SAVED.replace(right, wrong)) {
            println!("{error}");
        }
    }
    Ok(())
}
