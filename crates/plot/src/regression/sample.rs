//! Which rows of a large file to draw.

use leastwise::random::Random;

/// More dots than this only make a blot, and a large file.
pub const MOST_DOTS: usize = 2_000;
/// How many rows each measure adds to the random ones.
const EXTREMES: usize = 16;

/// Every row, unless there are too many. Both lists are in the file's order.
pub struct Sample {
    /// A random row from each stretch of the file, from which a trend can be judged.
    pub fair: Vec<usize>,
    /// Those, and the most extreme rows of a few longer stretches.
    pub shown: Vec<usize>,
}

impl Sample {
    /// A sample of `rows` that holds the largest by each of the `measures`.
    pub fn of(rows: &[usize], measures: &[&dyn Fn(usize) -> f64]) -> Self {
        if rows.len() <= MOST_DOTS {
            return Self { fair: rows.to_vec(), shown: rows.to_vec() };
        }
        let mut random = Random::new(0);
        let fair: Vec<usize> = stretches(rows, MOST_DOTS - measures.len() * EXTREMES)
            .map(|stretch| stretch[random.below(stretch.len())])
            .collect();
        let mut shown = fair.clone();
        for measure in measures {
            shown.extend(stretches(rows, EXTREMES).map(|it| largest(it, measure)));
        }
        shown.sort_unstable();
        shown.dedup();
        Self { fair, shown }
    }
}

/// `rows` in `count` nearly equal parts.
fn stretches(rows: &[usize], count: usize) -> impl Iterator<Item = &[usize]> {
    let edge = move |k: usize| (k as u64 * rows.len() as u64 / count as u64) as usize;
    (0..count).map(move |k| &rows[edge(k)..edge(k + 1)])
}

/// The first of `rows` that is largest by this `measure`.
pub fn largest(rows: &[usize], measure: impl Fn(usize) -> f64) -> usize {
    let larger = |best, &row| if measure(row) > measure(best) { row } else { best };
    rows.iter().fold(rows[0], larger)
}
