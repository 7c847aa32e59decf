//! Why a file was refused, and where.

use std::{fmt, io};

/// The most columns that a file may have.
pub const MAX_COLUMNS: usize = 20_000;
/// The most different values that a text feature may have.
pub const MAX_LEVELS: usize = 1_000;

pub(crate) type Result<T> = std::result::Result<T, TableError>;

/// A fault in a file, with its place.
#[derive(Debug, Clone, PartialEq)]
pub struct TableError {
    /// The line, counting from 1, if the fault lies on one.
    pub line: Option<usize>,
    /// The column's name, if the fault lies in one.
    pub column: Option<String>,
    /// What is wrong.
    pub fault: Box<Fault>,
}

/// What can be wrong with a file. The message of each says what to do about it.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its own description")]
pub enum Fault {
    #[error("{0}")]
    Io(String),
    #[error("the file is empty")]
    Empty,
    #[error("the file changed while it was being read; try again")]
    Changed,
    #[error(
        "the file is not plain text; open it in a spreadsheet and save it as CSV UTF-8"
    )]
    NotText,
    #[error("`{0}` is not in UTF-8; name the file's encoding, or save it as CSV UTF-8")]
    NotUtf8(String),
    #[error(
        "`{0}` is not an encoding; those of the web are known, such as windows-1252 or shift_jis"
    )]
    UnknownEncoding(String),
    #[error("`{0}` is not a decimal mark; give a point or a comma")]
    UnknownMark(char),
    #[error("the file is not a workbook that can be read ({0}); save it as CSV UTF-8")]
    Workbook(String),
    #[error("there is no sheet `{name}`; the sheets are {all}")]
    UnknownSheet { name: String, all: String },
    #[error("the file is not a workbook, so it has no sheet `{0}`")]
    NoSheets(String),
    #[error("no row starts here, among the first 1,000, so it cannot be the header")]
    NoSuchHeader,
    #[error("no row names the columns; add one above the numbers")]
    NoHeader,
    #[error("there are no rows under the header")]
    NoRows,
    #[error("every row has a missing cell, so none is left; use fewer columns")]
    AllDropped,

    #[error("there is no column `{name}`{} The columns are {all}", suggestion(nearest))]
    UnknownColumn { name: String, nearest: String, all: String },
    #[error(
        "there is no column `{name}`, only `{only}`; separate columns by commas, semicolons, \
         tabs, pipes or spaces"
    )]
    OneColumn { name: String, only: String },
    #[error(
        "quotation marks make one cell of `{0}`; put them around single cells, or remove them"
    )]
    QuotedRow(String),
    #[error(
        "`{name}` could be any of {matches}; give the name in its exact letter case"
    )]
    AmbiguousName { name: String, matches: String },
    #[error("columns {0} and {1} have the same name; rename one of them")]
    DuplicateName(usize, usize),
    #[error("it is asked for twice; a column can be the target or one feature")]
    UsedTwice,
    #[error("no column but the target holds numbers; name the features to use")]
    NoFeatures,

    #[error(
        "a quotation mark opens a cell and is never properly closed; close or remove it"
    )]
    OpenQuote,
    #[error("a ditto mark stands for the cell above; write that value out")]
    Ditto,
    #[error(
        "the row has {found} of the header's {expected} cells; complete it or delete it"
    )]
    ShortRow { found: usize, expected: usize },
    #[error(
        "the row has {found} cells but the header has {expected}; look for a stray separator, \
         such as a comma inside a number or in text without quotation marks"
    )]
    LongRow { found: usize, expected: usize },
    #[error(
        "the row is labelled `{0}`, so it is not an observation; delete it and any like it"
    )]
    TotalRow(String),
    #[error(
        "the row is the sum of other rows, so it is not an observation; delete it and any like it"
    )]
    SumRow,

    #[error("the cell is empty; fill it in or drop the row")]
    Blank,
    #[error("`{0}` is missing or not finite; fill it in or drop the row")]
    Missing(String),
    #[error("{first}. All the gaps: {counts}")]
    Gaps { first: Box<Fault>, counts: String },
    #[error(
        "{expression} has no finite value where {cells}; correct the row, or change the formula"
    )]
    NoValue { expression: String, cells: String },
    #[error("{0}() needs a column of dates, such as 2024-03-31")]
    NeedsDates(&'static str),
    #[error("the column holds {found}, but the one that was fitted held {needed}")]
    OtherKind { found: String, needed: String },
    #[error("the row's weight is {0}, but it must be at least 0")]
    NegativeWeight(f64),
    #[error("{0}")]
    InRow(String),
    #[error("no row has the baseline `{level}`; the levels are {known}")]
    NoSuchBaseline { level: String, known: String },
    #[error("it is said to be categorical, but the formula does not use it")]
    NotInFormula,
    #[error("`{0}` is not a number; correct it")]
    NotANumber(String),
    #[error(
        "`{0}` is text, where numbers are needed; code yes and no as 1 and 0, or use another column"
    )]
    TextColumn(String),
    #[error("`{0}` is not a plain number; write it with no units or other marks")]
    NotPlain(String),
    #[error("`{0}` and `{1}` are not in the same unit; write the whole column in one")]
    MixedUnits(String, String),
    #[error(
        "`{0}` has a symbol that the fitted rows lacked; write it in their unit, as a plain number"
    )]
    NewUnit(String),
    #[error(
        "the {mark} in `{cell}` could mark decimals or thousands; say which the decimal mark \
         is, or save the file with decimal points and no thousands separators"
    )]
    AmbiguousMark { cell: String, mark: &'static str },
    #[error(
        "`{cell}` does not have `{given}` as its decimal mark; correct one or the other"
    )]
    OtherMark { cell: String, given: char },
    #[error("`{0}` is a number in a column of text; correct one or the other")]
    NumberAmongText(String),
    #[error("`{0}` is not a whole date; write it as 2024-03-31 or 2024-03-31 14:30")]
    NotADate(String),
    #[error(
        "`{0}` could have its day or its month first, and no other date shows which; write \
         dates as 2024-03-31"
    )]
    AmbiguousDate(String),
    #[error(
        "`{0}` and `{1}` have day and month in different orders; write dates as 2024-03-31"
    )]
    MixedDates(String, String),
    #[error("`{0}` and `{1}` differ only in letter case; spell them alike")]
    LevelCase(String, String),
    #[error("`{0}` and `{1}` look like one level typed in two ways; spell them alike")]
    LevelSpelling(String, String),
    #[error(
        "every row holds `{0}`, so its effect cannot be measured; leave the column out"
    )]
    OneLevel(String),
    #[error("the model has never seen `{level}`; it knows {known}")]
    UnseenLevel { level: String, known: String },
    #[error(
        "this row has leverage 1: it alone determines a weight, so it cannot be left out; add \
         rows like it, drop the feature that singles it out, or add a ridge penalty"
    )]
    LeverageOne,

    #[error("there are more than {MAX_COLUMNS} columns; keep those that you need")]
    TooManyColumns,
    #[error(
        "the column has more than {MAX_LEVELS} different values, and each would need a weight; \
         group them or leave the column out"
    )]
    TooManyLevels,
    #[error("the row is longer than 16 MB; check that the file is CSV")]
    EndlessRow,
}

