//! What the positions of each kind of control mean.

use leastwise_figures::{Controls, Settings};

/// What `ask` gets when the control called "c" has been moved to `position`, or left alone.
fn at<T>(position: Option<usize>, ask: impl FnOnce(&mut Controls) -> T) -> T {
    let positions = Vec::from_iter(position.map(|position| ("c".to_owned(), position)));
    ask(&mut Controls::new(&Settings { positions, ..Settings::default() }))
}

#[test]
fn a_slider_gives_exact_decimals_within_its_range() {
    let values = [None, Some(0), Some(3), Some(99)]
        .map(|position| at(position, |c| c.slider("c", -0.3..=0.4, 0.1, 0.2)));
    assert_eq!(values, [0.2, -0.3, 0.0, 0.4]);
}

#[test]
fn a_log_slider_stops_at_round_numbers() {
    let values = [None, Some(0), Some(2), Some(999)]
        .map(|position| at(position, |c| c.log_slider("c", 1e-12..=1e3, 0.05)));
    assert_eq!(values, [0.05, 1e-12, 1.5e-12, 1e3]);
}

#[test]
fn counting_controls_start_where_they_are_told() {
    assert_eq!(at(None, |c| c.integer("c", 2..=10, 5)), 5);
    assert_eq!(at(Some(1), |c| c.integer("c", 2..=10, 5)), 3);
    assert_eq!(at(Some(7), |c| c.choice("c", &["a", "b"], 0)), 1);
    assert_eq!(at(Some(2), |c| c.resample("c", 40)), 42);
    assert_eq!(at(None, |c| c.checklist("c", &["a", "b", "c"], &[0, 2])), [0, 2]);
}

#[test]
fn a_text_box_gives_what_was_typed_even_if_that_is_nothing() {
    let ask = |c: &mut Controls| c.text("c", "y ~ x", &["y ~ 1"]);
    assert_eq!(at(None, ask), "y ~ x");
    let texts = vec![("c".to_owned(), String::new())];
    assert_eq!(ask(&mut Controls::new(&Settings { texts, ..Settings::default() })), "");
}
