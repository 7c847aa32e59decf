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
/// `texts` holds each text box's name and then its contents. `file` is empty, or holds a name and a text.
#[wasm_bindgen]
pub fn draw(
    lab: &str,
    names: Vec<String>,
    positions: Vec<usize>,
    texts: Vec<String>,
    file: Vec<String>,
) -> Result<String, String> {
    let file = file.first_chunk().map(|[name, text]| File { name, text });
    let texts = texts.as_chunks().0.iter().cloned().map(Into::into).collect();
    let settings =
        Settings { positions: names.into_iter().zip(positions).collect(), texts, file };
    draw_among(OFFERED.get().copied().unwrap_or_default(), lab, &settings)
        .map(|drawing| drawing.html)
        .map_err(|error| error.to_string())
}
