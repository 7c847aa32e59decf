use crate::check::{Check, case};
use leastwise::standardize::mean;
use leastwise_harness::argument::Vector;
use leastwise_harness::signatures::within_slope::Function;
use ndarray::{Array1, Axis, array};

pub const HINTS: [&str; 2] = [
    "A model with only a factor predicts each row by the mean of its group. What are \
     its residuals?",
    "Add up x and count the rows in each group. Let v be each x minus its own group's \
     mean. The slope is Σ vy / Σ v², with both sums over all the rows.",
];

pub fn check() -> Check<Function> {
    let example = case!(
        x = array![1.0, 3.0, 5.0, 7.0],
        y = array![6.0, 8.0, 1.0, 5.0],
        groups = vec![0_usize, 0, 1, 1],
        levels = 2_usize
    );
    Check::<Function>::new(|x, y, groups, _| slope(&within(x, groups), y), example)
        .seeded(|draw| {
            let (levels, rows) = (draw.count(2, 3), draw.count(6, 8));
            let groups = Vec::from_iter((0..rows).map(|i| i % levels));
            let shifts = Array1::from_iter(groups.iter().map(|&g| 10.0 * g as f64));
            let x = draw.distinct(rows, 1.0, 1.0) + shifts;
            let y = draw.vector(rows, 1.0, 20.0);
            case!(x, y, groups, levels)
        })
        .edges(|draw| {
            let ((x, y), levels) = (draw.points(2), draw.len(1).min(8));
            let groups = Vec::from_iter(x.iter().map(|_| draw.count(0, levels - 1)));
            // Were x almost constant in every group, rounding its means would show.
            let is_fair = within(&x, &groups).pow2().sum() > 1e-3 * x.dot(&x);
            is_fair.then(|| case!(x, y, groups, levels))
        })
        .mistake(
            "pooled",
            "That is the slope of one line through all the rows. Measure each x from \
             the mean of its own group.",
            |x, y, _, _| slope(&(x - mean(x)), y),
        )
        .mistake(
            "only_y_centred",
            "Your denominator measures x from its overall mean. Partial the groups \
             out of x, and use those residuals in both sums.",
            |x, y, groups, _| slope(&(x - mean(x)), &within(y, groups)),
        )
        .mistake(
            "between_groups",
            "That is the slope between the groups' means, which is the part to throw \
             away. Keep what is left when you subtract them.",
            |x, y, groups, _| slope(&(x - within(x, groups) - mean(x)), y),
        )
        .mistake(
            "mean_of_slopes",
            "You averaged the groups' own slopes. Least squares gives more say to a \
             group whose x varies more: add up the sums first, and divide once.",
            |x, y, groups, levels| {
                let own_slope = |level| {
                    let rows = members(groups, level);
                    let x = x.select(Axis(0), &rows);
                    slope(&(&x - mean(&x)), &y.select(Axis(0), &rows))
                };
                (0..levels).map(own_slope).sum::<f64>() / levels as f64
            },
        )
        .trap(
            "empty_group",
            "Group 1 has no rows, so its mean is 0 divided by 0. It should add nothing \
             to either sum.",
            case!(
                x = array![1.0, 3.0, 5.0, 7.0],
                y = array![6.0, 8.0, 1.0, 5.0],
                groups = vec![0_usize, 0, 2, 2],
                levels = 3_usize
            ),
        )
}

fn members(groups: &[usize], level: usize) -> Vec<usize> {
    (0..groups.len()).filter(|&i| groups[i] == level).collect()
}

/// Each value minus the mean of its group.
fn within(values: &Vector, groups: &[usize]) -> Array1<f64> {
    let mean_of = |&level| mean(&values.select(Axis(0), &members(groups, level)));
    values - Array1::from_iter(groups.iter().map(mean_of))
}

fn slope(centred: &Vector, y: &Vector) -> f64 {
    centred.dot(&(y - mean(y))) / centred.dot(centred)
}
