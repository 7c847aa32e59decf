//! The options that say where standard errors come from.

use clap::{Args, ValueEnum};
use leastwise::{Bootstrap, Errors};
use leastwise_analysis::Uncertainty;

#[derive(Args)]
#[command(next_help_heading = "Standard errors")]
pub struct ErrorOptions {
    /// hc0 to hc3 allow for unequal noise, and hac for noise that is related in the file's order
    #[arg(long, value_name = "NAME", conflicts_with_all = ["ridge", "cluster", "bootstrap"])]
    errors: Option<ErrorsName>,
    /// How many rows apart the noise may be related, for hac
    #[arg(long, value_name = "L", required_if_eq("errors", "hac"))]
    lags: Option<usize>,
    /// The column whose values say which rows belong together
    #[arg(long, value_name = "NAME")]
    pub cluster: Option<String>,
    /// Refit to B resamples of the rows, or of the clusters
    #[arg(long, value_name = "B", conflicts_with = "ridge")]
    bootstrap: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ErrorsName {
    Classical,
    Hc0,
    Hc1,
    Hc2,
    Hc3,
    Hac,
}

impl ErrorOptions {
    pub fn uncertainty(&self, seed: u64) -> Uncertainty {
        let errors = match self.errors {
            None if self.cluster.is_some() => Errors::Clustered,
            None | Some(ErrorsName::Classical) => Errors::Classical,
            Some(ErrorsName::Hc0) => Errors::Hc0,
            Some(ErrorsName::Hc1) => Errors::Hc1,
            Some(ErrorsName::Hc2) => Errors::Hc2,
            Some(ErrorsName::Hc3) => Errors::Hc3,
            Some(ErrorsName::Hac) => Errors::NeweyWest { lags: self.lags.unwrap_or(0) },
        };
        let resamples = |count| Uncertainty::Resamples(Bootstrap::new(count, seed));
        self.bootstrap.map_or(Uncertainty::Formula(errors), resamples)
    }

    pub fn resamples(&self) -> bool {
        self.bootstrap.is_some()
    }

    pub fn is_serial(&self) -> bool {
        self.errors == Some(ErrorsName::Hac)
    }

    pub fn conflict(&self, is_huber: bool) -> Option<&'static str> {
        let is_sandwich = matches!(self.uncertainty(0), Uncertainty::Formula(it) if it != Errors::Classical);
        if self.lags.is_some() && !self.is_serial() {
            Some("--lags needs --errors hac")
        } else {
            (is_huber && is_sandwich).then_some(
                "sandwich errors are for least squares; with --huber, use --bootstrap",
            )
        }
    }
}
