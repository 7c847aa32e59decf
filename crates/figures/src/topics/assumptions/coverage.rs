//! How often five kinds of interval hold the true slope, as the noise fans out.
//!
//! Every sample has the same x, and every slope is a sum Σ cᵢyᵢ. So the cᵢ are found once, even
//! those of the resamples, which lets a redraw afford hundreds of samples.

use leastwise::inference::critical_t;
use leastwise::ndarray::{Array1, Array2, ArrayRef1};
use leastwise::random::Random;
use leastwise::resampling::{percentile_interval, resample};
use leastwise::standardize::mean;

use crate::prelude::*;
use crate::topics::loss::cat_chart;

const SAMPLES: usize = 400;
const RESAMPLES: usize = 200;
const TRUE_SLOPE: f64 = 4.0;
const METHODS: [&str; 5] = ["classical", "HC0", "HC3", "bootstrap", "weighted"];

/// Weighted least squares for a line, before any targets are known.
struct Line {
    row_weights: Array1<f64>,
    centred: Array1<f64>,
    s_xx: f64,
    multipliers: Array1<f64>,
}

impl Line {
    fn new(x: &Array1<f64>, row_weights: Array1<f64>) -> Self {
        let centred = x - row_weights.dot(x) / row_weights.sum();
        let s_xx = row_weights.dot(&centred.pow2());
        Self { multipliers: &row_weights * &centred / s_xx, row_weights, centred, s_xx }
    }

    /// The slope, the residuals, and the slope's classical variance.
    fn fit(&self, y: &ArrayRef1<f64>) -> (f64, Array1<f64>, f64) {
        let (slope, a) = (self.multipliers.dot(y), &self.row_weights);
        let residuals = y - a.dot(y) / a.sum() - slope * &self.centred;
        let variance = a.dot(&residuals.pow2()) / (y.len() - 2) as f64 / self.s_xx;
        (slope, residuals, variance)
    }
}

struct World {
    x: Array1<f64>,
    sigma: Array1<f64>,
}

impl World {
    /// Heavy cats are rare, and the heaviest has `ratio` times the noise of the lightest.
    fn new(cats: usize, ratio: f64) -> Self {
        let place = Array1::<f64>::linspace(0.0, 1.0, cats).pow2();
        let shape = place.mapv(|place| ratio.powf(place));
        Self { x: 2.0 + 2.0 * place, sigma: 1.5 / mean(&shape.pow2()).sqrt() * shape }
    }

    /// One sample's targets to a row.
    fn draw(&self, samples: usize, random: &mut Random) -> Array2<f64> {
        Array2::from_shape_fn((samples, self.x.len()), |(_, i)| {
            TRUE_SLOPE * self.x[i] + self.sigma[i] * random.normal()
        })
    }

    /// Each sample's 95% interval by each of the `METHODS`.
    fn intervals(
        &self,
        samples: &Array2<f64>,
        random: &mut Random,
    ) -> Vec<[[f64; 2]; 5]> {
        let n = self.x.len();
        let ordinary = Line::new(&self.x, Array1::ones(n));
        let weighted = Line::new(&self.x, self.sigma.powi(-2));
        let leverage = 1.0 / n as f64 + ordinary.centred.pow2() / ordinary.s_xx;
        let hc0 = ordinary.multipliers.pow2();
        let hc3 = &hc0 / (1.0 - leverage).pow2();

        // A resample is a fit whose row weights count how often each row was drawn.
        let mut resamples = Array2::zeros((RESAMPLES, n));
        for mut multipliers in resamples.rows_mut() {
            let mut counts = Array1::zeros(n);
            resample(n, random).into_iter().for_each(|row| counts[row] += 1.0);
            multipliers.assign(&Line::new(&self.x, counts).multipliers);
        }
        let resampled = samples.dot(&resamples.t());

        let t = critical_t(0.95, (n - 2) as f64);
        let around =
            |slope: f64, variance: f64| [-t, t].map(|t| slope + t * variance.sqrt());
        let rows = zip(samples.rows(), resampled.rows());
        Vec::from_iter(rows.map(|(y, slopes)| {
            let (slope, residuals, classical) = ordinary.fit(&y);
            let (weighted_slope, _, weighted_variance) = weighted.fit(&y);
            let squares = residuals.pow2();
            [
                around(slope, classical),
                around(slope, hc0.dot(&squares)),
                around(slope, hc3.dot(&squares)),
                percentile_interval(&slopes.to_vec(), 0.95),
                around(weighted_slope, weighted_variance),
            ]
        }))
    }
}

