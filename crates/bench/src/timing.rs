//! One contender's result.

use leastwise::format::with_digits;
use serde::Deserialize;
use std::hint::black_box;
use std::time::{Duration, Instant};

#[derive(Debug, Deserialize)]
pub struct Timing {
    pub name: String,
    pub seconds: f64,
    /// One number from the result, to show that everyone did the same work.
    pub answer: f64,
}

/// The median of as many runs as fit in half a second, and of at least three unless one takes
/// longer than two seconds.
pub fn time(name: &str, mut work: impl FnMut() -> f64) -> Timing {
    // Let the threads of the previous contender go to sleep.
    std::thread::sleep(Duration::from_millis(200));
    let (begun, mut runs, mut answer) = (Instant::now(), Vec::new(), f64::NAN);
    while begun.elapsed().as_secs_f64() < if runs.len() < 3 { 2.0 } else { 0.5 } {
        let start = Instant::now();
        answer = black_box(work());
        runs.push(start.elapsed().as_secs_f64());
    }
    runs.sort_by(f64::total_cmp);
    Timing { name: name.into(), seconds: runs[(runs.len() - 1) / 2], answer }
}

impl Timing {
    pub fn duration(&self) -> String {
        let units = [(1.0, "s"), (1e-3, "ms")];
        let (size, unit) = units
            .into_iter()
            .find(|unit| self.seconds >= unit.0)
            .unwrap_or((1e-6, "µs"));
        format!("{} {unit}", with_digits(self.seconds / size, 2))
    }
}
