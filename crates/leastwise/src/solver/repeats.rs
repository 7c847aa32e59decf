//! Ridge on columns that are multiples of one another: duplicates, and constants, which are
//! multiples of the column of ones.
//!
//! The data decides only what such columns add up to. The penalty decides how they share it, but
//! beside a large column the penalty is lost in rounding. So only the first of each set is fitted,
//! and its coefficient is shared out in the way that the penalty charges least for.

use super::basis::{Basis, Piece};
use super::sparse::{Entry, Sparse};
use crate::base::precise::Precise;
use crate::design::{Design, Inputs, Part, Parts, Product};
use indexmap::IndexMap;
use smallvec::smallvec;

/// Columns, each as a multiple of what they have in common.
type Set = Vec<(usize, Precise)>;

pub(super) struct Repeats {
    sets: Vec<Set>,
    /// As they were before the later columns of each set were left out.
    basis: Basis,
    to_coefficients: Sparse,
}

impl Repeats {
    /// The sets of columns, if there are any. The basis must leave constant inputs unshifted.
    pub fn find(
        design: &Design,
        inputs: &Inputs,
        basis: &Basis,
        to_coefficients: &Sparse,
    ) -> Option<Self> {
        let (first_copy, mut sets) =
            (first_copies(inputs), IndexMap::<Parts, Set>::new());
        for (j, column) in design.columns.iter().enumerate() {
            let (mut parts, mut multiple) = (Parts::new(), Precise::from(1.0));
            for &part in &column.parts {
                match part {
                    Part::Power { input, power }
                        if inputs.extents[input].min == inputs.extents[input].max =>
                    {
                        let value =
                            inputs.extents[input].min * basis.columns[j].unit_of(input);
                        (0..power).for_each(|_| {
                            multiple = (multiple * value.into()).tidied()
                        });
                    }
                    Part::Power { input, power } => {
                        parts.push(Part::Power { input: first_copy[input], power })
                    }
                    Part::Level { input, level } => {
                        parts.push(Part::Level { input: first_copy[input], level })
                    }
                }
            }
            if multiple.high != 0.0 {
                sets.entry(Product { parts, ..*column }.monomial())
                    .or_default()
                    .push((j, multiple));
            }
        }
        let sets = Vec::from_iter(sets.into_values().filter(|set| set.len() > 1));
        (!sets.is_empty()).then(|| Self {
            sets,
            basis: basis.clone(),
            to_coefficients: to_coefficients.clone(),
        })
    }

    /// The columns that are not fitted.
    pub fn left_out(&self) -> Vec<usize> {
        self.sets.iter().flat_map(|set| &set[1..]).map(|&(j, _)| j).collect()
    }

    /// The basis with zeros for those, and the matrix that takes its weights to all the coefficients.
    /// Coefficient j is penalised by the square of `charges[j]` times itself.
    pub fn merged(&self, charges: &[f64]) -> (Basis, Sparse) {
        let (left_out, mut columns) = (self.left_out(), self.basis.columns.clone());
        for &j in &left_out {
            columns[j].pieces = smallvec![Piece::Shifted {
                input: 0,
                unit: 0.0,
                node: 0.0,
                scale: 1.0
            }];
        }
        let is_in_set =
            |j: usize| self.sets.iter().flatten().any(|member| member.0 == j);
        let mut entries = Vec::from_iter(
            self.to_coefficients
                .entries()
                .iter()
                .filter(|it| !is_in_set(it.0))
                .copied(),
        );
        for set in &self.sets {
            let times = |&(j, multiple): &(usize, Precise)| {
                self.to_coefficients
                    .row(j)
                    .iter()
                    .map(move |&(_, k, value)| (k, value * multiple))
            };
            let sum = Vec::from_iter(
                set.iter().flat_map(times).filter(|it| !left_out.contains(&it.0)),
            );
            for (&(j, _), share) in set.iter().zip(shares(set, charges)) {
                entries.extend(sum.iter().map(|&(k, value)| (j, k, value * share)));
            }
        }
        entries.retain(|&(_, k, _): &Entry| !left_out.contains(&k));
        (Basis::of(columns), Sparse::new(self.basis.width(), entries))
    }

    /// The whole basis and its weights for these coefficients. On new rows the columns may differ.
    pub fn restored(&self, coefficients: &[Precise]) -> (Basis, Vec<Precise>) {
        (self.basis.clone(), self.to_coefficients.solve(coefficients, -1.0))
    }
}

/// The coefficients wⱼ with Σ cⱼwⱼ = 1 for which Σ (qⱼwⱼ)² is least: in proportion to cⱼ / qⱼ².
fn shares(set: &Set, charges: &[f64]) -> Vec<Precise> {
    // A column that costs nothing takes all. Ratios to the cheapest keep the squares in range.
    let cheapest = set.iter().map(|&(j, _)| charges[j]).fold(f64::INFINITY, f64::min);
    let portion = |&(j, multiple): &(usize, Precise)| {
        let ratio = Precise::from(if charges[j] == cheapest {
            1.0
        } else {
            cheapest / charges[j]
        });
        multiple * ratio * ratio
    };
    let total = set
        .iter()
        .fold(Precise::default(), |sum, member| sum + portion(member) * member.1);
    set.iter().map(|member| portion(member) / total.tidied()).collect()
}

/// For each input, the first that has the same values.
fn first_copies(inputs: &Inputs) -> Vec<usize> {
    let are_same = |a: usize, b: usize| {
        inputs.extents[a].max == inputs.extents[b].max
            && inputs.column(a).iter().eq(inputs.column(b))
    };
    (0..inputs.target())
        .map(|a| (0..a).find(|&b| are_same(a, b)).unwrap_or(a))
        .collect()
}
