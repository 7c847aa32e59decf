//! Three ways to reduce the rows to a triangle, from the quickest to the most careful.

use super::basis::Basis;
use super::factored::{Factored, SAFE_CONDITION, estimate_condition, length};
use super::least_squares::LeastSquares;
use super::passes::stack_triangle;
use super::triangle::Triangle;
use crate::base::precise::Precise;
use crate::design::Inputs;
use crate::kernel::{Block, Rows, add_cross_products};
use ndarray::{Array2, s};

/// CholeskyQR2 is as accurate as reflections while the condition number is well below 1/√ε
/// (Yamamoto, Nakatsukasa, Yanagisawa and Fukaya, 2015).
const CHOLESKY_QR2_CONDITION: f64 = 1e7;

/// This many products in double-double take a few milliseconds.
const MOST_PRECISE_PRODUCTS: usize = 2_000_000;

/// If its first factor worked, its second has columns that are about perpendicular.
const NEARLY_PERPENDICULAR: f64 = 4.0;

impl LeastSquares<'_> {
    /// The upper triangle of ZᵀZ + PᵀP, and the target's total sum of squares.
    pub fn normal_equations(&self) -> (Array2<f64>, f64) {
        let mut sums =
            self.basis.cross_products(self.inputs, Rows::Run(0..self.inputs.rows()));
        let p = self.basis.width();
        let mut total = sums[[p, p]];
        if self.design.intercept {
            total -= sums[[0, p]].powi(2) / sums[[0, 0]];
        }
        self.penalty_rows.add_cross_products(&mut sums);
        (sums, total)
    }

    /// CholeskyQR2. Dividing Z by a rough R leaves nearly perpendicular columns, whose own factor
    /// is accurate and mends the first. On large data this beats reflections.
    pub fn by_second_cholesky(&self, rough: Factored) -> Option<Factored> {
        if !self.is_large() || rough.condition > CHOLESKY_QR2_CONDITION {
            return None;
        }
        let (rows, p) = (Rows::Run(0..self.inputs.rows()), self.basis.width());
        let divide = |block: &mut Block| rough.triangle.divide(block);
        let mut sums = self.basis.cross_products_after(self.inputs, rows, divide);
        let mut penalty = Block::copy_of(self.penalty_rows.to_dense(p + 1).view());
        divide(&mut penalty);
        add_cross_products(&penalty, &mut sums);

        let second = Factored::from_sums(&sums, rough.total)
            .filter(|second| second.condition < NEARLY_PERPENDICULAR)?;
        let triangle =
            Triangle::new(second.triangle.upper().dot(rough.triangle.upper()).view());
        let condition = estimate_condition(&triangle, &rough.lengths[..p]);
        Some(Factored { triangle, condition, lengths: rough.lengths, ..second })
    }

    pub fn by_reflections(&self) -> Factored {
        let mut r = self.basis.triangle(self.inputs);
        let total =
            length(&r.slice(s![usize::from(self.design.intercept).., -1])).powi(2);
        if self.penalty.is_some() {
            r = stack_triangle(self.penalty_rows.to_dense(r.ncols()).view(), r.view());
        }
        Factored::from_triangle(&r, total)
    }

    /// R from the cross products in double-double, if there is no penalty and that is quick.
    /// Refinement mends the weights, but only a better R can mend their standard errors.
    pub fn precise_triangle(&self) -> Option<Triangle> {
        let p = self.basis.width();
        (self.penalty.is_none() && self.inputs.rows() * p * p <= MOST_PRECISE_PRODUCTS)
            .then_some(())?;
        let products = |j: usize| {
            let column_alone =
                Vec::from_iter((0..=p).map(|k| Precise::from(-f64::from(k == j))));
            self.basis.normal_residuals(self.inputs, &column_alone)
        };
        // Gaussian elimination, whose row j is that of R times the root of its pivot.
        let mut a = Vec::from_iter((0..p).map(products));
        for (j, i) in (0..p).flat_map(|j| (j + 1..p).map(move |i| (j, i))) {
            let amount = a[j][i] / a[j][j];
            (i..p).for_each(|k| a[i][k] = (a[i][k] - amount * a[j][k]).tidied());
        }
        let entry = |(j, k): (usize, usize)| {
            if k < j { 0.0 } else { a[j][k].high / a[j][j].high.sqrt() }
        };
        (0..p)
            .all(|j| a[j][j].high > 0.0)
            .then(|| Triangle::new(Array2::from_shape_fn((p, p), entry).view()))
    }
}

impl Basis {
    /// A square triangle with the same sums of products as the working columns and the target.
    pub fn compress(&self, inputs: &Inputs) -> Array2<f64> {
        let sums = self.cross_products(inputs, Rows::Run(0..inputs.rows()));
        let lengths = sums.diag().sqrt().to_vec();
        match Triangle::factor(sums.view()) {
            Some(r) if estimate_condition(&r, &lengths) <= SAFE_CONDITION => {
                r.upper().clone()
            }
            _ => self.triangle(inputs),
        }
    }
}
