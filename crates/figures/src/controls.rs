//! A lab's controls. Asking for a value declares the control that supplies it.
//!
//! Every control but a text box has numbered positions, and the page reports nothing but those
//! numbers. So only this module knows what a position means, and a test can visit them all.

mod files;

use std::fmt;
use std::ops::RangeInclusive;
use std::rc::Rc;

use leastwise_plot::{escape, number};

use crate::File;
use crate::figure::element;

/// What the reader has done to a lab. The default is the lab as the page first shows it.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The name and position of each control that has been moved.
    pub positions: Vec<(String, usize)>,
    /// The name and contents of each text box that has been typed in.
    pub texts: Vec<(String, String)>,
    /// The open file.
    pub file: Option<Rc<File>>,
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "positions {:?}, texts {:?}", self.positions, self.texts)?;
        self.file.as_ref().map_or(Ok(()), |file| write!(f, " with {}", file.name))
    }
}

/// The controls of one lab, shown in the order in which it asks for them.
/// A control's name is its label, and must be its own.
pub struct Controls<'a> {
    settings: &'a Settings,
    /// The name and last position of each control.
    pub(crate) declared: Vec<(String, usize)>,
    /// The name of each text box, with its default and then its examples.
    pub(crate) boxes: Vec<(String, Vec<String>)>,
    pub(crate) takes_file: bool,
    html: String,
}

