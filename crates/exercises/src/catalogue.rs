//! The exercises, in the order of the book.

use crate::check::Key;
use crate::checks;
use leastwise_harness::signatures;
use std::env;
use std::path::{Path, PathBuf};

pub struct Exercise {
    /// Also the name of its function.
    pub name: &'static str,
    /// `NN_TOPIC/K_NAME.rs`, under both `starters/` and `solutions/`.
    pub path: &'static str,
    pub hints: [&'static str; 2],
    pub key: fn() -> Key,
}

macro_rules! exercises {
    ($($name:ident: $path:literal,)+) => {
        pub static EXERCISES: &[Exercise] = &[$(Exercise {
            name: stringify!($name),
            path: $path,
            hints: checks::$name::HINTS,
            key: || checks::$name::check().key(signatures::$name::call),
        }),+];

        // Only clippy and editors see these modules, so no starter can break a build.
        #[allow(unexpected_cfgs, dead_code)]
        #[path = ".."]
        mod linted {
            #[cfg(any(clippy, rust_analyzer))]
            #[allow(unused_imports, unused_variables)]
            mod starters { $(#[path = $path] mod $name;)+ }

            #[cfg(any(clippy, rust_analyzer))]
            mod solutions { $(#[path = $path] mod $name;)+ }
        }
    };
}

exercises! {
    typical_ratio: "01_cat_hearts/1_typical_ratio.rs",
    cats_above: "01_cat_hearts/2_cats_above.rs",
    line_loss: "02_loss/1_line_loss.rs",
    best_slope: "02_loss/2_best_slope.rs",
    chain_rule: "03_derivatives/1_chain_rule.rs",
    local_minima: "03_derivatives/2_local_minima.rs",
    loss_derivative: "04_least_squares/1_loss_derivative.rs",
    slope_through: "04_least_squares/2_slope_through.rs",
    descend: "05_descent/1_descend.rs",
    steps_needed: "05_descent/2_steps_needed.rs",
    line_through: "06_polynomials/1_line_through.rs",
    polynomial_cost: "06_polynomials/2_polynomial_cost.rs",
    descent_step: "07_two_parameters/1_descent_step.rs",
    unstandardize: "07_two_parameters/2_unstandardize.rs",
    indicators: "08_normal_equations/1_indicators.rs",
    fit_weights: "08_normal_equations/2_fit_weights.rs",
    split_and_scale: "09_cross_validation/1_split_and_scale.rs",
    k_fold: "09_cross_validation/2_k_fold.rs",
    ridge_step: "10_ridge/1_ridge_step.rs",
    fit_ridge: "10_ridge/2_fit_ridge.rs",
    steady_slope: "11_conditioning/1_steady_slope.rs",
    reflect: "11_conditioning/2_reflect.rs",
    adjusted_r_squared: "12_inference/1_adjusted_r_squared.rs",
    prediction_interval: "12_inference/2_prediction_interval.rs",
    skill: "13_your_data/1_skill.rs",
    final_report: "13_your_data/2_final_report.rs",
    one_pass: "14_speed/1_one_pass.rs",
    fold_error: "14_speed/2_fold_error.rs",
    expected_retest: "15_correlation/1_expected_retest.rs",
    rank_correlation: "15_correlation/2_rank_correlation.rs",
    power_law: "16_interactions/1_power_law.rs",
    interaction_design: "16_interactions/2_interaction_design.rs",
    weighted_line: "17_assumptions/1_weighted_line.rs",
    clustered_variance: "17_assumptions/2_clustered_variance.rs",
    within_slope: "18_causes/1_within_slope.rs",
    omitted_bias: "18_causes/2_omitted_bias.rs",
}

impl Exercise {
    pub fn named(name: &str) -> Option<&'static Self> {
        EXERCISES.iter().find(|exercise| exercise.name == name)
    }

    pub fn chapter(&self) -> &str {
        self.path[..2].trim_start_matches('0')
    }

    /// "2.1" for the first exercise of chapter 2.
    pub fn number(&self) -> String {
        format!("{}.{}", self.chapter(), &self.file_name()[..1])
    }

    /// Its file: in its chapter's folder, or else loose in `folder`, as files are handed in.
    pub fn file_in(&self, folder: &Path) -> PathBuf {
        let (nested, loose) = (folder.join(self.path), folder.join(self.file_name()));
        if !nested.exists() && loose.exists() { loose } else { nested }
    }

    fn file_name(&self) -> &str {
        self.path.split_once('/').map_or(self.path, |(_, file)| file)
    }
}

/// `crates/exercises`. Cargo's word at run time comes first, since a clone can be moved.
pub fn crate_folder() -> PathBuf {
    env::var_os("CARGO_MANIFEST_DIR")
        .unwrap_or(env!("CARGO_MANIFEST_DIR").into())
        .into()
}
