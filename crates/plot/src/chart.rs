//! A chart's axes and size. The marks that can go on it are in `shapes`.

use std::ops::Range;

use crate::axis::Axis;
use crate::{Mark, Point};

/// One panel: two axes and the marks drawn between them, in order.
///
/// Set up the axes first, by chaining from [`Chart::new`], and then add marks.
#[derive(Clone, Default)]
pub struct Chart {
    pub(crate) title: String,
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    pub(crate) height: f64,
    pub(crate) equal_aspect: bool,
    pub(crate) diagram: bool,
    pub(crate) included: Vec<Point>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) handles: Vec<([String; 2], Point)>,
}

impl Chart {
    /// An empty chart. Give each axis its quantity and units, as in "Body weight (kg)".
    pub fn new(x_title: impl AsRef<str>, y_title: impl AsRef<str>) -> Self {
        let axis = |title: &str| Axis { title: title.to_owned(), ..Axis::default() };
        Self {
            x: axis(x_title.as_ref()),
            y: axis(y_title.as_ref()),
            height: 240.0,
            ..Self::default()
        }
    }

    /// A chart with one named row for each category, at y = 0, 1, 2… from the top.
    pub fn categories(
        x_title: impl AsRef<str>,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        let mut chart = Self::new(x_title, "");
        chart.y.categories =
            names.into_iter().map(|name| name.as_ref().to_owned()).collect();
        let rows = chart.y.categories.len() as f64;
        chart.height(50.0 + 20.0 * rows.max(3.0))
    }

    /// A drawing without axes.
    pub fn diagram() -> Self {
        Self { diagram: true, ..Self::new("", "") }
    }

    /// A heading, to tell this panel from its neighbours.
    pub fn title(self, title: impl AsRef<str>) -> Self {
        Self { title: title.as_ref().to_owned(), ..self }
    }

    /// The height, at least 100, where the width is 340. The default is 240.
    pub fn height(self, height: f64) -> Self {
        Self { height: height.max(100.0), ..self }
    }

    /// Fixes the horizontal range, which otherwise fits the marks.
    pub fn x_range(mut self, range: Range<f64>) -> Self {
        self.x.range = Some((range.start, range.end));
        self
    }

    /// Fixes the vertical range, which otherwise fits the marks.
    pub fn y_range(mut self, range: Range<f64>) -> Self {
        self.y.range = Some((range.start, range.end));
        self
    }

    /// Makes the automatic ranges hold this point too.
    pub fn including(mut self, point: Point) -> Self {
        self.included.push(point);
        self
    }

    /// Makes the horizontal axis logarithmic. Marks still take plain values.
    pub fn log_x(mut self) -> Self {
        self.x.log = true;
        self
    }

    /// Makes the vertical axis logarithmic. Marks still take plain values.
    pub fn log_y(mut self) -> Self {
        self.y.log = true;
        self
    }

    /// Puts horizontal ticks at whole numbers only.
    pub fn integer_x(mut self) -> Self {
        self.x.integer = true;
        self
    }

    /// Puts vertical ticks at whole numbers only.
    pub fn integer_y(mut self) -> Self {
        self.y.integer = true;
        self
    }

    /// Leaves out the legend of the marks so far, where a neighbouring panel has the same one.
    pub fn without_legend(mut self) -> Self {
        self.marks.iter_mut().for_each(|mark| mark.legend = None);
        self
    }

    /// Widens one range until a unit is as long on both axes, so that angles are true.
    pub fn equal_aspect(self) -> Self {
        Self { equal_aspect: true, ..self }
    }
}
