//! How a data set was made from a table.

use crate::formula::{Expression, Terms};
use std::fmt;

/// How a data set was made from a table, so that another can be made in the same way.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Recipe {
    pub terms: Terms,
    pub row_weights: Option<Expression>,
    /// Only the rows that are fitted need clusters, so a later file's recipe has none.
    pub clusters: Option<Expression>,
    /// The columns of the table that were used.
    pub sources: Vec<SourceColumn>,
    /// The words that meant a gap, if they were not the usual ones.
    pub missing: Option<Vec<String>>,
    /// Whether features may have gaps, as NaN, for the fit to fill.
    pub fills: bool,
}

impl Recipe {
    /// The columns of the target, the row weights and the clusters.
    pub fn outcome_columns(&self) -> impl Iterator<Item = &str> {
        [&self.terms.target]
            .into_iter()
            .chain(&self.row_weights)
            .chain(&self.clusters)
            .flat_map(Expression::columns)
    }

    /// Each column that the features use, and then those if there is to be a target.
    pub fn columns(&self, has_target: bool) -> Vec<&str> {
        let features = self.terms.features.iter().flat_map(Expression::columns);
        let all = features.chain(self.outcome_columns().filter(|_| has_target));
        indexmap::IndexSet::<&str>::from_iter(all).into_iter().collect()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SourceColumn {
    pub name: String,
    pub kind: Kind,
    pub notation: Notation,
}

/// What a column holds, judged by most of its cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Numbers, though some may be mistyped. True and false are 1 and 0.
    Numbers,
    /// Dates or times.
    Dates,
    /// Words or labels.
    Text,
    /// Nothing but gaps.
    Empty,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Numbers => "numbers",
            Self::Dates => "dates",
            Self::Text => "text",
            Self::Empty => "empty",
        })
    }
}

/// How a column writes its values, as far as its file shows. Given back through
/// [`Wanted::notations`](crate::table::Wanted::notations), it settles a second file that is too short to
/// show as much.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Notation {
    /// The decimal mark, a point or a comma.
    pub decimal: Option<char>,
    /// Whether the other mark sets thousands apart.
    pub has_thousands: bool,
    /// The currency or per cent sign of its numbers, or nothing.
    pub symbol: String,
    /// Whether the day comes before the month.
    pub day_first: Option<bool>,
}
