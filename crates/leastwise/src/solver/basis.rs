//! The columns that the solver works with in place of the design's.
//!
//! Each input is first multiplied by a power of two, which loses nothing, to bring it near 1.
//! Its powers x, x², x³, … are then replaced by Newton's basis, (x − a), (x − a)(x − b),
//! (x − a)(x − b)(x − c), … These span the same curves, but with well-spread nodes a, b, c they
//! are far from parallel. For a plain linear model this is just centring. Inside an interaction
//! the same is done, as far as the design has the lower terms that multiplying out would need.
//!
//! This is the tuned twin of [`shifted_basis`](crate::conditioning::shifted_basis).

use super::nodes::{Nodes, Shift, Shifts};
use super::sparse::Sparse;
use crate::base::precise::Precise;
use crate::design::{Design, Inputs, Part, Parts};
use smallvec::{SmallVec, smallvec};

/// One of the things that are multiplied together to make a working column.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Piece {
    /// (x·unit − node)·scale, where the unit and the scale are powers of two.
    Shifted { input: usize, unit: f64, node: f64, scale: f64 },
    /// 1 at this level and 0 at the others. An unseen level gets the training mean, `share`.
    Indicator { input: usize, level: f64, share: f64 },
}

#[derive(Debug, Clone)]
pub(crate) struct WorkingColumn {
    pub pieces: SmallVec<[Piece; 1]>,
    /// How many of the pieces make the column before, which saves multiplying them again.
    pub shared: usize,
    /// The inputs' units multiply the design's column by 2 to this power.
    pub exponent: i32,
    /// False if the rows that were looked at hold too few distinct values for its powers.
    pub is_supported: bool,
}

/// One working column for each of the design's, and then one for the target.
#[derive(Debug, Clone)]
pub(crate) struct Basis {
    pub columns: Vec<WorkingColumn>,
}

impl WorkingColumn {
    pub fn new(pieces: SmallVec<[Piece; 1]>, exponent: i32) -> Self {
        Self { pieces, shared: 0, exponent, is_supported: true }
    }

    /// The unit in which it measures one of its inputs.
    pub fn unit_of(&self, wanted: usize) -> f64 {
        let unit = |piece: &Piece| match *piece {
            Piece::Shifted { input, unit, .. } if input == wanted => Some(unit),
            _ => None,
        };
        self.pieces.iter().find_map(unit).unwrap_or(1.0)
    }
}

impl Basis {
    /// A basis, and the matrix that takes its weights, followed by −1 for the target, to the
    /// coefficients of the design's columns in their working units.
    ///
    /// No input is given a unit in which `least_size` would be more than about 1.
    pub fn new(
        design: &Design,
        inputs: &Inputs,
        nodes: Nodes,
        least_size: f64,
    ) -> (Self, Sparse) {
        let monomials: Vec<Parts> =
            design.columns.iter().map(|it| it.monomial()).collect();
        let mut sorted: Vec<usize> = (0..monomials.len()).collect();
        sorted.sort_by_key(|&j| &monomials[j]);
        let find = |parts: &Parts| {
            Some(sorted[sorted.binary_search_by_key(&parts, |&j| &monomials[j]).ok()?])
        };
        let mut shifts = Shifts::new(design, inputs, nodes, least_size);
        let mut columns = Vec::with_capacity(design.width() + 1);
        let mut entries = Vec::with_capacity(2 * design.width() + 1);
        for (j, monomial) in monomials.iter().enumerate() {
            // Models of lower degree share these columns, so each may use only those of its own.
            let degree = design.columns[j].degree;
            let find = |parts: &Parts| {
                find(parts).filter(|&k| design.columns[k].degree <= degree)
            };
            let (column, sum) =
                shifted(design, monomial, &mut shifts, &|it| find(it).is_some());
            entries.extend(
                sum.iter()
                    .filter_map(|(parts, amount)| Some((find(parts)?, j, *amount))),
            );
            columns.push(column);
        }
        let (target, Shift { node, .. }) =
            (inputs.target(), shifts.of_target(design.intercept));
        let (unit, exponent) = shifts.unit(target);
        let piece = Piece::Shifted { input: target, unit, node, scale: 1.0 };
        columns.push(WorkingColumn::new(smallvec![piece], exponent));
        entries.push((0, design.width(), (-node).into()));
        (Self::of(columns), Sparse::new(design.width(), entries))
    }

