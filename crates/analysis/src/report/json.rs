//! An analysis as JSON, at full precision.

use leastwise::TermTest;
use serde_json::{Map, Value, json};

use crate::{Analysis, Setting};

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
