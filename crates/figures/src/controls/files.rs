//! The controls with which the reader opens a file, and picks among its rows and columns.

use std::hash::{DefaultHasher, Hash, Hasher};

use leastwise_plot::escape;

use super::{Controls, tick_box};
use crate::File;
use crate::figure::element;

impl<'a> Controls<'a> {
    /// The file that the reader has opened or dropped. Until then, the lab is said to show `sample`.
    /// A file of another name resets the other controls.
    pub fn file(&mut self, name: &str, sample: &str) -> Option<&'a File> {
        self.takes_file = true;
        let file = self.settings.file.as_deref();
        let html = format!(
            r#"<label>{}<input type="file" data-most="{}"></label><span class="value">{}</span>"#,
            element("span", name),
            File::MOST_BYTES,
            escape(file.map_or(sample, |file| &file.name))
        );
        self.show("file", name, &html);
        file
    }

    /// The index of one of `rows`, which are shown as a table. The first cell of each is its label.
    pub fn pick_row(
        &mut self,
        name: &str,
        rows: &[Vec<String>],
        default: usize,
    ) -> usize {
        let chosen = self.position(name, rows.len().saturating_sub(1), default);
        let row = |(i, cells): (usize, &Vec<String>)| {
            row_html(&tick_box("radio", name, i, i == chosen, &cells[0]), &cells[1..])
        };
        self.show_table(name, &[], rows.iter().enumerate().map(row).collect());
        chosen
    }

    /// The labels of the `rows` that are ticked. Only those that `can_tick` have a box.
    pub fn tick_rows(
        &mut self,
        name: &str,
        header: &[String],
        rows: &[Vec<String>],
        can_tick: impl Fn(usize) -> bool,
    ) -> Vec<String> {
        let (mut ticked, mut body) = (Vec::new(), String::new());
        for (i, cells) in rows.iter().enumerate() {
            let first = if can_tick(i) {
                let field = format!("{name}: {}", cells[0]);
                let on = self.position(&field, 1, 0) == 1;
                ticked.extend(on.then(|| cells[0].clone()));
                tick_box("checkbox", &field, 1, on, &cells[0])
            } else {
                element("span", &cells[0])
            };
            body += &row_html(&first, &cells[1..]);
        }
        self.show_table(name, header, body);
        ticked
    }

    fn show_table(&mut self, name: &str, header: &[String], body: String) {
        let header = String::from_iter(header.iter().map(|title| element("th", title)));
        let html = format!(
            r#"<fieldset>{}<div tabindex="0"><table><thead><tr>{header}</tr></thead><tbody>{body}</tbody></table></div></fieldset>"#,
            element("legend", name)
        );
        // The page keeps the table until something changes other than what is ticked.
        let mut key = DefaultHasher::new();
        html.replace(" checked>", ">").hash(&mut key);
        self.show("rows", &format!("{:x}", key.finish()), &html);
    }
}

fn row_html(first: &str, cells: &[String]) -> String {
    let cells = String::from_iter(cells.iter().map(|cell| element("td", cell)));
    format!("<tr><td>{first}</td>{cells}</tr>")
}
