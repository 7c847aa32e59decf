//! Chapter 18's functions, against exact arithmetic and R 4.2's `lm`.

use crate::cases::{assert_digits, gaussian};
use crate::exact::{self, LINEAR};
use leastwise::causes::{adjusted_slope, omitted_variable_bias};
use leastwise::ndarray::s;
use leastwise::normal_equations::design_matrix;
use leastwise::table::Reader;
use leastwise::{Dataset, Model, datasets};

#[test]
fn partialling_out_gives_the_weight_of_the_whole_model() {
    for seed in 0..20 {
        let rows = gaussian(30, 1 + seed as usize % 5, 0.5, seed);
        let controls = design_matrix(&rows.x.slice(s![.., 1..]));
        let slope = adjusted_slope(&rows.feature(0), &rows.y, &controls).unwrap();
        let exact = exact::solve(&rows, LINEAR).coefficients[1];
        assert_digits(&[slope], &[exact], 11.0, seed);
    }
}

#[test]
fn the_short_slope_is_the_long_one_plus_a_bias_for_each_omitted_column() {
    for seed in 0..20 {
        let rows = gaussian(30, 2 + seed as usize % 4, 0.5, seed);
        let (x, long) = (rows.feature(0), exact::solve(&rows, LINEAR).coefficients);
        let bias = |j| omitted_variable_bias(&x, &rows.feature(j), long[j + 1]);
        let sum = long[1] + (1..rows.x.ncols()).map(bias).sum::<f64>();
        let alone = Dataset::one_feature(x.to_owned(), rows.y.clone());
        let short = exact::solve(&alone, LINEAR).coefficients[1];
        assert_digits(&[sum], &[short], 11.0, seed);
    }
}

#[test]
fn the_effects_of_training_match_r() {
    for (csv, formula, expected) in [
        (datasets::NSW_CSV, "re78 ~ treat", 1794.342121),
        (datasets::LALONDE_CSV, "re78 ~ treat", -635.026212),
        (datasets::LALONDE_CSV, "re78 ~ .", 1548.243802),
    ] {
        let men = Reader::formula(formula).unwrap().parse(csv).unwrap().dataset;
        let (x, _) = Model::linear().design_matrix(&men.data().unwrap()).unwrap();
        let controls = design_matrix(&x.slice(s![.., 2..]));
        let effect = adjusted_slope(&x.column(1), &men.y, &controls).unwrap();
        assert_digits(&[effect], &[expected], 8.0, formula);
    }
}
