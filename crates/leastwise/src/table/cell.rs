//! What one cell holds, before the rest of its column is known.

use super::text::trim;
use super::{date, number};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Class {
    /// A number that says nothing about the others.
    Whole,
    /// `950`, which is what stands beside numbers that have thousands separators.
    Hundreds,
    /// `2.5`, which shows that points mark decimals.
    Point,
    /// `2,5`, which shows that commas do.
    Comma,
    /// `1.250,5` or `1.250.000`, which show that points mark thousands.
    PointGroups,
    /// `1,250.5` or `1,250,000`, which show that commas do.
    CommaGroups,
    /// `1.250`, which can be read in two ways.
    DoubtfulPoint,
    /// `1,250`, likewise.
    DoubtfulComma,
    /// A number with something unknown added: `12 kg`, `~5`.
    Dressed,
    /// A date that can be read in one way, and says nothing about the others.
    Date,
    DayFirst,
    MonthFirst,
    /// `01/02/2024`.
    EitherOrder,
    /// Like a date, but no certain day: `31/02/2024`, `10:30`, `3-Jan`.
    UnclearDate,
    /// True or false.
    Truth,
    Word,
    /// `-` or `inf`: a gap among numbers, but a level among words.
    Placeholder,
    Gap,
}

impl Class {
    pub const COUNT: usize = Self::Gap as usize + 1;
    pub const NUMBERS: [Self; 8] = [
        Self::Whole,
        Self::Hundreds,
        Self::Point,
        Self::Comma,
        Self::PointGroups,
        Self::CommaGroups,
        Self::DoubtfulPoint,
        Self::DoubtfulComma,
    ];
    pub const DATES: [Self; 5] = [
        Self::Date,
        Self::DayFirst,
        Self::MonthFirst,
        Self::EitherOrder,
        Self::UnclearDate,
    ];

    pub fn is_number(self) -> bool {
        self as usize <= Self::DoubtfulComma as usize
    }

    /// Whether it is a number or a date, which names and notes seldom are.
    pub fn is_value(self) -> bool {
        self.is_number() || Self::DATES.contains(&self)
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Word | Self::Dressed | Self::Truth)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub class: Class,
    /// NaN unless it is a number, a date, true or false.
    pub value: f64,
    /// A number's currency or per cent sign.
    pub symbol: &'a str,
}

impl Cell<'_> {
    fn of(class: Class) -> Self {
        Self { class, value: f64::NAN, symbol: "" }
    }
}

/// Reads cells, knowing what marks a gap.
pub(super) struct Lexicon {
    /// The user's words for a gap, in place of the usual ones.
    words: Option<Vec<String>>,
    /// Those that are numbers, so that `-999` covers `-999.0`.
    codes: Vec<f64>,
}

impl Lexicon {
    pub fn new(missing: Option<&[String]>) -> Self {
        let words: Option<Vec<String>> =
            missing.map(|words| words.iter().map(|word| trim(word).into()).collect());
        let numbers = words.iter().flatten().filter_map(|word| number::read(word));
        Self { codes: numbers.map(|code| code.value).collect(), words }
    }

    /// What the trimmed `text` looks like.
    #[inline]
    pub fn read<'a>(&self, text: &'a str) -> Cell<'a> {
        match number::read(text) {
            Some(cell) if self.codes.contains(&cell.value) => Cell::of(Class::Gap),
            Some(cell) if cell.value.is_finite() => cell,
            _ if self.is_gap(text) => Cell::of(Class::Gap),
            Some(_) => Cell::of(Class::Placeholder),
            None => self.read_text(text),
        }
    }

    /// `text` as a level, whatever it looks like.
    pub fn read_label(&self, text: &str) -> Cell<'static> {
        let is_code =
            || number::read(text).is_some_and(|n| self.codes.contains(&n.value));
        let is_gap = self.is_gap(text) || !self.codes.is_empty() && is_code();
        Cell::of(if is_gap { Class::Gap } else { Class::Word })
    }

    fn read_text(&self, text: &str) -> Cell<'static> {
        const TRUTHS: [[&str; 2]; 4] = [
            ["false", "true"],
            ["falsch", "wahr"],
            ["faux", "vrai"],
            ["falso", "verdadero"],
        ];
        let mut truths = TRUTHS.as_flattened().iter();
        if let Some(k) = truths.position(|word| word.eq_ignore_ascii_case(text)) {
            Cell { value: (k % 2) as f64, ..Cell::of(Class::Truth) }
        } else if self.words.is_none() && is_placeholder(text) {
            Cell::of(Class::Placeholder)
        } else if !text.bytes().any(|b| b.is_ascii_digit()) {
            Cell::of(Class::Word)
        } else if let Some((class, value)) = date::read(text) {
            Cell { value, ..Cell::of(class) }
        } else {
            Cell::of(if number::is_dressed(text) {
                Class::Dressed
            } else {
                Class::Word
            })
        }
    }

    fn is_gap(&self, text: &str) -> bool {
        const USUAL: [&str; 11] = [
            "NA", "N/A", "N.A.", "NaN", "<NA>", "null", "\\N", "?", ".", "#N/A", "#NV",
        ];
        match &self.words {
            _ if text.is_empty() => true,
            Some(words) => words.iter().any(|word| word == text),
            None => {
                USUAL.iter().any(|word| word.eq_ignore_ascii_case(text))
                    || text.ends_with(['!', '?']) && is_spreadsheet_error(text)
            }
        }
    }
}

/// Dashes or dots alone, pandas' missing date, or what may be a spreadsheet's error.
fn is_placeholder(text: &str) -> bool {
    text.chars().all(|c| "-−–—.…".contains(c))
        || text == "NaT"
        || is_spreadsheet_error(text)
}

/// `#DIV/0!`, `#SPILL!`, `#N/D` and their like, in any language.
fn is_spreadsheet_error(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|name| {
        name.contains(char::is_uppercase) && !name.contains(char::is_lowercase)
    })
}
