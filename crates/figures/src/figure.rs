//! What a figure function returns.

use leastwise_plot::{Chart, escape, html, number};

use crate::note::{Note, escape_lines};

/// Charts, with the numbers that sum them up.
#[derive(Default)]
pub struct Figure {
    panels: Vec<Chart>,
    pub(crate) numbers: Vec<(String, String)>,
    pub(crate) note: Note,
    pub(crate) listings: Vec<(String, String)>,
    markup: String,
    is_refusal: bool,
}

impl Figure {
    /// Panels that stand two to a row where there is room, and one above another where not.
    pub fn new(panels: impl IntoIterator<Item = Chart>) -> Self {
        Self { panels: panels.into_iter().collect(), ..Self::default() }
    }

    /// Why a lab can draw nothing from the reader's file. The page keeps this in view, and leaves
    /// room for the charts to come back.
    pub fn refusal(sentence: impl AsRef<str>) -> Self {
        Self { is_refusal: true, ..Self::default() }.note(sentence)
    }

    /// A key number, to four significant digits. Snapshots lock it, and a lab shows it.
    pub fn number(self, label: impl AsRef<str>, value: f64) -> Self {
        self.text(label, number(value))
    }

    /// Like [`number`](Self::number), for a value already in words, such as "18 of 20".
    pub fn text(mut self, label: impl AsRef<str>, value: impl AsRef<str>) -> Self {
        self.numbers.push((label.as_ref().to_owned(), value.as_ref().to_owned()));
        self
    }

    /// A sentence under a lab that says what happened. Several are joined.
    /// Words between backticks are shown as code, and lines after the first in a fixed-width font.
    pub fn note(mut self, sentence: impl AsRef<str>) -> Self {
        self.note.add(sentence.as_ref());
        self
    }

    /// A table under a lab's read-outs.
    pub fn table(
        self,
        header: &[&str],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let header = header.iter().map(|name| name.to_string()).collect();
        self.markup(&table_html(&Vec::from_iter([header].into_iter().chain(rows))))
    }

    /// Code for the reader to copy, at the foot of a lab.
    pub fn listing(mut self, title: &str, code: &str) -> Self {
        self.listings.push((title.into(), code.into()));
        self
    }

    /// HTML under a lab's read-outs, in which all text has been escaped.
    pub(crate) fn markup(mut self, html: &str) -> Self {
        self.markup += html;
        self
    }

    pub(crate) fn panels_html(&self) -> String {
        html(&self.panels)
    }

    pub(crate) fn note_html(&self) -> String {
        let class = if self.is_refusal { "note refusal" } else { "note" };
        format!(r#"<p class="{class}" role="status">{}</p>"#, self.note.html)
    }

    pub(crate) fn outcome_html(&self) -> String {
        let readout = |(label, value): &(String, String)| {
            format!("<div>{}{}</div>", element("dt", label), element("dd", value))
        };
        let listing = |(title, code): &(String, String)| {
            format!(
                r#"<div class="recipe">{}<button type="button" data-action="copy">Copy</button><samp tabindex="0">{}</samp></div>"#,
                element("span", title),
                escape_lines(code)
            )
        };
        format!(
            r#"<div class="outcome"><dl class="readouts">{}</dl>{}{}</div>"#,
            String::from_iter(self.numbers.iter().map(readout)),
            self.markup,
            String::from_iter(self.listings.iter().map(listing))
        )
    }
}

/// The first of `rows` is the header.
pub(crate) fn table_html(rows: &[Vec<String>]) -> String {
    let row = |tag: &str, cells: &[String]| {
        let cells = cells.iter().map(|cell| element(tag, cell));
        format!("<tr>{}</tr>", String::from_iter(cells))
    };
    format!(
        r#"<div class="results" tabindex="0"><table><thead>{}</thead><tbody>{}</tbody></table></div>"#,
        row("th", &rows[0]),
        String::from_iter(rows[1..].iter().map(|cells| row("td", cells)))
    )
}

pub(crate) fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escape(text))
}
