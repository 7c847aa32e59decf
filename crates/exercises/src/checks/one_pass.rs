use crate::check::{Check, case};
use leastwise::normal_equations::design_matrix;
use leastwise_harness::argument::{Matrix, Row, Sums, Vector};
use leastwise_harness::signatures::one_pass::Function;
use ndarray::{Array1, Array2, array, s};
use std::vec::IntoIter;

pub const HINTS: [&str; 2] = [
    "Every entry of the three is a sum over the rows. Start them all at zero, and let \
     each row add its own term.",
    "With a 1 in front of the row's features, call its entries xⱼ. It adds xⱼxₖ to \
     entry (j, k) of XᵀX, xⱼy to entry j of Xᵀy, and y² to yᵀy.",
];

pub fn check() -> Check<Function> {
    let example =
        case!(rows = vec![(array![1.0], 2.0), (array![3.0], 4.0)], features = 1_usize);
    Check::<Function>::new(right, example)
        .seeded(|draw| {
            let (x, y) = draw.table();
            case!(rows = rows(&x, y), features = x.ncols())
        })
        .edges(|draw| {
            let (x, y) = draw.table(0);
            Some(case!(rows = rows(&x, y), features = x.ncols()))
        })
        .mistake(
            "no_column_of_ones",
            "There is no column of ones, so these sums cannot give an intercept. \
             Treat each row as if it began with a 1.",
            |rows, features| {
                let (xtx, xty, yty) = right(rows, features);
                (xtx.slice_move(s![1.., 1..]), xty.slice_move(s![1..]), yty)
            },
        )
        .mistake(
            "last_row_only",
            "Those are the terms of the last row alone. Add each row to the sums with \
             `+=`.",
            |mut rows, features| {
                right(Vec::from_iter(rows.next_back()).into_iter(), features)
            },
        )
        .mistake(
            "upper_triangle",
            "You summed only the upper triangle of XᵀX. That saves work, but copy it \
             to the lower one before you return.",
            |rows, features| {
                let (xtx, xty, yty) = right(rows, features);
                (xtx.triu(0), xty, yty)
            },
        )
        .mistake(
            "lower_triangle",
            "You summed only the lower triangle of XᵀX. That saves work, but copy it \
             to the upper one before you return.",
            |rows, features| {
                let (xtx, xty, yty) = right(rows, features);
                (xtx.tril(0), xty, yty)
            },
        )
        .mistake(
            "targets_not_squared",
            "Your last sum is Σy. It should be yᵀy, which is Σy².",
            |rows, features| {
                let (xtx, xty, _) = right(rows, features);
                let total = xty[0];
                (xtx, xty, total)
            },
        )
}

fn rows(x: &Matrix, y: Array1<f64>) -> Vec<Row> {
    x.outer_iter().map(|row| row.to_owned()).zip(y).collect()
}

fn right(rows: IntoIter<Row>, features: usize) -> Sums {
    let rows = rows.as_slice();
    let x = Array2::from_shape_fn((rows.len(), features), |(i, j)| rows[i].0[j]);
    sums(&design_matrix(&x), &Array1::from_iter(rows.iter().map(|row| row.1)))
}

pub(super) fn sums(x: &Matrix, y: &Vector) -> Sums {
    (x.t().dot(x), x.t().dot(y), y.dot(y))
}
