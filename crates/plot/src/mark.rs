//! One thing drawn on a chart, and how it looks.

use crate::{Colour, Point};

#[derive(Clone)]
pub(crate) enum Shape {
    Points(Vec<Point>),
    Lines(Vec<Vec<Point>>),
    /// A line with a dot at each point.
    Steps(Vec<Point>),
    Polygon(Vec<Point>),
    /// Pairs of opposite corners. An infinite coordinate reaches the edge of the chart.
    Rects(Vec<(Point, Point)>),
    /// The two ends of each square's vertical side.
    Squares(Vec<(Point, Point)>),
    /// One length for each category.
    Bars(Vec<f64>),
    /// A line between two points with one infinite coordinate each.
    Rule(Point, Point),
    /// Nothing but a place for a label.
    Anchor(Point),
}

impl Shape {
    /// The points that automatic ranges must hold.
    pub fn extent(&self) -> Vec<Point> {
        match self {
            Self::Points(points) | Self::Steps(points) | Self::Polygon(points) => {
                points.clone()
            }
            Self::Lines(lines) => lines.concat(),
            Self::Rects(pairs) | Self::Squares(pairs) => {
                pairs.iter().flat_map(|&(a, b)| [a, b]).collect()
            }
            Self::Bars(lengths) => {
                lengths.iter().chain(&[0.0]).map(|&x| (x, 0.0)).collect()
            }
            Self::Rule(a, b) => vec![*a, *b],
            Self::Anchor(at) => vec![*at],
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub colour: Colour,
    pub opacity: f64,
    /// The opacity of the inside of a point or an area, relative to `opacity`.
    pub fill: f64,
    pub width: f64,
    pub radius: f64,
    pub dash: Option<(f64, f64)>,
    pub cross: bool,
    pub arrows: bool,
}

impl Style {
    pub const PLAIN: Self = Self {
        colour: Colour::Muted,
        opacity: 1.0,
        fill: 1.0,
        width: 1.8,
        radius: 3.0,
        dash: None,
        cross: false,
        arrows: false,
    };
}

/// A mark on a chart. Its methods change how it looks, and can be chained.
#[derive(Clone)]
pub struct Mark {
    pub(crate) shape: Shape,
    pub(crate) style: Style,
    pub(crate) legend: Option<String>,
    pub(crate) label: Option<String>,
    /// The direction of the label from its mark, on the page.
    pub(crate) side: Option<(i8, i8)>,
    pub(crate) clipped: bool,
}

impl Mark {
    pub(crate) fn new(shape: Shape, colour: Colour) -> Self {
        let style = Style { colour, ..Style::PLAIN };
        Self { shape, style, legend: None, label: None, side: None, clipped: false }
    }

    /// Whether the label sits on the line itself, as a contour's does.
    pub(crate) fn is_contour(&self) -> bool {
        matches!(self.shape, Shape::Lines(_)) && self.side == Some((0, 0))
    }

    fn with(&mut self, change: impl FnOnce(&mut Self)) -> &mut Self {
        change(self);
        self
    }

    /// Gives the mark, and its label, another role.
    pub fn colour(&mut self, colour: Colour) -> &mut Self {
        self.with(|mark| mark.style.colour = colour)
    }

    /// From 0, invisible, to 1.
    pub fn opacity(&mut self, opacity: f64) -> &mut Self {
        self.with(|mark| mark.style.opacity = opacity)
    }

    /// Pale and thin, for one of a bundle or for the background.
    pub fn faint(&mut self) -> &mut Self {
        self.opacity(0.3).with(|mark| mark.style.width = mark.style.width.min(1.0))
    }

    /// The width of a line or an outline. A curve's is 1.8.
    pub fn width(&mut self, width: f64) -> &mut Self {
        self.with(|mark| mark.style.width = width)
    }

    /// The radius of points. A single point's is 4.
    pub fn radius(&mut self, radius: f64) -> &mut Self {
        self.with(|mark| mark.style.radius = radius)
    }

    /// Draws lines and outlines in dashes.
    pub fn dashed(&mut self) -> &mut Self {
        self.with(|mark| mark.style.dash = Some((4.0, 4.0)))
    }

    /// Draws lines and outlines in dots.
    pub fn dotted(&mut self) -> &mut Self {
        self.with(|mark| mark.style.dash = Some((0.1, 3.4)))
    }

    /// Draws a rule unbroken, or fills an area with full colour.
    pub fn solid(&mut self) -> &mut Self {
        self.with(|mark| (mark.style.dash, mark.style.fill) = (None, 1.0))
    }

    /// Draws only the outline of points or an area.
    pub fn hollow(&mut self) -> &mut Self {
        self.with(|mark| mark.style.fill = 0.0).width(1.1)
    }

    /// Draws points as crosses.
    pub fn cross(&mut self) -> &mut Self {
        self.with(|mark| mark.style.cross = true).width(1.4)
    }

    /// Ends each segment with an arrowhead, where there is room for one.
    pub fn arrows(&mut self) -> &mut Self {
        self.with(|mark| mark.style.arrows = true)
    }

    /// Leaves the mark out of automatic ranges, so that a wild curve runs off the chart.
    pub fn clipped(&mut self) -> &mut Self {
        self.with(|mark| mark.clipped = true)
    }

    /// Names the mark in the legend under the chart. A repeated name appears once.
    pub fn legend(&mut self, name: impl AsRef<str>) -> &mut Self {
        self.with(|mark| mark.legend = Some(name.as_ref().to_owned()))
    }

    /// Writes a few words beside the mark, in the clearest place near its end.
    pub fn label(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.with(|mark| mark.label = Some(text.as_ref().to_owned()))
    }

    fn toward(&mut self, change: impl FnOnce(&mut (i8, i8))) -> &mut Self {
        self.with(|mark| change(mark.side.get_or_insert((0, 0))))
    }

    /// Keeps the label above. Add [`left`](Self::left) or [`right`](Self::right) for a corner.
    pub fn above(&mut self) -> &mut Self {
        self.toward(|side| side.1 = -1)
    }

    /// Keeps the label below.
    pub fn below(&mut self) -> &mut Self {
        self.toward(|side| side.1 = 1)
    }

    /// Keeps the label to the left.
    pub fn left(&mut self) -> &mut Self {
        self.toward(|side| side.0 = -1)
    }

    /// Keeps the label to the right.
    pub fn right(&mut self) -> &mut Self {
        self.toward(|side| side.0 = 1)
    }
}
