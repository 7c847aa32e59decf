//! One module for each chapter that has figures or quotes numbers, and one for the questions' slips.

use crate::Topic;

mod assumptions;
mod cat_hearts;
mod causes;
mod conditioning;
mod correlation;
mod cross_validation;
mod derivatives;
mod descent;
mod inference;
mod interactions;
mod introduction;
mod least_squares;
mod loss;
mod matrices;
mod normal_equations;
mod polynomials;
mod probability;
mod ridge;
mod slips;
mod speed;
mod two_parameters;
pub(crate) mod your_data;

pub const TOPICS: &[(&str, Topic)] = &[
    ("introduction", introduction::TOPIC),
    ("cat_hearts", cat_hearts::TOPIC),
    ("loss", loss::TOPIC),
    ("derivatives", derivatives::TOPIC),
    ("least_squares", least_squares::TOPIC),
    ("descent", descent::TOPIC),
    ("polynomials", polynomials::TOPIC),
    ("two_parameters", two_parameters::TOPIC),
    ("normal_equations", normal_equations::TOPIC),
    ("cross_validation", cross_validation::TOPIC),
    ("ridge", ridge::TOPIC),
    ("conditioning", conditioning::TOPIC),
    ("inference", inference::TOPIC),
    ("your_data", your_data::TOPIC),
    ("speed", speed::TOPIC),
    ("correlation", correlation::TOPIC),
    ("interactions", interactions::TOPIC),
    ("assumptions", assumptions::TOPIC),
    ("causes", causes::TOPIC),
    ("matrices", matrices::TOPIC),
    ("probability", probability::TOPIC),
    ("slips", slips::TOPIC),
];
