use crate::check::{Check, case};
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::interaction_design::Function;
use ndarray::{Array2, Axis, array, s};

pub const HINTS: [&str; 2] = [
    "Every group has an intercept and a slope. How many columns does that make? Start \
     from zeros: no row needs more than four entries set.",
    "There are 2 × `levels` columns. A row of group g, if g is not 0, has a 1 in \
     column 1 + g and its x in column `levels` + g.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        x = array![5.0, 6.0, 7.0],
        groups = vec![0_usize, 2, 1],
        levels = 3_usize
    );
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (levels, rows) = (draw.count(2, 3), draw.count(3, 5));
            let order = draw.0.permutation(rows);
            let groups = Vec::from_iter(order.iter().map(|i| i % levels));
            case!(x = draw.vector(rows, 2.0, 9.0), groups, levels)
        })
        .edges(|draw| {
            let (rows, levels) = (draw.len(0), draw.len(1).min(8));
            let groups = Vec::from_iter((0..rows).map(|_| draw.count(0, levels - 1)));
            Some(case!(x = draw.vector(rows), groups, levels))
        })
        .mistake(
            "no_products",
            "That is the matrix of `x + group`, whose lines are parallel. Add x times \
             each dummy variable.",
            |x, groups, levels| right(x, groups, levels).slice_move(s![.., ..=levels]),
        )
        .mistake(
            "in_pairs",
            "The columns are right, but each product follows its own dummy variable. \
             Put all the dummy variables first.",
            |x, groups, levels| {
                let pairs = (1..levels).flat_map(|group| [1 + group, levels + group]);
                let order = Vec::from_iter([0, 1].into_iter().chain(pairs));
                right(x, groups, levels).select(Axis(1), &order)
            },
        )
        .mistake(
            "x_for_baseline_only",
            "The second column holds x in every row, whatever its group. The products' \
             weights are then differences from the baseline's slope.",
            |x, groups, levels| {
                let mut design = right(x, groups, levels);
                for i in (0..x.len()).filter(|&i| groups[i] > 0) {
                    design[[i, 1]] = 0.0;
                }
                design
            },
        )
        .trap(
            "absent_group",
            "No row here is in the last group, but it still needs its two columns, or \
             the weights would not line up with other data. Take the width from \
             `levels`.",
            case!(x = array![2.0, 3.0], groups = vec![1_usize, 0], levels = 3_usize),
        )
}

fn right(x: &Vector, groups: &[usize], levels: usize) -> Array2<f64> {
    Array2::from_shape_fn((x.len(), 2 * levels), |(i, j)| match j {
        0 => 1.0,
        1 => x[i],
        _ if j <= levels => f64::from(groups[i] == j - 1),
        _ if groups[i] == j - levels => x[i],
        _ => 0.0,
    })
}
