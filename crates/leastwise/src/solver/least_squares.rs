//! A design and its inputs, restated in a working basis.

use super::basis::{Basis, Piece};
use super::nodes::Nodes;
use super::penalty::Penalty;
use super::repeats::Repeats;
use super::sparse::Sparse;
use crate::design::{Design, Inputs, Part, Product};

/// How far, relative to its size, a value may be from the number that it stands for. This
/// allows for a few operations, or for being saved with 15 digits.
pub(crate) const ROUNDING: f64 = 16.0 * f64::EPSILON;

/// With more values than this, a pass over the data takes more than a few microseconds.
const LARGE: usize = 8_192;

/// Minimise ‖Zv‖² + ‖Pv‖², where Z holds the working columns and then the target, P is the
/// penalty, and v holds the working weights and then −1.
pub(crate) struct LeastSquares<'a> {
    pub design: &'a Design,
    pub inputs: &'a Inputs<'a>,
    pub penalty: Option<Penalty>,
    pub basis: Basis,
    /// Takes v to the coefficients of the design's columns, in their working units.
    pub to_coefficients: Sparse,
    /// P.
    pub penalty_rows: Sparse,
    pub(super) repeats: Option<Repeats>,
}

impl<'a> LeastSquares<'a> {
    pub fn new(
        design: &'a Design,
        inputs: &'a Inputs<'a>,
        penalty: Option<Penalty>,
        nodes: Nodes,
    ) -> Self {
        // An input far smaller than its penalty is measured against the penalty, or that would overflow.
        let least_size = penalty.filter(|it| !it.standardized).map_or(0.0, |penalty| {
            libm::pow(penalty.root(inputs), 1.0 / highest_power(design) as f64)
        });
        let (mut basis, mut to_coefficients) =
            Basis::new(design, inputs, nodes, least_size);
        let (mut repeats, mut entries, mut rows) = (None, Vec::new(), 0);
        if let Some(penalty) = penalty {
            let charges = penalty.charges(design, inputs, &basis);
            if nodes.from_all_rows {
                repeats = Repeats::find(design, inputs, &basis, &to_coefficients);
            }
            if let Some(repeats) = &repeats {
                (basis, to_coefficients) = repeats.merged(&charges);
            }
            entries = penalty.entries(&charges, inputs, &basis, &to_coefficients);
            // A row of its own holds the weight of each column that is left out at 0.
            let left_out = Vec::from_iter(repeats.iter().flat_map(Repeats::left_out));
            entries.extend(
                (design.width()..).zip(&left_out).map(|(row, &j)| (row, j, 1.0.into())),
            );
            rows = design.width() + left_out.len();
        }
        let penalty_rows = Sparse::new(rows, entries);
        Self { design, inputs, penalty, basis, to_coefficients, penalty_rows, repeats }
    }

    /// The bases worth trying. Shifted columns suit the data, but a strong penalty suits the plain
    /// powers on which it is charged.
    pub fn bases(
        design: &Design,
        penalty: Option<Penalty>,
        from_all_rows: bool,
    ) -> impl Iterator<Item = Nodes> + use<> {
        let is_product = |it: &Product| it.parts.len() > 1;
        let plain_may_suit = penalty.is_some_and(|penalty| {
            penalty.on_intercept
                || highest_power(design) > 1
                || design.columns.iter().any(is_product)
        });
        let are_zero = plain_may_suit.then_some(true).into_iter().chain([false]);
        are_zero.map(move |are_zero| Nodes { are_zero, from_all_rows })
    }

    /// Whether a pass over the data is worth avoiding.
    pub fn is_large(&self) -> bool {
        self.inputs.rows() * self.basis.width() > LARGE
    }

    /// Whether `test` holds of the uncertainty that rounding of the input leaves in each working
    /// column, as a length. A larger uncertainty must never make `test` fail.
    pub fn within_rounding(
        &self,
        lengths: &[f64],
        test: impl Fn(&[f64]) -> bool,
    ) -> bool {
        // Looking for whole numbers takes a pass, so do it only if it could change the answer.
        test(&self.rounding(lengths, |_| false)) && test(&self.exact_rounding(lengths))
    }

    /// The uncertainty in each working column, given that small whole numbers are stored exactly.
    pub fn exact_rounding(&self, lengths: &[f64]) -> Vec<f64> {
        let is_exact = |input: usize| {
            self.inputs.extents[input].magnitude() < 2f64.powi(53)
                && self.inputs.column(input).iter().all(|&x| x as i64 as f64 == x)
        };
        let exact = Vec::from_iter((0..=self.inputs.target()).map(is_exact));
        self.rounding(lengths, |input| exact[input])
    }

    /// Rounding is relative to the values before centring, so an offset column has more of it.
    pub fn rounding(
        &self,
        lengths: &[f64],
        is_exact: impl Fn(usize) -> bool,
    ) -> Vec<f64> {
        let target = [Part::Power { input: self.inputs.target(), power: 1 }];
        let parts =
            self.design.columns.iter().map(|it| &it.parts[..]).chain([&target[..]]);
        let uncertainty = parts.zip(&self.basis.columns).zip(lengths).map(
            |((parts, column), &length)| {
                let from_input = |part: &Part| match (*part, &column.pieces[..]) {
                    (Part::Power { input, .. }, _) if is_exact(input) => 0.0,
                    (
                        Part::Power { input, .. },
                        &[Piece::Shifted { unit, scale, .. }],
                    ) => {
                        self.inputs.total_weight.sqrt()
                            * self.inputs.extents[input].magnitude()
                            * unit
                            * scale
                    }
                    (Part::Power { input, .. }, _) => {
                        let extent = self.inputs.extents[input];
                        let spread = extent.max / extent.magnitude()
                            - extent.min / extent.magnitude();
                        if spread > 0.0 { length / spread } else { 0.0 }
                    }
                    (Part::Level { .. }, _) => 0.0,
                };
                ROUNDING * length.max(parts.iter().map(from_input).sum())
            },
        );
        uncertainty.collect()
    }
}

/// The most inputs that are multiplied together in any column, and at least 1.
pub(super) fn highest_power(design: &Design) -> usize {
    let power =
        |part: &Part| if let Part::Power { power, .. } = part { *power } else { 0 };
    design.columns.iter().map(|it| it.parts.iter().map(power).sum()).fold(1, usize::max)
}
