//! A summary as text, laid out as R lays out its own.

use super::Summary;
use crate::base::format::{aligned, probability, with_digits};
use crate::model::huber::Huber;
use std::fmt::{Display, Formatter, Result};

const STARS: [(f64, &str); 4] = [(0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, ".")];

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        writeln!(f, "Coefficients:")?;
        let p_values = [&None].into_iter().chain(&self.p_values);
        for (line, p) in aligned(&self.table()).into_iter().zip(p_values) {
            match STARS.iter().find(|(level, _)| p.is_some_and(|p| p < *level)) {
                Some((_, stars)) => writeln!(f, "{line} {stars}")?,
                None => writeln!(f, "{line}")?,
            }
        }
        if self.p_values.iter().any(Option::is_some) {
            writeln!(
                f,
                "---\nSignif. codes: *** p < 0.001, ** p < 0.01, * p < 0.05, . p < 0.1"
            )?;
        }
        write!(f, "\n{}", self.measures().join("\n"))
    }
}

impl Summary {
    /// The table of coefficients as text, with its header first. A column that is undefined for
    /// every coefficient is left out.
    pub fn table(&self) -> Vec<Vec<String>> {
        let tail = 50.0 * (1.0 - self.level);
        let percent = |value: f64| format!("{}%", (value * 1e6).round() / 1e6);
        let ends = |side: usize| {
            self.intervals.iter().map(move |it| it.map(|ends| ends[side]))
        };
        let column = |title: &str,
                      values: Vec<Option<f64>>,
                      show: fn(Option<f64>) -> String| {
            let cells =
                [title.to_owned()].into_iter().chain(values.iter().map(|&it| show(it)));
            values.iter().any(Option::is_some).then(|| cells.collect::<Vec<_>>())
        };
        let columns = [
            Some([&[String::new()], &self.terms[..]].concat()),
            column(
                "Estimate",
                self.coefficients.iter().copied().map(Some).collect(),
                |it| number(it, 6),
            ),
            column("Std. Error", self.std_errors.clone(), |it| number(it, 4)),
            column(&percent(tail), ends(0).collect(), |it| number(it, 4)),
            column(&percent(100.0 - tail), ends(1).collect(), |it| number(it, 4)),
            column("t value", self.t_values.clone(), |it| number(it, 4)),
            column("Pr(>|t|)", self.p_values.clone(), p_value),
        ];
        let row = |i: usize| {
            columns.iter().flatten().map(|column| column[i].clone()).collect()
        };
        (0..=self.terms.len()).map(row).collect()
    }

    /// How many resamples could not be fitted and why, if any could not.
    pub fn failures(&self) -> Option<String> {
        let (failed, cause) =
            (self.failed_resamples?, self.first_failure.as_ref()?.brief());
        Some(format!(
            "Resamples that could not be fitted, and take no part: {failed}. In the first,\n  {cause}."
        ))
    }

    /// What stands under the table, a line each: the measures of fit, and how it was computed.
    pub fn measures(&self) -> Vec<String> {
        let (slopes, freedom) = (self.slopes(), self.freedom);
        let about = if self.intercept { "" } else { " (uncentred)" };
        let adjusted =
            self.adj_r_squared.map(|it| format!(", adjusted: {}", with_digits(it, 4)));
        let spread = if self.huber.is_some() {
            "Robust scale of the residuals"
        } else {
            "Residual standard error"
        };
        let lines = [
            self.residual_sd.map(|sd| format!("{spread}: {} on {freedom} degrees of freedom", with_digits(sd, 4))),
            Some(match self.huber {
                Some(Huber { outliers, steps, .. }) => {
                    format!("Huber's loss: converged in {steps} steps; rows past the bend: {outliers}")
                }
                None => format!("Multiple R-squared{about}: {}{}", number(self.r_squared, 4), adjusted.unwrap_or_default()),
            }),
            self.errors.as_ref().map(|errors| format!("Standard errors: {errors}")),
            self.failures(),
            self.f_statistic.map(|f| {
                let (f, p, freedom) = (with_digits(f, 4), p_value(self.f_p_value), self.test_freedom);
                let name = if self.errors.is_some() || self.huber.is_some() { "Wald F" } else { "F" };
                format!("{name}-statistic{about}: {f} on {slopes} and {freedom} DF, p-value: {p}")
            }),
            self.aic
                .zip(self.bic)
                .map(|(aic, bic)| format!("AIC: {aic:.1}, BIC: {bic:.1}")),
            self.penalty.map(|penalty| {
                let columns = if penalty.standardized { "standardised" } else { "raw" };
                let intercept =
                    if penalty.on_intercept { " and the intercept" } else { "" };
                let lambda = with_digits(penalty.ridge, 4);
                format!(
                    "Ridge penalty: λ = {lambda}, on the {columns} columns{intercept}"
                )
            }),
            self.undefined_because.map(|reason| {
                format!("Standard errors, t, p and F are undefined:\n  {reason}.")
            }),
            Some(format!("Fitted to {} rows by {}.", self.rows, self.route)),
        ];
        lines.into_iter().flatten().collect()
    }
}

fn number(value: Option<f64>, digits: usize) -> String {
    value.map_or("undefined".into(), |value| with_digits(value, digits))
}

fn p_value(p: Option<f64>) -> String {
    p.map_or("undefined".into(), probability)
}
