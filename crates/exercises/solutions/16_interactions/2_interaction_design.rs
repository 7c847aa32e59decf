use ndarray::{Array2, ArrayRef1};

pub fn interaction_design(
    x: &ArrayRef1<f64>,
    groups: &[usize],
    levels: usize,
) -> Array2<f64> {
    let mut design = Array2::zeros((x.len(), 2 * levels));
    for (i, &group) in groups.iter().enumerate() {
        design[[i, 0]] = 1.0;
        design[[i, 1]] = x[i];
        if group > 0 {
            design[[i, 1 + group]] = 1.0;
            design[[i, levels + group]] = x[i];
        }
    }
    design
}
