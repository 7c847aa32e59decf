//! A formula multiplied out: the columns to work out, and the terms to make of them.

use super::Expression;
use smallvec::{SmallVec, smallvec};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Terms {
    pub target: Expression,
    /// Each is one column of the data, such as `educ` or `log(income)`.
    pub features: Vec<Expression>,
    /// Main effects first, then interactions of two, and so on.
    pub terms: Vec<Term>,
    pub intercept: bool,
}

/// The product of its components: one for a main effect, and several for an interaction.
pub(crate) type Term = SmallVec<[Component; 2]>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Component {
    pub feature: usize,
    pub expansion: Expansion,
}

/// What a feature gives to a term.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Expansion {
    /// Its values, or the indicators of its levels.
    Plain,
    /// One power.
    Power(usize),
    /// The powers from 1 to this one.
    Polynomial(usize),
    /// This many natural cubic splines.
    NaturalSpline(usize),
    /// This many cubic B-splines.
    BSpline(usize),
}

impl Terms {
    /// `target ~ a + b + …`.
    pub fn of_columns(target: &str, features: &[&str]) -> Self {
        Self {
            target: Expression::column(target),
            features: features.iter().map(|name| Expression::column(name)).collect(),
            terms: Self::main_effects(features.len()),
            intercept: true,
        }
    }

    /// One term for each feature.
    pub fn main_effects(features: usize) -> Vec<Term> {
        let term =
            |feature| smallvec![Component { feature, expansion: Expansion::Plain }];
        (0..features).map(term).collect()
    }
}

impl Expansion {
    /// How it is written, for a feature of this name.
    pub fn name(self, feature: &str) -> String {
        match self {
            Self::Plain | Self::Power(1) => feature.into(),
            Self::Power(power) => format!("{feature}^{power}"),
            Self::Polynomial(degree) => format!("poly({feature}, {degree})"),
            Self::NaturalSpline(count) => format!("ns({feature}, {count})"),
            Self::BSpline(count) => format!("bs({feature}, {count})"),
        }
    }
}
