//! What to take from a file.

use crate::base::error::{Error, Result};
use crate::base::fault::{Fault, excerpt};
use crate::data::{Kind, Names};
use crate::formula::{Expression, Form, Formula, Function};
use crate::table::text::fold;
use crate::table::{Format, Frame, NewRows, Table, Wanted, open};
use std::io::Read;
use std::path::Path;

/// What to take from a file, and what to do about its gaps.
///
/// ```
/// use leastwise::{Model, datasets, table::Reader};
///
/// let by_names = Reader::new("Hwt").features(["Bwt", "Sex"]);
/// let by_formula = Reader::formula("Hwt ~ Bwt + Sex")?;
/// let fit = |reader: Reader| Model::linear().fit(&reader.parse(datasets::CATS_CSV)?.data()?);
/// assert_eq!(fit(by_names)?.equation(), fit(by_formula)?.equation());
/// # Ok::<(), leastwise::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Reader {
    pub(super) selection: Selection,
    pub(super) features: Vec<String>,
    pub(super) categorical: Vec<String>,
    pub(super) excluded: Vec<String>,
    pub(super) row_weights: Option<(String, Expression)>,
    pub(super) clusters: Option<String>,
    pub(super) drop_missing: bool,
    pub(super) fill: bool,
    format: Format,
}

#[derive(Debug, Clone)]
pub(super) enum Selection {
    Target(String),
    Formula(Formula),
    /// Whatever an earlier file gave.
    Like(Names),
}

impl Reader {
    /// A reader that takes the column called `target` as the thing to predict. Unless
    /// [`features`](Self::features) are named, they are all the other columns of numbers but
    /// identifiers.
    pub fn new(target: &str) -> Self {
        Self::of(Selection::Target(target.into()))
    }

    /// A reader that takes what a [`Formula`] needs.
    pub fn formula(text: &str) -> Result<Self> {
        Formula::parse(text).map(Self::from)
    }

    /// A reader that takes from a second file what was taken from the one with these `names`,
    /// which [`Fit::names`](crate::Fit::names) gives.
    pub fn like(names: &Names) -> Self {
        Self { fill: names.fills(), ..Self::of(Selection::Like(names.clone())) }
    }

    fn of(selection: Selection) -> Self {
        let (features, categorical, excluded, format) = Default::default();
        let (row_weights, clusters, drop_missing, fill) = (None, None, false, false);
        Self {
            selection,
            features,
            categorical,
            excluded,
            row_weights,
            clusters,
            drop_missing,
            fill,
            format,
        }
    }

