//! The marks that can go on a chart.

use std::borrow::Borrow;
use std::ops::Range;

use crate::axis::{Axis, Scale};
use crate::mark::Shape;
use crate::{Chart, Colour, Mark, Point, contour, number};

const CURVE_SAMPLES: u32 = 300;

/// Pairs of numbers, or of references to them such as `zip(&x, &y)` gives.
pub trait Points: IntoIterator<Item = (Self::X, Self::Y)> + Sized {
    /// The first of a pair.
    type X: Borrow<f64>;
    /// The second of a pair.
    type Y: Borrow<f64>;
}

impl<X: Borrow<f64>, Y: Borrow<f64>, I: IntoIterator<Item = (X, Y)>> Points for I {
    type X = X;
    type Y = Y;
}

fn gather(points: impl Points) -> Vec<Point> {
    points.into_iter().map(|(x, y)| (*x.borrow(), *y.borrow())).collect()
}

/// `range` as `axis` spaces it, so that even fractions are even on the page.
fn spacing(axis: &Axis, range: Range<f64>) -> Scale {
    let [low, high] =
        [range.start, range.end].map(|end| if axis.log { end.log10() } else { end });
    Scale { low, high, log: axis.log }
}

impl Chart {
    fn add(&mut self, shape: Shape, colour: Colour) -> &mut Mark {
        self.marks.push_mut(Mark::new(shape, colour))
    }

    fn add_area(&mut self, shape: Shape, colour: Colour) -> &mut Mark {
        let mark = self.add(shape, colour);
        mark.style.fill = 0.2;
        mark.width(0.7)
    }

    fn samples(&self, range: Range<f64>) -> impl Iterator<Item = f64> + use<> {
        let scale = spacing(&self.x, range);
        (0..=CURVE_SAMPLES)
            .map(move |i| scale.value(f64::from(i) / f64::from(CURVE_SAMPLES)))
    }

    /// A scatter of points: the more there are, the smaller and paler.
    pub fn points(&mut self, points: impl Points) -> &mut Mark {
        let points = gather(points);
        let (radius, opacity) = match points.len() {
            0..=40 => (2.9, 1.0),
            41..=250 => (2.2, 0.7),
            251..=2000 => (1.8, 0.5),
            _ => (1.4, 0.35),
        };
        self.add(Shape::Points(points), Colour::Data).radius(radius).opacity(opacity)
    }

    /// One point that matters, such as a minimum.
    pub fn point(&mut self, at: Point) -> &mut Mark {
        self.add(Shape::Points(vec![at]), Colour::Fit).radius(4.0)
    }

    /// A point that a lab's reader can drag, which moves the two `sliders`, x and y, named here.
    /// The chart's axes must be linear, with fixed ranges.
    pub fn handle(&mut self, sliders: [&str; 2], at: Point) -> &mut Mark {
        self.handles.push((sliders.map(str::to_owned), at));
        self.point(at).colour(Colour::Second)
    }

    /// A line through the points, in order.
    pub fn line(&mut self, points: impl Points) -> &mut Mark {
        self.add(Shape::Lines(vec![gather(points)]), Colour::Fit)
    }

    /// The graph of `f` over `range`.
    pub fn curve(&mut self, range: Range<f64>, f: impl Fn(f64) -> f64) -> &mut Mark {
        self.line(self.samples(range).map(|x| (x, f(x))))
    }

    /// A line with a dot at each point, such as the path of a descent.
    pub fn steps(&mut self, points: impl Points) -> &mut Mark {
        let points = gather(points);
        let radius = if points.len() <= 40 { 2.5 } else { 1.5 };
        self.add(Shape::Steps(points), Colour::Fit).width(1.2).radius(radius)
    }

    /// Separate segments, each given by its two ends, such as residuals.
    pub fn segments(
        &mut self,
        ends: impl IntoIterator<Item = (Point, Point)>,
    ) -> &mut Mark {
        let lines = ends.into_iter().map(|(from, to)| vec![from, to]).collect();
        self.add(Shape::Lines(lines), Colour::Residual).width(1.2)
    }

    /// An arrow, labelled at its head.
    pub fn arrow(&mut self, from: Point, to: Point) -> &mut Mark {
        self.segments([(from, to)]).colour(Colour::Ink).width(1.4).arrows()
    }

    /// For each `(x, y, prediction)`, a true square on the page whose side is the residual.
    pub fn squares(
        &mut self,
        residuals: impl IntoIterator<Item = (f64, f64, f64)>,
    ) -> &mut Mark {
        let sides =
            residuals.into_iter().map(|(x, y, prediction)| ((x, y), (x, prediction)));
        self.add_area(Shape::Squares(sides.collect()), Colour::Residual)
    }

