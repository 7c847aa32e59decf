//! The F test between two models, one of which is a special case of the other.

use super::{Fit, Summary};
use crate::base::error::{Error, Result};
use crate::design::{Design, Part};
use crate::formula::Expansion;
use crate::textbook::inference::{f_p_value, f_statistic};

/// Sums of squares of the same rows agree to this share, however they were computed.
const SAME: f64 = 1e-8;

/// Whether a larger model explains more than noise would let it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct NestedTest {
    /// The fall in Σ r² for each extra weight, over the larger model's s².
    pub f: f64,
    /// How many extra weights there are.
    pub freedom: usize,
    /// The larger model's N − P.
    pub residual_freedom: usize,
    /// The p-value of F.
    pub p: f64,
}

impl Fit {
    /// The F test of this model against a `larger` one on the same rows, as R's `anova` makes it.
    /// Each of this model's terms must be in the larger, itself or as a spline or a factor.
    ///
    /// ```
    /// use leastwise::{Formula, Model, datasets, table::Table};
    ///
    /// let patients = Table::parse(datasets::DIABETES_CSV)?;
    /// let fit = |formula| Formula::parse(formula)?.fit(&Model::linear(), &patients);
    /// let test = fit("y ~ age + sex + bmi + bp")?.test_against(&fit("y ~ .")?)?;
    /// assert_eq!((test.freedom, format!("{:.1}", test.f)), (6, "17.5".into()));
    /// # Ok::<(), leastwise::Error>(())
    /// ```
    pub fn test_against(&self, larger: &Self) -> Result<NestedTest> {
        let undefined =
            |reason| Error::Undefined { quantity: "tests between the models", reason };
        if [self, larger].iter().any(|fit| {
            fit.errors.is_some() || fit.huber.is_some() || fit.penalty.is_some()
        }) {
            return Err(undefined(
                "they need plain least squares with classical errors; test the terms of the larger model instead",
            ));
        }
        let sd = larger.working_sd().map_err(undefined)?;
        self.names().require_target(larger.names())?;
        let (small, large) = (&self.sample, &larger.sample);
        let is_near = |a: f64, b: f64| (a - b).abs() <= SAME * a.abs().max(b.abs());
        let totals = small.squares.total.zip(large.squares.total);
        let intercepts = [self, larger].map(|fit| fit.predictor.design.intercept);
        if (small.rows, small.target_range, small.log_row_weights)
            != (large.rows, large.target_range, large.log_row_weights)
            || intercepts[0] == intercepts[1]
                && totals.is_some_and(|(a, b)| !is_near(a, b))
        {
            return Err(undefined(
                "they were fitted to different rows; drop the same rows from both",
            ));
        }
        let [before, after] =
            [small, large].map(|it| it.squares.residual.unwrap_or(0.0));
        let freedom = larger.coefficients.len().saturating_sub(self.coefficients.len());
        if freedom == 0
            || before < after * (1.0 - SAME)
            || !is_within(&self.predictor.design, &larger.predictor.design)
        {
            return Err(undefined(
                "the first is not a special case of the second; compare them by AIC or cross-validation",
            ));
        }
        let f = f_statistic((before - after).max(0.0), freedom as f64, sd);
        let p = f_p_value(f, freedom as f64, larger.freedom() as f64)
            .max(Summary::SMALLEST_P);
        Ok(NestedTest { f, freedom, residual_freedom: larger.freedom(), p })
    }
}

/// Whether each of the `small` design's columns is certainly a combination of the `large` one's.
fn is_within(small: &Design, large: &Design) -> bool {
    let key = |design: &Design, j: usize| {
        let mut names = Vec::from_iter(
            design.columns[j].parts.iter().map(|&part| design.part_name(part)),
        );
        names.sort_unstable();
        names
    };
    let keys = std::collections::HashSet::<_>::from_iter(
        (0..large.width()).map(|j| key(large, j)),
    );
    let main_effects =
        || large.terms.iter().filter(|term| term.len() == 1).map(|term| term[0]);
    let has_constant =
        large.intercept || main_effects().any(|it| large.names.is_factor(it.feature));
    let has_power = |name: String, power: usize| {
        main_effects().any(|it| match (it.expansion, large.names.feature(it.feature)) {
            (Expansion::NaturalSpline(_), own) => own == name && power == 1,
            (Expansion::BSpline(_), own) => own == name && power <= 3,
            (_, own) => {
                large.names.is_factor(it.feature)
                    && (own == name || own == format!("factor({name})"))
            }
        })
    };
    (0..small.width()).all(|j| match small.columns[j].parts[..] {
        _ if keys.contains(&key(small, j)) => true,
        [] => has_constant,
        [Part::Power { input, power }] => {
            has_constant && has_power(small.input_name(input), power)
        }
        [Part::Level { input, .. }] => {
            has_power(small.names.feature(input), usize::MAX)
        }
        _ => false,
    })
}
