//! Learning a design from the training rows. This is the one place where terms become columns.

use super::{Design, Inputs, Learnt, Part, Parts, Product, Spline, fill};
use crate::base::error::{Error, Result};
use crate::data::{Data, Matrix};
use crate::formula::{Component, Expansion, MAX_WEIGHTS, Term, Terms};
use crate::textbook::standardize::quantile;
use ndarray::ArrayView2;
use smallvec::{SmallVec, smallvec};
use std::collections::HashMap;

/// What one component can give to a column, and the lowest degree at which it does.
type Choices = SmallVec<[(Part, usize); 2]>;

impl Design {
    /// The design of `data` and its inputs. Each main effect of numbers gets the powers from 1 to
    /// `degree`, and at degree 0 only the intercept is left.
    pub fn learn<'a>(
        data: &Data<'a>,
        degree: usize,
        intercept: bool,
    ) -> Result<(Self, Inputs<'a>)> {
        let (terms, intercept) = match data.names().recipe() {
            _ if degree == 0 => (Vec::new(), intercept),
            Some(recipe) => {
                (recipe.terms.terms.clone(), intercept && recipe.terms.intercept)
            }
            None => (Terms::main_effects(data.features()), intercept),
        };
        let features = (0..data.features())
            .map(|j| Learnt::of(data, j))
            .collect::<Result<Vec<_>>>()?;
        let mut x = Matrix::from(data.x());
        fill(&features, &mut x);
        let (names, columns, splines) = (data.names().clone(), Vec::new(), Vec::new());
        let mut design = Self { names, intercept, terms, columns, features, splines };
        design.expand(x.view(), degree)?;
        let inputs = Inputs::new(design.with_splines(x), data);
        Ok((design, inputs))
    }

    /// Makes the columns of each term: every combination of its components' choices.
    fn expand(&mut self, x: ArrayView2<f64>, degree: usize) -> Result<()> {
        self.columns.reserve(self.terms.len() + 1);
        self.columns.extend(self.intercept.then(|| Product {
            parts: Parts::new(),
            term: None,
            degree: 0,
        }));
        let mut lacks_intercept = !self.intercept;
        for t in 0..self.terms.len() {
            let term = self.terms[t].clone();
            let mut products: SmallVec<[Product; 1]> =
                smallvec![Product { parts: Parts::new(), term: Some(t), degree: 1 }];
            for component in &term {
                let choices = if self.names.is_factor(component.feature) {
                    let has_baseline =
                        self.has_baseline(t, component, &mut lacks_intercept);
                    self.levels(component, has_baseline)?
                } else {
                    self.numbers(
                        component,
                        x,
                        if term.len() == 1 { degree } else { 1 },
                    )?
                };
                require_room((self.width() + products.len() * choices.len()).max(1))?;
                // As in R, the first component changes fastest.
                let times = |&(part, degree): &(Part, usize)| {
                    products.iter().map(move |product| {
                        let parts =
                            product.parts.iter().copied().chain([part]).collect();
                        Product { parts, degree, ..*product }
                    })
                };
                products = choices.iter().flat_map(times).collect();
            }
            self.columns.extend(products);
        }
        if self.terms.iter().flatten().any(|it| it.expansion != Expansion::Plain) {
            self.drop_repeats();
        }
        require_room(self.width())
    }

    /// Whether a factor's first level is already accounted for, by what is left of term `t` without
    /// it. This is the rule of R's `terms` (Chambers and Hastie, *Statistical Models in S*, chapter 2).
    fn has_baseline(
        &self,
        t: usize,
        factor: &Component,
        lacks_intercept: &mut bool,
    ) -> bool {
        let rest = Term::from_iter(
            self.terms[t].iter().copied().filter(|other| other != factor),
        );
        let holds_rest =
            |earlier: &Term| rest.iter().all(|other| earlier.contains(other));
        let has_margin = rest.is_empty() || self.terms[..t].iter().any(holds_rest);
        // The first such factor stands in for a missing intercept. R lets it even in `0 + x + x:g`,
        // where that could only repeat `x`.
        has_margin
            && (!std::mem::take(lacks_intercept) || self.terms[..t].contains(&rest))
    }

    /// An indicator for each level that occurs, but for the first if that is the baseline.
    fn levels(&self, component: &Component, has_baseline: bool) -> Result<Choices> {
        if component.expansion != Expansion::Plain {
            return Err(self.bad(
                component,
                "needs numbers, but its column holds levels; use the column as it is",
            ));
        }
        let (input, shares) = (component.feature, self.shares(component.feature));
        let present = (0..shares.len()).filter(|&level| shares[level] > 0.0);
        Ok(present
            .skip(has_baseline.into())
            .map(|level| (Part::Level { input, level }, 1))
            .collect())
    }

    fn numbers(
        &mut self,
        component: &Component,
        x: ArrayView2<f64>,
        degree: usize,
    ) -> Result<Choices> {
        let Component { feature: input, expansion } = *component;
        let power = |power| Part::Power { input, power };
        Ok(match expansion {
            Expansion::Plain => {
                // Every power of a dummy variable would say the same.
                let is_dummy = || {
                    x.nrows() > 2
                        && distinct_values(x.column(input).iter().copied()) == 2
                };
                let highest = if degree > 1 && is_dummy() { 1 } else { degree };
                (1..=highest).map(|k| (power(k), k)).collect()
            }
            Expansion::Power(k) => smallvec![(power(k), 1)],
            Expansion::Polynomial(highest) => {
                (1..=highest).map(|k| (power(k), 1)).collect()
            }
            Expansion::NaturalSpline(count) | Expansion::BSpline(count) => {
                let first = self.spline_inputs(component, x)?;
                (first..first + count)
                    .map(|input| (Part::Power { input, power: 1 }, 1))
                    .collect()
            }
        })
    }

    /// The first input of this spline, whose knots are placed if they have not been yet.
    fn spline_inputs(
        &mut self,
        component: &Component,
        x: ArrayView2<f64>,
    ) -> Result<usize> {
        let is_other = |it: &&Spline| {
            (it.feature, it.expansion) != (component.feature, component.expansion)
        };
        let earlier: Vec<usize> =
            self.splines.iter().take_while(is_other).map(Spline::count).collect();
        if earlier.len() == self.splines.len() {
            let spline = Spline::learn(*component, x.column(component.feature));
            let reason =
                "has too few distinct values for its knots; ask for fewer splines";
            self.splines.push(spline.ok_or_else(|| self.bad(component, reason))?);
        }
        Ok(self.features.len() + earlier.iter().sum::<usize>())
    }

    /// Keeps the first of any columns that are written in two ways, as in `x + poly(x, 2)`.
    fn drop_repeats(&mut self) {
        let mut places = HashMap::new();
        for column in std::mem::take(&mut self.columns) {
            let place = *places.entry(column.monomial()).or_insert(self.columns.len());
            match self.columns.get_mut(place) {
                Some(first) => first.degree = first.degree.min(column.degree),
                None => self.columns.push(column),
            }
        }
    }

    fn bad(&self, component: &Component, reason: &'static str) -> Error {
        Error::BadTerm { term: self.term_name(&[*component]), reason }
    }
}

