//! Turns a [`Value`] back into the argument that a function takes.

use crate::value::Value;
use ndarray::{Array1, Array2, ArrayRef1, ArrayRef2};
use std::vec::IntoIter;

pub type Vector = ArrayRef1<f64>;
pub type Matrix = ArrayRef2<f64>;
/// XᵀX, Xᵀy and yᵀy.
pub type Sums = (Array2<f64>, Array1<f64>, f64);
/// The features and the target of one row.
pub type Row = (Array1<f64>, f64);
pub type Closure = Box<dyn Fn(f64) -> f64>;

/// The inverse of [`ToValue`](crate::value::ToValue). It panics on a value of another type.
pub trait FromValue {
    fn from_value(value: &Value) -> Self;
}

/// The type of a parameter, which may borrow from what was read.
pub trait Argument<'a> {
    type Owned: FromValue;
    fn pass(owned: &'a Self::Owned) -> Self;
}

macro_rules! from_value {
    ($($type:ty => |$value:ident| $body:expr;)+) => {$(
        impl FromValue for $type {
            fn from_value($value: &Value) -> Self {
                $body
            }
        }
    )+};
}

fn item<T: FromValue>(value: &Value, index: usize) -> T {
    T::from_value(&value.items()[index])
}

from_value! {
    Value => |value| value.clone();
    f64 => |value| value.numbers()[0];
    usize => |value| f64::from_value(value) as usize;
    i32 => |value| f64::from_value(value) as i32;
    [f64; 2] => |value| [item(value, 0), item(value, 1)];
    Array1<f64> => |value| value.numbers().into();
    Array2<f64> => |value| {
        let shape = (value.items().len(), value.items()[0].items().len());
        Array2::from_shape_vec(shape, value.numbers()).expect("rows of one length")
    };
    Row => |value| (item(value, 0), item(value, 1));
    Sums => |value| (item(value, 0), item(value, 1), item(value, 2));
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: &Value) -> Self {
        value.items().iter().map(T::from_value).collect()
    }
}

macro_rules! arguments {
    ($($($type:ty),+ => |$owned:ident: $from:ty| $body:expr;)+) => {$($(
        impl<'a> Argument<'a> for $type {
            type Owned = $from;
            fn pass($owned: &'a Self::Owned) -> Self {
                $body
            }
        }
    )+)+};
}

arguments! {
    f64, usize, i32, [f64; 2] => |number: Self| *number;
    &'a Vector => |array: Array1<f64>| array;
    &'a Matrix => |array: Array2<f64>| array;
    &'a [usize] => |list: Vec<usize>| list;
    &'a Sums => |sums: Sums| sums;
    IntoIter<Row> => |rows: Vec<Row>| rows.clone().into_iter();
    Closure => |value: Value| {
        let Value::Curve(curve) = value.clone() else { panic!("{value} is no curve") };
        Box::new(move |x| curve.at(x))
    };
}
