//! The schema of a data set: what its columns are called, and what their numbers stand for.

use super::{Kind, Recipe};
use crate::formula::Expression;
use std::sync::Arc;

/// The names of the features and the target, and the levels of any feature that is a factor.
///
/// A factor's column holds level numbers, counting from 0. The default calls the features `x1`,
/// `x2`, … and the target `y`.
///
/// ```
/// use leastwise::{Data, Model, Names, ndarray::array};
///
/// let (x, y) = (array![[0.0], [0.0], [1.0], [2.0]], array![4.0, 6.0, 7.0, 9.0]);
/// let names = Names::new(["floor"], "rent").with_levels(0, ["ground", "first", "top"]);
/// let fit = Model::linear().fit(&Data::new(x.view(), y.view())?.named(names)?)?;
/// assert_eq!(fit.equation(), "rent = 5.00000 + 2.00000 floor[first] + 4.00000 floor[top]");
/// # Ok::<(), leastwise::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Names(pub(super) Option<Arc<Schema>>);

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Schema {
    pub features: Vec<Feature>,
    pub target: String,
    /// Whether anybody chose the names. Only then do they identify the columns.
    pub is_chosen: bool,
    pub recipe: Option<Recipe>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Feature {
    pub name: String,
    pub levels: Vec<String>,
}

impl Names {
    /// One name for each feature, in order, and one for the target.
    pub fn new(features: impl IntoIterator<Item: Into<String>>, target: &str) -> Self {
        let feature = |name: String| Feature { name, levels: Vec::new() };
        let features = features.into_iter().map(Into::into).map(feature).collect();
        Self(Some(Arc::new(Schema {
            features,
            target: target.into(),
            is_chosen: true,
            recipe: None,
        })))
    }

    /// Makes feature `j` a factor with these levels, of which the first is the baseline.
    /// Panics, as indexing does, if no feature `j` was named.
    #[must_use]
    pub fn with_levels(
        self,
        j: usize,
        levels: impl IntoIterator<Item: Into<String>>,
    ) -> Self {
        assert!(j < self.count().unwrap_or(0), "feature {j} has no name");
        self.changed(|schema| {
            schema.features[j].levels = levels.into_iter().map(Into::into).collect()
        })
    }

    /// The name of feature `j`, counting from 0.
    pub fn feature(&self, j: usize) -> String {
        self.get(j)
            .map_or_else(|| format!("x{}", j + 1), |feature| feature.name.clone())
    }

    /// The name of the target.
    pub fn target(&self) -> &str {
        self.0.as_ref().map_or("y", |schema| &schema.target)
    }

    /// The levels of feature `j`, or none if it holds plain numbers.
    pub fn levels(&self, j: usize) -> &[String] {
        self.get(j).map_or(&[], |feature| &feature.levels)
    }

    /// Whether feature `j` holds level numbers.
    pub fn is_factor(&self, j: usize) -> bool {
        !self.levels(j).is_empty()
    }

    /// Whether feature `j` holds dates, as days since 1970-01-01.
    pub fn is_date(&self, j: usize) -> bool {
        self.recipe().is_some_and(|Recipe { terms, sources, .. }| {
            let column = terms.features.get(j).and_then(Expression::as_column);
            sources
                .iter()
                .any(|it| it.kind == Kind::Dates && Some(it.name.as_str()) == column)
        })
    }

    /// `x` and `y`, which will do for any single feature.
    pub(super) fn of_one_feature() -> Self {
        Self::new(["x"], "y").as_placeholders()
    }

    /// The same names, which no longer identify the columns.
    pub(crate) fn as_placeholders(&self) -> Self {
        self.clone().changed(|schema| schema.is_chosen = false)
    }

    pub(crate) fn with_recipe(self, recipe: Recipe) -> Self {
        self.changed(|schema| schema.recipe = Some(recipe))
    }

    /// These names on the columns that `old` describes, whose levels and terms stay as they were.
    pub(super) fn replacing(self, old: &Self) -> Self {
        let Some(old) = &old.0 else { return self };
        let placeholders = || {
            let numbered = (0..old.features.len()).map(|j| self.feature(j));
            Self::new(numbered, self.target()).as_placeholders()
        };
        let names = if self.0.is_some() { self.clone() } else { placeholders() };
        names.changed(|schema| {
            schema.recipe = schema.recipe.take().or_else(|| old.recipe.clone());
            let pairs = schema.features.iter_mut().zip(&old.features);
            for (new, old) in pairs.filter(|(new, _)| new.levels.is_empty()) {
                new.levels.clone_from(&old.levels);
            }
        })
    }

    pub(crate) fn recipe(&self) -> Option<&Recipe> {
        self.0.as_ref()?.recipe.as_ref()
    }

    /// Whether features may have gaps, for the fit to fill.
    pub(crate) fn fills(&self) -> bool {
        self.recipe().is_some_and(|recipe| recipe.fills)
    }

    /// How many features were given names, if any were.
    pub(crate) fn count(&self) -> Option<usize> {
        self.0.as_ref().map(|schema| schema.features.len())
    }

    fn get(&self, j: usize) -> Option<&Feature> {
        self.0.as_ref()?.features.get(j)
    }

    fn changed(mut self, change: impl FnOnce(&mut Schema)) -> Self {
        if let Some(schema) = &mut self.0 {
            change(Arc::make_mut(schema));
        }
        self
    }
}
