//! Every lab, at the corners and a seeded sample of its controls' ranges.

use leastwise_figures::sweep::{Case, cases, labs};
use leastwise_figures::{Settings, draw_lab};

/// What is wrong with a case that ran, if anything.
fn fault(Case { settings, drawing, .. }: &Case) -> Option<&'static str> {
    let mut names: Vec<_> = drawing.controls.iter().map(|(name, _)| name).collect();
    names.sort();
    let mut words = drawing.html.split(|c: char| !c.is_alphanumeric());
    let refuses_a_file = drawing.takes_file && !drawing.note.is_empty();
    if !drawing.panels.contains("<svg") && !refuses_a_file {
        Some("it draws nothing")
    } else if drawing.numbers.is_empty() && !refuses_a_file {
        Some("it has no read-out")
    } else if words.any(|word| word == "inf" || word.len() > 30) {
        Some("it prints a huge number raw; use `number`")
    } else if names.windows(2).any(|pair| pair[0] == pair[1]) {
        Some("two controls have one name")
    } else if (settings.file.is_some() || !settings.texts.is_empty())
        && drawing.html.contains("<b>")
    {
        Some("it turns the reader's text into markup")
    } else {
        None
    }
}

/// Whether moving a control from one end to the other changes what the reader sees.
fn matters(lab: &str, settings: &Settings, (name, last): &(String, usize)) -> bool {
    let [low, high] = [0, *last].map(|end| {
        let mut settings = settings.clone();
        settings.positions.insert(0, (name.clone(), end));
        let drawing = draw_lab(lab, &settings).expect("the lab draws");
        (drawing.panels, drawing.numbers, drawing.note)
    });
    low != high
}

#[test]
fn every_setting_gives_a_picture_and_every_control_matters() {
    assert!(labs().next().is_some());
    for lab in labs() {
        let cases = cases(lab).unwrap_or_else(|error| panic!("{error}"));
        for case in &cases {
            assert_eq!(fault(case), None, "{lab} at {}", case.settings);
        }
        for control in cases[0].drawing.controls.iter().filter(|(_, last)| *last > 0) {
            let used = cases.iter().any(|case| matters(lab, &case.settings, control));
            assert!(used, "in {lab}, \"{}\" changes nothing", control.0);
        }
    }
}
