//! Three dimensions, drawn on a flat diagram.

use std::ops::Range;

use crate::prelude::*;

/// How far above the floor the viewer looks down from, in radians.
const ELEVATION: f64 = 0.42;
/// The corners of the floor, in order round it, as shares of its two axes.
const FLOOR: [[f64; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

/// A box with two axes along its floor and one upright, seen without perspective.
pub struct Space {
    /// Each axis's title and range, the upright one last.
    pub axes: [(&'static str, Range<f64>); 3],
    /// How far the box is turned about the upright, in degrees.
    pub turn: f64,
}

impl Space {
    /// Where a point goes on the diagram.
    pub fn place(&self, at: [f64; 3]) -> Point {
        self.project([0, 1, 2].map(|k| {
            let Range { start, end } = self.axes[k].1;
            (at[k] - start) / (end - start)
        }))
    }

    /// Like `place`, for shares of each axis.
    fn project(&self, [x, y, z]: [f64; 3]) -> Point {
        let (sin, cos) = self.turn.to_radians().sin_cos();
        let (x, y) = (x - 0.5, y - 0.5);
        let (across, back) = (x * cos - y * sin, x * sin + y * cos);
        (across, back * ELEVATION.sin() + z * ELEVATION.cos())
    }

    /// The empty box: its floor, and the title and range of each axis.
    pub fn chart(&self) -> Chart {
        let mut chart =
            Chart::diagram().x_range(-0.92..0.92).y_range(-0.44..1.24).height(310.0);
        let floor = FLOOR.map(|[x, y]| self.project([x, y, 0.0]));
        chart.polygon(floor).colour(Colour::Muted).opacity(0.5);

        // Each floor axis is marked along the nearer of its two edges.
        for (k, (title, range)) in self.axes[..2].iter().enumerate() {
            let at = |along: f64, aside: f64| {
                self.project(if k == 0 {
                    [along, aside, 0.0]
                } else {
                    [aside, along, 0.0]
                })
            };
            let is_first_nearer = at(0.5, 0.0).1 < at(0.5, 1.0).1;
            let out = |by: f64| if is_first_nearer { -by } else { 1.0 + by };
            for (along, value) in [(0.0, range.start), (1.0, range.end)] {
                chart.text(at(along, out(0.12)), number(value)).colour(Colour::Muted);
            }
            chart.text(at(0.5, out(0.2)), title).below();
        }

        let (title, range) = &self.axes[2];
        let foot =
            floor.into_iter().fold(floor[0], |a, b| if b.0 < a.0 { b } else { a });
        let top = (foot.0, foot.1 + ELEVATION.cos());
        chart.line([foot, top]).colour(Colour::Muted).width(0.7);
        for share in [0.5, 1.0] {
            let at = (foot.0, foot.1 + share * ELEVATION.cos());
            chart.line([at, (at.0 + 0.02, at.1)]).colour(Colour::Muted).width(0.7);
            let value = range.start + share * (range.end - range.start);
            chart.text(at, number(value)).colour(Colour::Muted).left();
        }
        chart.text((top.0 - 0.15, top.1 + 0.12), title).right();
        chart
    }
}
