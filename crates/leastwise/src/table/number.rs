//! Numbers as people write them: `-1.5`, `2,5`, `$1,250.50`, `17.550,00 €`, `5.1%`.

use super::cell::{Cell, Class};

const MINUS: [char; 3] = ['-', '−', '–'];

/// The number in `text`. One such as `1,250` is given as if its mark were a decimal one.
#[inline]
pub(super) fn read(text: &str) -> Option<Cell<'_>> {
    match text.parse().ok().or_else(|| with_decimal_comma(text)) {
        Some(value) => Some(Cell { class: class_of(text), value, symbol: "" }),
        None => read_adorned(text),
    }
}

/// A whole file may be written like `2,5`, so this allocates nothing.
fn with_decimal_comma(text: &str) -> Option<f64> {
    let comma = text.bytes().position(|b| b == b',')?;
    let mut buffer = [0; 64];
    let respelt = buffer.get_mut(..text.len())?;
    respelt.copy_from_slice(text.as_bytes());
    respelt[comma] = b'.';
    str::from_utf8(respelt).ok()?.parse().ok()
}

/// What the digits of a number with at most one mark show about that mark.
#[inline]
fn class_of(number: &str) -> Class {
    let digits = number.strip_prefix(['-', '+']).unwrap_or(number).as_bytes();
    let Some(at) = digits.iter().position(|b| matches!(b, b'.' | b',')) else {
        return if digits.len() == 3 { Class::Hundreds } else { Class::Whole };
    };
    let could_be_thousands = (1..=3).contains(&at)
        && digits.len() == at + 4
        && digits[0] != b'0'
        && digits[at + 1..].iter().all(u8::is_ascii_digit);
    match (digits[at], could_be_thousands) {
        (b'.', false) => Class::Point,
        (b'.', true) => Class::DoubtfulPoint,
        (_, false) => Class::Comma,
        (_, true) => Class::DoubtfulComma,
    }
}

/// Digits with a sign before them, and a currency or a per cent sign on either side.
fn read_adorned(text: &str) -> Option<Cell<'_>> {
    let end = text.bytes().rposition(|b| b.is_ascii_digit())? + 1;
    let start =
        text.bytes().position(|b| b.is_ascii_digit() || b == b'.' || b == b',')?;
    let (before, after) = (&text[..start], &text[end..]);
    // Accountants put a loss in brackets.
    let is_loss = before.contains('(') && after.contains(')');
    let is_sign = |c: char| MINUS.contains(&c) || c == '+' || (is_loss && c == '(');
    let left = before.trim_matches(|c: char| is_sign(c) || c.is_whitespace());
    let right =
        after.trim_matches(|c: char| (is_loss && c == ')') || c.is_whitespace());
    let symbol = if left.is_empty() { right } else { left };
    let is_plain = symbol.is_empty() && before.chars().all(is_sign);
    if before.matches(is_sign).count() > 1
        || !(is_plain || is_symbol(symbol) && (left.is_empty() || right.is_empty()))
    {
        return None;
    }
    let (mut class, mut size) = read_digits(&text[start..end])?;
    // `(2)` may be a footnote, and `(0.12)` a standard error.
    if is_loss && is_plain && !matches!(class, Class::CommaGroups | Class::PointGroups)
    {
        return None;
    }
    // Where these currencies come first, decimals are marked by points.
    if class == Class::DoubtfulComma && matches!(left, "$" | "£" | "¥" | "₹") {
        (class, size) = (Class::CommaGroups, (size * 1e3).round());
    }
    let value = if is_loss || before.contains(MINUS) { -size } else { size };
    Some(Cell { class, value, symbol })
}

/// Whether `text` is a per cent sign or a currency, such as `€`, `US$` or `CHF`.
fn is_symbol(text: &str) -> bool {
    const NAMES: [&str; 9] = ["%", "％", "EUR", "USD", "GBP", "CHF", "kr", "zł", "Kč"];
    let mut sign = text.trim_start_matches(|c: char| c.is_ascii_uppercase()).chars();
    let is_currency = |c| matches!(c, '$' | '¢'..='¥' | '₠'..='₿' | '￥' | '円' | '元');
    NAMES.contains(&text)
        || sign.next().is_some_and(is_currency) && sign.next().is_none()
}

/// A number with no sign, perhaps with a decimal comma or with its thousands set apart.
fn read_digits(digits: &str) -> Option<(Class, f64)> {
    if let Some(value) = digits.parse().ok().or_else(|| with_decimal_comma(digits)) {
        return Some((class_of(digits), value));
    }
    let mut marks = digits.chars().filter(|c| !c.is_ascii_digit());
    let grouping = marks.next().filter(|&c| c.is_whitespace() || ".,'’".contains(c))?;
    let decimal = marks.next_back().filter(|&c| c != grouping && ".,".contains(c));
    let parts = decimal.and_then(|mark| digits.rsplit_once(mark));
    let (whole, fraction) = parts.unwrap_or((digits, ""));

    let groups: Vec<&str> = whole.split(grouping).collect();
    let [first, middle @ .., last] = &groups[..] else { return None };
    // India groups by twos above the first thousand: 12,50,000.
    let all_have = |length| middle.iter().all(|group| group.len() == length);
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && (all_have(3) || grouping == ',' && first.len() < 3 && all_have(2))
        && last.len() == 3;
    let class = match (grouping, decimal) {
        (',', _) => Class::CommaGroups,
        ('.', _) => Class::PointGroups,
        (_, Some('.')) => Class::Point,
        (_, Some(_)) => Class::Comma,
        (_, None) => Class::Whole,
    };
    let value = format!("{}.{fraction}", groups.concat()).parse().ok()?;
    is_grouped.then_some((class, value))
}

/// Whether `text` is digits with, at most, symbols before them and one unit after them.
pub(super) fn is_dressed(text: &str) -> bool {
    let in_number =
        |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,'’_".contains(c);
    let is_prefix = |c: char| !c.is_alphanumeric() && !"#<>≤≥".contains(c);
    let number = text.trim_start_matches(is_prefix);
    let unit = number.trim_start_matches(in_number);
    let digits = &number[..number.len() - unit.len()];
    // `#2`, `<25`, `2B`, `4WD` and `3rd` are labels, where `2 B`, `2.5B` and `4kg` are amounts.
    let is_label = digits.bytes().all(|b| b.is_ascii_digit())
        && (unit.starts_with(char::is_uppercase)
            || ["st", "nd", "rd", "th"].contains(&unit));
    !digits.is_empty()
        && !is_label
        && !unit.contains(|c: char| c.is_ascii_digit() || c.is_whitespace())
}
