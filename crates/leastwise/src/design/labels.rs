//! What the design's columns and terms are called.

use super::{Design, Part};
use crate::formula::Component;

impl Design {
    /// What column `j` is called, such as `(intercept)`, `age^2` or `age:sex[M]`.
    pub fn column_name(&self, j: usize) -> String {
        match &self.columns[j].parts[..] {
            [] => "(intercept)".into(),
            parts => {
                Vec::from_iter(parts.iter().map(|&part| self.part_name(part))).join(":")
            }
        }
    }

    pub fn part_name(&self, part: Part) -> String {
        match part {
            Part::Power { input, power: 1 } => self.input_name(input),
            Part::Power { input, power } => {
                format!("{}^{power}", self.input_name(input))
            }
            Part::Level { input, level } => self.indicator_name(input, level),
        }
    }

    pub fn column_names(&self) -> Vec<String> {
        (0..self.width()).map(|j| self.column_name(j)).collect()
    }

    pub fn indicator_name(&self, factor: usize, level: usize) -> String {
        format!("{}[{}]", self.names.feature(factor), self.names.levels(factor)[level])
    }

    /// Each factor whose first level is left to a lower term, and that level.
    pub fn baselines(&self) -> Vec<(String, String)> {
        let baseline = |input: usize| {
            let level = self.shares(input).iter().position(|&share| share > 0.0)?;
            let has_indicator = |t: usize| {
                let mut columns =
                    self.columns.iter().filter(|column| column.term == Some(t));
                columns
                    .any(|column| column.parts.contains(&Part::Level { input, level }))
            };
            let uses = |&t: &usize| self.terms[t].iter().any(|it| it.feature == input);
            (0..self.terms.len()).filter(uses).find(|&t| !has_indicator(t))?;
            Some((self.names.feature(input), self.names.levels(input)[level].clone()))
        };
        (0..self.features.len()).filter_map(baseline).collect()
    }

    pub fn input_name(&self, input: usize) -> String {
        let Some(k) = input.checked_sub(self.features.len()) else {
            return self.names.feature(input);
        };
        let mut all =
            self.splines.iter().flat_map(|it| (1..=it.count()).map(move |k| (it, k)));
        all.nth(k).map_or_else(String::new, |(spline, k)| {
            format!(
                "{}[{k}]",
                spline.expansion.name(&self.names.feature(spline.feature))
            )
        })
    }

    /// What a term is called, such as `age:sex`.
    pub fn term_name(&self, term: &[Component]) -> String {
        let name = |it: &Component| it.expansion.name(&self.names.feature(it.feature));
        Vec::from_iter(term.iter().map(name)).join(":")
    }
}
