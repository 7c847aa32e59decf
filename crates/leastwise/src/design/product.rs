//! One column of the design matrix.

use smallvec::SmallVec;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Part {
    /// 1 where a factor has this level, and 0 elsewhere.
    Level {
        input: usize,
        level: usize,
    },
    Power {
        input: usize,
        power: usize,
    },
}

pub(crate) type Parts = SmallVec<[Part; 2]>;

/// The product of its parts. With none, it is the column of ones.
#[derive(Debug, Clone)]
pub(crate) struct Product {
    /// In the order of the term.
    pub parts: Parts,
    /// Which of the design's terms it belongs to, unless it is the intercept.
    pub term: Option<usize>,
    /// The lowest degree at which a model has this column.
    pub degree: usize,
}

impl Product {
    /// The parts in one standard order, levels first, with each input's powers multiplied
    /// together. Equal columns have equal monomials.
    pub fn monomial(&self) -> Parts {
        let mut parts = self.parts.clone();
        parts.sort_unstable();
        parts.dedup_by(|next, kept| match (next, kept) {
            (
                Part::Power { input: a, power: more },
                Part::Power { input: b, power },
            ) if a == b => {
                *power += *more;
                true
            }
            _ => false,
        });
        parts
    }

    /// Each input that is not a factor, with its power.
    pub fn powers(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        self.monomial().into_iter().filter_map(|part| match part {
            Part::Power { input, power } => Some((input, power)),
            Part::Level { .. } => None,
        })
    }
}
