//! The one function that `theme/lab.js` calls.

use std::sync::OnceLock;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::lab::draw_among;
use crate::{File, Lab, Settings};

static OFFERED: OnceLock<&[&[Lab]]> = OnceLock::new();

/// Chooses the labs of a module. The linker leaves out whatever only the others need.
pub fn offer(labs: &'static [&'static [Lab]]) {
    OFFERED.get_or_init(|| labs);
}

/// The HTML of `lab` with the controls called `names` at `positions`.
/// `file` is empty, or holds a name and a text.
#[wasm_bindgen]
pub fn draw(
    lab: &str,
    names: Vec<String>,
    positions: Vec<usize>,
    file: Vec<String>,
) -> Result<String, String> {
    let file = file.first_chunk().map(|[name, text]| File { name, text });
    let settings =
        Settings { positions: names.into_iter().zip(positions).collect(), file };
    draw_among(OFFERED.get().copied().unwrap_or_default(), lab, &settings)
        .map(|drawing| drawing.html)
        .map_err(|error| error.to_string())
}
