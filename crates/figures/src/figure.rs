//! What a figure function returns.

use leastwise_plot::{Chart, escape, html, number};

use crate::note::Note;

/// Charts, with the numbers that sum them up.
#[derive(Default)]
pub struct Figure {
    panels: Vec<Chart>,
    pub(crate) numbers: Vec<(String, String)>,
    pub(crate) note: Note,
    table: String,
}

impl Figure {
    /// Panels that stand two to a row where there is room, and one above another where not.
    pub fn new(panels: impl IntoIterator<Item = Chart>) -> Self {
        Self { panels: panels.into_iter().collect(), ..Self::default() }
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
        mut self,
        header: &[&str],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let header: String = header.iter().map(|name| element("th", name)).collect();
        let cells = |row: Vec<String>| {
            row.iter().map(|cell| element("td", cell)).collect::<String>()
        };
        let rows: String =
            rows.into_iter().map(|row| format!("<tr>{}</tr>", cells(row))).collect();
        self.table = format!(
            r#"<div class="results" tabindex="0"><table><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table></div>"#
        );
        self
    }

    pub(crate) fn panels_html(&self) -> String {
        html(&self.panels)
    }

    pub(crate) fn outcome_html(&self) -> String {
        let readout = |(label, value): &(String, String)| {
            format!("<div>{}{}</div>", element("dt", label), element("dd", value))
        };
        let readouts: String = self.numbers.iter().map(readout).collect();
        let note = &self.note.html;
        format!(
            r#"<p class="note" role="status">{note}</p><div class="outcome"><dl class="readouts">{readouts}</dl>{}</div>"#,
            self.table
        )
    }
}

pub(crate) fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escape(text))
}
