//! Direct labels, each put where it hides the least.

use crate::canvas::Canvas;
use crate::draw::Visible;
use crate::frame::{Frame, WIDTH};
use crate::geometry::{Rect, between, distance};
use crate::mark::Shape;
use crate::text::{self, LINE_HEIGHT};
use crate::{Mark, Point};

/// Directions from a mark to its label, the most natural first.
const SIDES: [(i8, i8); 8] =
    [(1, 0), (0, -1), (-1, -1), (1, -1), (1, 1), (0, 1), (-1, 1), (-1, 0)];
/// The cost of moving a label off its mark by one line. Covering ink always costs less.
const LINE_COST: f64 = 100.0;
const CELL: f64 = 3.0;
const COLUMNS: usize = (WIDTH / CELL) as usize + 1;

pub(crate) fn draw(marks: &[(&Mark, Visible)], frame: &Frame, canvas: &mut Canvas) {
    if marks.iter().all(|(mark, _)| mark.label.is_none()) {
        return;
    }
    let mut page = Page::new(marks, frame.area);
    // A contour's label takes what room the others leave, or is left out.
    let (contours, others): (Vec<_>, Vec<_>) =
        marks.iter().partition(|(mark, _)| mark.is_contour());
    for (mark, visible) in others.into_iter().chain(contours) {
        let Some(label) = &mark.label else { continue };
        let label = text::shorten(label, frame.area.width());
        if let Some(spot) =
            page.best_spot(mark, &anchors(mark, visible, frame), text::width(&label))
            && !(mark.is_contour() && spot.cost >= LINE_COST)
        {
            // Words on a solid area need no halo, and would be smudged by one.
            let halo = mark.style.colour != crate::Colour::Paper;
            canvas.words(mark.style.colour, halo, &|pen| {
                pen.text(spot.at, spot.side, &label)
            });
            page.labels.push(spot.bounds);
        }
    }
}

/// The places that a label may point to, the best first.
fn anchors(mark: &Mark, visible: &Visible, frame: &Frame) -> Vec<Point> {
    if let Shape::Anchor(at) = mark.shape {
        return Vec::from_iter(
            Some(frame.place(at)).filter(|&at| frame.area.contains(at)),
        );
    }
    if mark.is_contour() {
        let trail = visible.lines.iter().flat_map(|line| walk(line));
        let has_room = |&(x, y): &Point| {
            [-1.0, 1.0].iter().all(|side| {
                frame
                    .area
                    .contains((x + side * 1.3 * LINE_HEIGHT, y + side * LINE_HEIGHT))
            })
        };
        let trail = Vec::from_iter(trail.filter(has_room));
        return Vec::from_iter(trail.iter().copied().step_by(trail.len() / 24 + 1));
    }
    let longest = visible
        .lines
        .iter()
        .chain(&visible.areas)
        .map(|line| walk(line))
        .max_by_key(Vec::len);
    match longest {
        Some(trail) if !mark.style.arrows => {
            (0..12).map(|back| trail[(trail.len() - 1) * (16 - back) / 16]).collect()
        }
        Some(trail) => Vec::from_iter(trail.last().copied()),
        None => Vec::from_iter(visible.dots.last().copied()),
    }
}

/// Points along a line, no more than a cell apart.
fn walk(line: &[Point]) -> Vec<Point> {
    let along = |pair: &[Point]| {
        let (a, b) = (pair[0], pair[1]);
        let steps = (distance(a, b) / CELL).ceil().max(1.0);
        (0..steps as usize).map(move |step| between(a, b, step as f64 / steps))
    };
    line.windows(2).flat_map(along).chain(line.last().copied()).collect()
}

struct Spot {
    at: Point,
    side: i8,
    bounds: Rect,
    cost: f64,
}

/// What is already on the page.
struct Page {
    area: Rect,
    /// For each cell, how much it would matter to cover it.
    ink: Vec<f64>,
    labels: Vec<Rect>,
}

impl Page {
    fn new(marks: &[(&Mark, Visible)], area: Rect) -> Self {
        let mut ink = vec![0.0; COLUMNS * ((area.bottom / CELL) as usize + 2)];
        for (mark, visible) in marks {
            let weight = mark.style.opacity * mark.style.width.clamp(0.5, 2.0);
            let trails =
                visible.lines.iter().chain(&visible.areas).flat_map(|line| walk(line));
            let dots = visible.dots.iter().map(|&dot| (dot, 4.0 * weight));
            for ((x, y), weight) in trails.map(|point| (point, weight)).chain(dots) {
                ink[(y / CELL) as usize * COLUMNS + (x / CELL) as usize] += weight;
            }
        }
        Self { area, ink, labels: Vec::new() }
    }

    fn best_spot(&self, mark: &Mark, anchors: &[Point], width: f64) -> Option<Spot> {
        let gap = if matches!(mark.shape, Shape::Points(_) | Shape::Steps(_)) {
            mark.style.radius + 3.0
        } else {
            4.0
        };
        let sides = mark.side.as_ref().map_or(&SIDES[..], std::slice::from_ref);
        let mut best: Option<Spot> = None;
        // A label leaves its mark, by whole lines, only to get off another label.
        for lines in [0.0, -1.0, 1.0, -2.0, 2.0, -3.0, 3.0_f64] {
            for (i, &(x, y)) in anchors.iter().enumerate() {
                for (j, &side) in sides.iter().enumerate() {
                    let mut spot =
                        self.spot((x, y + lines * LINE_HEIGHT), side, gap, width);
                    spot.cost +=
                        0.5 * i as f64 + 0.1 * j as f64 + LINE_COST * lines.abs();
                    if best.as_ref().is_none_or(|best| spot.cost < best.cost) {
                        best = Some(spot);
                    }
                }
            }
            if best.as_ref().is_none_or(|best| best.cost < LINE_COST) {
                break;
            }
        }
        best
    }

    /// A label on one side of an anchor, pushed inside the area if need be.
    fn spot(
        &self,
        anchor: Point,
        (across, down): (i8, i8),
        gap: f64,
        width: f64,
    ) -> Spot {
        let (half_width, half_height) = (width / 2.0, LINE_HEIGHT / 2.0);
        let gap = if across != 0 && down != 0 { 0.6 * gap } else { gap };
        let wanted = (
            anchor.0 + f64::from(across) * (gap + half_width),
            anchor.1 + f64::from(down) * (gap + 5.0),
        );
        let x = wanted
            .0
            .max(self.area.left + half_width + 2.0)
            .min(WIDTH - half_width - 1.0);
        let y = wanted.1.max(half_height + 2.0).min(self.area.bottom - half_height);
        let bounds = Rect {
            left: x - half_width,
            top: y - half_height,
            right: x + half_width,
            bottom: y + half_height,
        };
        let clashes = self.labels.iter().filter(|label| label.overlaps(bounds)).count();
        let cost = self.ink_under(bounds).min(60.0)
            + 0.5 * distance(wanted, (x, y))
            + 1000.0 * clashes as f64;
        Spot { at: (x - f64::from(across) * half_width, y), side: across, bounds, cost }
    }

    fn ink_under(&self, bounds: Rect) -> f64 {
        let cells = |from: f64, to: f64| {
            (from / CELL).round() as usize..(to / CELL).round() as usize
        };
        let row = |row: usize| {
            self.ink[row * COLUMNS..][cells(bounds.left, bounds.right)]
                .iter()
                .sum::<f64>()
        };
        cells(bounds.top + 2.0, bounds.bottom - 2.0).map(row).sum()
    }
}
