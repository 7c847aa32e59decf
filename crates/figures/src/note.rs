//! What a lab says happened.

use leastwise_plot::escape;

/// Sentences, as the page shows them and as a reader sees them.
#[derive(Default)]
pub(crate) struct Note {
    pub html: String,
    pub text: String,
}

impl Note {
    /// Adds a sentence. Any lines after its first keep their spacing, in a fixed-width font.
    pub fn add(&mut self, message: &str) {
        let (mut rest, lines) = message.split_once('\n').unwrap_or((message, ""));
        if !self.text.is_empty() {
            self.push("", " ", "");
        }
        while let Some((before, quoted)) = rest.split_once('`')
            && let Some((code, after)) = quoted.split_once('`')
        {
            self.push("", before, "");
            self.push("<code>", code, "</code>");
            rest = after;
        }
        self.push("", rest, "");
        if !lines.is_empty() {
            self.push(r#"<samp tabindex="0">"#, lines, "</samp>");
        }
    }

    fn push(&mut self, open: &str, text: &str, close: &str) {
        self.html += &format!("{open}{}{close}", escape_lines(text));
        self.text += text;
    }
}

/// Like [`escape`], but keeps line breaks. They are entities, because in Markdown a blank line
/// would end the HTML.
pub(crate) fn escape_lines(text: &str) -> String {
    text.lines().map(escape).collect::<Vec<_>>().join("&#10;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backticks_become_code_and_later_lines_keep_their_spacing() {
        let mut note = Note::default();
        note.add("No `<b>` here\n  y ~ `<b>`\n      ^^^^^");
        note.add("Try `x`.");
        assert_eq!(
            note.html,
            "No <code>&lt;b&gt;</code> here<samp tabindex=\"0\">  y ~ `&lt;b&gt;`&#10;      \
             ^^^^^</samp> Try <code>x</code>."
        );
    }
}
