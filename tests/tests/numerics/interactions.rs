//! Chapter 16's functions, against R 4.2's `lm` and `anova` and the `vif` of its car package.

use crate::cases::{assert_digits, gaussian};
use leastwise::comparison::{nested_f, partial_out, variance_inflation};
use leastwise::logarithms::{percent_change, smearing_factor};
use leastwise::ndarray::{Array1, ArrayRef2, Axis, array, s};
use leastwise::normal_equations::design_matrix;
use leastwise::table::Reader;
use leastwise::{Model, datasets};

/// The variance inflation factor of each column but the ones.
fn inflations(x: &ArrayRef2<f64>) -> Array1<f64> {
    let of = |j| {
        let others = Vec::from_iter((0..x.ncols()).filter(|&k| k != j));
        variance_inflation(&x.column(j), &x.select(Axis(1), &others)).unwrap()
    };
    (1..x.ncols()).map(of).collect()
}

#[test]
fn doubling_and_halving_in_per_cent() {
    let changes = array![2f64.ln(), -2f64.ln()].mapv(percent_change);
    assert_digits(&changes, &[100.0, -50.0], 13.0, "percentages");
}

#[test]
fn the_mammals_match_r() {
    let reader = Reader::formula("log(brain) ~ log(body)").unwrap();
    let mammals = reader.parse(datasets::MAMMALS_CSV).unwrap();
    let data = mammals.data().unwrap();
    let fit = Model::linear().fit(&data).unwrap();
    let factor = smearing_factor(&fit.residuals(&data).unwrap());
    let found = array![fit.coefficients()[1], factor];
    assert_digits(&found, &[0.7516859362, 1.291455376], 9.0, "mammals");
}

#[test]
fn the_blood_tests_match_r() {
    let patients = datasets::diabetes();
    let x = design_matrix(&patients.x);
    let rss = |columns: usize| {
        partial_out(&patients.y, &x.slice(s![.., ..columns])).unwrap().pow2().sum()
    };
    let f = nested_f(rss(5), rss(11), 6.0, 431.0);
    assert_digits(&[f], &[17.50023], 6.0, "F");
    let s1_to_s5 = [59.202510134, 39.193369973, 15.402156008, 8.89098636, 10.075967132];
    assert_digits(&inflations(&x).slice_move(s![4..9]), &s1_to_s5, 8.0, "VIF");
}

#[test]
fn the_fit_agrees_with_the_textbook() {
    for seed in 0..20 {
        let rows = gaussian(30, 2 + seed as usize % 4, 0.5, seed);
        let terms =
            Model::linear().fit(&rows.data().unwrap()).unwrap().anova().unwrap();
        let x = design_matrix(&rows.x);
        let found = Array1::from_iter(terms.iter().map(|term| term.variance_inflation));
        assert_digits(&found, &inflations(&x).to_vec(), 9.0, seed);

        let rss = |x: &ArrayRef2<f64>| partial_out(&rows.y, x).unwrap().pow2().sum();
        let freedom = (x.nrows() - x.ncols()) as f64;
        let f = nested_f(rss(&x.slice(s![.., ..-1])), rss(&x), 1.0, freedom);
        assert_digits(&[terms[terms.len() - 1].f], &[f], 8.0, seed);
    }
}
