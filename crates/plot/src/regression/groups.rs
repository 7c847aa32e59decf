//! The rows that share their levels, and how to tell them apart on a chart.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use leastwise::Data;

use crate::{Colour, Mark};

/// How many kinds of line, and of dot, can be told apart.
const PATTERNS: usize = 3;

/// The rows that have one level of each factor.
pub struct Group {
    /// A level number for each factor.
    pub levels: Vec<usize>,
    pub name: String,
    /// In the file's order.
    pub rows: Vec<usize>,
}

/// The groups that `rows` fall into, in the order of the levels of the `factors`.
pub fn groups(data: &Data, factors: &[usize], rows: &[usize]) -> Vec<Group> {
    let (x, mut found) = (data.x(), BTreeMap::<Vec<usize>, Vec<usize>>::new());
    for &row in rows {
        let levels = factors.iter().map(|&j| x[[row, j]]);
        if !levels.clone().any(f64::is_nan) {
            found.entry(levels.map(|it| it as usize).collect()).or_default().push(row);
        }
    }
    let group = |(levels, rows): (Vec<usize>, _)| {
        let names = factors.iter().zip(&levels);
        let names = names.map(|(&j, &level)| data.names().levels(j)[level].as_str());
        Group { name: Vec::from_iter(names).join(", "), levels, rows }
    };
    found.into_iter().map(group).collect()
}

/// The `count` groups that have the most rows, still in order, and then the rest.
pub fn split_largest(mut groups: Vec<Group>, count: usize) -> (Vec<Group>, Vec<Group>) {
    groups.sort_by_key(|group| Reverse(group.rows.len()));
    let rest = groups.split_off(count.min(groups.len()));
    groups.sort_by(|a, b| a.levels.cmp(&b.levels));
    (groups, rest)
}

/// A colour, and a pattern for readers who cannot see it.
#[derive(Clone, Copy)]
pub struct Look {
    pub colour: Colour,
    pattern: usize,
}

impl Look {
    /// The look of the `k`th of several series, of which six can be told apart.
    pub fn nth(k: usize) -> Self {
        Self { colour: Colour::SERIES[k], pattern: k % PATTERNS }
    }

    /// A colour for each level of one factor and a pattern for each of the other, if there are
    /// two factors and enough of both.
    pub fn crossed(groups: &[Group]) -> Option<Vec<Self>> {
        let by = |colour: usize, pattern: usize| {
            let look = |Group { levels, .. }: &Group| {
                Some(Self {
                    colour: *Colour::SERIES.get(*levels.get(colour)?)?,
                    pattern: *levels.get(pattern).filter(|&&level| level < PATTERNS)?,
                })
            };
            groups.iter().map(look).collect::<Option<_>>()
        };
        by(0, 1).or_else(|| by(1, 0))
    }

    pub fn dots(self, mark: &mut Mark) -> &mut Mark {
        match self.pattern {
            0 => mark,
            1 => mark.hollow(),
            _ => mark.cross(),
        }
        .colour(self.colour)
    }

    pub fn line(self, mark: &mut Mark) -> &mut Mark {
        match self.pattern {
            0 => mark,
            1 => mark.dashed(),
            _ => mark.dotted(),
        }
        .colour(self.colour)
    }
}