impl Learnt {
    fn of(data: &Data, j: usize) -> Result<Self> {
        let (x, names) = (data.x(), data.names());
        let known = || x.column(j).into_iter().copied().filter(|value| !value.is_nan());
        if names.is_factor(j) {
            let mut counts = vec![0.0; names.levels(j).len()];
            known().for_each(|level| counts[level as usize] += 1.0);
            let rows = counts.iter().sum::<f64>().max(1.0);
            return Ok(Self::Levels(
                counts.into_iter().map(|count| count / rows).collect(),
            ));
        }
        if !names.fills() {
            let extent = data.extents()[j];
            return Ok(Self::Numbers { range: [extent.min, extent.max], median: None });
        }
        let mut sorted: Vec<f64> = known().collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let Some((&low, &high)) = sorted.first().zip(sorted.last()) else {
            let reason =
                "has no value in any row, so its gaps cannot be filled; leave it out";
            return Err(Error::BadTerm { term: names.feature(j), reason });
        };
        Ok(Self::Numbers { range: [low, high], median: Some(quantile(&sorted, 0.5)) })
    }
}

/// How many different values there are, counting no further than 3.
pub(crate) fn distinct_values(values: impl Iterator<Item = f64>) -> usize {
    let mut seen = SmallVec::<[f64; 3]>::new();
    for value in values {
        if !seen.contains(&value) {
            seen.push(value);
        }
        if seen.len() == 3 {
            break;
        }
    }
    seen.len()
}

fn require_room(width: usize) -> Result<()> {
    let value = match width {
        0 => "0".into(),
        1..=MAX_WEIGHTS => return Ok(()),
        _ => format!("at least {width}"),
    };
    let expected =
        format!("from 1 to {MAX_WEIGHTS}; change the features or the degree");
    Err(Error::bad("the number of weights", value, expected))
}
