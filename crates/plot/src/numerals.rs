//! Numbers as a reader would write them.

/// `value` to four significant digits, as [`significant`] writes it.
pub fn number(value: f64) -> String {
    significant(value, 4)
}

/// `value` to `digits` significant digits, such as `−3.907`, `12345` or `1.5×10⁻⁹`.
///
/// Trailing zeros are dropped, and below a million every digit before the point is kept.
pub fn significant(value: f64, digits: usize) -> String {
    if !value.is_finite() {
        return value.to_string().replace("inf", "∞").replace('-', "−");
    }
    let magnitude = value.abs();
    let plain = value == 0.0 || (1e-4..1e6).contains(&magnitude);
    let whole_digits = if plain {
        (magnitude as u32).checked_ilog10().map_or(0, |n| n as usize + 1)
    } else {
        0
    };
    let rounded =
        Decimal::round(value, digits.max(whole_digits).clamp(1, 17)).trimmed();
    if plain { rounded.plain() } else { rounded.scientific() }
}

/// Exactly `digits` × 10^`exponent`, so that a label never shows binary rounding.
#[derive(Clone, Copy)]
pub(crate) struct Decimal {
    pub digits: i64,
    pub exponent: i32,
}

impl Decimal {
    /// The finite `value` with `count` significant digits.
    pub fn round(value: f64, count: usize) -> Self {
        let text = format!("{value:.*e}", count - 1).replace('.', "");
        let parts = text
            .split_once('e')
            .and_then(|(a, b)| a.parse().ok().zip(b.parse::<i32>().ok()));
        let (digits, exponent) =
            parts.expect("a finite number has digits and an exponent");
        Self { digits, exponent: exponent + 1 - count as i32 }
    }

    pub fn value(self) -> f64 {
        format!("{}e{}", self.digits, self.exponent).parse().unwrap_or(f64::NAN)
    }

    fn trimmed(self) -> Self {
        match self.digits {
            0 => Self { digits: 0, exponent: 0 },
            digits if digits % 10 == 0 => {
                Self { digits: digits / 10, exponent: self.exponent + 1 }.trimmed()
            }
            _ => self,
        }
    }

    pub fn plain(self) -> String {
        if self.digits == 0 {
            return "0".to_owned();
        }
        let sign = if self.digits < 0 { "−" } else { "" };
        let (digits, places) =
            (self.digits.unsigned_abs(), self.exponent.unsigned_abs() as usize);
        if self.exponent >= 0 {
            return format!("{sign}{digits}{}", "0".repeat(places));
        }
        let padded = format!("{digits:0width$}", width = places + 1);
        let (whole, fraction) = padded.split_at(padded.len() - places);
        format!("{sign}{whole}.{fraction}")
    }

    pub fn scientific(self) -> String {
        let Self { digits, exponent } = self.trimmed();
        let Some(places) = digits.unsigned_abs().checked_ilog10() else {
            return "0".to_owned();
        };
        let mantissa = Self { digits, exponent: -(places as i32) }.plain();
        let power = superscript(exponent + places as i32);
        match digits {
            1 | -1 => format!("{mantissa}0{power}"),
            _ => format!("{mantissa}×10{power}"),
        }
    }
}

fn superscript(power: i32) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |c: char| c.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize]);
    power.to_string().chars().map(raise).collect()
}
