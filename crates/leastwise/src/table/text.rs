//! When two spellings are the same cell, name or level.

use unicode_normalization::UnicodeNormalization;

/// Marks that come along with pasted or right-to-left text, and the padding of old programs.
fn is_invisible(c: char) -> bool {
    matches!(c, '\0' | '\u{1a}' | '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// `cell` without the spaces and invisible characters around it. Most cells have none.
#[inline]
pub(super) fn trim(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => cell,
        _ => cell.trim_matches(|c: char| c.is_whitespace() || is_invisible(c)),
    }
}

/// `text` on one line, with single spaces, no invisible characters, and accents on their letters.
pub(super) fn tidy(text: &str) -> String {
    let text: String = text.chars().filter(|&c| !is_invisible(c)).nfc().collect();
    let is_gap = |c: char| c.is_whitespace() || c.is_control();
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    words.join(" ")
}

/// The letters of `text` in upper case.
pub(super) fn capitals(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_uppercase)
}

/// What is left of a name when the case and width of its letters do not matter.
pub(super) fn fold(name: &str) -> String {
    // With its accent taken apart, É sorts between E and F.
    let name: String = tidy(name).nfkd().collect();
    // NumPy and many instruments start a header with `#`.
    let bare = name.strip_prefix('#').filter(|rest| !rest.is_empty());
    // Going by way of capitals makes ß equal to SS.
    let letters = capitals(bare.unwrap_or(&name).trim_start());
    letters.flat_map(char::to_lowercase).collect()
}
