//! Finding a column by its name, and what a name says about its column.

use super::column::is_garbled;
use super::text::{fold, tidy};
use crate::base::fault::{Fault, Result, TableError, excerpt, list};

/// A column's place in the file, and its name.
pub(super) type Named<'a> = (usize, &'a String);

/// Which of `columns` is called `name`, in that letter case or else in any.
pub(super) fn position(columns: &[Named], name: &str) -> Result<usize> {
    let matching = |is_match: &dyn Fn(&str) -> bool| -> Vec<usize> {
        let is_match = |&k: &usize| !columns[k].1.is_empty() && is_match(columns[k].1);
        (0..columns.len()).filter(is_match).collect()
    };
    let (exact, folded) = (tidy(name), fold(name));
    let mut found = matching(&|other| other == exact);
    if found.is_empty() {
        found = matching(&|other| fold(other) == folded);
    }
    match found[..] {
        [k] => Ok(k),
        [] => Err(unknown(columns, name)),
        [a, b, ..] if columns[a].1 == columns[b].1 => {
            let fault = Fault::DuplicateName(columns[a].0 + 1, columns[b].0 + 1);
            Err(fault.in_file().in_column(columns[a].1))
        }
        _ => {
            let matches = list(found.iter().map(|&k| columns[k].1));
            Err(Fault::AmbiguousName { name: exact, matches }.in_file())
        }
    }
}

fn unknown(columns: &[Named], name: &str) -> TableError {
    let names =
        || columns.iter().map(|&(_, name)| name).filter(|name| !name.is_empty());
    let name = excerpt(name);
    let folded = fold(&name);
    let distance = |other: &&String| {
        let other = fold(&excerpt(other));
        (!other.starts_with(&folded), strsim::osa_distance(&other, &folded))
    };
    let nearest = names().min_by_key(distance).map_or_else(String::new, |n| excerpt(n));
    let fault = match names().find(|name| is_garbled(name)) {
        Some(garbled) if !name.is_ascii() => Fault::NotUtf8(excerpt(garbled)),
        _ if names().count() == 1 && fold(&nearest).contains(&folded) => {
            match nearest.contains([',', ';']) {
                true => Fault::QuotedRow(nearest),
                false => Fault::OneColumn { name, only: nearest },
            }
        }
        _ => {
            let nearest = Some(nearest).filter(|it| resembles(&fold(it), &folded));
            Fault::UnknownColumn {
                name,
                nearest: nearest.unwrap_or_default(),
                all: list(names()),
            }
        }
    };
    fault.in_file()
}

/// Whether one name starts the other, or they differ in at most half of their letters.
fn resembles(a: &str, b: &str) -> bool {
    let longest = a.chars().count().max(b.chars().count());
    a.starts_with(b) || b.starts_with(a) || 2 * strsim::osa_distance(a, b) <= longest
}

/// Whether `name` is like `Id`, `PassengerId`, `sample_no`, `rownames` or `Unnamed: 0`.
pub(super) fn is_like_identifier(name: &str) -> bool {
    const KEYS: [&str; 5] = ["id", "uid", "uuid", "identifier", "unnamed"];
    // These count only on their own, since a price index or an atomic number is data.
    const COUNTERS: &str = "row rowname rownames rownum names index idx key no nr num number \
        obs observation case record sample serial subject patient participant respondent \
        customer user";
    let is_counter = |word: &str| COUNTERS.split(' ').any(|counter| counter == word);
    let is_key = |word: &String| {
        KEYS.contains(&word.as_str()) || word.strip_suffix("id").is_some_and(is_counter)
    };
    let words = words(name);
    match &words[..] {
        // The readr package calls a column with no name `...1`.
        [] => name == "#" || name == "№" || name.starts_with("..."),
        [_, .., last] if last == "no" || last == "nr" => true,
        _ => words.iter().any(is_key) || words.iter().all(|word| is_counter(word)),
    }
}

/// The words of `name`, in lower case. A capital after a small letter starts a new one.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let same_word = |a: &char, b: &char| {
        a.is_alphabetic()
            && b.is_alphabetic()
            && !(a.is_lowercase() && b.is_uppercase())
    };
    let words = letters.chunk_by(same_word).filter(|word| word[0].is_alphabetic());
    words.map(|word| String::from_iter(word).to_lowercase()).collect()
}
