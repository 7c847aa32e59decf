//! Settling which of a table's columns a reader means.

use super::reader::{Reader, Selection};
use crate::base::error::{Error, Result};
use crate::base::fault::Fault;
use crate::data::{Kind, Names, Recipe, SourceColumn};
use crate::formula::{Expression, Terms};
use crate::table::{Column, Table};
use std::collections::HashSet;

/// The columns that were passed over by "all the others", each with what it holds.
pub(super) type LeftOut = Vec<(String, String)>;

impl Reader {
    /// The recipe for this table, in the table's own spelling of each name.
    pub(super) fn resolve(&self, table: &Table) -> Result<(Recipe, LeftOut)> {
        let spelling =
            |name: &str| Ok(table.columns[table.position(name)?].name.as_str());
        let all = |names: &[String]| {
            names.iter().map(|it| spelling(it)).collect::<Result<Vec<_>>>()
        };
        let spell = |name: &str| {
            spelling(name).map(String::from).map_err(|error| match error {
                Error::Table(error) => error.fault.to_string(),
                error => error.to_string(),
            })
        };
        let respelt = |(text, it): &(String, Expression)| {
            it.respelt(&spell).map_err(|bad| bad.in_text(text))
        };
        let row_weights = self.row_weights.as_ref().map(respelt).transpose()?;
        let (features, categorical, excluded) =
            (all(&self.features)?, all(&self.categorical)?, all(&self.excluded)?);

        let clusters =
            self.clusters.as_deref().map(spelling).transpose()?.map(Expression::column);
        let mut taken: Vec<&str> = row_weights
            .iter()
            .chain(&clusters)
            .flat_map(Expression::columns)
            .chain(excluded)
            .collect();
        let mut left_out = None;
        let terms = match &self.selection {
            Selection::Like(names) => return Ok((self.recipe_of(names), Vec::new())),
            Selection::Target(target) => {
                let (target, mut features) = (spelling(target)?, features);
                if features.is_empty() {
                    taken.push(target);
                    let is_usual =
                        |it: &Column| it.kind == Kind::Numbers && !it.is_identifier;
                    let is_wanted = |it: &Column| {
                        is_usual(it) || categorical.contains(&it.name.as_str())
                    };
                    features = others(table, &taken, is_wanted, &mut left_out);
                }
                features.extend(Vec::from_iter(
                    categorical.iter().filter(|it| !features.contains(it)),
                ));
                of_columns(target, &features)?
            }
            Selection::Formula(formula) if features.is_empty() => {
                let formula = formula.respelt(&spell)?;
                let mut rest = Vec::new();
                if formula.has_others() {
                    taken.extend(formula.sides()[0].columns());
                    rest = others(
                        table,
                        &taken,
                        |it| it.kind != Kind::Empty && !it.is_identifier,
                        &mut left_out,
                    );
                }
                formula.terms(&rest)?
            }
            Selection::Formula(_) => {
                return Err(Error::bad(
                    "a list of features",
                    "given",
                    "left to the formula",
                ));
            }
        };
        if left_out.is_none() && !self.excluded.is_empty() {
            let expected =
                "used where the features are all the other columns, as with `y ~ .`";
            return Err(Error::bad("a list of columns to exclude", "given", expected));
        }
        let (sources, missing) = (Vec::new(), table.layout.format.missing.clone());
        let mut recipe =
            Recipe { terms, row_weights, clusters, sources, missing, fills: self.fill };
        let used = Vec::from_iter(recipe.columns(true).into_iter().map(String::from));
        if let Some(idle) =
            categorical.iter().find(|name| !used.iter().any(|it| it == *name))
        {
            return Err(Fault::NotInFormula.in_file().in_column(idle).into());
        }
        for name in used {
            let column = &table.columns[table.position(&name)?];
            let kind = if categorical.contains(&name.as_str()) {
                Kind::Text
            } else {
                column.kind
            };
            recipe.sources.push(SourceColumn {
                name,
                kind,
                notation: column.notation.clone(),
            });
        }
        Ok((recipe, left_out.unwrap_or_default()))
    }

    /// The recipe that made data with these names, or else one that takes columns of those names.
    pub(super) fn recipe_of(&self, names: &Names) -> Recipe {
        let recipe = names.recipe().cloned().unwrap_or_else(|| {
            let features = Vec::from_iter(
                (0..names.count().unwrap_or(0)).map(|j| names.feature(j)),
            );
            let source = |(j, name): (usize, &str)| {
                let kind = if names.is_factor(j) { Kind::Text } else { Kind::Numbers };
                SourceColumn { name: name.into(), kind, notation: Default::default() }
            };
            let features = Vec::from_iter(features.iter().map(String::as_str));
            let sources = features
                .iter()
                .copied()
                .chain([names.target()])
                .enumerate()
                .map(source)
                .collect();
            let terms = Terms::of_columns(names.target(), &features);
            Recipe {
                terms,
                row_weights: None,
                clusters: None,
                sources,
                missing: None,
                fills: false,
            }
        });
        Recipe { clusters: None, fills: recipe.fills && self.fill, ..recipe }
    }
}

/// The columns that are wanted and not yet `taken`. The rest go to `left_out`.
fn others<'a>(
    table: &'a Table,
    taken: &[&str],
    is_wanted: impl Fn(&Column) -> bool,
    left_out: &mut Option<LeftOut>,
) -> Vec<&'a str> {
    let free = table.columns.iter().filter(|it| !taken.contains(&it.name.as_str()));
    let (wanted, rest): (Vec<_>, Vec<_>) = free.partition(|it| is_wanted(it));
    let describe = |column: &Column| match column.name.as_str() {
        "" => (format!("column {}", column.index + 1), "no name".into()),
        name if column.is_identifier => (name.into(), "an identifier".into()),
        name => (name.into(), column.kind.to_string()),
    };
    *left_out = Some(rest.into_iter().map(describe).collect());
    wanted.into_iter().map(|it| it.name.as_str()).collect()
}

fn of_columns(target: &str, features: &[&str]) -> Result<Terms> {
    let mut seen = HashSet::from([target]);
    match features.iter().find(|name| !seen.insert(name)) {
        Some(twice) => Err(Fault::UsedTwice.in_file().in_column(twice).into()),
        None if features.is_empty() => Err(Fault::NoFeatures.in_file().into()),
        None => Ok(Terms::of_columns(target, features)),
    }
}
