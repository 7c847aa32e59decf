//! Arguments and answers of every type in one form, to be sent and shown.

use crate::curve::Curve;
use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Value {
    /// The bits of an `f64`, because JSON has no NaN or infinity.
    Number(u64),
    List(Vec<Value>),
    /// `Some(…)` and the like. A tuple has an empty tag.
    Tagged(String, Vec<Value>),
    Word(String),
    Curve(Curve),
}

impl Value {
    /// The members of a list or a tuple.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) | Self::Tagged(_, items) => items,
            _ => &[],
        }
    }

    pub fn numbers(&self) -> Vec<f64> {
        match self {
            &Self::Number(bits) => vec![f64::from_bits(bits)],
            Self::Curve(curve) => curve.numbers(),
            _ => self.items().iter().flat_map(Self::numbers).collect(),
        }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let join = |items: &[Self]| {
            items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
        };
        match self {
            &Self::Number(bits) => {
                // Ten digits hide rounding, but a timestamp needs more to show its fraction.
                let number = f64::from_bits(bits);
                let places = if number.abs() < 1e6 { 9 } else { 12 };
                let rounded: f64 =
                    format!("{number:.places$e}").parse().map_err(|_| fmt::Error)?;
                write!(f, "{}", format!("{rounded:?}").trim_end_matches(".0"))
            }
            Self::List(items) => write!(f, "[{}]", join(items)),
            Self::Tagged(tag, items) => write!(f, "{tag}({})", join(items)),
            Self::Word(word) => write!(f, "{word}"),
            Self::Curve(curve) => write!(f, "{curve}"),
        }
    }
}

pub trait ToValue {
    fn to_value(&self) -> Value;
}

fn list<'a, T: ToValue + 'a>(items: impl IntoIterator<Item = &'a T>) -> Value {
    Value::List(items.into_iter().map(T::to_value).collect())
}

impl ToValue for f64 {
    fn to_value(&self) -> Value {
        Value::Number(self.to_bits())
    }
}

impl ToValue for usize {
    fn to_value(&self) -> Value {
        (*self as f64).to_value()
    }
}

impl ToValue for i32 {
    fn to_value(&self) -> Value {
        f64::from(*self).to_value()
    }
}

impl ToValue for Curve {
    fn to_value(&self) -> Value {
        Value::Curve(self.clone())
    }
}

impl ToValue for [f64; 2] {
    fn to_value(&self) -> Value {
        list(self)
    }
}

impl<T: ToValue> ToValue for Vec<T> {
    fn to_value(&self) -> Value {
        list(self)
    }
}

impl ToValue for Array1<f64> {
    fn to_value(&self) -> Value {
        list(self)
    }
}

impl ToValue for Array2<f64> {
    fn to_value(&self) -> Value {
        Value::List(self.outer_iter().map(list).collect())
    }
}

impl<T: ToValue> ToValue for Option<T> {
    fn to_value(&self) -> Value {
        match self {
            Some(inner) => Value::Tagged("Some".into(), vec![inner.to_value()]),
            None => Value::Word("None".into()),
        }
    }
}

/// Any error will do: which column is blamed depends on the method.
impl<T: ToValue, E> ToValue for Result<T, E> {
    fn to_value(&self) -> Value {
        match self {
            Ok(inner) => Value::Tagged("Ok".into(), vec![inner.to_value()]),
            Err(_) => Value::Word("Err(…)".into()),
        }
    }
}

impl<A: ToValue, B: ToValue> ToValue for (A, B) {
    fn to_value(&self) -> Value {
        Value::Tagged(String::new(), vec![self.0.to_value(), self.1.to_value()])
    }
}

impl<A: ToValue, B: ToValue, C: ToValue> ToValue for (A, B, C) {
    fn to_value(&self) -> Value {
        let (a, b, c) = self;
        Value::Tagged(String::new(), vec![a.to_value(), b.to_value(), c.to_value()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_shown_without_noise() {
        let value = Some((vec![0.1 + 0.2, 100.0, 1e300, f64::NAN], 3_usize)).to_value();
        assert_eq!(value.to_string(), "Some(([0.3, 100, 1e300, NaN], 3))");
        assert_eq!(1_700_000_000.25.to_value().to_string(), "1700000000.25");
    }
}
