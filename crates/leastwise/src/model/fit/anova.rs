//! A test of each term, and how much the other terms inflate its variance.
//!
//! Both work in the coordinates z = Rv, in which the weights' errors are independent and equal.
//! There each coefficient is a direction, and a term's sum of squares is the squared length of z's
//! shadow on its directions.

use super::{Fit, Summary};
use crate::base::error::{Error, Result};
use crate::base::precise::Precise;
use crate::formula::Term;
use crate::solver::{Sparse, Triangle, length};
use crate::textbook::inference::{f_p_value, f_statistic};
use crate::textbook::qr::triangularize;
use ndarray::{Array1, Array2, ShapeBuilder, s};

const TESTS: &str = "the tests of the terms";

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
    /// With other than classical standard errors, the tests are Wald's with those.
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
        let (noise, design) = (self.noise(TESTS)?, &self.predictor.design);
        let (sd, z) = (noise.sd / self.residual_unit(), self.coordinates(noise));
        let space = Space {
            r: &noise.triangle,
            to_coefficients: &self.covariance.to_coefficients,
            intercept: design.intercept,
        };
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
            // A term that only repeats others has no columns of its own.
            let count = Some(own.len() as f64).filter(|&count| count > 0.0)?;
            let test = |squares| {
                let f = f_statistic(squares, count, sd);
                let p = f_p_value(f, count, noise.freedom).max(Summary::SMALLEST_P);
                TermTest {
                    term: design.term_name(term),
                    freedom: own.len(),
                    f,
                    p,
                    variance_inflation: space.inflation(&own),
                }
            };
            let reason =
                "a term has more weights than the clusters or resamples can measure";
            let squares = noise
                .wald_squares(&space.tested(&above, &own), &z)
                .map(|all| all.slice(s![above.len()..]).sum());
            Some(squares.map(test).ok_or(Error::Undefined { quantity: TESTS, reason }))
        };
        design.terms.iter().enumerate().filter_map(test).collect()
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

    /// Orthonormal directions, one to a row, for the columns `above` a term and then for its `own`.
    fn tested(&self, above: &[usize], own: &[usize]) -> Array2<f64> {
        let mut vectors = self.directions(above, self.is_own(above));
        vectors.extend(self.directions(own, self.is_own(&[above, own].concat())));
        // Gram and Schmidt's method, twice over, which is enough to keep them perpendicular.
        for j in 0..vectors.len() {
            let (done, rest) = vectors.split_at_mut(j);
            for earlier in done.iter().chain(done.iter()) {
                let along = earlier.dot(&rest[0]);
                rest[0].scaled_add(-along, earlier);
            }
            let size = length(&rest[0]);
            rest[0] /= size;
        }
        Array2::from_shape_fn((vectors.len(), self.width()), |(k, j)| vectors[k][j])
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
