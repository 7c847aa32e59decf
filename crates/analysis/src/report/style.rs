//! Writing a report as plain text, Markdown, CSV or LaTeX. Users' text stays text in each.

use std::borrow::Cow;

use leastwise::Summary;
use leastwise::format::{aligned, is_numeric_column};

use super::{Document, Part};

/// An equation is broken into lines of about this many characters.
const WIDTH: usize = 80;

/// How a report is written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Style {
    /// For a terminal.
    Text,
    /// With GitHub's tables.
    Markdown,
    /// The last main table alone. Coefficients are at full precision.
    Csv,
    /// A fragment that needs no package.
    Latex,
}

impl Document {
    /// The report's text, with no line end after it.
    pub fn write(&self, style: Style) -> String {
        let parts: Vec<String> = match style {
            Style::Text => self.0.iter().map(text).collect(),
            Style::Markdown => {
                self.typeset(&markdown_table, &|it| escape_markdown(it), "  \n")
            }
            Style::Latex => self.typeset(
                &latex_table,
                &|it| format!("\\noindent {}", escape_latex(it)),
                "\\par\n",
            ),
            Style::Csv => Vec::from_iter(self.0.iter().rev().find_map(csv)),
        };
        parts.join("\n\n")
    }

    /// Each table as `table` writes it, and each sentence as `line` does.
    pub fn typeset(
        &self,
        table: &dyn Fn(&[Vec<String>]) -> String,
        line: &dyn Fn(&str) -> String,
        line_break: &str,
    ) -> Vec<String> {
        let lines = |lines: &[String]| {
            Vec::from_iter(lines.iter().map(|it| line(&it.replace("\n ", ""))))
                .join(line_break)
        };
        let part = |part: &Part| match part {
            Part::Lines(all) => vec![lines(all)],
            Part::Equation(equation) => vec![line(equation)],
            Part::Table { rows, .. } => vec![table(rows)],
            Part::Summary(summary) => {
                vec![table(&summary.table()), lines(&summary.measures())]
            }
        };
        self.0.iter().flat_map(part).collect()
    }
}

fn text(part: &Part) -> String {
    match part {
        Part::Lines(lines) => lines.join("\n"),
        Part::Equation(equation) => wrap(equation),
        Part::Table { rows, .. } => aligned(rows).join("\n"),
        Part::Summary(summary) => summary.to_string(),
    }
}

/// Breaks a long equation before a sign that is outside all brackets.
fn wrap(equation: &str) -> String {
    let (mut terms, mut depth) = (vec![String::new()], 0);
    for (at, c) in equation.char_indices() {
        depth += i32::from(c == '(') - i32::from(c == ')');
        if depth == 0
            && [" + ", " - "].iter().any(|sign| equation[at..].starts_with(sign))
        {
            terms.push(String::new());
        }
        terms.last_mut().expect("there is one").push(c);
    }
    let mut lines: Vec<String> = Vec::new();
    for term in terms {
        match lines.last_mut() {
            Some(line) if line.chars().count() + term.chars().count() <= WIDTH => {
                *line += &term
            }
            Some(_) => lines.push(format!("   {term}")),
            None => lines.push(term),
        }
    }
    lines.join("\n")
}

fn markdown_table(rows: &[Vec<String>]) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let mut lines = Vec::from_iter(
        rows.iter().map(|row| line(row.iter().map(|it| escape_markdown(it)).collect())),
    );
    let rule = |k| if is_numeric_column(rows, k) { "--:" } else { "---" }.to_owned();
    lines.insert(1, line((0..rows[0].len()).map(rule).collect()));
    lines.join("\n")
}

fn escape_markdown(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '#' | '&' | '~'
        | '$' | '^' | '!' | '@' => format!("\\{c}"),
        _ if c.is_control() => " ".into(),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}

fn latex_table(rows: &[Vec<String>]) -> String {
    let columns: String = (0..rows[0].len())
        .map(|k| if is_numeric_column(rows, k) { 'r' } else { 'l' })
        .collect();
    let cell = |cell: &String| match (
        cell.parse::<f64>().is_ok_and(f64::is_finite),
        cell.split_once('e'),
    ) {
        (true, Some((digits, power))) => format!("${digits} \\times 10^{{{power}}}$"),
        (true, None) => format!("${cell}$"),
        _ => escape_latex(cell),
    };
    let line = |row: &Vec<String>| {
        Vec::from_iter(row.iter().map(cell)).join(" & ") + " \\\\\n"
    };
    let (header, body) =
        (line(&rows[0]), String::from_iter(rows[1..].iter().map(line)));
    format!(
        "\\noindent\\begin{{tabular}}{{{columns}}}\n\\hline\n{header}\\hline\n{body}\\hline\n\\end{{tabular}}"
    )
}

fn escape_latex(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        // After `\\`, a bare bracket or star would be read as an argument.
        '[' | ']' | '*' => format!("{{{c}}}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' | '>' | '|' => format!("${c}$"),
        'λ' => "$\\lambda$".into(),
        _ if c.is_control() => " ".into(),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}

fn csv(part: &Part) -> Option<String> {
    let rows = match part {
        Part::Table { rows, is_main: true } => rows.clone(),
        Part::Summary(summary) => full_precision(summary),
        _ => return None,
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in &rows {
        writer
            .write_record(row.iter().map(|cell| spreadsheet_safe(cell.as_bytes())))
            .ok()?;
    }
    Some(String::from_utf8(writer.into_inner().ok()?).ok()?.trim_end().into())
}

fn full_precision(summary: &Summary) -> Vec<Vec<String>> {
    let row = |j: usize| {
        let [low, high] = summary.intervals[j].map_or([None; 2], |ends| ends.map(Some));
        let values = [
            Some(summary.coefficients[j]),
            summary.std_errors[j],
            low,
            high,
            summary.t_values[j],
            summary.p_values[j],
        ];
        let values = values
            .map(|value| value.map_or(String::new(), |value| format!("{value:?}")));
        [summary.terms[j].clone()].into_iter().chain(values).collect()
    };
    let header = [
        "term",
        "estimate",
        "std_error",
        "conf_low",
        "conf_high",
        "t_value",
        "p_value",
    ];
    [header.map(String::from).to_vec()]
        .into_iter()
        .chain((0..summary.terms.len()).map(row))
        .collect()
}

/// A spreadsheet would run a cell such as `=A1` as a formula, unless an apostrophe comes first.
pub fn spreadsheet_safe(cell: &[u8]) -> Cow<'_, [u8]> {
    let is_in_number = |c: char| !c.is_alphabetic() && !"+-*/^&=()|!\"@".contains(c);
    let is_formula = || {
        let text = String::from_utf8_lossy(cell);
        let text = text.trim_start_matches(|c: char| {
            c.is_whitespace()
                || c.is_control()
                || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
        });
        match text.strip_prefix(['+', '-']) {
            Some(rest) => {
                !rest.chars().all(is_in_number)
                    && !text.replace(',', ".").trim().parse().is_ok_and(f64::is_finite)
            }
            None => text.starts_with(['=', '@', '＝', '＋', '－', '＠']),
        }
    };
    if cell.first().is_some_and(|first| !first.is_ascii_alphanumeric()) && is_formula()
    {
        Cow::Owned([b"'", cell].concat())
    } else {
        Cow::Borrowed(cell)
    }
}
