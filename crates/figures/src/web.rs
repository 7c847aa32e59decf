//! The functions that the scripts in `theme` call.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::OnceLock;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::lab::draw_among;
use crate::{File, Lab, Settings};

static OFFERED: OnceLock<&[&[Lab]]> = OnceLock::new();

thread_local! {
    /// It stays between drawings, with what has been read from it.
    static OPEN: RefCell<Option<Rc<File>>> = const { RefCell::new(None) };
}

/// Chooses the labs of a module. The linker leaves out whatever only the others need.
pub fn offer(labs: &'static [&'static [Lab]]) {
    OFFERED.get_or_init(|| labs);
}

/// Gives the labs the file called `name`, or with no name takes their file away.
#[wasm_bindgen]
pub fn open(name: Option<String>, bytes: Vec<u8>) {
    OPEN.set(name.map(|name| File::new(&name, bytes).into()));
}

/// The HTML of `lab` with the controls called `names` at `positions`.
/// `texts` holds each text box's name and then its contents.
#[wasm_bindgen]
pub fn draw(
    lab: &str,
    names: Vec<String>,
    positions: Vec<usize>,
    texts: Vec<String>,
) -> Result<String, String> {
    let settings = Settings {
        positions: names.into_iter().zip(positions).collect(),
        texts: texts.as_chunks().0.iter().cloned().map(Into::into).collect(),
        file: OPEN.with_borrow(Clone::clone),
    };
    draw_among(OFFERED.get().copied().unwrap_or_default(), lab, &settings)
        .map(|drawing| drawing.html)
        .map_err(|error| error.to_string())
}
