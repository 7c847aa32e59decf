//! How strongly a row's numbers suggest that they are the sums or the means of other rows.

/// How far, as a share of itself, a sum of rounded numbers may be from their rounded sum.
const ROUNDING: f64 = 2e-3;
/// Sums of fewer terms than this, over all columns, are common by chance: 1 + 2 = 3.
const FEWEST_TERMS: usize = 6;
/// A row is taken for means if the chance that it has so many of their digits is below this.
const CHANCE: f64 = 1e-4;

/// The numbers of one column that a row might summarise.
#[derive(Clone, Copy)]
pub(super) struct Addends {
    count: usize,
    not_zero: usize,
    sum: f64,
    least: f64,
    most: f64,
}

impl Addends {
    pub const NONE: Self =
        Self { count: 0, not_zero: 0, sum: 0.0, least: f64::MAX, most: f64::MIN };

    #[inline]
    pub fn add(&mut self, value: f64) {
        if !value.is_nan() {
            self.count += 1;
            self.not_zero += usize::from(value != 0.0);
            self.sum += value;
            (self.least, self.most) = (self.least.min(value), self.most.max(value));
        }
    }

    /// In 1, 2, 4, 8 and so on each is nearly a sum, so only a far larger one may be inexact.
    pub fn add_up_to(&self, value: f64) -> bool {
        let tolerance = if self.are_dwarfed_by(value) { ROUNDING } else { 1e-9 };
        value != 0.0 && (value - self.sum).abs() <= tolerance * value.abs()
    }

    fn are_dwarfed_by(&self, value: f64) -> bool {
        value.abs() > 2.5 * self.largest()
    }

    fn largest(&self) -> f64 {
        self.most.max(-self.least)
    }

    /// If the mean rounds to `value`, the chance that an ordinary number would be as near.
    fn chance_of_mean(&self, value: f64) -> Option<f64> {
        let decimals = value.to_string().split_once('.').map_or(0, |(_, d)| d.len());
        let step = libm::exp10(-(decimals as f64)).max(1e-9 * value.abs());
        let is_mean = (value - self.sum / self.count as f64).abs() <= 0.51 * step;
        is_mean.then(|| (step / (self.most - self.least)).min(1.0))
    }
}

/// The numbers of a row, each with the terms of its column.
pub(super) struct Evidence(Vec<(Addends, f64)>);

impl Evidence {
    pub fn new(cells: impl Iterator<Item = (Addends, f64)>) -> Self {
        Self(
            cells.filter(|(terms, value)| terms.count > 0 && !value.is_nan()).collect(),
        )
    }

    /// The cells that are sums, or else those that are not.
    fn cells(&self, are_sums: bool) -> impl Iterator<Item = &(Addends, f64)> {
        self.0.iter().filter(move |(terms, value)| terms.add_up_to(*value) == are_sums)
    }

    /// For each cell that is a mean, the chance of that.
    fn means(&self) -> impl Iterator<Item = f64> {
        self.cells(false).filter_map(|(terms, value)| terms.chance_of_mean(*value))
    }

    /// How many terms each sum has, leaving out sums that could pass for one more term: those
    /// that are no larger than their terms, and small counts that are not much larger.
    fn telling_sums(&self) -> impl Iterator<Item = usize> {
        let is_telling = |&&(terms, value): &&(Addends, f64)| {
            terms.are_dwarfed_by(value)
                || value.abs() > terms.largest() && !is_count(value)
        };
        self.cells(true).filter(is_telling).map(|(terms, _)| terms.not_zero)
    }

    /// Whether some cells are sums, and most are sums or means. The rest may be ratios.
    pub fn adds_up(&self) -> bool {
        let sums = self.cells(true).count();
        sums > 0 && 2 * (sums + self.means().count()) > self.0.len()
    }

    /// Whether that is unlikely to be chance.
    pub fn proves_sums(&self) -> bool {
        let has_telling_mean = self.means().any(|chance| chance < CHANCE.sqrt());
        let fewest = if has_telling_mean { FEWEST_TERMS / 2 } else { FEWEST_TERMS };
        let is_plain_to_see = |&(terms, value): &(Addends, f64)| {
            terms.not_zero >= 2 * FEWEST_TERMS && terms.are_dwarfed_by(value)
        };
        self.adds_up() && self.telling_sums().sum::<usize>() >= fewest
            || self.cells(true).any(is_plain_to_see)
    }

    /// Any row can be a subtotal, so chance has many tries: all the cells must be sums, and
    /// several of them more than small counts.
    pub fn proves_subtotals(&self) -> bool {
        self.cells(false).next().is_none()
            && self.0.iter().filter(|(_, value)| !is_count(*value)).count() > 1
            && self.telling_sums().sum::<usize>() >= FEWEST_TERMS
    }

    pub fn has_means(&self) -> bool {
        !self.0.is_empty() && self.means().count() == self.0.len()
    }

    pub fn proves_means(&self) -> bool {
        self.has_means() && self.0.len() > 1 && self.means().product::<f64>() < CHANCE
    }

    /// Whether some cell is far above all its terms, or nearer to their sum than to any of them.
    pub fn is_extraordinary(&self) -> bool {
        self.0.iter().any(|&(Addends { count, sum, least, most, .. }, value)| {
            count > 1 && value - most > (most - least).min((sum - most) / 2.0).max(0.0)
        })
    }
}

/// Small whole numbers coincide often.
fn is_count(value: f64) -> bool {
    value.abs() < 100.0 && value.fract() == 0.0
}
