//! Each method is reached, and each tuned function gives what its textbook twin gives.

use super::triangle::Triangle;
use super::*;
use crate::base::precise::Precise;
use crate::base::random::Random;
use crate::data::{Dataset, Names};
use crate::kernel::{Block, Rows, fill_lower_triangle};
use crate::textbook::{cholesky, conditioning, linear, qr, ridge, standardize, sums};
use ndarray::{Array1, Array2, ArrayRef, Dimension, s};

/// Each later feature is the first plus `gap` times noise.
fn dataset(rows: usize, features: usize, gap: f64, seed: u64) -> Dataset {
    let mut random = Random::new(seed);
    let mut x = Array2::from_shape_simple_fn((rows, features), || random.normal());
    for mut row in x.rows_mut() {
        (1..features).for_each(|j| row[j] = row[0] + gap * row[j]);
    }
    let y = x.rows().into_iter().map(|row| 1.0 + row.sum() + random.normal()).collect();
    Dataset::new(x, y)
}

fn with_design<T>(
    dataset: &Dataset,
    degree: usize,
    task: impl Fn(&Design, &Inputs, Array2<f64>) -> T,
) -> T {
    let (design, inputs) =
        Design::learn(&dataset.data().unwrap(), degree, true).unwrap();
    task(&design, &inputs, design.matrix(inputs.x.view()))
}

/// The working columns, and then the target.
fn working_columns(basis: &Basis, inputs: &Inputs) -> Array2<f64> {
    let whole = Pace { block: inputs.rows(), nanos: 0, fewest: inputs.rows() };
    let copy = |z: &mut Array2<f64>, block: &mut Block| *z = block.view().to_owned();
    basis.fold(
        inputs,
        Rows::Run(0..inputs.rows()),
        whole,
        || Array2::zeros((0, 0)),
        copy,
        |z, _| z,
    )
}

#[track_caller]
fn assert_near<D: Dimension>(
    found: &ArrayRef<f64, D>,
    expected: &ArrayRef<f64, D>,
    tolerance: f64,
) {
    assert_eq!(found.shape(), expected.shape());
    let size = expected.fold(0.0, |most: f64, value| most.max(value.abs()));
    let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= tolerance * size;
    assert!(
        size > 0.0 && found.iter().zip(expected).all(is_near),
        "{found:?}\n{expected:?}"
    );
}

#[test]
fn every_method_is_reached_and_agrees_with_the_textbook() {
    for (method, solver, (rows, features), gap, lambda) in [
        (Method::Cholesky, Solver::Auto, (50, 3), 1.0, 0.0),
        (Method::Cholesky, Solver::NormalEquations, (50, 3), 1e-4, 0.0),
        (Method::Cholesky, Solver::Auto, (50, 20), 1.0, 2.0),
        (Method::CholeskyQr2, Solver::Auto, (5_000, 3), 1e-5, 0.0),
        (Method::Householder, Solver::Auto, (50, 3), 1e-5, 0.0),
        (Method::Householder, Solver::Qr, (2_000, 5), 1.0, 0.0),
        (Method::Woodbury, Solver::Auto, (10, 90), 1.0, 2.0),
        (Method::Descent, Solver::Descent, (50, 3), 1.0, 0.0),
    ] {
        let dataset = dataset(rows, features, gap, 1);
        with_design(&dataset, 1, |design, inputs, x| {
            let penalty =
                Penalty { ridge: lambda, ..Penalty::default() }.acting_on(design);
            let solution = solve(design, inputs, penalty, solver).unwrap();
            assert_eq!(solution.method, method);
            let exponent = |j: usize| {
                solution.basis.columns[j].exponent - solution.basis.target_exponent()
            };
            let found = Array1::from_shape_fn(features + 1, |j| {
                libm::scalbn(solution.coefficients[j], exponent(j))
            });
            let expected = match penalty {
                Some(_) => ridge::ridge(
                    &x,
                    &dataset.y,
                    &ridge::penalties(features + 1, lambda, ridge::Intercept::Free),
                ),
                None => qr::qr_least_squares(&x, &dataset.y),
            };
            assert_near(&found, &expected.unwrap(), 1e-8);
        });
    }
}

