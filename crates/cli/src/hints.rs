//! The library's refusals name no option. This adds the one that would help.

use anyhow::anyhow;
use leastwise::Error;
use leastwise::table::{Fault, TableError};

/// What a file is read for.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    /// To be fitted or described, with this `--target` if there is one.
    First(Option<&'a str>),
    /// To be scored or predicted for, when its columns are already settled.
    Later,
}

pub fn with_hint(error: &Error, role: Role) -> anyhow::Error {
    match hint(error, role) {
        Some(hint) => anyhow!("{error} ({hint})"),
        None => anyhow!("{error}"),
    }
}

fn hint(error: &Error, role: Role) -> Option<&'static str> {
    match error {
        Error::Table(error) => hint_for_file(error, role),
        Error::Uncontested { .. } => Some(
            "more folds, shuffled, may mend this; or leave that candidate out of the list",
        ),
        Error::DependentColumn { .. } => Some(
            "--exclude leaves a column out, and --ridge auto --standardize chooses a penalty",
        ),
        _ => None,
    }
}

fn hint_for_file(
    TableError { column, fault, .. }: &TableError,
    role: Role,
) -> Option<&'static str> {
    let is_target = |target: &str| {
        column
            .as_ref()
            .is_none_or(|it| target.trim().to_uppercase() == it.to_uppercase())
    };
    Some(match (&**fault, role) {
        (Fault::Blank | Fault::Missing(_) | Fault::Gaps { .. }, Role::Later) => {
            "--drop-missing drops such rows, and a model fitted with --fill fills their features"
        }
        (Fault::Blank | Fault::Missing(_) | Fault::Gaps { .. }, _) => {
            "--drop-missing drops such rows, --fill fills gaps in features, and --missing says which words are gaps"
        }
        (Fault::AllDropped, Role::First(_)) => {
            "--exclude leaves columns out, and --fill fills their gaps"
        }
        (Fault::UnseenLevel { .. }, _) => {
            "a model fitted with --fill gives a new level the average of the others"
        }
        (Fault::NotUtf8(_), _) => {
            "--encoding windows-1252 reads Excel's plain CSV from western Europe and the Americas"
        }
        (Fault::AmbiguousMark { .. }, _) => "--decimal . or --decimal , says which",
        (Fault::NoHeader | Fault::ShortRow { .. } | Fault::LongRow { .. }, _) => {
            "--header-line says where the header is"
        }
        (Fault::NoFeatures, _) => {
            "a text column is used only if --features or a formula names it"
        }
        (
            Fault::NumberAmongText(_) | Fault::LevelCase(..) | Fault::LevelSpelling(..),
            _,
        ) => "--categorical takes a column's values as labels, exactly as they are",
        (Fault::NotANumber(_) | Fault::NotPlain(_), Role::First(target))
            if !target.is_some_and(is_target) =>
        {
            "--missing names words that mean a gap; a feature can also be left out, or made --categorical"
        }
        (Fault::NotANumber(_), _) => "--missing names words that mean a gap",
        _ => return None,
    })
}
