//! Level curves by marching squares, over the unit square.

use crate::Point;
use crate::geometry::between;

const CELLS: usize = 64;
const NODES: usize = CELLS + 1;

/// For each of `levels`, the curves along which `f` equals it.
pub(crate) fn trace(f: &dyn Fn(Point) -> f64, levels: &[f64]) -> Vec<Vec<Vec<Point>>> {
    let heights: Vec<f64> = (0..NODES * NODES).map(|node| f(position(node))).collect();
    levels.iter().map(|&level| Level { f, heights: &heights, level }.curves()).collect()
}

/// Like [`trace`], but every curve is a loop, which closes outside the square if it must.
pub(crate) fn loops(f: &dyn Fn(Point) -> f64, levels: &[f64]) -> Vec<Vec<Vec<Point>>> {
    const MARGIN: f64 = 2.0 / CELLS as f64;
    const WALL: f64 = 1e300;
    let widen = |t: f64| t * (1.0 + 2.0 * MARGIN) - MARGIN;
    let walled = |(u, v): Point| {
        let is_inside = u.min(v) > 0.0 && u.max(v) < 1.0;
        if is_inside { f((widen(u), widen(v))) } else { WALL }
    };
    let mut levels = trace(&walled, levels);
    for (u, v) in levels.iter_mut().flatten().flatten() {
        (*u, *v) = (widen(*u), widen(*v));
    }
    levels
}

fn position(node: usize) -> Point {
    ((node % NODES) as f64 / CELLS as f64, (node / NODES) as f64 / CELLS as f64)
}

/// Edge 2n runs right from node n, and edge 2n + 1 runs up from it.
fn ends(edge: usize) -> [usize; 2] {
    [edge / 2, edge / 2 + [1, NODES][edge % 2]]
}

struct Level<'a> {
    f: &'a dyn Fn(Point) -> f64,
    heights: &'a [f64],
    level: f64,
}

impl Level<'_> {
    fn curves(&self) -> Vec<Vec<Point>> {
        let mut next = vec![None; 2 * NODES * NODES];
        for row in 0..CELLS {
            (0..CELLS).for_each(|column| self.link(row * NODES + column, &mut next));
        }
        // Open curves are followed from their beginnings; only loops are then left.
        let mut entered = vec![false; next.len()];
        next.iter().flatten().for_each(|&edge| entered[edge] = true);
        let linked = (0..next.len()).filter(|&edge| next[edge].is_some());
        let (inner, beginnings): (Vec<_>, Vec<_>) =
            linked.partition(|&edge| entered[edge]);
        let mut curves = Vec::new();
        for start in beginnings.into_iter().chain(inner) {
            if next[start].is_some() {
                let edges =
                    std::iter::successors(Some(start), |&edge| next[edge].take());
                curves.push(edges.map(|edge| self.crossing(edge)).collect());
            }
        }
        curves
    }

    /// Joins each edge by which the curve enters a cell to the one by which it leaves.
    fn link(&self, node: usize, next: &mut [Option<usize>]) {
        let corners = [node, node + 1, node + 1 + NODES, node + NODES];
        let low = corners.map(|corner| self.heights[corner] < self.level);
        if low == [low[0]; 4] {
            return;
        }
        let edges = [2 * node, 2 * (node + 1) + 1, 2 * (node + NODES), 2 * node + 1];
        // Where two curves cross one cell, its centre tells how they pair up.
        let saddle = low[0] == low[2] && low[1] == low[3];
        let ridge = saddle
            && (self.f)(between(position(node), position(corners[2]), 0.5))
                >= self.level;
        for entry in (0..4).filter(|&side| low[side] && !low[(side + 1) % 4]) {
            let turns = if ridge { [3, 2, 1] } else { [1, 2, 3] };
            let exit = turns
                .map(|turn| (entry + turn) % 4)
                .into_iter()
                .find(|&side| !low[side] && low[(side + 1) % 4]);
            next[edges[entry]] = exit.map(|side| edges[side]);
        }
    }

    /// Where the curve cuts an edge. One step of false position takes the wobble out of a valley.
    fn crossing(&self, edge: usize) -> Point {
        let root = |(a, fa): (Point, f64), (b, fb): (Point, f64)| {
            between(a, b, fa / (fa - fb))
        };
        let [a, b] =
            ends(edge).map(|node| (position(node), self.heights[node] - self.level));
        let guess = root(a, b);
        let miss = (self.f)(guess) - self.level;
        root((guess, miss), if (miss < 0.0) == (a.1 < 0.0) { b } else { a })
    }
}