    /// Uses these columns as features, in this order. A column of text becomes a factor.
    pub fn features(self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { features: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Uses these columns as factors, even if they look like numbers or dates.
    pub fn categorical(self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { categorical: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Leaves these columns out of "all the others", which a formula writes as `.`.
    pub fn exclude(self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { excluded: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Weighs each row by a column, or by arithmetic such as `1 / income^2`.
    /// See [`Data::weighted`](crate::Data::weighted).
    pub fn weighted(self, expression: &str) -> Result<Self> {
        Ok(Self {
            row_weights: Some((expression.into(), Expression::parse(expression)?)),
            ..self
        })
    }

    /// Takes each row's cluster from this column. See [`Data::clustered`](crate::Data::clustered).
    pub fn clustered(self, name: &str) -> Self {
        Self { clusters: Some(name.into()), ..self }
    }

    /// Drops a row that has a gap in a used column, instead of refusing it.
    pub fn drop_missing(self) -> Self {
        Self { drop_missing: true, ..self }
    }

    /// Keeps gaps in the features for a fit to fill: in numbers with the median of the rows that
    /// it is fitted to, and in a factor with a level of their own. The fit then gives a level that
    /// it has not seen the average of the others.
    pub fn fill(self) -> Self {
        Self { fill: true, ..self }
    }

    /// Settles what the file leaves ambiguous.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Reads the file at `path`.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Frame> {
        self.read(open(path.as_ref())?)
    }

    /// Reads text that is already in memory.
    pub fn parse(&self, text: &str) -> Result<Frame> {
        self.frame(self.table(true, |format, wanted| format.parse(text, wanted))?)
    }

    /// Reads a file's bytes.
    pub fn read(&self, bytes: impl Read + Send) -> Result<Frame> {
        self.frame(self.table(true, |format, wanted| format.read(bytes, wanted))?)
    }

    /// Reads rows to predict for, which need no target. For a reader made by [`Reader::like`].
    pub fn read_new(&self, bytes: impl Read + Send) -> Result<NewRows> {
        self.new_rows(self.table(false, |format, wanted| format.read(bytes, wanted))?)
    }

    /// The columns of a file that are needed, with or without the target's.
    fn table(
        &self,
        has_target: bool,
        read: impl FnOnce(&Format, &Wanted) -> Result<Table>,
    ) -> Result<Table> {
        let mut format = self.format.clone();
        if let Selection::Like(names) = &self.selection {
            format.missing = format.missing.or_else(|| names.recipe()?.missing.clone());
        }
        read(&format, &self.wanted(has_target)).map_err(|error| self.pointed(error))
    }

    fn wanted(&self, has_target: bool) -> Wanted {
        let mut wanted =
            Wanted { labels: self.categorical.clone(), ..Wanted::default() };
        let mut expressions = Vec::new();
        match &self.selection {
            Selection::Target(target) => {
                wanted.names = [std::slice::from_ref(target), &self.features].concat();
                wanted.others = self.features.is_empty();
            }
            Selection::Formula(formula) => {
                expressions.extend(formula.sides().map(Clone::clone));
                wanted.others = formula.has_others();
                wanted.labels.extend(only_factors(formula));
            }
            Selection::Like(names) => {
                let recipe = self.recipe_of(names);
                expressions.extend(has_target.then_some(recipe.terms.target));
                expressions.extend(recipe.terms.features);
                let weighing = Vec::from_iter(
                    recipe
                        .row_weights
                        .iter()
                        .flat_map(Expression::columns)
                        .map(String::from),
                );
                expressions.extend(recipe.row_weights.filter(|_| has_target));
                let is_wanted = |name: &str| {
                    expressions
                        .iter()
                        .flat_map(Expression::columns)
                        .any(|it| it == name)
                };
                // Rows to predict for need not have the columns that weigh them, but may.
                wanted.others = !weighing.iter().all(|name| is_wanted(name));
                for source in recipe.sources {
                    let is_label = source.kind == Kind::Text && is_wanted(&source.name);
                    wanted.labels.extend(is_label.then(|| source.name.clone()));
                    wanted.notations.push((source.name, source.notation));
                }
            }
        }
        expressions.extend(self.row_weights.iter().map(|it| it.1.clone()));
        wanted
            .names
            .extend(expressions.iter().flat_map(Expression::columns).map(String::from));
        wanted.names.extend(self.excluded.iter().filter(|_| !wanted.others).cloned());
        // A column that only names clusters may hold any labels, and any number of them.
        let is_used =
            |name: &&String| wanted.names.iter().any(|it| fold(it) == fold(name));
        wanted
            .labels
            .extend(self.clusters.iter().filter(|name| !is_used(name)).cloned());
        wanted
    }

    /// Puts a caret under a name that a formula has and the file lacks.
    fn pointed(&self, error: Error) -> Error {
        let (Selection::Formula(formula), Error::Table(refusal)) =
            (&self.selection, &error)
        else {
            return error;
        };
        let Fault::UnknownColumn { name: unknown, .. } = &*refusal.fault else {
            return error;
        };
        let spell = |name: &str| {
            if excerpt(name) == *unknown {
                Err(refusal.fault.to_string())
            } else {
                Ok(name.into())
            }
        };
        formula.respelt(&spell).err().unwrap_or(error)
    }
}

impl From<Formula> for Reader {
    fn from(formula: Formula) -> Self {
        Self::of(Selection::Formula(formula))
    }
}

impl Formula {
    /// The rows of `table` as this formula sees them, ready to fit or to cross-validate.
    pub fn frame(&self, table: &Table) -> Result<Frame> {
        Reader::from(self.clone()).frame(table.clone())
    }
}

/// The columns that appear only as `factor(name)`, and so may hold anything, such as `1`, `2`, `3+`.
fn only_factors(formula: &Formula) -> Vec<String> {
    let factors =
        formula.sides()[1].walk().into_iter().filter_map(|part| match &part.form {
            Form::Call(Function::Factor, inner, _) => inner.as_column(),
            _ => None,
        });
    let factors = Vec::from_iter(factors.filter(|_| !formula.has_others()));
    let all = Vec::from_iter(formula.sides().into_iter().flat_map(Expression::columns));
    let count =
        |names: &[&str], name: &str| names.iter().filter(|it| **it == name).count();
    factors
        .iter()
        .filter(|name| count(&factors, name) == count(&all, name))
        .map(|it| it.to_string())
        .collect()
}
