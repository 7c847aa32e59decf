//! What every other layer needs: errors, numbers as text, extended precision and seeded chance.

pub mod error;
pub mod fault;
pub mod format;
pub mod precise;
pub mod random;
