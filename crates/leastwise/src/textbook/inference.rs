//! The formulas behind a summary, one number at a time.

use statrs::function::gamma::{checked_gamma_lr, checked_gamma_ur};
use statrs::function::{beta::checked_beta_reg, erf::erfc_inv};
use std::f64::consts::{SQRT_2, TAU};

/// Past twice this many degrees of freedom, the chi-squared limit is nearer the truth than the
/// incomplete beta function can be computed.
const BOUNDLESS: f64 = 1e8;

/// s = √(Σ r² / (N − P)): the estimated standard deviation of the noise, where P
/// weights were fitted and `freedom` is N − P.
pub fn residual_sd(residual_squares: f64, freedom: f64) -> f64 {
    (residual_squares / freedom).sqrt()
}

/// R²: the share of the total sum of squares that the model explains.
pub fn r_squared(explained_squares: f64, total_squares: f64) -> f64 {
    explained_squares / total_squares
}

/// R² after charging for each slope fitted.
pub fn adjusted_r_squared(r_squared: f64, slopes: f64, freedom: f64) -> f64 {
    r_squared - (1.0 - r_squared) * slopes / freedom
}

/// F: what each slope explains, in multiples of what noise alone would.
pub fn f_statistic(explained_squares: f64, slopes: f64, residual_sd: f64) -> f64 {
    explained_squares / slopes / residual_sd.powi(2)
}

/// r / (s√(1 − h)): a residual in units of its own standard deviation.
pub fn standardized_residual(residual: f64, residual_sd: f64, leverage: f64) -> f64 {
    residual / (residual_sd * (1.0 - leverage).sqrt())
}

/// t·s·√h: half the width of the confidence interval for the mean, at leverage h.
pub fn confidence_margin(t: f64, residual_sd: f64, leverage: f64) -> f64 {
    t * residual_sd * leverage.sqrt()
}

/// t·s·√(1 + h): the same for one new observation, which brings its own noise.
pub fn prediction_margin(t: f64, residual_sd: f64, leverage: f64) -> f64 {
    t * residual_sd * (1.0 + leverage).sqrt()
}

/// The chance that noise alone gives a t at least this far from 0. Underflows to 0 near 1e-308.
///
/// ```
/// // With one degree of freedom, half of all t lie beyond ±1.
/// assert!((leastwise::inference::t_p_value(1.0, 1.0) - 0.5).abs() < 1e-12);
/// ```
pub fn t_p_value(t: f64, freedom: f64) -> f64 {
    f_p_value(t * t, 1.0, freedom)
}

/// The chance that noise alone gives an F at least this large. With infinite `freedom` the noise
/// is known exactly, and with infinitely many `slopes` so is what they explain.
pub fn f_p_value(f: f64, slopes: f64, freedom: f64) -> f64 {
    let (ratio, a, b) = (f * (slopes / freedom), slopes / 2.0, freedom / 2.0);
    if !(f >= 0.0 && a > 0.0 && b > 0.0) || a.min(b) > BOUNDLESS {
        f64::NAN
    } else if f == 0.0 || f == f64::INFINITY {
        f64::from(f == 0.0)
    } else if b > BOUNDLESS {
        checked_gamma_ur(a, a * f).unwrap_or(f64::from(f < 1.0))
    } else if a > BOUNDLESS {
        checked_gamma_lr(b, b / f).unwrap_or(f64::from(f < 1.0))
    } else if f < 1.0 {
        1.0 - checked_beta_reg(a, b, ratio / (1.0 + ratio)).unwrap_or(f64::NAN)
    } else {
        // The tail itself, since 1 − (almost 1) would leave none of its digits.
        checked_beta_reg(b, a, 1.0 / (1.0 + ratio)).unwrap_or(f64::NAN)
    }
}

/// The t beyond which lies the share 1 − `level` of the distribution, counting both tails. With
/// infinite `freedom` that is the normal distribution. NaN unless `level` is from 0 to 1.
pub fn critical_t(level: f64, freedom: f64) -> f64 {
    if !((0.0..=1.0).contains(&level) && freedom > 0.0) {
        return f64::NAN;
    }
    let excess = |t: f64| (t_p_value(t, freedom) / (1.0 - level)).ln();
    let (mut low, mut high) = (1e-100_f64, 1e100_f64);
    if level == 0.0 || level == 1.0 || excess(high) > 0.0 {
        return if level == 0.0 { 0.0 } else { f64::INFINITY };
    }
    // Halve the range of log t until the curve is nearly straight, then follow its secants.
    for _ in 0..16 {
        let middle = (low * high).sqrt();
        (low, high) = if excess(middle) > 0.0 { (middle, high) } else { (low, middle) };
    }
    let [mut last, mut best] = [low, high].map(|t| (t, excess(t)));
    for _ in 0..6 {
        let t = best.0 - best.1 * (best.0 - last.0) / (best.1 - last.1);
        if (low..=high).contains(&t) {
            (last, best) = (best, (t, excess(t)));
        }
    }
    best.0
}

/// The logarithm of the likelihood of normal noise at its maximum, where its variance is Σ r² / N.
pub fn log_likelihood(residual_squares: f64, rows: f64) -> f64 {
    -rows / 2.0 * ((TAU * residual_squares / rows).ln() + 1.0)
}

/// Akaike's information criterion, which charges 2 for each parameter. Lower is better.
pub fn aic(log_likelihood: f64, parameters: f64) -> f64 {
    2.0 * parameters - 2.0 * log_likelihood
}

/// Schwarz's Bayesian information criterion, which charges ln N for each parameter.
pub fn bic(log_likelihood: f64, parameters: f64, rows: f64) -> f64 {
    rows.ln() * parameters - 2.0 * log_likelihood
}

/// Where the value of this `rank` (from 0) among n would be expected, if the n were drawn from
/// the standard bell curve. It is the horizontal axis of a normal quantile plot.
pub fn normal_score(rank: usize, n: usize) -> f64 {
    -SQRT_2 * erfc_inv((2 * rank + 1) as f64 / n as f64)
}
