//! From the values on an axis to fractions of its length.

/// An axis as the author asked for it.
#[derive(Clone, Default)]
pub(crate) struct Axis {
    pub title: String,
    pub range: Option<(f64, f64)>,
    pub log: bool,
    pub integer: bool,
    /// Names for the positions 0, 1, 2…, in place of numbers.
    pub categories: Vec<String>,
    /// Values to mark and their labels, such as dates, in place of round numbers.
    pub ticks: Option<Vec<(f64, String)>>,
}

/// The interval that an axis shows. On a log axis its ends are exponents.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub low: f64,
    pub high: f64,
    pub log: bool,
}

impl Axis {
    /// The fixed range if it is usable, or else one that holds `values` with a little air.
    /// With `from_zero`, an end at zero gets no air, so that bars stand on the axis.
    pub fn scale(&self, values: impl Iterator<Item = f64>, from_zero: bool) -> Scale {
        let log = self.log;
        if !self.categories.is_empty() {
            return Scale {
                low: self.categories.len() as f64 - 0.5,
                high: -0.5,
                log: false,
            };
        }
        let fixed = self.range.and_then(|(a, b)| extent([a, b].into_iter(), log));
        if let Some((low, high)) = fixed.filter(|&(low, high)| distinct(low, high)) {
            return Scale { low, high, log };
        }
        let (low, high) = extent(values, log).unwrap_or((0.0, 1.0));
        let air = if distinct(low, high) {
            0.05 * high - 0.05 * low
        } else if log || high.abs() < 1e-290 {
            1.0
        } else {
            0.1 * high.abs()
        };
        let air_at = |end: f64| {
            if from_zero && !log && end == 0.0 && low < high { 0.0 } else { air }
        };
        Scale {
            low: (low - air_at(low)).max(f64::MIN),
            high: (high + air_at(high)).min(f64::MAX),
            log,
        }
    }
}

/// Whether there is room for ticks between two numbers.
fn distinct(low: f64, high: f64) -> bool {
    high - low > (4e-15 * low.abs().max(high.abs())).max(1e-305)
}

fn extent(values: impl Iterator<Item = f64>, log: bool) -> Option<(f64, f64)> {
    let positions =
        values.map(|v| if log { v.log10() } else { v }).filter(|v| v.is_finite());
    positions.map(|v| (v, v)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

impl Scale {
    /// Half the length of the interval, since the whole may overflow.
    pub fn radius(self) -> f64 {
        self.high / 2.0 - self.low / 2.0
    }

    /// How far along the axis `value` lies: 0 at one end and 1 at the other.
    pub fn fraction(self, value: f64) -> f64 {
        let position = if self.log { value.log10() } else { value };
        (position / 2.0 - self.low / 2.0) / self.radius()
    }

    /// The value that lies `fraction` of the way along.
    pub fn value(self, fraction: f64) -> f64 {
        let position = self.low * (1.0 - fraction) + self.high * fraction;
        if self.log { 10f64.powf(position) } else { position }
    }

    /// The interval with the same centre and the given radius.
    pub fn with_radius(self, radius: f64) -> Self {
        let extra = radius - self.radius();
        Self {
            low: (self.low - extra).max(f64::MIN),
            high: (self.high + extra).min(f64::MAX),
            ..self
        }
    }
}
