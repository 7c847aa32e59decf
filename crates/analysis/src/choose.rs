//! Cross-validating the candidates of a plan.

use leastwise::table::Frame;
use leastwise::validation::Choice;
use leastwise::{Data, Folds, Result, choose_degree, choose_lambda, ridge_grid};

use crate::analysis::Stage;
use crate::{Lambdas, Plan, Setting, Validation, notes};

pub fn validate(
    frame: &Frame,
    plan: &Plan,
    stage: Stage,
    notes: &mut Vec<String>,
) -> Result<(Setting, Validation)> {
    let (data, (folds, description)) = (frame.data()?, plan.folds_of(&frame.data()?));
    let Choice { best, best_score, scores } = choose(&data, plan, folds, stage)?;
    let lambdas = plan.lambdas_for(best.degree, &data)?;
    if lambdas.len() > 2 && lambdas.last() == Some(&best.lambda) && best.degree > 0 {
        notes.push(match plan.lambdas {
            Lambdas::FromData => {
                "the largest λ won, so the features do no better than the mean".into()
            }
            Lambdas::Given(_) => {
                "the largest λ won, so a larger one may do better still".into()
            }
        });
    }
    notes.extend(notes::unseen_levels(
        folds.rows_with_unseen_levels(&data)?,
        "in cross-validation",
    ));
    let located = |(setting, score): (_, Result<f64>)| {
        (setting, score.map_err(|it| frame.locate(it)))
    };
    let candidates =
        scores.into_iter().filter(|_| plan.chooses()).map(located).collect();
    Ok((best, Validation { folds: description, mse: best_score, candidates }))
}

fn choose(
    data: &Data,
    plan: &Plan,
    folds: Folds,
    stage: Stage,
) -> Result<Choice<Setting>> {
    let by_lambda = |degree: usize| {
        stage(&format!("Cross-validating degree {degree}"));
        let choice = choose_lambda(
            &plan.model.degree(degree),
            &plan.lambdas_for(degree, data)?,
            data,
            folds,
        )?;
        Ok(choice.map(|lambda| Setting { degree, lambda }))
    };
    match (&plan.degrees[..], &plan.lambdas) {
        (&[degree], _) => by_lambda(degree),
        (degrees, Lambdas::Given(lambdas)) if lambdas.len() == 1 => {
            stage("Cross-validating");
            let choice = choose_degree(
                &plan.model.ridge(lambdas[0]),
                degrees.iter().copied(),
                data,
                folds,
            )?;
            Ok(choice.map(|degree| Setting { degree, lambda: lambdas[0] }))
        }
        // Each degree competes with the λ that suits it best.
        (degrees, _) => {
            let entry = |&degree: &usize| match by_lambda(degree) {
                Ok(choice) => (choice.best, Ok(choice.best_score)),
                Err(error) => (Setting { degree, lambda: 0.0 }, Err(error)),
            };
            Choice::among(degrees.iter().map(entry).collect(), data, |it| {
                format!("degree {}", it.degree)
            })
        }
    }
}

impl Plan {
    fn lambdas_for(&self, degree: usize, data: &Data) -> Result<Vec<f64>> {
        match &self.lambdas {
            Lambdas::Given(lambdas) => Ok(lambdas.clone()),
            Lambdas::FromData => ridge_grid(&self.model.degree(degree), data),
        }
    }
}
