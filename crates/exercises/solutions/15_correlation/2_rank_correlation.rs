use leastwise::correlation::correlation;
use ndarray::{Array1, ArrayRef1};

pub fn rank_correlation(x: &ArrayRef1<f64>, y: &ArrayRef1<f64>) -> Option<f64> {
    correlation(&ranks(x), &ranks(y))
}

fn ranks(column: &ArrayRef1<f64>) -> Array1<f64> {
    column.mapv(|own| {
        let below = column.iter().filter(|&&other| other < own).count() as f64;
        let equal = column.iter().filter(|&&other| other == own).count() as f64;
        below + (equal + 1.0) / 2.0
    })
}