#[test]
fn the_tuned_factor_and_substitutions_are_the_textbooks() {
    for size in [1, 5, 13, 31, 33, 70, 360] {
        let dataset = dataset(2 * size + 5, size, 1.0, size as u64);
        let (a, b) = (dataset.x.t().dot(&dataset.x), dataset.x.t().dot(&dataset.y));
        let (r, l) =
            (Triangle::factor(a.view()).unwrap(), cholesky::cholesky(&a).unwrap());
        assert_near(r.upper(), &l.t(), 1e-12);
        assert_near(&r.forward(&b), &cholesky::forward_substitute(&l, &b), 1e-11);
        assert_near(&r.back(&b), &cholesky::back_substitute(&l.t(), &b), 1e-11);
        let mut block = Block::copy_of(dataset.x.view());
        r.divide(&mut block);
        assert_near(
            &block.view().row(2),
            &cholesky::forward_substitute(&l, &dataset.x.row(2)),
            1e-11,
        );
    }
}

#[test]
fn the_tuned_passes_are_the_textbooks() {
    for seed in 0..30 {
        let mut random = Random::new(seed);
        let (rows, levels) = (200 + random.below(3_000), [2, 5, 60][random.below(3)]);
        let mut dataset = dataset(rows, 3, 1.0, seed);
        dataset.x.column_mut(1).mapv_inplace(|_| random.below(levels) as f64);
        dataset.names = Names::new(["a", "g", "b"], "y")
            .with_levels(1, (0..levels).map(|it| it.to_string()));
        with_design(&dataset, 1 + random.below(3), |design, inputs, x| {
            let (basis, p) =
                (Basis::new(design, inputs, Nodes::FROM_SAMPLE, 0.0).0, design.width());
            let all = working_columns(&basis, inputs);
            let (z, y) = (all.slice(s![.., ..p]), all.column(p));
            let (mut found, expected) = (
                basis.cross_products(inputs, Rows::Run(0..rows)),
                sums::sums_of(&z, &y),
            );
            fill_lower_triangle(&mut found);
            assert_near(&found.slice(s![..p, ..p]), &expected.xx, 1e-13);
            assert_near(&found.slice(s![..p, p]), &expected.xy, 1e-12);
            let r = basis.triangle(inputs);
            assert_near(&r.t().dot(&r), &found, 1e-13);

            let w = Array1::from_shape_fn(p, |j| (j as f64).sin());
            let v =
                Vec::from_iter(w.iter().chain(&[-1.0]).map(|&it| Precise::from(it)));
            let predictions = Array1::from_iter(
                z.rows().into_iter().map(|row| linear::predict(&row, &w, 0.0)),
            );
            assert_near(
                &Array1::from(basis.residuals(inputs, &v)),
                &(&y - predictions),
                1e-13,
            );
            let downhill = Array1::from_iter(
                basis.normal_residuals(inputs, &v)[..p].iter().map(|it| it.rounded()),
            );
            let step = cholesky::solve(&expected.xx, &downhill).unwrap();
            assert_near(&(step + &w), &conditioning::refine(&z, &y, &w).unwrap(), 1e-9);

            let scale = |it: Spread| libm::scalbn(it.scale, -it.exponent);
            let scales = Array1::from_iter(
                Spread::of_columns(design, inputs).into_iter().map(scale),
            );
            assert_near(
                &(scales / standardize::learn_scaling(&x).scales),
                &Array1::ones(p),
                1e-12,
            );
        });
    }
}

#[test]
fn the_working_basis_is_the_textbooks_shifted_one() {
    let dataset = dataset(40, 1, 1.0, 1);
    with_design(&dataset, 5, |design, inputs, _| {
        let (basis, _) = Basis::new(design, inputs, Nodes::FROM_SAMPLE, 0.0);
        let node = |piece: &Piece| match *piece {
            Piece::Shifted { unit, node, .. } => node / unit,
            Piece::Indicator { .. } => panic!("there is no factor"),
        };
        let nodes = Vec::from_iter(basis.columns[5].pieces.iter().map(node));
        let expected = conditioning::shifted_basis(&dataset.feature(0), &nodes);
        for (found, expected) in working_columns(&basis, inputs)
            .columns()
            .into_iter()
            .zip(expected.columns())
        {
            assert_near(
                &(&found / length(&found)),
                &(&expected / length(&expected)),
                1e-14,
            );
        }
    });
}
