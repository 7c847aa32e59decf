//! Cutting a formula's text into names, numbers and signs.

use super::{Mistake, Operator};
use std::ops::Range;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Token {
    Number(f64),
    /// A column or a function.
    Name(String),
    /// A level, in quotation marks.
    Text(String),
    Operator(Operator),
    /// One of `~ ( ) , = .`.
    Mark(char),
    End,
}

/// Longer signs come before those that they start with.
const OPERATORS: [(&str, Operator); 14] = [
    ("**", Operator::Power),
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<", Operator::Below),
    (">", Operator::Above),
    ("+", Operator::Plus),
    ("-", Operator::Minus),
    ("−", Operator::Minus),
    ("*", Operator::Times),
    ("/", Operator::Over),
    (":", Operator::Colon),
    ("^", Operator::Power),
];

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

/// Whether `name` can be written without backticks.
pub(super) fn is_plain(name: &str) -> bool {
    matches!(first_token(name), Ok((Token::Name(read), _)) if read == name)
}

/// Each token with its place, and then [`Token::End`].
pub(super) fn tokens(text: &str) -> Result<Vec<(Token, Range<usize>)>, Mistake> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let (token, length) = first_token(rest).map_err(|message| {
            Mistake::at(&(start..start + first.len_utf8()), message)
        })?;
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

/// The token with which `text` starts, and its length in bytes.
fn first_token(text: &str) -> Result<(Token, usize), &'static str> {
    if let Some((sign, operator)) =
        OPERATORS.iter().find(|(sign, _)| text.starts_with(sign))
    {
        return Ok((Token::Operator(*operator), sign.len()));
    }
    let word = &text[..text.find(|c| !is_in_name(c)).unwrap_or(text.len())];
    let starts_with_digit =
        word.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit());
    match text.chars().next() {
        Some('`') => {
            quoted(text, '`').map(|(name, length)| (Token::Name(name), length))
        }
        Some(mark @ ('"' | '\'')) => {
            quoted(text, mark).map(|(level, length)| (Token::Text(level), length))
        }
        Some(mark @ ('~' | '(' | ')' | ',' | '=')) => Ok((Token::Mark(mark), 1)),
        _ if word == "." => Ok((Token::Mark('.'), 1)),
        _ if starts_with_digit => number(text, word),
        _ if !word.is_empty() => Ok((Token::Name(word.into()), word.len())),
        _ => Err(
            "this sign means nothing in a formula; put a name that holds it in backticks",
        ),
    }
}

fn number(text: &str, word: &str) -> Result<(Token, usize), &'static str> {
    let mut length = word.len();
    if word.ends_with(['e', 'E']) && text[length..].starts_with(['+', '-']) {
        length += 1 + text[length + 1..].bytes().take_while(u8::is_ascii_digit).count();
    }
    match text[..length].parse::<f64>() {
        Ok(value) if value.is_finite() => Ok((Token::Number(value), length)),
        _ => Err(
            "this is not a number; write * to multiply, or put a name that starts with a \
                  digit in backticks",
        ),
    }
}

/// The text between two marks, in which a backslash keeps the next character as it is.
fn quoted(text: &str, mark: char) -> Result<(String, usize), &'static str> {
    let (mut inside, mut chars) = (String::new(), text.char_indices().skip(1));
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => inside.extend(chars.next().map(|(_, next)| next)),
            _ if c == mark => return Ok((inside, at + 1)),
            _ => inside.push(c),
        }
    }
    Err("this quotation is never closed; end it with the same mark")
}

/// The reverse of [`quoted`].
pub(super) fn quote(text: &str, mark: char) -> String {
    format!(
        "{mark}{}{mark}",
        text.replace('\\', "\\\\").replace(mark, &format!("\\{mark}"))
    )
}
