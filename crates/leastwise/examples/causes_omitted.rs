use leastwise::causes::omitted_variable_bias;
use leastwise::table::Reader;
use leastwise::{Model, Result, datasets};

fn main() -> Result<()> {
    let read = |formula| Reader::formula(formula)?.parse(datasets::LALONDE_CSV);
    let short = Model::linear().fit(&read("re78 ~ treat")?.data()?)?;
    let men = read("re78 ~ treat + re74")?.dataset;
    let long = Model::linear().fit(&men.data()?)?;

    let w = long.coefficients();
    let bias = omitted_variable_bias(&men.feature(0), &men.feature(1), w[2]);
    println!("long model   {:8.1}", w[1]);
    println!("bias         {bias:8.1}");
    println!("their sum    {:8.1}", w[1] + bias);
    println!("short model  {:8.1}", short.coefficients()[1]);
    Ok(())
}
