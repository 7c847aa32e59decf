//! The library's refusals name no control. This adds the one that would help.

use leastwise::Error;
use leastwise::table::Fault;

use super::reading::{COLUMNS, DECIMAL, ENCODING, HEADER, MISSING};
use super::request::{FORMULA, GAPS};
use crate::Figure;

pub fn refusal(error: &Error) -> Figure {
    match error {
        Error::Formula { formula, .. } if formula.is_empty() => {
            Figure::refusal(format!(
                "Under “{FORMULA}”, write a column of numbers, a tilde and the features, as in \
             `rent ~ area + floor`. If “{COLUMNS}” lacks them, check “{HEADER}”."
            ))
        }
        Error::Table(refused) => {
            let figure = Figure::refusal(sentence(&error.to_string()));
            hint(&refused.fault).into_iter().fold(figure, Figure::note)
        }
        _ => Figure::refusal(sentence(&error.to_string())),
    }
}

/// A message with a capital letter and a full stop. Any lines after the first are left alone.
pub fn sentence(message: &str) -> String {
    let (first, rest) = message.split_at(message.find('\n').unwrap_or(message.len()));
    let mut letters = first.chars();
    let capital = String::from_iter(letters.next().map(|it| it.to_ascii_uppercase()));
    let stop = if first.ends_with(['.', '?', '…']) { "" } else { "." };
    format!("{capital}{}{stop}{rest}", letters.as_str())
}

fn hint(fault: &Fault) -> Option<String> {
    let labels = format!(
        "A column ticked under “{COLUMNS}” is read as labels, exactly as written."
    );
    Some(match fault {
        Fault::Blank | Fault::Missing(_) | Fault::Gaps { .. } => {
            format!("“{GAPS}” can drop such rows, or fill the gaps in features.")
        }
        Fault::AllDropped => format!("“{GAPS}” can fill the gaps in features instead."),
        Fault::NotUtf8(_) => format!(
            "Under “{ENCODING}”, Western reads Excel's plain CSV from western Europe and the \
             Americas."
        ),
        Fault::AmbiguousMark { .. } | Fault::OtherMark { .. } => {
            format!("“{DECIMAL}” says which it is.")
        }
        Fault::NoHeader
        | Fault::NoRows
        | Fault::ShortRow { .. }
        | Fault::LongRow { .. } => {
            format!("If another line names the columns, pick it under “{HEADER}”.")
        }
        Fault::NumberAmongText(_) | Fault::LevelCase(..) | Fault::LevelSpelling(..) => {
            labels
        }
        Fault::NotANumber(_) | Fault::NotPlain(_) => {
            format!("If it means a gap, add it to “{MISSING}”. {labels}")
        }
        Fault::NotInFormula => {
            format!("Name it under “{FORMULA}”, or untick it under “{COLUMNS}”.")
        }
        _ => return None,
    })
}
