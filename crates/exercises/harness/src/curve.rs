//! The functions of one number that exercises are given, as data that can be sent and shown.

use crate::value::ToValue;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Curve {
    Level(f64),
    Parabola,
    TwoValleys,
    Line {
        slope: f64,
        root: f64,
    },
    Wave {
        frequency: f64,
        tilt: f64,
    },
    /// Straight lines between points `[x, y]`, in order of x, and level beyond them.
    Zigzag(Vec<[f64; 2]>),
}

impl Curve {
    pub fn at(&self, x: f64) -> f64 {
        match *self {
            Self::Level(height) => height,
            Self::Parabola => x * x,
            Self::TwoValleys => x.powi(4) - 2.0 * x * x,
            Self::Line { slope, root } => slope * (x - root),
            Self::Wave { frequency, tilt } => (frequency * x).sin() + tilt * x,
            Self::Zigzag(ref points) => {
                let next = points.partition_point(|point| point[0] <= x);
                let [x0, y0] = points[next.saturating_sub(1)];
                let [x1, y1] = points[next.min(points.len() - 1)];
                if x0 == x1 { y0 } else { y0 + (y1 - y0) * (x - x0) / (x1 - x0) }
            }
        }
    }

    /// The numbers that a reader needs in order to work it out.
    pub fn numbers(&self) -> Vec<f64> {
        match *self {
            Self::Level(height) => vec![height],
            Self::Parabola | Self::TwoValleys => vec![],
            Self::Line { slope, root } => vec![slope, root],
            Self::Wave { frequency, tilt } => vec![frequency, tilt],
            Self::Zigzag(ref points) => points.concat(),
        }
    }
}

impl Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Level(height) => write!(f, "{height} everywhere"),
            Self::Parabola => write!(f, "x²"),
            Self::TwoValleys => write!(f, "x⁴ − 2x²"),
            Self::Line { slope, root } => {
                let sign = if *root < 0.0 { '+' } else { '−' };
                write!(f, "{slope}(w {sign} {})", root.abs())
            }
            Self::Wave { frequency, tilt } => write!(f, "sin({frequency}x) + {tilt}x"),
            Self::Zigzag(points) => {
                write!(f, "straight lines through the points {}", points.to_value())
            }
        }
    }
}
