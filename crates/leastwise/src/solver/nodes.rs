//! Choosing each input's unit, and the nodes of its Newton basis.

use crate::design::{Design, Inputs};
use libm::{ilogb, scalbn};
use smallvec::{SmallVec, smallvec};

/// About this many rows are looked at in a sample.
const SAMPLE: usize = 128;

/// Values that differ by less than this share of their size differ only by rounding.
const SAME_VALUE: f64 = 4.0 * f64::EPSILON;

/// Where the nodes come from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Nodes {
    /// Whether all are 0, which leaves the powers themselves.
    pub are_zero: bool,
    /// Whether to look at every row, as the careful route does, or only at a sample.
    pub from_all_rows: bool,
}

impl Nodes {
    pub const ZERO: Self = Self { are_zero: true, from_all_rows: false };
    pub const FROM_SAMPLE: Self = Self { are_zero: false, from_all_rows: false };
}

/// The factor (x − node)·scale.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shift {
    pub node: f64,
    pub scale: f64,
    /// False if the product up to this factor is zero on every row that was looked at.
    pub is_supported: bool,
}

const NO_SHIFT: Shift = Shift { node: 0.0, scale: 1.0, is_supported: true };

type Sequence = SmallVec<[Shift; 1]>;

/// An input's sequences, by the number of zeros that they start with.
type Sequences = SmallVec<[(usize, Sequence); 1]>;

/// The factors of each input, worked out when they are first asked for.
pub(super) struct Shifts<'a> {
    inputs: &'a Inputs<'a>,
    nodes: Nodes,
    least_size: f64,
    /// For each input, its highest power and its sequences.
    known: Vec<(usize, Sequences)>,
}

impl<'a> Shifts<'a> {
    pub fn new(
        design: &Design,
        inputs: &'a Inputs<'a>,
        nodes: Nodes,
        least_size: f64,
    ) -> Self {
        let mut known = vec![(0, SmallVec::new()); inputs.target()];
        for (input, power) in design.columns.iter().flat_map(|column| column.powers()) {
            known[input].0 = power.max(known[input].0);
        }
        Self { inputs, nodes, least_size, known }
    }

    /// The power of two that brings an input near 1, and its exponent.
    pub fn unit(&self, input: usize) -> (f64, i32) {
        let least_size =
            if input == self.inputs.target() { 0.0 } else { self.least_size };
        unit_of(self.inputs.extents[input].magnitude().max(least_size))
    }

    pub fn of_target(&self, is_centred: bool) -> Shift {
        if is_centred { self.centring(self.inputs.target()) } else { NO_SHIFT }
    }

    /// Factors up to the input's highest power, of which the first `zeros` have the node 0.
    pub fn get(&mut self, input: usize, zeros: usize) -> &[Shift] {
        let place = self.known[input].1.iter().position(|known| known.0 == zeros);
        let place = place.unwrap_or_else(|| {
            let sequence = self.sequence(input, zeros);
            self.known[input].1.push((zeros, sequence));
            self.known[input].1.len() - 1
        });
        &self.known[input].1[place].1
    }

    fn centring(&self, input: usize) -> Shift {
        let extent = self.inputs.extents[input];
        Shift {
            node: extent.mean.clamp(extent.min, extent.max) * self.unit(input).0,
            ..NO_SHIFT
        }
    }

    fn sequence(&self, input: usize, zeros: usize) -> Sequence {
        let (powers, extent) = (self.known[input].0, self.inputs.extents[input]);
        // The careful route finds a constant by its being a multiple of another column.
        let is_constant = self.nodes.from_all_rows && extent.min == extent.max;
        if self.nodes.are_zero || zeros == powers || is_constant {
            return smallvec![NO_SHIFT; powers];
        } else if powers == 1 {
            return smallvec![self.centring(input)];
        }
        let (column, unit) = (self.inputs.column(input), self.unit(input).0);
        let step =
            if self.nodes.from_all_rows { 1 } else { (column.len() / SAMPLE) | 1 };
        let sample = (0..column.len()).step_by(step).map(|i| column[i]);
        let values: Vec<f64> =
            sample.chain([extent.min, extent.max]).map(|x| x * unit).collect();
        let mean = self.centring(input).node;
        let central = values
            .iter()
            .min_by(|a, b| (*a - mean).abs().total_cmp(&(*b - mean).abs()));
        leja_order(&values, central.copied().unwrap_or(mean), zeros)
            .take(powers)
            .collect()
    }
}

fn unit_of(size: f64) -> (f64, i32) {
    let exponent = if size == 0.0 { 0 } else { -ilogb(size).clamp(-1022, 1022) };
    (scalbn(1.0, exponent), exponent)
}

/// Puts each node at the value where the product so far is largest, so that every new column is 0
/// where the last one peaked (Reichel, "Newton interpolation at Leja points", 1990).
fn leja_order(values: &[f64], first: f64, zeros: usize) -> impl Iterator<Item = Shift> {
    let (mut products, mut scale, mut peak_at) = (vec![1.0; values.len()], 1.0, first);
    (0..).map(move |k| {
        let (node, mut peak) = (if k < zeros { 0.0 } else { peak_at }, 0.0);
        for (product, &x) in products.iter_mut().zip(values) {
            let gap = (x - node).abs();
            *product *= if gap > SAME_VALUE * x.abs() { gap * scale } else { 0.0 };
            if *product > peak {
                (peak, peak_at) = (*product, x);
            }
        }
        scale = unit_of(peak).0;
        Shift { node, scale, is_supported: peak > 0.0 }
    })
}
