use leastwise::correlation::regression_line;
use leastwise::datasets;

fn main() {
    let pairs = datasets::fathers_and_sons();
    let (fathers, sons) = (pairs.feature(0), pairs.y.view());
    let [b, w] = regression_line(&fathers, &sons).expect("the heights vary");
    let [back_b, back_w] = regression_line(&sons, &fathers).expect("the heights vary");

    let guesses = [
        ("first line, solved for x", sons.mapv(|son| (son - b) / w)),
        ("fathers fitted on sons", sons.mapv(|son| back_b + back_w * son)),
    ];
    println!("guessing the father by    RMSE (in)");
    for (method, guess) in guesses {
        let squares = (guess - fathers).pow2();
        println!("{method:25} {:9.2}", (squares.sum() / sons.len() as f64).sqrt());
    }
}