    /// Rectangles, each given by opposite corners. An infinite coordinate reaches the edge.
    pub fn rects(
        &mut self,
        corners: impl IntoIterator<Item = (Point, Point)>,
    ) -> &mut Mark {
        self.add_area(Shape::Rects(corners.into_iter().collect()), Colour::Data)
    }

    /// A shaded polygon.
    pub fn polygon(&mut self, corners: impl Points) -> &mut Mark {
        self.add_area(Shape::Polygon(gather(corners)), Colour::Data)
    }

    /// The region between the lower and upper values that `f` gives over `range`.
    pub fn band(
        &mut self,
        range: Range<f64>,
        f: impl Fn(f64) -> (f64, f64),
    ) -> &mut Mark {
        let edges = self
            .samples(range)
            .map(|x| (x, f(x)))
            .map(|(x, (low, high))| ((x, low), (x, high)));
        let (lower, upper): (Vec<Point>, Vec<Point>) = edges.unzip();
        self.polygon(lower.into_iter().rev().chain(upper))
            .colour(Colour::Fit)
            .width(0.0)
    }

    /// The curves on which `f(x, y)` equals each of `levels`, from about 5,000 calls of `f`.
    ///
    /// # Panics
    /// Unless both ranges have been fixed.
    pub fn contours(
        &mut self,
        levels: impl IntoIterator<Item = f64>,
        f: impl Fn(f64, f64) -> f64,
    ) -> &mut Mark {
        let (place, levels) = (self.unit_square(), Vec::from_iter(levels));
        let mut curves =
            contour::trace(&|at| f(place(at).0, place(at).1), &levels).concat();
        curves.iter_mut().flatten().for_each(|point| *point = place(*point));
        self.add(Shape::Lines(curves), Colour::Muted).width(0.8)
    }

    /// [Contours](Self::contours) of a bowl or a valley, each labelled with its level where there
    /// is room. The lower the ground, the stronger its shade. `f` must have no hilltop in view.
    ///
    /// # Panics
    /// Unless both ranges have been fixed.
    pub fn shaded_contours(
        &mut self,
        levels: impl IntoIterator<Item = f64>,
        f: impl Fn(f64, f64) -> f64,
    ) {
        let (place, levels) = (self.unit_square(), Vec::from_iter(levels));
        let loops = contour::loops(&|at| f(place(at).0, place(at).1), &levels);
        for (level, mut curves) in levels.into_iter().zip(loops) {
            curves.iter_mut().flatten().for_each(|point| *point = place(*point));
            for curve in &curves {
                let shade =
                    self.add_area(Shape::Polygon(curve.clone()), Colour::Fourth);
                shade.opacity(0.45).width(0.0);
            }
            let line = self.add(Shape::Lines(curves), Colour::Muted).width(0.7);
            line.label(number(level)).side = Some((0, 0));
        }
    }

    /// Takes the unit square to the values that the axes show.
    fn unit_square(&self) -> impl Fn(Point) -> Point + use<> {
        assert!(
            self.x.range.is_some() && self.y.range.is_some(),
            "contours need x_range and y_range"
        );
        let frame = crate::frame::Frame::new(self);
        move |(u, v)| (frame.x.value(u), frame.y.value(v))
    }

    /// One horizontal bar for each of a chart's [categories](Self::categories).
    /// Several calls share each row between them.
    pub fn bars(
        &mut self,
        lengths: impl IntoIterator<Item = impl Borrow<f64>>,
    ) -> &mut Mark {
        let lengths = lengths.into_iter().map(|length| *length.borrow()).collect();
        self.add(Shape::Bars(lengths), Colour::Data).width(0.0)
    }

    /// A dashed rule across the chart at `y`.
    pub fn horizontal(&mut self, y: f64) -> &mut Mark {
        self.add_rule((f64::NEG_INFINITY, y), (f64::INFINITY, y))
    }

    /// A dashed rule up the chart at `x`.
    pub fn vertical(&mut self, x: f64) -> &mut Mark {
        self.add_rule((x, f64::NEG_INFINITY), (x, f64::INFINITY))
    }

    fn add_rule(&mut self, from: Point, to: Point) -> &mut Mark {
        self.add(Shape::Rule(from, to), Colour::Muted).width(1.0).dashed()
    }

    /// A few words centred on a point, or beside it after [`Mark::above`] and the like.
    pub fn text(&mut self, at: Point, text: impl AsRef<str>) -> &mut Mark {
        let mark = self.add(Shape::Anchor(at), Colour::Ink);
        mark.side = Some((0, 0));
        mark.label(text)
    }
}
