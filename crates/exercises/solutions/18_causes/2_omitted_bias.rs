use leastwise::standardize::mean;
use ndarray::ArrayRef1;

pub fn omitted_bias(x: &ArrayRef1<f64>, z: &ArrayRef1<f64>, y: &ArrayRef1<f64>) -> f64 {
    let slope = |feature: &ArrayRef1<f64>, target: &ArrayRef1<f64>| {
        let u = feature - mean(feature);
        u.dot(&(target - mean(target))) / u.dot(&u)
    };
    let d = slope(x, z);
    let z_left = z - d * x;
    slope(&z_left, y) * d
}
