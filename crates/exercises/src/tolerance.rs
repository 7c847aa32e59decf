//! When two answers count as the same.

use leastwise_harness::value::Value;

#[derive(Clone, Copy)]
pub struct Tolerance {
    pub relative: f64,
    pub absolute: f64,
}

impl Tolerance {
    /// Room for another order of summation or another solver, and none for another formula.
    pub const ROUNDING: Self = Self { relative: 1e-7, absolute: 1e-9 };

    /// Equal, apart from rounding. NaN matches nothing.
    pub fn matches(self, a: &Value, b: &Value) -> bool {
        self.is_multiple(a, b, 1.0)
    }

    /// Whether `a` is `factor` times `b`.
    pub fn is_multiple(self, a: &Value, b: &Value, factor: f64) -> bool {
        let all = |a: &[Value], b: &[Value]| {
            a.len() == b.len()
                && a.iter().zip(b).all(|(a, b)| self.is_multiple(a, b, factor))
        };
        match (a, b) {
            (&Value::Number(a), &Value::Number(b)) => {
                let (a, b) = (f64::from_bits(a), factor * f64::from_bits(b));
                (a - b).abs() <= self.relative * a.abs().min(b.abs()) + self.absolute
            }
            (Value::List(a), Value::List(b)) => all(a, b),
            (Value::Tagged(s, a), Value::Tagged(t, b)) => s == t && all(a, b),
            (Value::Word(a), Value::Word(b)) => a == b,
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use leastwise_harness::value::ToValue;

    fn matches<T: ToValue>(a: T, b: T) -> bool {
        Tolerance::ROUNDING.matches(&a.to_value(), &b.to_value())
    }

    #[test]
    fn only_rounding_is_forgiven() {
        assert!(matches(0.1 + 0.2, 0.3) && matches(1e-16, 0.0));
        for wrong in [0.30001, -0.3, f64::NAN, f64::INFINITY] {
            assert!(!matches(wrong, 0.3) && !matches(0.3, wrong), "{wrong}");
        }
        assert!(!matches(vec![1.0], vec![1.0, 2.0]));
        assert!(!matches(None, Some(0.0)));
    }
}
