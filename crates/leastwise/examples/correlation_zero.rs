use leastwise::correlation::correlation;
use leastwise::ndarray::array;

fn main() {
    let whole = array![-3.0, -2.0, -1.0, 0.0, 1.0, 2.0, 3.0];
    let right_half = array![0.0, 1.0, 2.0, 3.0];
    for x in [whole, right_half] {
        let r = correlation(&x, &x.pow2()).expect("both columns vary");
        println!("y = x² for x from {} to 3: r = {r:.2}", x[0]);
    }
}
