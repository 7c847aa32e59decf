//! Cubic splines with the knots and the columns of R's `bs` and `ns`.

use crate::formula::{Component, Expansion};
use crate::textbook::qr::{mirror, reflect};
use crate::textbook::standardize::quantile;
use ndarray::{Array1, ArrayView1, ArrayViewMut2, s};
use std::iter::repeat_n;

/// A cubic has four coefficients, and so four B-splines are not zero at any one place.
const ORDER: usize = 4;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Spline {
    pub feature: usize,
    pub expansion: Expansion,
    /// In order, with each end of the training range four times over.
    pub knots: Vec<f64>,
}

impl Spline {
    /// Puts the inner knots at evenly spaced quantiles of `x`, unless one would fall on an end.
    pub fn learn(
        Component { feature, expansion }: Component,
        x: ArrayView1<f64>,
    ) -> Option<Self> {
        let pieces = match expansion {
            Expansion::NaturalSpline(count) => count,
            Expansion::BSpline(count) => count - 2,
            _ => return None,
        };
        let mut sorted = x.to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        let joins = (0..=pieces).map(|k| quantile(&sorted, k as f64 / pieces as f64));
        let ends = |end: f64| repeat_n(end, ORDER - 1);
        let knots: Vec<f64> =
            ends(sorted[0]).chain(joins).chain(ends(*sorted.last()?)).collect();
        Some(Self { feature, expansion, knots }).filter(Self::is_sound)
    }

    /// Whether the knots are enough, in order, and clear of the ends.
    pub fn is_sound(&self) -> bool {
        let (knots, count) = (&self.knots, self.knots.len());
        let is_clear = |k: usize| knots[k] < knots[k + 1];
        count >= 2 * ORDER
            && knots.is_sorted()
            && is_clear(ORDER - 1)
            && is_clear(count - ORDER - 1)
    }

    fn is_natural(&self) -> bool {
        matches!(self.expansion, Expansion::NaturalSpline(_))
    }

    /// How many columns it makes. The first B-spline is left to the intercept, and a natural
    /// spline gives up two more in order to be straight at its ends.
    pub fn count(&self) -> usize {
        self.knots.len() - ORDER - if self.is_natural() { 3 } else { 1 }
    }

    /// Writes one row of `out` for each x. Past the ends a natural spline goes straight on, and
    /// the other continues its last cubic.
    pub fn evaluate(&self, x: ArrayView1<f64>, mut out: ArrayViewMut2<f64>) {
        let (low, high) = (self.knots[0], self.knots[self.knots.len() - 1]);
        let mirrors = self.is_natural().then(|| self.straightening([low, high]));
        let mut all = Array1::zeros(self.knots.len() - ORDER);
        for (&x, mut row) in x.iter().zip(out.rows_mut()) {
            all.fill(0.0);
            let inside = if self.is_natural() { x.clamp(low, high) } else { x };
            self.add(inside, 0, 1.0, &mut all);
            if inside != x {
                self.add(inside, 1, x - inside, &mut all);
            }
            for (k, v) in mirrors.iter().flatten().enumerate() {
                reflect(v, &mut all.slice_mut(s![k + 1..]));
            }
            row.assign(&all.slice(s![all.len() - self.count()..]));
        }
    }

    /// Two reflections, after which only the first two columns bend at either end.
    fn straightening(&self, ends: [f64; 2]) -> [Array1<f64>; 2] {
        let [low, mut high] = ends.map(|end| {
            let mut bends = Array1::zeros(self.knots.len() - ORDER);
            self.add(end, 2, 1.0, &mut bends);
            // Only the direction matters, and this keeps the data's units out of the squares.
            let largest = bends.fold(0.0, |most: f64, bend| most.max(bend.abs()));
            bends.slice_move(s![1..]) / largest
        });
        let first = mirror(&low);
        reflect(&first, &mut high);
        [first, mirror(&high.slice(s![1..]))]
    }

    /// Adds `amount` times a derivative of each B-spline at x to `out`. Each degree is a blend of
    /// the one below (de Boor, *A Practical Guide to Splines*, chapters 9 and 10).
    fn add(&self, x: f64, derivative: usize, amount: f64, out: &mut Array1<f64>) {
        let t = &self.knots;
        let span =
            t.partition_point(|&knot| knot <= x).clamp(ORDER, t.len() - ORDER) - 1;
        let mut values = [amount, 0.0, 0.0, 0.0];
        for degree in 1..ORDER {
            let mut carried = 0.0;
            for (k, value) in values.iter_mut().enumerate().take(degree) {
                let (left, right) = (t[span + 1 + k - degree], t[span + 1 + k]);
                let [falling, rising] = match degree + derivative < ORDER {
                    true => [right - x, x - left],
                    false => [-(degree as f64), degree as f64],
                }
                .map(|blend| blend / (right - left) * *value);
                (*value, carried) = (carried + falling, rising);
            }
            values[degree] = carried;
        }
        (span + 1 - ORDER..).zip(values).for_each(|(j, value)| out[j] += value);
    }
}
