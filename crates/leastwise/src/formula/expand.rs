//! The algebra of terms, in which `a*b` is `a + b + a:b`, and `a:a` is `a`.

use super::{
    Component, Expansion, Expression, Form, Function, MAX_DEGREE, MAX_WEIGHTS, Mistake,
    Operator, Terms,
};
use indexmap::{IndexMap, IndexSet};
use std::collections::BTreeSet;

/// The most terms to form or look through on the way, which bounds the time that a formula can take.
const MAX_STEPS: usize = 2_000_000;

/// The most components in one interaction.
const MAX_ORDER: usize = 16;

/// Each term is a set of components, numbered in the order in which they first appear.
type List = IndexSet<BTreeSet<usize>>;
type Expanded<T = List> = Result<T, Mistake>;

pub(super) fn terms(
    left: &Expression,
    right: &Expression,
    others: &[&str],
) -> Expanded<Terms> {
    left.check_variable()?;
    let (features, components) = Default::default();
    let mut algebra = Algebra {
        target: left,
        others,
        features,
        components,
        intercept: true,
        steps: 0,
    };
    let mut list = algebra.sum(right, true)?;
    list.sort_by_key(BTreeSet::len);

    // A feature that was removed again is not used, so its gaps cost no rows.
    let used: BTreeSet<usize> =
        list.iter().flatten().map(|&k| algebra.components[k].feature).collect();
    let used = Vec::from_iter(used);
    let component = |&k: &usize| {
        let Component { feature, expansion } = algebra.components[k];
        Component { feature: used.partition_point(|&other| other < feature), expansion }
    };
    Ok(Terms {
        target: left.clone(),
        features: used.iter().map(|&j| algebra.features[j].clone()).collect(),
        terms: list.iter().map(|term| term.iter().map(component).collect()).collect(),
        intercept: algebra.intercept,
    })
}

struct Algebra<'a> {
    target: &'a Expression,
    others: &'a [&'a str],
    /// By their text.
    features: IndexMap<String, Expression>,
    components: IndexSet<Component>,
    intercept: bool,
    steps: usize,
}

impl Algebra<'_> {
    /// The terms of a part of a sum, which is being added or else removed.
    fn sum(&mut self, part: &Expression, is_added: bool) -> Expanded {
        match &part.form {
            Form::Number(value) if *value == 0.0 || *value == 1.0 => {
                self.intercept = (*value == 1.0) == is_added;
                Ok(List::new())
            }
            Form::Negative(inner) if matches!(inner.form, Form::Number(_)) => {
                self.sum(inner, !is_added)
            }
            Form::Brackets(inner) => self.sum(inner, is_added),
            Form::Chain(first, rest)
                if matches!(rest[0].0, Operator::Plus | Operator::Minus) =>
            {
                let mut list = self.sum(first, is_added)?;
                for (sign, next) in rest {
                    let terms =
                        self.sum(next, is_added == (*sign == Operator::Plus))?;
                    self.spend(terms.len(), next)?;
                    if *sign == Operator::Plus {
                        list.extend(terms);
                    } else {
                        self.spend(list.len(), next)?;
                        list.retain(|term| !terms.contains(term));
                    }
                    check_count(&list, next)?;
                }
                Ok(list)
            }
            _ => self.product(part),
        }
    }

    fn product(&mut self, part: &Expression) -> Expanded {
        let message = match &part.form {
            Form::Brackets(inner) if !matches!(inner.form, Form::Number(_)) => {
                return self.sum(inner, true);
            }
            Form::Number(_) | Form::Brackets(_) => {
                "a number is not a term; put arithmetic inside I(), as in I(2 * x)"
            }
            Form::Negative(_) => {
                "there is no term before this to remove it from; write I(-x) to \
                                  change a sign"
            }
            Form::Others => {
                let columns = self.others.iter().map(|name| Expression::column(name));
                let list =
                    columns.map(|it| self.main_effect(&it, Expansion::Plain)).collect();
                return check_count(&list, part).map(|()| list);
            }
            Form::Chain(first, rest) => match &rest[0] {
                (Operator::Power, power) if as_feature(part).is_none() => {
                    return self.interactions(first, power);
                }
                (Operator::Power, _) => return self.single(part),
                (Operator::Times | Operator::Over | Operator::Colon, _) => {
                    return self.crossing(first, rest);
                }
                _ => "a comparison is not a term; put it inside I(), as in I(x > 0)",
            },
            _ => return self.single(part),
        };
        Err(Mistake::at(&part.place, message))
    }

    /// `a*b*…` or `a:b:…`.
    fn crossing(
        &mut self,
        first: &Expression,
        rest: &[(Operator, Expression)],
    ) -> Expanded {
        let mut list = self.product(first)?;
        for (sign, next) in rest {
            if *sign == Operator::Over {
                let message = "`/` is not a sign between terms; write I(a / b) for a ratio, or \
                               a + a:b for b within a";
                return Err(Mistake::at(&(first.place.start..next.place.end), message));
            }
            let terms = self.product(next)?;
            let products = self.interact(&list, &terms, next)?;
            list = match sign {
                Operator::Times => {
                    list.into_iter().chain(terms).chain(products).collect()
                }
                _ => products,
            };
            check_count(&list, next)?;
        }
        Ok(list)
    }

    /// `(a + b + …)^order`.
    fn interactions(&mut self, base: &Expression, order: &Expression) -> Expanded {
        let terms = self.product(base)?;
        let mut list = terms.clone();
        for _ in 1..whole_number(order, 1..=MAX_ORDER, "the order of the interactions")?
        {
            list = self.interact(&terms, &list, order)?;
        }
        Ok(list)
    }

    /// Every term of `a` times every term of `b`.
    fn interact(&mut self, a: &List, b: &List, at: &Expression) -> Expanded {
        self.spend(a.len() * b.len(), at)?;
        let mut products = List::new();
        for a in a {
            products.extend(b.iter().map(|b| a | b));
            check_count(&products, at)?;
        }
        if products.iter().any(|term| term.len() > MAX_ORDER) {
            let message =
                format!("an interaction may join {MAX_ORDER} terms; use fewer");
            return Err(Mistake::at(&at.place, message));
        }
        Ok(products)
    }

    fn spend(&mut self, steps: usize, at: &Expression) -> Expanded<()> {
        self.steps += steps;
        if self.steps > MAX_STEPS { Err(too_many_terms(at)) } else { Ok(()) }
    }

    /// A term with one component.
    fn single(&mut self, part: &Expression) -> Expanded {
        let (feature, expansion) = match &part.form {
            Form::Call(function, inner, Some(size)) if function.makes_columns() => {
                inner.check_arithmetic()?;
                (&**inner, expansion_of(*function, size)?)
            }
            _ => as_feature(part).unwrap_or((part, Expansion::Plain)),
        };
        feature.check_variable()?;
        if feature.bare() == self.target.bare() {
            let message =
                "the target cannot be used to predict itself; remove it from this side";
            return Err(Mistake::at(&feature.place, message));
        }
        Ok(List::from([self.main_effect(feature, expansion)]))
    }

    fn main_effect(
        &mut self,
        feature: &Expression,
        expansion: Expansion,
    ) -> BTreeSet<usize> {
        let entry = self.features.entry(feature.bare().to_string());
        let component = Component { feature: entry.index(), expansion };
        // `I()` is kept around arithmetic, where its name would otherwise read as several terms.
        let is_arithmetic =
            matches!(feature.bare().form, Form::Chain(..) | Form::Negative(_));
        entry.or_insert_with(|| {
            if is_arithmetic { feature } else { feature.bare() }.clone()
        });
        BTreeSet::from([self.components.insert_full(component).0])
    }
}

