//! An analysis as JSON, at full precision.

use leastwise::{NestedTest, TermTest};
use serde_json::{Map, Value, json};

use crate::{Analysis, RowDiagnostics, Setting};

impl Analysis {
    /// One object, in which what is undefined or was not asked for is `null`.
    pub fn json(&self) -> Value {
        let Self { setting, summary, validation, test, .. } = self;
        let candidates =
            validation.iter().flat_map(|validation| &validation.candidates);
        let candidates = candidates.map(|(Setting { degree, lambda }, score)| {
            json!({ "degree": degree, "lambda": lambda, "cv_mse": score.as_ref().ok() })
        });
        let ends = |side: usize| {
            Vec::from_iter(summary.intervals.iter().map(|it| it.map(|ends| ends[side])))
        };
        let term =
            |TermTest { term, freedom, f, p, variance_inflation, .. }: &TermTest| json!({ "term": term, "df": freedom, "f": f, "p": p, "vif": variance_inflation });
        let baselines =
            self.fit.baselines().into_iter().map(|(name, level)| (name, json!(level)));
        json!({
            "terms": summary.terms,
            "coefficients": summary.coefficients,
            "std_errors": summary.std_errors,
            "t_values": summary.t_values,
            "p_values": summary.p_values,
            "conf_low": ends(0),
            "conf_high": ends(1),
            "level": summary.level,
            "baselines": Map::from_iter(baselines),
            "residual_sd": summary.residual_sd,
            "df_residual": (setting.lambda == 0.0).then_some(summary.freedom),
            "r_squared": summary.r_squared,
            "adj_r_squared": summary.adj_r_squared,
            "f_statistic": summary.f_statistic,
            "f_p_value": summary.f_p_value,
            "log_likelihood": summary.log_likelihood,
            "aic": summary.aic,
            "bic": summary.bic,
            "deviance": summary.deviance,
            "null_deviance": summary.null_deviance,
            "anova": self.anova.as_ref().map(|tests| Vec::from_iter(tests.iter().map(term))),
            "errors": summary.errors,
            "failed_resamples": summary.failed_resamples,
            "covariance": self.covariance.as_ref().map(|it| Vec::from_iter(it.rows().into_iter().map(|row| row.to_vec()))),
            "durbin_watson": self.diagnostics.as_ref().and_then(|it| it.values.durbin_watson),
            "diagnostics": self.diagnostics.as_ref().map(diagnostics),
            "comparison": self.comparison.as_ref().map(comparison),
            "cv_mse": validation.as_ref().map(|validation| validation.mse),
            "test_mse": test.as_ref().map(|test| test.mse),
            "degree": setting.degree,
            "lambda": setting.lambda,
            "candidates": Vec::from_iter(candidates),
            "rows": summary.rows,
            "dropped_rows": self.dropped_rows,
        })
    }
}

fn diagnostics(RowDiagnostics { lines, values }: &RowDiagnostics) -> Value {
    json!({
        "lines": lines,
        "fitted": values.fitted.to_vec(),
        "residuals": values.residuals.to_vec(),
        "standardized_residuals": values.standardized_residuals,
        "leverage": values.leverage.to_vec(),
        "cooks_distance": values.cooks_distance,
    })
}

fn comparison((formula, test): &(String, NestedTest)) -> Value {
    json!({ "formula": formula, "f": test.f, "df": test.freedom, "p": test.p })
}
