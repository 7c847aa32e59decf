use crate::check::{Check, case};
use leastwise_harness::signatures::indicators::Function;
use ndarray::Array2;
use std::ops::Range;

pub const HINTS: [&str; 2] = [
    "Start from a table of zeros of the right shape, and put at most one 1 in each \
     row.",
    "`Array2::zeros((rows, columns))` makes the table, and `table[[i, j]] = 1.0` sets \
     an entry. Group g belongs in column g − 1, unless g is 0.",
];

pub fn check() -> Check<Function> {
    let example = case!(groups = vec![0_usize, 2, 1, 2], levels = 3_usize);
    Check::<Function>::new(|groups, levels| columns(groups, 1..levels), example)
        .seeded(|draw| {
            let (levels, rows) = (draw.count(2, 4), draw.count(4, 6));
            let order = draw.0.permutation(rows);
            case!(groups = order.iter().map(|i| i % levels).collect::<Vec<_>>(), levels)
        })
        .edges(|draw| {
            let (rows, levels) = (draw.len(0), draw.len(1).min(12));
            let groups = Vec::from_iter((0..rows).map(|_| draw.count(0, levels - 1)));
            Some(case!(groups, levels))
        })
        .mistake(
            "no_baseline",
            "You gave every group a column. Those columns add up to the intercept's \
             column of ones, so XᵀX would have no inverse. Leave out group 0.",
            |groups, levels| columns(groups, 0..levels),
        )
        .mistake(
            "last_as_baseline",
            "You left out the last group. That is a sound model, but its weights mean \
             something else: here the baseline is group 0.",
            |groups, levels| columns(groups, 0..levels - 1),
        )
        .mistake(
            "transposed",
            "Your table is on its side. It needs one row for each row of the data.",
            |groups, levels| columns(groups, 1..levels).reversed_axes(),
        )
        .trap(
            "absent_group",
            "No row here is in the last group, but it still needs its column, or the \
             weights would not line up with other data. Take the width from `levels`.",
            case!(groups = vec![1_usize, 0, 1], levels = 3_usize),
        )
}

fn columns(groups: &[usize], kept: Range<usize>) -> Array2<f64> {
    let entry = |(i, j)| f64::from(groups[i] == kept.start + j);
    Array2::from_shape_fn((groups.len(), kept.len()), entry)
}
