//! The figures, labs and quoted numbers of the book. `docs/figures.md` shows how to add one.
//!
//! The build calls every function here and puts what it returns in the page. A lab is also
//! compiled to WebAssembly, and called again whenever one of its controls moves.

#[cfg(not(target_arch = "wasm32"))]
mod catalogue;
mod controls;
mod figure;
mod file;
mod lab;
mod note;
mod sine;
mod space;
#[cfg(not(target_arch = "wasm32"))]
pub mod sweep;
mod topics;
#[cfg(target_arch = "wasm32")]
pub mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use catalogue::catalogue;
pub use controls::{Controls, Settings};
pub use figure::Figure;
pub use file::File;
pub use lab::{Drawing, OWN_DATA_LABS, SHARED_LABS, draw_lab};
pub use topics::TOPICS;

/// What a topic's module needs.
pub mod prelude {
    pub use std::iter::zip;

    pub use leastwise_plot::{Chart, Colour, Mark, Point, number, significant};

    pub(crate) use crate::named;
    pub use crate::{Controls, Figure, Numbers, Result, Topic};
}

/// A value, or any error.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The numbers that a chapter quotes, by key.
pub type Numbers = Vec<(&'static str, f64)>;

/// A static figure and its name.
pub type Still = (&'static str, fn() -> Result<Figure>);

/// A lab and its name.
pub type Lab = (&'static str, fn(&mut Controls) -> Result<Figure>);

/// Everything that is computed for one chapter.
pub struct Topic {
    /// Its static figures.
    pub figures: &'static [Still],
    /// Its labs.
    pub labs: &'static [Lab],
    /// The numbers for its prose and its question keys.
    pub numbers: fn() -> Result<Numbers>,
}

/// Pairs each function with its own name.
macro_rules! named {
    ($($function:ident),* $(,)?) => {
        &[$((stringify!($function), $function)),*]
    };
}
pub(crate) use named;