impl Fault {
    pub(crate) fn in_file(self) -> TableError {
        TableError { line: None, column: None, fault: Box::new(self) }
    }

    pub(crate) fn on_line(self, line: usize) -> TableError {
        TableError { line: Some(line), ..self.in_file() }
    }
}

impl TableError {
    pub(crate) fn in_column(self, name: &str) -> Self {
        Self { column: Some(name.into()), ..self }
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column.as_deref().map(excerpt)) {
            (Some(line), Some(name)) => write!(f, "line {line}, column `{name}`: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, Some(name)) => write!(f, "column `{name}`: ")?,
            (None, None) => {}
        }
        self.fault.fmt(f)
    }
}

impl std::error::Error for TableError {}

impl From<io::Error> for TableError {
    fn from(error: io::Error) -> Self {
        Fault::Io(error.to_string()).in_file()
    }
}

/// Enough of `text` to recognise it by, with nothing that a terminal would obey.
pub(crate) fn excerpt(text: &str) -> String {
    let mut shown = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = shown.by_ref().take(60).collect();
    if shown.next().is_some() { start + "…" } else { start }
}

/// The end of a sentence, which offers the `nearest` name unless that is empty.
fn suggestion(nearest: &str) -> String {
    if nearest.is_empty() { ".".into() } else { format!("; did you mean `{nearest}`?") }
}

/// The first few `names`, quoted.
pub(crate) fn list<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let mut names = names.into_iter().map(|name| format!("`{}`", excerpt(name)));
    let shown = names.by_ref().take(12).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