/// `x^2` and `I(x^2)` as a power of `x`, so that they are solved as accurately as `poly(x, 2)`.
/// `None` if the part is no power, or is a power of several terms.
fn as_feature(part: &Expression) -> Option<(&Expression, Expansion)> {
    let Form::Chain(base, rest) = &part.bare().form else { return None };
    let [(Operator::Power, power)] = &rest[..] else { return None };
    let mut inner = &**base;
    while let Form::Brackets(inside) = &inner.form {
        inner = inside;
    }
    let is_inside_i = matches!(part.form, Form::Call(..));
    if !is_inside_i && matches!(inner.form, Form::Chain(..) | Form::Others) {
        return None;
    }
    Some(match whole_number(power, 2..=MAX_DEGREE, "") {
        Ok(power) if base.columns().next().is_some() => (base, Expansion::Power(power)),
        _ => (part, Expansion::Plain),
    })
}

fn expansion_of(function: Function, size: &Expression) -> Expanded<Expansion> {
    let splines =
        |fewest| whole_number(size, fewest..=MAX_WEIGHTS, "the number of splines");
    Ok(match function {
        Function::NaturalSpline => Expansion::NaturalSpline(splines(1)?),
        Function::BSpline => Expansion::BSpline(splines(3)?),
        _ => Expansion::Polynomial(whole_number(size, 1..=MAX_DEGREE, "the degree")?),
    })
}

fn whole_number(
    number: &Expression,
    range: std::ops::RangeInclusive<usize>,
    what: &str,
) -> Expanded<usize> {
    match number.bare().form {
        Form::Number(value)
            if value.fract() == 0.0 && range.contains(&(value as usize)) =>
        {
            Ok(value as usize)
        }
        _ => {
            let (low, high) = range.into_inner();
            let message = format!("{what} must be a whole number from {low} to {high}");
            Err(Mistake::at(&number.place, message))
        }
    }
}

fn check_count(list: &List, at: &Expression) -> Expanded<()> {
    if list.len() > MAX_WEIGHTS { Err(too_many_terms(at)) } else { Ok(()) }
}

fn too_many_terms(at: &Expression) -> Mistake {
    let message = format!(
        "this makes more than {MAX_WEIGHTS} terms; use fewer columns or a lower order"
    );
    Mistake::at(&at.place, message)
}
