//! Published data sets, embedded in the library. `data/SOURCES.md` credits each one.

use crate::base::error::Result;
use crate::data::{Data, Dataset, Names};
use crate::table::Reader;
use ndarray::{Array1, Axis};

/// The text of the file behind [`cats`], for trying out the [`Reader`].
pub const CATS_CSV: &str = include_str!("../../data/cats.csv");

/// The text of the file behind [`diabetes`].
pub const DIABETES_CSV: &str = include_str!("../../data/diabetes.csv");

/// Galton's 934 grown children (1886): `family`, `father`, `mother`, `sex` and `child`, in inches.
pub const GALTON_CSV: &str = include_str!("../../data/galton.csv");

/// 62 mammals (Allison and Cicchetti, 1976): `species`, `body` in kilograms and `brain` in grams.
pub const MAMMALS_CSV: &str = include_str!("../../data/mammals.csv");

/// Engel's 235 Belgian households (1857): `income` and `foodexp`, in francs a year.
pub const ENGEL_CSV: &str = include_str!("../../data/engel.csv");

/// 578 weighings of 50 chicks (Crowder and Hand, 1990): `weight` in grams, `Time` in days,
/// `Chick` and `Diet`.
pub const CHICKS_CSV: &str = include_str!("../../data/chicks.csv");

/// Carbon dioxide at Mauna Loa in each month of 1959 to 1997 (Keeling and Whorf): `date`, and
/// `co2` in parts per million.
pub const CO2_CSV: &str = include_str!("../../data/co2.csv");

/// The records of 35 Scottish hill races (Atkinson, 1986): `race`, `dist` in miles, `climb` in
/// feet and `time` in minutes.
pub const HILLS_CSV: &str = include_str!("../../data/hills.csv");

/// 344 penguins of three species (Gorman, Williams and Fraser, 2014). A few cells are missing.
pub const PENGUINS_CSV: &str = include_str!("../../data/penguins.csv");

/// The 445 men of a randomised job-training experiment (LaLonde, 1986): `treat`, their
/// background, and earnings in dollars in 1974, 1975 and 1978.
pub const NSW_CSV: &str = include_str!("../../data/nsw.csv");

/// The trained men of [`NSW_CSV`] beside 429 others from a survey, who were not randomised.
pub const LALONDE_CSV: &str = include_str!("../../data/lalonde.csv");

/// Fisher's 144 adult cats (1947), sorted by sex and then by body weight.
#[derive(Debug, Clone)]
pub struct Cats {
    /// Body weight in kilograms.
    pub body_kg: Array1<f64>,
    /// Heart weight in grams.
    pub heart_g: Array1<f64>,
    /// 1 for a male and 0 for a female.
    pub is_male: Array1<f64>,
}

impl Cats {
    /// Heart weight against body weight, ready to fit.
    pub fn data(&self) -> Result<Data<'_>> {
        Data::one_feature(self.body_kg.view(), self.heart_g.view())?
            .named(Names::new(["body_kg"], "heart_g"))
    }
}

/// The body and heart weights of 144 cats.
///
/// ```
/// let cats = leastwise::datasets::cats();
/// assert_eq!((cats.body_kg[0], cats.heart_g[0]), (2.0, 7.0));
/// ```
pub fn cats() -> Cats {
    let cats = embedded(CATS_CSV, &["Bwt", "Sex"], "Hwt");
    Cats {
        body_kg: cats.feature(0).to_owned(),
        is_male: cats.feature(1).to_owned(),
        heart_g: cats.y,
    }
}

/// Head acceleration (g) against time (ms) in a simulated motorcycle crash: 133 rows, sorted by
/// time (Silverman, 1985).
pub fn motorcycle() -> Dataset {
    embedded(include_str!("../../data/mcycle.csv"), &["times"], "accel")
}

/// Ten measurements of 442 patients, and how far their diabetes had progressed a year later
/// (Efron, Hastie, Johnstone and Tibshirani, 2004).
pub fn diabetes() -> Dataset {
    let features = ["age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6"];
    embedded(DIABETES_CSV, &features, "y")
}

/// The heights in inches of the 481 sons in [`GALTON_CSV`], against those of their fathers.
pub fn fathers_and_sons() -> Dataset {
    let children = embedded(GALTON_CSV, &["father", "sex"], "child");
    let is_son = |&row: &usize| children.feature(1)[row] == 1.0;
    let sons = Vec::from_iter((0..children.y.len()).filter(is_son));
    let [x, y] =
        [children.feature(0), children.y.view()].map(|it| it.select(Axis(0), &sons));
    Dataset { names: Names::new(["father"], "son"), ..Dataset::one_feature(x, y) }
}

/// Anscombe's four sets of 11 points that share one fitted line (1973).
pub fn anscombe() -> [Dataset; 4] {
    let csv = include_str!("../../data/anscombe.csv");
    [1, 2, 3, 4].map(|k| embedded(csv, &[&format!("x{k}")], &format!("y{k}")))
}

pub(crate) fn embedded(csv: &str, features: &[&str], target: &str) -> Dataset {
    let reader = Reader::new(target).features(features.iter().copied());
    reader.parse(csv).expect("the embedded files are well formed").dataset
}
