use leastwise::derivatives::central_difference;

/// Compares a derivative worked out on paper with a short secant, at x = 2.
fn check(name: &str, f: impl Fn(f64) -> f64, on_paper: impl Fn(f64) -> f64) {
    let (claimed, measured) = (on_paper(2.0), central_difference(f, 2.0, 1e-5));
    let verdict = if (claimed - measured).abs() < 1e-6 { "agrees" } else { "WRONG" };
    println!("{name:10} {claimed:8.4} {measured:9.4}   {verdict}");
}

fn main() {
    println!("rule       on paper    secant");
    check("power", |x| x.powi(3), |x| 3.0 * x.powi(2));
    check("constant", |x| 5.0 * x.powi(2), |x| 5.0 * 2.0 * x);
    check("sum", |x| x.powi(2) + x + 7.0, |x| 2.0 * x + 1.0);
    check("chain", |x| (3.0 * x - 1.0).powi(2), |x| 2.0 * (3.0 * x - 1.0) * 3.0);
    check("product", |x| x * x.exp(), |x| x.exp() + x * x.exp());
    check("exp", |x| x.exp(), |x| x.exp());
    check("log", |x| x.ln(), |x| 1.0 / x);
    check("outer only", |x| (3.0 * x - 1.0).powi(2), |x| 2.0 * (3.0 * x - 1.0));
}
