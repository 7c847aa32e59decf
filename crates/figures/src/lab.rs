//! Running a lab, in the build and in the browser alike.

use crate::topics::your_data;
use crate::{Controls, Lab, Result, Settings, TOPICS};

/// The labs that open a reader's file. They have a WebAssembly module to themselves.
pub const OWN_DATA_LABS: &[Lab] = your_data::TOPIC.labs;

/// The labs of each other topic. Picking them out while compiling keeps everything else in a
/// topic out of their module.
pub const SHARED_LABS: [&[Lab]; TOPICS.len()] = {
    let mut labs: [&[Lab]; TOPICS.len()] = [&[]; _];
    let mut i = 0;
    while i < labs.len() {
        if !matches!(TOPICS[i].0.as_bytes(), b"your_data") {
            labs[i] = TOPICS[i].1.labs;
        }
        i += 1;
    }
    labs
};

/// A lab at one setting of its controls.
pub struct Drawing {
    /// Its panels, controls, note and read-outs.
    pub html: String,
    /// The panels alone.
    pub panels: String,
    /// The label and text of each read-out.
    pub numbers: Vec<(String, String)>,
    /// The title and code of each listing.
    pub listings: Vec<(String, String)>,
    /// What it says happened.
    pub note: String,
    /// The name and last position of each control.
    pub controls: Vec<(String, usize)>,
    /// The name of each text box, with its default and then its examples.
    pub boxes: Vec<(String, Vec<String>)>,
    /// Whether it offers to open a file.
    pub takes_file: bool,
}

/// Runs the lab called `name`.
pub fn draw_lab(name: &str, settings: &Settings) -> Result<Drawing> {
    draw_among(&[&SHARED_LABS[..], &[OWN_DATA_LABS]].concat(), name, settings)
}

pub(crate) fn draw_among(
    labs: &[&[Lab]],
    name: &str,
    settings: &Settings,
) -> Result<Drawing> {
    let lab = labs.iter().copied().flatten().find(|lab| lab.0 == name);
    let (_, lab) = lab.ok_or_else(|| format!("there is no lab called {name}"))?;
    let mut controls = Controls::new(settings);
    let figure = lab(&mut controls)?;
    let panels = figure.panels_html();
    let (form, note) = (controls.html(), figure.note_html());
    // What a file gives varies in height, so there the controls come first, and stay put.
    let parts = if controls.takes_file {
        [&form, &note, &panels]
    } else {
        [&panels, &form, &note]
    };
    Ok(Drawing {
        html: parts.map(String::as_str).concat() + &figure.outcome_html(),
        panels,
        listings: figure.listings,
        note: figure.note.text,
        numbers: figure.numbers,
        controls: controls.declared,
        boxes: controls.boxes,
        takes_file: controls.takes_file,
    })
}