/// For each method, the percentage of its intervals that cover, and their mean width.
fn scores(intervals: &[[[f64; 2]; 5]]) -> [(f64, f64); 5] {
    std::array::from_fn(|method| {
        let (own, count) =
            (intervals.iter().map(|all| all[method]), intervals.len() as f64);
        let covering =
            own.clone().filter(|&[low, high]| (low..=high).contains(&TRUE_SLOPE));
        let widths: f64 = own.map(|[low, high]| high - low).sum();
        (100.0 * covering.count() as f64 / count, widths / count)
    })
}

pub fn assumptions_lab(controls: &mut Controls) -> Result<Figure> {
    let ratio = controls.log_slider("Noise ratio, 4 kg to 2 kg", 1.0..=20.0, 8.0);
    let cats = controls.integer("Cats in each sample", 10..=80, 40);
    let mut random = Random::new(controls.resample("Draw new samples", 1));

    let world = World::new(cats, ratio);
    let samples = world.draw(SAMPLES, &mut random);
    let scores = scores(&world.intervals(&samples, &mut random));

    let mut sample =
        cat_chart().title("The first sample").x_range(1.9..4.1).y_range(2.0..28.0);
    let edge = |side: f64| {
        zip(&world.x, &world.sigma)
            .map(move |(&x, sigma)| (x, TRUE_SLOPE * x + side * sigma))
    };
    sample
        .polygon(edge(-2.0).chain(edge(2.0).rev()))
        .colour(Colour::Muted)
        .width(0.0)
        .legend("the truth ± 2σ");
    sample.points(zip(&world.x, samples.row(0)));

    let mut chart = Chart::categories("Intervals that miss (%)", METHODS)
        .title(format!("Over {SAMPLES} samples"))
        .height(240.0)
        .x_range(0.0..45.0);
    chart.bars(scores.map(|(coverage, _)| 100.0 - coverage));
    chart.vertical(5.0).colour(Colour::Ink).legend("the promised 5%");

    let row = |(name, (coverage, width)): (&str, (f64, f64))| {
        vec![name.into(), format!("{coverage:.1}"), format!("{width:.2}")]
    };
    Ok(Figure::new([sample, chart])
        .text("Classical coverage (%)", format!("{:.1}", scores[0].0))
        .text("HC3 coverage (%)", format!("{:.1}", scores[2].0))
        .table(
            &["Interval", "Coverage (%)", "Width (g/kg)"],
            zip(METHODS, scores).map(row),
        ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use leastwise::{Data, Errors, Model};

    #[test]
    fn the_intervals_are_those_of_the_library() -> Result<()> {
        let (world, mut random) = (World::new(15, 8.0), Random::new(2));
        let samples = world.draw(1, &mut random);
        let found = world.intervals(&samples, &mut random)[0];
        let row_weights = world.sigma.powi(-2);
        let data = Data::one_feature(world.x.view(), samples.row(0))?;
        let weighted = data.clone().weighted(row_weights.view())?;
        for (method, data, errors) in [
            (0, &data, Errors::Classical),
            (1, &data, Errors::Hc0),
            (2, &data, Errors::Hc3),
            (4, &weighted, Errors::Classical),
        ] {
            let fit = Model::linear().fit(data)?.with_errors(data, errors)?;
            let expected = fit.summary()?.intervals[1].ok_or("no interval")?;
            assert!(zip(found[method], expected).all(|(a, b)| (a - b).abs() < 1e-9));
        }
        Ok(())
    }

    #[test]
    fn the_prompts_have_the_answers_that_the_chapter_teaches() {
        let run = |cats, ratio| {
            let (world, mut random) = (World::new(cats, ratio), Random::new(3));
            scores(&world.intervals(&world.draw(2000, &mut random), &mut random))
        };
        assert!((93.5..96.5).contains(&run(40, 1.0)[0].0));
        let [classical, _, hc3, bootstrap, weighted] = run(80, 20.0);
        assert!(classical.0 < 80.0 && hc3.0 > 92.0 && bootstrap.0 > 90.0);
        assert!((93.5..96.5).contains(&weighted.0) && weighted.1 < 0.6 * hc3.1);
        let [_, hc0, hc3, bootstrap, _] = run(10, 8.0);
        assert!(hc3.0 > hc0.0.max(bootstrap.0));
    }
}
