//! Choosing the degree or the penalty by cross-validation.

use super::{Folds, scores};
use crate::base::error::{Error, Result};
use crate::base::format::with_digits;
use crate::data::Data;
use crate::model::Model;
use crate::solver::ROUNDING;

/// Root mean squared errors within this share of each other tie, as the shortcuts' own may differ so.
const TIE: f64 = 1e-9;

/// The winner, and how every candidate did.
#[derive(Debug, Clone, PartialEq)]
pub struct Choice<T> {
    /// The candidate with the lowest score. Of several that tie to within rounding, the first.
    pub best: T,
    /// Its score. Having been picked for being low, this tends to flatter it.
    pub best_score: f64,
    /// Each candidate with its mean squared error, or with the reason that it has none.
    pub scores: Vec<(T, Result<f64>)>,
}

/// Scores `model` at each of the `degrees`.
///
/// ```
/// use leastwise::{Folds, Model, choose_degree, synthetic::noisy_sine};
///
/// let sine = noisy_sine(30, 0.2, 1);
/// let choice = choose_degree(&Model::linear(), 0..=3, &sine.data()?, Folds::shuffled(5, 1))?;
/// assert_eq!(choice.best, 3);
/// # Ok::<(), leastwise::Error>(())
/// ```
pub fn choose_degree(
    model: &Model,
    degrees: impl IntoIterator<Item = usize>,
    data: &Data,
    folds: Folds,
) -> Result<Choice<usize>> {
    let mut candidates = Vec::new();
    for degree in degrees {
        // Stop at the first degree past the limit, however long the list.
        model.degree(degree).check()?;
        candidates.push(degree);
    }
    let models: Vec<Model> =
        candidates.iter().map(|&degree| model.degree(degree)).collect();
    let scores = candidates.into_iter().zip(scores(&models, data, folds)?).collect();
    Choice::among(scores, data, |degree| format!("degree {degree}"))
}

/// Scores `model` under each of the ridge penalties in `lambdas`.
pub fn choose_lambda(
    model: &Model,
    lambdas: &[f64],
    data: &Data,
    folds: Folds,
) -> Result<Choice<f64>> {
    lambdas.iter().try_for_each(|&lambda| model.ridge(lambda).check())?;
    let models: Vec<Model> =
        lambdas.iter().map(|&lambda| model.ridge(lambda)).collect();
    let scores = lambdas.iter().copied().zip(scores(&models, data, folds)?).collect();
    Choice::among(scores, data, |lambda| format!("λ = {}", with_digits(lambda, 4)))
}

impl<T: Copy> Choice<T> {
    /// The same choice, with each candidate described by what `f` makes of it.
    pub fn map<U>(self, f: impl Fn(T) -> U) -> Choice<U> {
        let scores = self
            .scores
            .into_iter()
            .map(|(candidate, score)| (f(candidate), score))
            .collect();
        Choice { best: f(self.best), best_score: self.best_score, scores }
    }

    /// Picks among scored candidates, of which each is the next in line after the one before.
    ///
    /// # Errors
    ///
    /// If none has a score. Or if the winner's neighbour has none only because of a fold, since the
    /// winner may then owe its place to that. `name` says what to call the neighbour.
    pub fn among(
        scores: Vec<(T, Result<f64>)>,
        data: &Data,
        name: impl Fn(T) -> String,
    ) -> Result<Self> {
        let rmse =
            |k: usize| scores[k].1.as_ref().map_or(f64::INFINITY, |score| score.sqrt());
        let lowest = (0..scores.len()).map(rmse).fold(f64::INFINITY, f64::min);
        let rounding = ROUNDING * data.extents()[data.features()].magnitude();
        let Some(winner) =
            (0..scores.len()).find(|&k| rmse(k) <= lowest * (1.0 + TIE) + rounding)
        else {
            return Err(Error::bad("the number of candidates", 0, "at least 1"));
        };
        let (best, best_score) = (scores[winner].0, scores[winner].1.clone()?);
        let neighbours = scores.iter().take(winner + 2).skip(winner.saturating_sub(1));
        // Nothing could have beaten a perfect score.
        for (rival, score) in neighbours.filter(|_| lowest > rounding) {
            match score {
                Err(cause @ (Error::InFold { .. } | Error::LeverageOne { .. })) => {
                    return Err(Error::Uncontested {
                        rival: name(*rival),
                        cause: cause.clone().into(),
                    });
                }
                Err(cause @ Error::Uncontested { .. }) => return Err(cause.clone()),
                _ => {}
            }
        }
        Ok(Self { best, best_score, scores })
    }
}
