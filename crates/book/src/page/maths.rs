//! Maths, found by mdbook-katex, and the numbers quoted in and around it.

use std::sync::LazyLock;

use anyhow::Result;
use mdbook_katex::cfg::KatexConfig;
use mdbook_katex::preprocess::{Render, get_render_tasks};
use regex::Regex;

use super::blocks::split_word;
use super::numbers::{LATEX, Notation, TEXT};
use super::{Expander, replace_directives};
use crate::katex;

/// Inline maths up to this many characters is never split from the punctuation beside it.
const SHORT: usize = 20;

static LABEL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\\label\{([^}]*)\}").unwrap());

impl Expander<'_> {
    pub(super) fn maths_and_numbers(&mut self, markdown: &str) -> Result<String> {
        let tasks =
            get_render_tasks(markdown, "", &KatexConfig::default().build_extra_opts());
        let mut expanded = String::new();
        // Short maths that waits to be glued to the start of the text after it.
        let mut waiting = None;
        for task in tasks {
            match task {
                Render::Text(text) => {
                    let text = self.numbers(text, &TEXT)?;
                    match waiting.take() {
                        Some(maths) => glue(&mut expanded, maths, &text),
                        None => expanded += &text,
                    }
                }
                Render::InlineTask(latex) => {
                    let (maths, length) = self.typeset(latex, false)?;
                    if length <= SHORT {
                        waiting = Some(maths);
                    } else {
                        expanded += &maths;
                    }
                }
                Render::DisplayTask(latex) => expanded += &self.equation(latex)?,
            }
        }
        Ok(expanded + &waiting.unwrap_or_default())
    }

    fn numbers(&self, text: &str, notation: &Notation) -> Result<String> {
        replace_directives(text, |directive, argument| {
            let (name, format) = split_word(argument);
            let number = || notation.format(self.products.number(name)?, format);
            (directive == "number").then(number).transpose()
        })
    }

    fn equation(&mut self, latex: &str) -> Result<String> {
        let (maths, _) = self.typeset(&LABEL.replace(latex, ""), true)?;
        let Some(label) = LABEL.captures(latex) else {
            return Ok(format!("<span class=\"equation\">{maths}</span>"));
        };
        let (id, number) =
            (format!("eq-{}", &label[1]), format!("({})", self.count("equation")));
        self.add_label(&label[1], &id, &number)?;
        Ok(format!(
            "<span class=\"equation\" id=\"{id}\">{maths}\
             <a class=\"equation-number\" href=\"#{id}\">{number}</a></span>"
        ))
    }

    /// A placeholder for the rendered maths, and how many characters it shows.
    pub(super) fn typeset(
        &mut self,
        latex: &str,
        display: bool,
    ) -> Result<(String, usize)> {
        let latex = self.numbers(latex, &LATEX)?;
        let html =
            self.products.cache.get((&latex, display), katex::VERSION, || {
                katex::render(&latex, display)
            })?;
        let text = if display { String::new() } else { plain_text(&html) };
        Ok((self.islands.add(html, &text), text.chars().count()))
    }
}

/// The characters of the MathML, such as "J(w)", for search excerpts.
fn plain_text(html: &str) -> String {
    let mathml = html.split("<annotation").next().unwrap_or_default();
    mathml.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect()
}

/// Browsers will break a line between maths and a comma, unless told not to.
fn glue(expanded: &mut String, maths: String, after: &str) {
    let rest = after.trim_start_matches([',', '.', ';', ':', ')', '?']);
    let closing = &after[..after.len() - rest.len()];
    if closing.is_empty() || expanded.ends_with(['[', '*', '_']) {
        expanded.extend([&maths, after]);
    } else {
        expanded.extend(["<span class=\"nowrap\">", &maths, closing, "</span>", rest]);
    }
}