impl<'a> Controls<'a> {
    /// Controls that answer from `settings`.
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            declared: Vec::new(),
            boxes: Vec::new(),
            takes_file: false,
            html: String::new(),
        }
    }

    /// A slider over `range` in steps of `step`.
    pub fn slider(
        &mut self,
        name: &str,
        range: RangeInclusive<f64>,
        step: f64,
        default: f64,
    ) -> f64 {
        let (low, high) = range.into_inner();
        // Rounding makes three steps of 0.1 from −0.3 land on zero exactly.
        let value = |position: usize| {
            ((low + position as f64 * step) * 1e9).round() / 1e9 + 0.0
        };
        let position = |value: f64| ((value - low) / step).round() as usize;
        self.range(name, position(high), position(default), &value, "")
    }

    /// A slider that stops at ten round numbers in each power of ten.
    pub fn log_slider(
        &mut self,
        name: &str,
        range: RangeInclusive<f64>,
        default: f64,
    ) -> f64 {
        const MANTISSAS: [f64; 10] =
            [10.0, 12.0, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0, 60.0, 80.0];
        let decade =
            |power: i32| {
                let scale = 10f64.powi(power.abs());
                MANTISSAS.map(|mantissa| {
                    if power < 0 { mantissa / scale } else { mantissa * scale }
                })
            };
        let stops: Vec<f64> =
            (-22..22).flat_map(decade).filter(|stop| range.contains(stop)).collect();
        let default = stops.partition_point(|&stop| stop < default);
        self.range(name, stops.len() - 1, default, &|position| stops[position], "")
    }

    /// A slider over whole numbers.
    pub fn integer(
        &mut self,
        name: &str,
        range: RangeInclusive<usize>,
        default: usize,
    ) -> usize {
        let (low, high) = range.into_inner();
        self.range(
            name,
            high - low,
            default.saturating_sub(low),
            &|position| (low + position) as f64,
            "",
        ) as usize
    }

    /// A slider from 0 to `last`, with buttons that play it and step it.
    pub fn steps(&mut self, name: &str, last: usize, default: usize) -> usize {
        let buttons = r#"<button type="button" data-action="play">Play</button><button type="button" data-action="step">Step</button>"#;
        self.range(name, last, default, &|position| position as f64, buttons) as usize
    }

    /// The index of one of `options`.
    pub fn choice(
        &mut self,
        name: &str,
        options: &[impl AsRef<str>],
        default: usize,
    ) -> usize {
        let options: Vec<&str> = options.iter().map(AsRef::as_ref).collect();
        let chosen = self.position(name, options.len().saturating_sub(1), default);
        let (label, options_in_turn) = (escape(name), options.iter().enumerate());
        let html = if options.len() <= 3 {
            let buttons = options_in_turn
                .map(|(i, option)| tick_box("radio", name, i, i == chosen, option));
            format!(
                "<fieldset><legend>{label}</legend>{}</fieldset>",
                buttons.collect::<String>()
            )
        } else {
            let selected = |i| if i == chosen { " selected" } else { "" };
            let items = options_in_turn.map(|(i, option)| {
                format!(
                    r#"<option value="{i}"{}>{}</option>"#,
                    selected(i),
                    escape(option)
                )
            });
            format!(
                r#"<label><span>{label}</span><select name="{label}">{}</select></label>"#,
                items.collect::<String>()
            )
        };
        self.show("pick", &format!("{name}: {}", options.join(", ")), &html);
        chosen
    }

    /// A box to tick.
    pub fn toggle(&mut self, name: &str, default: bool) -> bool {
        let on = self.position(name, 1, default.into()) == 1;
        self.show("toggle", name, &tick_box("checkbox", name, 1, on, name));
        on
    }

    /// The indices of the `options` that are ticked.
    pub fn checklist(
        &mut self,
        name: &str,
        options: &[impl AsRef<str>],
        default: &[usize],
    ) -> Vec<usize> {
        let (mut ticked, mut key, mut boxes) =
            (Vec::new(), name.to_owned(), element("legend", name));
        for (i, option) in options.iter().map(AsRef::as_ref).enumerate() {
            let field = format!("{name}: {option}");
            let on = self.position(&field, 1, default.contains(&i).into()) == 1;
            ticked.extend(on.then_some(i));
            boxes += &tick_box("checkbox", &field, 1, on, option);
            key += &field;
        }
        self.show("checklist", &key, &format!("<fieldset>{boxes}</fieldset>"));
        ticked
    }

    /// A button that gives the seed after `first_seed` at each press.
    pub fn resample(&mut self, name: &str, first_seed: u64) -> u64 {
        const PRESSES: usize = 1_000_000;
        let presses = self.position(name, PRESSES - 1, 0);
        let (label, next) = (escape(name), (presses + 1) % PRESSES);
        self.show("press", name, &format!(r#"<button type="button" data-action="set" name="{label}" value="{next}">{label}</button>"#));
        first_seed + presses as u64
    }

    /// A box for one line of text, with a button that fills in each of `examples`.
    pub fn text(&mut self, name: &str, default: &str, examples: &[&str]) -> String {
        let typed = self.settings.texts.iter().find(|(known, _)| known == name);
        let text = typed.map_or(default, |(_, text)| text);
        let button = |example: &&str| {
            format!(
                r#"<button type="button" data-action="type">{}</button>"#,
                escape(example)
            )
        };
        let (label, value) = (escape(name), escape(text));
        let html = format!(
            r#"<label><span>{label}</span><input type="text" name="{label}" value="{value}" spellcheck="false" autocapitalize="off" autocorrect="off"></label>{}"#,
            examples.iter().map(button).collect::<String>()
        );
        self.show("text", &format!("{name}: {}", examples.join(", ")), &html);
        let offered = [&default].into_iter().chain(examples).map(|it| it.to_string());
        self.boxes.push((name.to_owned(), offered.collect()));
        text.to_owned()
    }

    fn position(&mut self, name: &str, last: usize, default: usize) -> usize {
        // The page knows the control by the name that it can print.
        let moved = self
            .settings
            .positions
            .iter()
            .find(|(known, _)| escape(known) == escape(name));
        self.declared.push((name.to_owned(), last));
        moved.map_or(default, |&(_, position)| position).min(last)
    }

    fn range(
        &mut self,
        name: &str,
        last: usize,
        default: usize,
        value: &dyn Fn(usize) -> f64,
        buttons: &str,
    ) -> f64 {
        let position = self.position(name, last, default);
        let (label, shown, low, high) =
            (escape(name), number(value(position)), value(0), value(last));
        let html = format!(
            r#"<label><span>{label}</span><span class="value" aria-hidden="true">{shown}</span><input type="range" name="{label}" max="{last}" value="{position}" aria-valuetext="{shown}" data-ends="{low} {high}"></label>{buttons}"#
        );
        self.show("slider", &format!("{name}: {last}"), &html);
        value(position)
    }

    /// While its `key` stays the same, the page keeps a control, and so the reader's hold on it.
    fn show(&mut self, class: &str, key: &str, html: &str) {
        self.html += &format!(
            r#"<div class="control {class}" data-key="{}">{html}</div>"#,
            escape(key)
        );
    }

    pub(crate) fn html(&self) -> String {
        let reset = r#"<div class="control press reset" data-key=""><button type="button" data-action="reset">Reset</button></div>"#;
        format!(
            r#"<form class="controls" autocomplete="off">{}{reset}</form>"#,
            self.html
        )
    }
}

fn tick_box(
    kind: &str,
    name: &str,
    value: usize,
    checked: bool,
    label: &str,
) -> String {
    let (name, checked) = (escape(name), if checked { " checked" } else { "" });
    format!(
        r#"<label><input type="{kind}" name="{name}" value="{value}"{checked}>{}</label>"#,
        escape(label)
    )
}
