//! A test of each term, and how much the other terms inflate its variance.
//!
//! Both work in the coordinates z = Rv, in which the weights' errors are independent and equal.
//! There each coefficient is a direction, and a term's sum of squares is the squared length of z's
//! shadow on its directions.

use super::{Fit, Summary};
use crate::base::error::{Error, Result};
use crate::base::precise::Precise;
use crate::formula::Term;
use crate::solver::{Inverse, Sparse, Triangle};
use crate::textbook::inference::{f_p_value, f_statistic};
use crate::textbook::qr::triangularize;
use ndarray::{Array1, Array2, ShapeBuilder, s};

/// One row of an analysis of variance.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TermTest {
    /// The term, such as `species` or `length:species`.
    pub term: String,
    /// How many weights it has.
    pub freedom: usize,
    /// The test of adding it to all the terms that do not contain it.
    pub f: f64,
    /// The p-value of F.
    pub p: f64,
    /// How many times larger its variance is than if the other terms were unrelated to it. For
    /// several weights this is Fox and Monette's generalised factor (1992).
    pub variance_inflation: f64,
}

impl Fit {
    /// A type II F test of each term, as R's `car::Anova` makes it, and its variance inflation.
    ///
    /// ```
    /// use leastwise::{Model, datasets};
    ///
    /// let patients = datasets::diabetes();
    /// let tests = Model::linear().fit(&patients.data()?)?.anova()?;
    /// assert_eq!((tests[4].term.as_str(), tests[4].variance_inflation.round()), ("s1", 59.0));
    /// # Ok::<(), leastwise::Error>(())
    /// ```
    pub fn anova(&self) -> Result<Vec<TermTest>> {
        let undefined =
            |reason| Error::Undefined { quantity: "the tests of the terms", reason };
        let (sd, design) =
            (self.working_sd().map_err(undefined)?, &self.predictor.design);
        let Inverse::Triangle(r) = &*self.covariance.inverse else {
            unreachable!(
                "only a penalised fit has no triangle, and it has no residual sd"
            );
        };
        let space = Space {
            r,
            to_coefficients: &self.covariance.to_coefficients,
            intercept: design.intercept,
        };
        let weights: Array1<f64> =
            self.predictor.v[..design.width()].iter().map(|w| w.high).collect();
        let z = r.upper().dot(&weights);
        let columns_of = |is_wanted: &dyn Fn(usize) -> bool| -> Vec<usize> {
            (0..design.width())
                .filter(|&j| design.columns[j].term.is_some_and(is_wanted))
                .collect()
        };
        let test = |(t, term): (usize, &Term)| {
            let contains = |other: usize| {
                other != t && term.iter().all(|it| design.terms[other].contains(it))
            };
            let (own, above) = (columns_of(&|other| other == t), columns_of(&contains));
            let (count, freedom) = (own.len() as f64, self.freedom() as f64);
            let f = f_statistic(space.squares(&above, &own, &z), count, sd);
            // A term that only repeats others has no columns of its own.
            (!own.is_empty()).then(|| TermTest {
                term: design.term_name(term),
                freedom: own.len(),
                f,
                p: f_p_value(f, count, freedom).max(Summary::SMALLEST_P),
                variance_inflation: space.inflation(&own),
            })
        };
        Ok(design.terms.iter().enumerate().filter_map(test).collect())
    }
}

struct Space<'a> {
    r: &'a Triangle,
    to_coefficients: &'a Sparse,
    intercept: bool,
}

impl Space<'_> {
    fn width(&self) -> usize {
        self.r.upper().nrows()
    }

    /// Whether no working column outside the `set` has a part in its coefficients. Its working
    /// weights then stand for the same hypothesis, and are far better conditioned.
    fn is_own(&self, set: &[usize]) -> bool {
        let is_outside = |k: usize| k < self.width() && !set.contains(&k);
        !self
            .to_coefficients
            .entries()
            .iter()
            .any(|&(j, k, _)| set.contains(&j) && is_outside(k))
    }

    /// The directions of these coefficients, or else of these working weights.
    fn directions(&self, set: &[usize], are_working: bool) -> Vec<Array1<f64>> {
        let direction = |&j: &usize| {
            let mut row = Array1::zeros(self.width() + 1);
            if are_working {
                row[j] = 1.0;
            } else {
                self.to_coefficients
                    .row(j)
                    .iter()
                    .for_each(|&(_, k, value)| row[k] = value.high);
            }
            self.r.forward(&row.slice(s![..-1]))
        };
        set.iter().map(direction).collect()
    }

    /// What the `own` columns explain, once those `above` them have been left out.
    fn squares(&self, above: &[usize], own: &[usize], z: &Array1<f64>) -> f64 {
        let both = [above, own].concat();
        let mut vectors = self.directions(above, self.is_own(above));
        vectors.extend(self.directions(own, self.is_own(&both)));
        vectors.push(z.clone());
        triangle_of(&vectors).slice(s![above.len()..both.len(), -1]).pow2().sum()
    }

    /// The volume that the term's centred columns span, times that of its directions, squared.
    fn inflation(&self, own: &[usize]) -> f64 {
        let is_shifted_by_others = |&(j, k, _): &(usize, usize, Precise)| {
            own.contains(&k) && !own.contains(&j) && !(j == 0 && self.intercept)
        };
        let are_working = self.is_own(own)
            && !self.to_coefficients.entries().iter().any(is_shifted_by_others);
        let column = |&j: &usize| {
            let r = self.r.upper().slice(s![usize::from(self.intercept).., ..]);
            if are_working {
                r.column(j).to_owned()
            } else {
                r.dot(&self.to_coefficients.inverse_column(j))
            }
        };
        let [columns, directions] =
            [own.iter().map(column).collect(), self.directions(own, are_working)]
                .map(|it| triangle_of(&it));
        (0..own.len()).map(|k| (columns[[k, k]] * directions[[k, k]]).powi(2)).product()
    }
}

/// The R of the matrix with these columns.
fn triangle_of(columns: &[Array1<f64>]) -> Array2<f64> {
    let shape = (columns[0].len(), columns.len());
    let mut a = Array2::from_shape_fn(shape.f(), |(i, j)| columns[j][i]);
    triangularize(&mut a);
    a
}
