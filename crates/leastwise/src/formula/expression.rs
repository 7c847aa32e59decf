//! A formula as a tree. The same tree is read as arithmetic on the left and inside functions,
//! and as a list of terms elsewhere.

use super::Mistake;
use super::token::{is_plain, quote};
use std::fmt;
use std::ops::Range;

#[derive(Debug, Clone)]
pub(crate) struct Expression {
    pub form: Form,
    /// Where it stands in the text.
    pub place: Range<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Form {
    Number(f64),
    Column(String),
    Level(String),
    /// `.`
    Others,
    Negative(Box<Expression>),
    Brackets(Box<Expression>),
    /// A function, its argument, and its setting if it has one.
    Call(Function, Box<Expression>, Option<Box<Expression>>),
    /// Operators of equal rank, taken from left to right. A long sum makes no deep tree.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Operator {
    Below,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Above,
    Plus,
    Minus,
    Times,
    Over,
    Colon,
    Power,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Function {
    AsIs,
    Log,
    Log2,
    Log10,
    Log1p,
    Exp,
    Sqrt,
    Abs,
    Sin,
    Cos,
    Year,
    Month,
    Weekday,
    Factor,
    Poly,
    NaturalSpline,
    BSpline,
}

impl Function {
    /// Of two names for one function, the first is printed.
    pub(super) const NAMES: [(&str, Self); 19] = [
        ("I", Self::AsIs),
        ("log", Self::Log),
        ("log2", Self::Log2),
        ("log10", Self::Log10),
        ("log1p", Self::Log1p),
        ("exp", Self::Exp),
        ("sqrt", Self::Sqrt),
        ("abs", Self::Abs),
        ("sin", Self::Sin),
        ("cos", Self::Cos),
        ("year", Self::Year),
        ("month", Self::Month),
        ("weekday", Self::Weekday),
        ("factor", Self::Factor),
        ("C", Self::Factor),
        ("as.factor", Self::Factor),
        ("poly", Self::Poly),
        ("ns", Self::NaturalSpline),
        ("bs", Self::BSpline),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES
            .iter()
            .find(|(_, function)| *function == self)
            .map_or("", |pair| pair.0)
    }

    /// Whether it makes levels, and not numbers.
    pub fn makes_levels(self) -> bool {
        matches!(self, Self::Factor | Self::Month | Self::Weekday)
    }

    /// Whether it makes several columns.
    pub(super) fn makes_columns(self) -> bool {
        matches!(self, Self::Poly | Self::NaturalSpline | Self::BSpline)
    }
}

impl Expression {
    pub fn column(name: &str) -> Self {
        Self { form: Form::Column(name.into()), place: 0..0 }
    }

    /// Without the brackets and the `I()` around the whole of it.
    pub fn bare(&self) -> &Self {
        match &self.form {
            Form::Brackets(inner) | Form::Call(Function::AsIs, inner, _) => {
                inner.bare()
            }
            _ => self,
        }
    }

    /// The column's name, if it is nothing but a column.
    pub fn as_column(&self) -> Option<&str> {
        match &self.bare().form {
            Form::Column(name) => Some(name),
            _ => None,
        }
    }

    /// The level that it spells, as in `"north"` or `3`.
    pub fn as_level(&self) -> Option<String> {
        match &self.form {
            Form::Level(level) => Some(level.clone()),
            Form::Number(value) => Some(value.to_string()),
            _ => None,
        }
    }

    /// What its column is called in a summary.
    pub fn name(&self) -> String {
        self.as_column().map_or_else(|| self.to_string(), String::from)
    }

    fn children(&self) -> Vec<&Self> {
        match &self.form {
            Form::Negative(inner) | Form::Brackets(inner) | Form::Call(_, inner, _) => {
                vec![inner]
            }
            Form::Chain(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|pair| &pair.1)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Itself and everything inside it, in the order of the text.
    pub fn walk(&self) -> Vec<&Self> {
        [self]
            .into_iter()
            .chain(self.children().into_iter().flat_map(Self::walk))
            .collect()
    }

    /// The name of each column that it mentions, as often as it does.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.walk().into_iter().filter_map(|part| match &part.form {
            Form::Column(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// The same with each name as `spell` gives it.
    pub fn respelt(
        &self,
        spell: &impl Fn(&str) -> Result<String, String>,
    ) -> Result<Self, Mistake> {
        let inside = |inner: &Self| inner.respelt(spell).map(Box::new);
        let form = match &self.form {
            Form::Column(name) => {
                Form::Column(spell(name).map_err(|why| Mistake::at(&self.place, why))?)
            }
            Form::Negative(inner) => Form::Negative(inside(inner)?),
            Form::Brackets(inner) => Form::Brackets(inside(inner)?),
            Form::Call(function, inner, setting) => {
                Form::Call(*function, inside(inner)?, setting.clone())
            }
            Form::Chain(first, rest) => {
                let first = inside(first)?;
                let rest =
                    rest.iter().map(|(sign, next)| Ok((*sign, next.respelt(spell)?)));
                Form::Chain(first, rest.collect::<Result<_, _>>()?)
            }
            other => other.clone(),
        };
        Ok(Self { form, place: self.place.clone() })
    }

    /// Checks that it makes one column, of numbers or of levels.
    pub(super) fn check_variable(&self) -> Result<(), Mistake> {
        match &self.bare().form {
            Form::Call(function, inner, baseline) if function.makes_levels() => {
                match baseline.as_deref().filter(|it| it.as_level().is_none()) {
                    Some(it) => Err(Mistake::at(
                        &it.place,
                        "put the baseline in quotation marks",
                    )),
                    None => inner.check_variable(),
                }
            }
            _ if self.columns().next().is_none() => Err(Mistake::at(
                &self.place,
                "this names no column; put a name in backticks",
            )),
            _ => self.check_arithmetic(),
        }
    }

    /// Checks that it makes one number for each row.
    pub(super) fn check_arithmetic(&self) -> Result<(), Mistake> {
        let message = match &self.form {
            _ if self.as_test_of_level().is_some() => return Ok(()),
            Form::Others => {
                "`.` stands for many columns, so it can only be a term".into()
            }
            Form::Level(_) => {
                "quotation marks make a level; put a column's name in backticks".into()
            }
            Form::Call(function, ..)
                if function.makes_levels() || function.makes_columns() =>
            {
                format!(
                    "{}() can only be a term, or part of an interaction",
                    function.name()
                )
            }
            Form::Chain(_, rest) if rest[0].0 == Operator::Colon => {
                "`:` joins terms; write * to multiply numbers".into()
            }
            _ => {
                return self
                    .children()
                    .into_iter()
                    .try_for_each(Self::check_arithmetic);
            }
        };
        Err(Mistake::at(&self.place, message))
    }

    /// The column, whether it is to be equal, and the level, of a test such as `sex == "M"`.
    pub fn as_test_of_level(&self) -> Option<(&str, bool, &str)> {
        let Form::Chain(first, rest) = &self.form else { return None };
        match &rest[..] {
            [
                (
                    sign @ (Operator::Equal | Operator::Unequal),
                    Self { form: Form::Level(level), .. },
                ),
            ] => Some((first.as_column()?, *sign == Operator::Equal, level)),
            _ => None,
        }
    }
}

/// Two expressions are the same wherever they stand.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.form == other.form
    }
}

/// In one standard spelling, which reads back as the same tree.
impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.form {
            Form::Number(value) if (1e-5..1e16).contains(value) || *value == 0.0 => {
                value.fmt(f)
            }
            Form::Number(value) => write!(f, "{value:e}"),
            Form::Column(name) if is_plain(name) => f.write_str(name),
            Form::Column(name) => f.write_str(&quote(name, '`')),
            Form::Level(level) => f.write_str(&quote(level, '"')),
            Form::Others => f.write_str("."),
            Form::Negative(inner) => write!(f, "-{inner}"),
            Form::Brackets(inner) => write!(f, "({inner})"),
            Form::Call(function, inner, None) => {
                write!(f, "{}({inner})", function.name())
            }
            Form::Call(function, inner, Some(setting)) => {
                write!(f, "{}({inner}, {setting})", function.name())
            }
            Form::Chain(first, rest) => {
                first.fmt(f)?;
                rest.iter().try_for_each(|(sign, next)| write!(f, "{sign}{next}"))
            }
        }
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Below => " < ",
            Self::AtMost => " <= ",
            Self::Equal => " == ",
            Self::Unequal => " != ",
            Self::AtLeast => " >= ",
            Self::Above => " > ",
            Self::Plus => " + ",
            Self::Minus => " - ",
            Self::Times => " * ",
            Self::Over => " / ",
            Self::Colon => ":",
            Self::Power => "^",
        })
    }
}
