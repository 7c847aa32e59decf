//! Data to learn from: published, certified and made up.

pub mod datasets;
pub mod nist;
pub mod synthetic;
