//! What the signs and functions do to one number, and how to undo it.

use super::{Expression, Form, Function, Operator};

impl Operator {
    /// A comparison gives 1 or 0. A gap, which is NaN, stays one.
    pub(crate) fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            _ if a.is_nan() || b.is_nan() => f64::NAN,
            Self::Below => f64::from(a < b),
            Self::AtMost => f64::from(a <= b),
            Self::Equal => f64::from(a == b),
            Self::Unequal => f64::from(a != b),
            Self::AtLeast => f64::from(a >= b),
            Self::Above => f64::from(a > b),
            Self::Plus => a + b,
            Self::Minus => a - b,
            Self::Times | Self::Colon => a * b,
            Self::Over => a / b,
            Self::Power => libm::pow(a, b),
        }
    }

    /// The a for which `a sign b` is `result`.
    fn undo_left(self, result: f64, b: f64) -> Option<f64> {
        match self {
            Self::Plus => Some(result - b),
            Self::Minus => Some(result + b),
            Self::Times if b != 0.0 => Some(result / b),
            Self::Over => Some(result * b),
            Self::Power if b % 2.0 == 0.0 => None,
            Self::Power if b.fract() == 0.0 => {
                Some(libm::pow(result.abs(), 1.0 / b).copysign(result))
            }
            Self::Power => Some(libm::pow(result.max(0.0), 1.0 / b)),
            _ => None,
        }
    }

    /// The b for which `a sign b` is `result`.
    fn undo_right(self, result: f64, a: f64) -> Option<f64> {
        match self {
            Self::Plus | Self::Times => self.undo_left(result, a),
            Self::Minus => Some(a - result),
            Self::Over => Some(a / result),
            Self::Power => Some(libm::log(result) / libm::log(a)),
            _ => None,
        }
    }
}

impl Function {
    /// The function, if it takes a number to a number. These are libm's, whose last digit is the
    /// same on every platform.
    pub fn of_numbers(self) -> Option<fn(f64) -> f64> {
        Some(match self {
            Self::AsIs => |x| x,
            Self::Log => libm::log,
            Self::Log2 => libm::log2,
            Self::Log10 => libm::log10,
            Self::Log1p => libm::log1p,
            Self::Exp => libm::exp,
            Self::Sqrt => f64::sqrt,
            Self::Abs => f64::abs,
            Self::Sin => libm::sin,
            Self::Cos => libm::cos,
            _ => return None,
        })
    }

    fn undo(self, result: f64) -> Option<f64> {
        match self {
            Self::AsIs => Some(result),
            Self::Log => Some(libm::exp(result)),
            Self::Log2 => Some(libm::exp2(result)),
            Self::Log10 => Some(libm::exp10(result)),
            Self::Log1p => Some(libm::expm1(result)),
            Self::Exp => Some(libm::log(result)),
            Self::Sqrt => Some(result.max(0.0).powi(2)),
            _ => None,
        }
    }
}

impl Expression {
    /// Its value, if it names no column.
    pub fn constant(&self) -> Option<f64> {
        match &self.form {
            Form::Number(value) => Some(*value),
            Form::Negative(inner) => Some(-inner.constant()?),
            Form::Brackets(inner) => inner.constant(),
            Form::Call(function, inner, _) => {
                Some(function.of_numbers()?(inner.constant()?))
            }
            Form::Chain(first, rest) => constant_chain(first, rest),
            _ => None,
        }
    }

    /// The value of its one column that makes it equal `result`, if no other value would.
    pub fn undo(&self, result: f64) -> Option<f64> {
        match &self.form {
            Form::Column(_) => Some(result),
            Form::Negative(inner) => inner.undo(-result),
            Form::Brackets(inner) => inner.undo(result),
            Form::Call(function, inner, _) => inner.undo(function.undo(result)?),
            Form::Chain(first, rest) => {
                let mut result = result;
                for (k, (sign, next)) in rest.iter().enumerate().rev() {
                    let Some(b) = next.constant() else {
                        return next.undo(
                            sign.undo_right(
                                result,
                                constant_chain(first, &rest[..k])?,
                            )?,
                        );
                    };
                    result = sign.undo_left(result, b)?;
                }
                first.undo(result)
            }
            _ => None,
        }
    }
}

fn constant_chain(first: &Expression, rest: &[(Operator, Expression)]) -> Option<f64> {
    rest.iter().try_fold(first.constant()?, |a, (sign, next)| {
        Some(sign.apply(a, next.constant()?))
    })
}
