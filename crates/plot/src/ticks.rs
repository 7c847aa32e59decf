//! Round numbers along an axis, as many as can be read.

use crate::axis::{Axis, Scale};
use crate::numerals::Decimal;
use crate::text;

pub(crate) struct Tick {
    /// How far along the axis it stands.
    pub fraction: f64,
    pub label: String,
}

/// The densest ticks that leave each label the `room` it needs along an axis of this `length`.
pub(crate) fn ticks(
    axis: &Axis,
    scale: Scale,
    length: f64,
    room: fn(&str) -> f64,
) -> Vec<Tick> {
    if !axis.categories.is_empty() {
        let tick = |(row, name): (usize, &String)| Tick {
            fraction: scale.fraction(row as f64),
            label: text::shorten(name, 130.0),
        };
        return axis.categories.iter().enumerate().map(tick).collect();
    }
    if let Some(ticks) = &axis.ticks {
        let tick = |(value, label): &(f64, String)| Tick {
            fraction: scale.fraction(*value),
            label: label.clone(),
        };
        return ticks.iter().map(tick).collect();
    }
    let readable = |ticks: &Vec<Tick>| {
        ticks.windows(2).all(|pair| {
            let gap = (pair[1].fraction - pair[0].fraction) * length;
            gap >= (room(&pair[0].label) + room(&pair[1].label)) / 2.0
        })
    };
    let found = if scale.log && scale.radius() >= 0.45 {
        logarithmic(scale).find(readable)
    } else {
        linear(scale, axis.integer).find(readable)
    };
    found.unwrap_or_default()
}

/// The steps 1, 2, 5, 10, 20… times 10^`exponent`.
fn round_steps(exponent: i32) -> impl Iterator<Item = Decimal> {
    (exponent..exponent + 4)
        .flat_map(|exponent| [1, 2, 5].map(|digits| Decimal { digits, exponent }))
}

/// Evenly spaced ticks, from dense to sparse.
fn linear(scale: Scale, integer: bool) -> impl Iterator<Item = Vec<Tick>> {
    let (low, high) = (scale.value(0.0).max(f64::MIN), scale.value(1.0).min(f64::MAX));
    let finest = Decimal::round(high / 10.0 - low / 10.0, 1).exponent;
    round_steps(if integer { finest.max(0) } else { finest }).map(move |step| {
        let size = step.value();
        let multiples = (low / size).floor() as i64..=(high / size).ceil() as i64;
        let values = multiples
            .take(200)
            .map(|n| Decimal { digits: n.saturating_mul(step.digits), ..step });
        label(scale, values.collect(), 7)
    })
}

/// Ticks at 1, 2 and 5 times each power of ten, then at ever fewer of the powers.
fn logarithmic(scale: Scale) -> impl Iterator<Item = Vec<Tick>> {
    let powers = scale.low.floor() as i32..=scale.high.ceil() as i32;
    let within_decades = (scale.radius() < 1.25).then_some((&[1, 2, 5][..], 1));
    let strides =
        [1, 2, 3, 4, 5, 10, 20, 50, 100, 200].map(|stride| (&[1][..], stride));
    within_decades.into_iter().chain(strides).map(move |(multiples, stride)| {
        let exponents = powers.clone().filter(|exponent| exponent % stride == 0);
        let values = exponents.flat_map(|exponent| {
            multiples.iter().map(move |&digits| Decimal { digits, exponent })
        });
        label(scale, values.collect(), 5)
    })
}

/// Writes the values on the axis out in full, unless that is both long and the longer way.
fn label(scale: Scale, mut values: Vec<Decimal>, long: usize) -> Vec<Tick> {
    values
        .retain(|value| (-1e-9..=1.0 + 1e-9).contains(&scale.fraction(value.value())));
    let longest = |write: fn(Decimal) -> String| {
        values.iter().map(|&v| write(v).chars().count()).max()
    };
    let plain = longest(Decimal::plain) <= longest(Decimal::scientific).max(Some(long));
    let tick = |&value: &Decimal| Tick {
        fraction: scale.fraction(value.value()),
        label: if plain { value.plain() } else { value.scientific() },
    };
    values.iter().map(tick).collect()
}