    pub fn of(mut columns: Vec<WorkingColumn>) -> Self {
        for j in 0..columns.len() {
            let before = j.checked_sub(1).map_or(&[][..], |k| &columns[k].pieces);
            let pieces = &columns[j].pieces;
            let continues = pieces.len() > before.len() && pieces.starts_with(before);
            columns[j].shared = if continues { before.len() } else { 0 };
        }
        Self { columns }
    }

    /// P, which is also the index of the target's column.
    pub fn width(&self) -> usize {
        self.columns.len() - 1
    }

    /// The exponent of the power of two that takes the target to its working unit.
    pub fn target_exponent(&self) -> i32 {
        self.columns[self.width()].exponent
    }

    /// What the target's working unit is worth in its own.
    pub fn target_unit(&self) -> f64 {
        libm::scalbn(1.0, -self.target_exponent())
    }

    /// What was taken from the target, in its working unit.
    pub fn target_centre(&self) -> f64 {
        match self.columns[self.width()].pieces[..] {
            [Piece::Shifted { node, .. }] => node,
            _ => 0.0,
        }
    }
}

/// A sum of multiples of monomials.
type Polynomial = SmallVec<[(Parts, Precise); 2]>;

/// The working column that stands for `monomial`, and what it multiplies out to.
fn shifted(
    design: &Design,
    monomial: &Parts,
    shifts: &mut Shifts,
    is_in_design: &dyn Fn(&Parts) -> bool,
) -> (WorkingColumn, Polynomial) {
    let mut column = WorkingColumn::new(SmallVec::new(), 0);
    let mut sum: Polynomial = smallvec![(monomial.clone(), 1.0.into())];
    for &part in monomial {
        let (input, power) = match part {
            Part::Power { input, power } => (input, power),
            Part::Level { input, level } => {
                let share = design.shares(input)[level];
                column.pieces.push(Piece::Indicator {
                    input,
                    level: level as f64,
                    share,
                });
                continue;
            }
        };
        let lowered = |parts: &Parts, power: usize| -> Parts {
            let lower = (power > 0).then_some(Part::Power { input, power });
            parts
                .iter()
                .filter_map(|&it| if it == part { lower } else { Some(it) })
                .collect()
        };
        let is_missing =
            |&k: &usize| !sum.iter().all(|(parts, _)| is_in_design(&lowered(parts, k)));
        let lowest = (0..power).rev().find(is_missing).map_or(0, |missing| missing + 1);

        let (unit, exponent) = shifts.unit(input);
        let mut amounts: SmallVec<[Precise; 2]> = smallvec![1.0.into()];
        for &Shift { node, scale, is_supported } in &shifts.get(input, lowest)[..power]
        {
            column.pieces.push(Piece::Shifted { input, unit, node, scale });
            column.exponent += exponent;
            column.is_supported &= is_supported;
            multiply_by_factor(&mut amounts, node, scale);
        }
        let times = |(parts, amount): &(Parts, Precise), k: usize| {
            (lowered(parts, k), *amount * amounts[k])
        };
        sum = sum
            .iter()
            .flat_map(|term| (lowest..=power).map(|k| times(term, k)))
            .collect();
    }
    (column, sum)
}

/// Multiplies a polynomial, lowest power first, by (x − node)·scale.
fn multiply_by_factor(polynomial: &mut SmallVec<[Precise; 2]>, node: f64, scale: f64) {
    polynomial.push(Precise::default());
    let mut lower = Precise::default();
    for coefficient in polynomial {
        let product = (lower - *coefficient * node.into()).tidied() * scale.into();
        lower = std::mem::replace(coefficient, product);
    }
}
