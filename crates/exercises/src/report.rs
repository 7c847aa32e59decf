//! Puts verdicts into words.

use crate::attempt::Attempt;
use crate::catalogue::Exercise;
use crate::check::Question;
use crate::verdict::{Cause, Verdict};
use leastwise_harness::exchange::{Ending, STUDENT_FILE};
use leastwise_harness::value::ToValue;
use std::path::PathBuf;
use textwrap::{Options, fill, indent};

const WIDTH: usize = 80;
const MOST_LINES: usize = 12;

/// The verdict on one file.
pub struct Mark {
    pub exercise: &'static Exercise,
    pub file: PathBuf,
    pub verdict: Verdict,
}

impl Mark {
    pub fn heading(&self) -> String {
        let (number, name) = (self.exercise.number(), self.exercise.name);
        let (status, file) = (self.verdict.status(), self.file.display());
        format!("Exercise {number}, {name}: {status}\n{file}")
    }

    /// What happened, and what to do about it.
    pub fn message(&self) -> String {
        let message = match &self.verdict {
            Verdict::Passed => "Right on every input.".to_owned(),
            Verdict::Missing => "There is no such file.".to_owned(),
            Verdict::Unreadable(why) => format!("The file cannot be read: {why}."),
            Verdict::Refused(why) => format!("The file was not run.\n{why}"),
            Verdict::NotStarted => paragraph(
                "The task is at the top of that file. Replace `todo!()` with your \
                 answer, save, and run this command again.",
            ),
            Verdict::DoesNotCompile(errors) => self.compile_errors(errors),
            Verdict::Failed { question, attempt, cause } => {
                failure(question, attempt, cause)
            }
        };
        let file = self.file.display().to_string();
        message.replace(STUDENT_FILE, &file).replace(is_terminal_code, "\u{fffd}")
    }

    fn compile_errors(&self, errors: &str) -> String {
        let mut parts = vec![errors.trim_end().to_owned()];
        if errors.contains("call(yours::") {
            parts.push(paragraph(&format!(
                "The checker could not call your function. It must be `pub fn {}`, with \
                 the argument and return types that the chapter shows.",
                self.exercise.name
            )));
        }
        if errors.contains("ScalarOperand") {
            parts.push(paragraph(
                "`ScalarOperand` means that ndarray has no arithmetic for this pair of \
                 types. If both are arrays, make the left one an array of its own, as in \
                 `y.to_owned() - &other`. If one is a whole number, add `as f64`.",
            ));
        }
        parts.join("\n\n")
    }
}

fn is_terminal_code(c: char) -> bool {
    c.is_control() && !"\n\t".contains(c)
}

pub fn paragraph(text: &str) -> String {
    fill(text, WIDTH)
}

fn failure(question: &Question, attempt: &Attempt, cause: &Cause) -> String {
    let mut table = Vec::new();
    for (index, argument) in question.given().enumerate() {
        table.push(row(if index == 0 { "given" } else { "" }, &argument));
    }
    table.push(row("expected", &question.expected.to_string()));
    match &attempt.ending {
        Ending::Returned(value) => table.push(row("but got", &value.to_string())),
        Ending::Panicked { message, place } => {
            table.push(row("panicked", message));
            // Not wrapped, so that an editor can follow it.
            table.extend(place.iter().map(|place| format!("  {:<10}{place}", "at")));
        }
        Ending::TimedOut => {
            table.push(row("but got", "no answer in the time allowed"));
        }
        Ending::Stopped(status) => {
            table.push(row("but got", &format!("no answer ({status})")));
        }
    }

    let mut parts = vec![table.join("\n")];
    if !attempt.printed.trim().is_empty() {
        let printed = indent(&shortened(attempt.printed.trim_matches('\n')), "  | ");
        parts.push(format!("It printed:\n{printed}"));
    }
    parts.push(paragraph(&advice(attempt, cause)));
    parts.join("\n\n")
}

fn row(label: &str, text: &str) -> String {
    let (first, rest) = (format!("  {label:<10}"), " ".repeat(16));
    let options = Options::new(WIDTH).initial_indent(&first).subsequent_indent(&rest);
    shortened(&fill(text, options))
}

fn shortened(text: &str) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES.., ["…"]);
    }
    lines.join("\n")
}

fn advice(attempt: &Attempt, cause: &Cause) -> String {
    let advice = match (cause, &attempt.ending) {
        (Cause::Known(diagnosis), _) => &diagnosis.advice,
        (Cause::Factor(factor), _) => {
            return format!(
                "Every answer is {} times the right one. Look for a constant factor \
                 that is missing, or that should not be there.",
                factor.to_value()
            );
        }
        (Cause::NotFinite, _) => {
            "NaN or inf comes from dividing by zero, from the square root of a \
             negative number, or from a number that grew too large to store."
        }
        (Cause::Constant, _) => {
            "Your function gives the same answer whatever its input. It has to work \
             the answer out from its arguments."
        }
        (Cause::Unknown, Ending::Returned(_)) => {
            "Work this input through on paper and compare each step. Put `dbg!(&value);` \
             in your function, and the value will be shown here."
        }
        (Cause::Unknown, Ending::Panicked { .. }) => {
            "A panic stops the function before it can answer. The usual causes are an \
             index past the end (they run from 0 to len − 1), arrays whose shapes do \
             not fit, and `unwrap` on `None` or `Err`."
        }
        (Cause::Unknown, Ending::TimedOut) => {
            "Look for a loop that never ends: does its condition change each time round?"
        }
        (Cause::Unknown, Ending::Stopped(_))
            if attempt.printed.contains("overflow") =>
        {
            "The stack overflowed. Look for a function that calls itself without end."
        }
        (Cause::Unknown, Ending::Stopped(_))
            if attempt.printed.contains("memory allocation") =>
        {
            "It ran out of memory. Look for an array or a `Vec` that grows without end."
        }
        (Cause::Unknown, Ending::Stopped(_)) => {
            "The program ended before your function returned. Return the answer, and \
             do not call `exit` or `abort`."
        }
    };
    advice.to_owned()
}

/// A line for each chapter, and the total.
pub fn progress(marks: &[Mark]) -> String {
    let cell = |mark: &Mark| {
        let sign = match mark.verdict {
            Verdict::Passed => '✓',
            Verdict::NotStarted => '·',
            _ => '✗',
        };
        format!("{sign} {:>4} {:<24}", mark.exercise.number(), mark.exercise.name)
    };
    let mut text = String::new();
    for chapter in marks.chunk_by(|a, b| a.exercise.chapter() == b.exercise.chapter()) {
        text += chapter.iter().map(cell).collect::<String>().trim_end();
        text += "\n";
    }
    let solved = marks.iter().filter(|mark| mark.verdict.passed()).count();
    let all = marks.len();
    format!("{text}\n{solved} of {all} solved   (✓ solved, ✗ not yet, · not started)")
}
