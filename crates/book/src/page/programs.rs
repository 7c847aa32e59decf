//! The directives that show code, and what it printed.

use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;

use super::{Expander, div, escape, fence};
use crate::api::API;
use crate::assets::GENERATED;
use crate::products::Run;
use crate::{cache, files};

const PLAYGROUND: &str = "https://play.rust-lang.org/?edition=2024&amp;code=";

/// The strip above a block of code or output.
pub fn bar(label: &str, detail: &str) -> String {
    format!("<div class=\"bar\"><span>{label}</span>{detail}</div>\n\n")
}

/// The arguments that a shell would pass. A page shows `line` as it is written, so a
/// reader who pastes it must get the same ones.
fn shell_words(line: &str) -> Result<Vec<String>> {
    static QUOTED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"'[^']*'|"[^"$`]*""#).unwrap());
    let words = shlex::split(line).context("a quotation mark is not closed")?;
    let bare = QUOTED.replace_all(line, "");
    match bare.chars().find(|&character| "()[]<>|&;*?$`~#".contains(character)) {
        Some(special) => bail!("a shell would act on `{special}`; put it in quotes"),
        None => Ok(words),
    }
}

impl Expander<'_> {
    pub(super) fn listing(&self, names: &str) -> Result<String> {
        let paths: Vec<&str> =
            names.split([' ', ',']).filter(|path| !path.is_empty()).collect();
        let listing = self.library.listing(&paths)?;
        let code = match listing.with_imports() {
            Some(code) => fence("rust", &code),
            // A hidden copy of the library would only weigh on the page and mislead search.
            None if self.is_site => fence("rust", &listing.shown()),
            None => {
                let src = self.products.workspace.library().join("src");
                fence("rust,standalone_crate", &listing.in_place(&src))
            }
        };
        let file = listing.file();
        let link = format!(
            "<a href=\"{API}/src/leastwise/{file}.html\"><samp>{file}</samp></a>"
        );
        let bar = bar("From the library", &link);
        Ok(div("code listing", &(bar + &code)))
    }

    pub(super) fn program(&self, name: &str) -> Result<String> {
        self.example(name, &self.example_source(name)?, "")
    }

    pub(super) fn standalone(&self, name: &str) -> Result<String> {
        let code = self.library.standalone(&self.example_source(name)?)?;
        let encoded: String =
            form_urlencoded::byte_serialize(code.as_bytes()).collect();
        let link = format!(
            "<a class=\"playground-link\" href=\"{PLAYGROUND}{encoded}\">Edit and run</a>"
        );
        self.example(name, &code, &link)
    }

    fn example_source(&self, name: &str) -> Result<String> {
        let examples = self.products.workspace.examples();
        files::read(examples.get(name).context("unknown example")?)
    }

    fn example(&self, name: &str, code: &str, link: &str) -> Result<String> {
        let output = self.output(
            &format!("cargo run --example {name}"),
            self.products.program(name)?,
        )?;
        let inside =
            bar("Complete program", link) + &fence("rust", code) + "\n" + &output;
        Ok(div("code program", &inside))
    }

    pub(super) fn command(
        &mut self,
        line: &str,
        should_succeed: bool,
    ) -> Result<String> {
        let folder = match &mut self.command_folder {
            Some(folder) => folder,
            empty => {
                let folder = tempfile::tempdir()?;
                let data = self.products.workspace.library().join("data");
                files::copy_folder(&data, folder.path())?;
                empty.insert(folder)
            }
        };
        let words = shell_words(line)?;
        let (name, arguments) = words.split_first().context("it names no command")?;
        let binary = self.products.built.binary(name)?;
        let run = Run::of(Command::new(binary).args(arguments), folder.path())?;
        let outcome = if run.succeeded { "succeeded" } else { "failed" };
        ensure!(
            run.succeeded == should_succeed,
            "the command {outcome}\n{}",
            run.printed
        );
        let inside = bar("Command", "")
            + &fence("text", line)
            + "\n"
            + &self.output("", &run)?;
        Ok(div("code command", &inside))
    }

    fn output(&self, command: &str, run: &Run) -> Result<String> {
        let mut inside = bar("Output", &format!("<samp>{command}</samp>"));
        if !run.printed.trim().is_empty() {
            inside += &fence("text", &run.printed);
        }
        for (name, svg) in &run.pictures {
            // Two runs may write different pictures under one name.
            let address = format!("{GENERATED}/{}-{name}", cache::digest(svg));
            files::write(&self.src.join(&address), svg)?;
            let alt = escape(&format!("The picture written to {name}"));
            inside += &format!(
                "\n<div class=\"picture\"><img src=\"{address}\" alt=\"{alt}\"></div>\n"
            );
        }
        // Wrapping suits sentences, but would scramble a table.
        let has_columns = run.printed.lines().any(|line| line.trim().contains("  "));
        Ok(div(if has_columns { "output" } else { "output sentences" }, &inside))
    }
}

#[cfg(test)]
mod tests {
    use super::shell_words;

    #[test]
    fn a_quoted_formula_is_one_argument() {
        let words =
            shell_words(r#"fit 'log(y) ~ `a b` * factor(c, "x")' --missing ''"#);
        let formula = r#"log(y) ~ `a b` * factor(c, "x")"#;
        assert_eq!(words.unwrap(), ["fit", formula, "--missing", ""]);
    }

    #[test]
    fn a_line_that_a_shell_would_read_otherwise_is_refused() {
        let refusal = |line| shell_words(line).unwrap_err().to_string();
        assert!(refusal("fit 'y ~ x").contains("not closed"));
        assert!(refusal("fit --weights 1/sqrt(x)").contains("`(`"));
        assert!(refusal(r#"fit "y ~ `a b`""#).contains("put it in quotes"));
    }
}
