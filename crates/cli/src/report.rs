//! An analysis as text for people, and as JSON for programs.

use leastwise::format::significant;
use leastwise::table::Frame;
use serde_json::json;

use crate::analysis::{Analysis, Setting, Validation};

const WIDTH: usize = 80;

pub fn text(analysis: &Analysis, table: &Frame) -> String {
    let scores = analysis.validation.as_ref().map(|v| scores(v, analysis.setting));
    let baselines = table.features.iter().filter_map(|feature| {
        let (name, baseline) = (&feature.name, feature.levels.first()?);
        Some(format!("The baseline level of {name} is {baseline}."))
    });
    let equation = [wrap(&analysis.fit.equation())].into_iter().chain(baselines);
    let parts = [
        scores.unwrap_or_default(),
        equation.collect::<Vec<_>>().join("\n"),
        analysis.summary.to_string(),
        findings(analysis).join("\n"),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// What validation chose and measured, a line each.
pub fn findings(Analysis { setting, validation, test, .. }: &Analysis) -> Vec<String> {
    let error = |mse: f64| {
        format!("MSE {}, RMSE {}", significant(mse, 4), significant(mse.sqrt(), 4))
    };
    let mut lines = Vec::new();
    if let Some(Validation { folds, mse, candidates }) = validation {
        if !candidates.is_empty() {
            let (count, Setting { degree, lambda }) = (candidates.len(), *setting);
            let penalty =
                (lambda > 0.0).then(|| format!(", λ = {}", significant(lambda, 4)));
            let penalty = penalty.unwrap_or_default();
            lines.push(format!("Best of {count} candidates: degree {degree}{penalty}"));
        }
        lines.push(format!("Cross-validation ({folds}): {}", error(*mse)));
    }
    if let Some(test) = test {
        lines.push(format!("Test on {} held-out rows: {}", test.rows, error(test.mse)));
        lines.push(format!("Predicting the mean there: {}", error(test.baseline_mse)));
    }
    lines
}

/// The table of candidates, or nothing if there was no choice.
fn scores(Validation { candidates, .. }: &Validation, chosen: Setting) -> String {
    let row = |degree: &str, lambda: &str, score: &str| {
        let is_penalized = candidates.iter().any(|(setting, _)| setting.lambda > 0.0);
        let lambda =
            if is_penalized { format!("  {lambda:>9}") } else { String::new() };
        format!("{degree:>6}{lambda}  {score:>10}")
    };
    let rows = candidates.iter().map(|(setting, score)| {
        let (degree, lambda) =
            (setting.degree.to_string(), significant(setting.lambda, 3));
        match score {
            Ok(mse) => {
                let mark = if *setting == chosen { "  <- lowest" } else { "" };
                row(&degree, &lambda, &significant(*mse, 5)) + mark
            }
            Err(error) => {
                let message = error.to_string();
                let cause = message.split("; ").next().unwrap_or_default();
                row(&degree, &lambda, "none") + "  " + cause
            }
        }
    });
    let header = (!candidates.is_empty()).then(|| row("Degree", "λ", "CV MSE"));
    header.into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}

/// Breaks a long equation before a sign.
fn wrap(equation: &str) -> String {
    let signs = equation.match_indices(' ').map(|(at, _)| at);
    let signs = signs
        .filter(|&at| [" + ", " - "].iter().any(|s| equation[at..].starts_with(s)));
    let (mut lines, mut from) = (vec![String::new()], 0);
    for to in signs.chain([equation.len()]) {
        let (term, line) =
            (&equation[from..to], lines.last_mut().expect("there is one"));
        if from > 0 && line.chars().count() + term.chars().count() > WIDTH {
            lines.push(format!("   {term}"));
        } else {
            *line += term;
        }
        from = to;
    }
    lines.join("\n")
}

pub fn json(analysis: &Analysis, table: &Frame) -> String {
    let Analysis { setting, summary, validation, test, .. } = analysis;
    let candidates = validation.iter().flat_map(|validation| &validation.candidates);
    let candidates = candidates.map(|(Setting { degree, lambda }, score)| {
        json!({ "degree": degree, "lambda": lambda, "cv_mse": score.as_ref().ok() })
    });
    let report = json!({
        "terms": summary.terms,
        "coefficients": summary.coefficients,
        "std_errors": summary.std_errors,
        "t_values": summary.t_values,
        "p_values": summary.p_values,
        "residual_sd": summary.residual_sd,
        "r_squared": summary.r_squared,
        "adj_r_squared": summary.adj_r_squared,
        "f_statistic": summary.f_statistic,
        "cv_mse": validation.as_ref().map(|validation| validation.mse),
        "test_mse": test.as_ref().map(|test| test.mse),
        "degree": setting.degree,
        "lambda": setting.lambda,
        "candidates": candidates.collect::<Vec<_>>(),
        "rows": summary.rows,
        "dropped_rows": table.dropped.len(),
    });
    format!("{report:#}")
}
