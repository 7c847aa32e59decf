//! The cells of one column, kept so that they can still be read in any way that the rest allow.

use super::cell::{Cell, Class};
use crate::base::fault::{Fault, MAX_LEVELS, TableError, excerpt};
use std::collections::HashMap;

/// How many different texts are remembered. Several spellings may turn out to be one level.
const MAX_SPELLINGS: usize = 2 * MAX_LEVELS;

/// A cell, and the line that it is on.
#[derive(Clone)]
pub(super) struct Seen {
    pub line: usize,
    pub text: String,
}

impl Seen {
    pub fn fault(&self, fault: impl FnOnce(String) -> Fault) -> TableError {
        fault(excerpt(&self.text)).on_line(self.line)
    }
}

/// A text that may be a level, and what it is if it is not.
#[derive(Clone)]
pub(super) struct Spelling {
    pub text: String,
    class: Class,
    value: f64,
}

/// What an entry of [`Tally::values`] is.
#[derive(Clone, Copy, PartialEq)]
enum Tag {
    /// The value of a cell of this class.
    Value(Class),
    /// A place among the spellings.
    Spelling,
}

/// The tag of every value that can be read in only one way.
const CERTAIN: Tag = Tag::Value(Class::Whole);

#[derive(Clone, Default)]
pub(super) struct Tally {
    pub values: Vec<f64>,
    /// Stops at the last that is not [`CERTAIN`], so most columns of numbers have none.
    tags: Vec<Tag>,
    counts: [usize; Class::COUNT],
    firsts: [Option<Box<Seen>>; Class::COUNT],
    /// The first few currencies or per cent signs, or lack of one, and where each first stands.
    pub symbols: Vec<(String, Seen)>,
    pub spellings: Vec<Spelling>,
    places: HashMap<String, usize>,
    /// Labels may name clusters, so they are remembered however many there are.
    is_label: bool,
}

impl Tally {
    pub fn new(is_label: bool) -> Self {
        Self { is_label, ..Self::default() }
    }

    /// Adds `cell`, which is the reading of `text`.
    #[inline]
    pub fn add(&mut self, cell: Cell, text: &str, line: usize) {
        let Cell { class, value, symbol } = cell;
        let seen = || Seen { line, text: text.into() };
        if self.counts[class as usize] == 0 {
            self.firsts[class as usize] = Some(Box::new(seen()));
        }
        self.counts[class as usize] += 1;
        // Nothing is nothing in any currency.
        if class.is_number() && value != 0.0 {
            self.note_symbol(symbol, seen);
        }
        let is_never_level =
            class == Class::Gap || class.is_number() && symbol.is_empty();
        let (tag, value) = match is_never_level {
            true => (Tag::Value(class), value),
            false => self.spell(text, class, value),
        };
        self.push(tag, value);
    }

    #[inline]
    fn push(&mut self, tag: Tag, value: f64) {
        use Class::{DoubtfulComma, DoubtfulPoint, EitherOrder};
        if let Tag::Spelling | Tag::Value(DoubtfulPoint | DoubtfulComma | EitherOrder) =
            tag
        {
            self.tags.resize(self.values.len(), CERTAIN);
            self.tags.push(tag);
        }
        self.values.push(value);
    }

    #[inline]
    fn note_symbol(&mut self, symbol: &str, seen: impl FnOnce() -> Seen) {
        let is_same = |known: &str| known.bytes().eq(symbol.bytes());
        if self.symbols.len() < 2
            && !self.symbols.iter().any(|(known, _)| is_same(known))
        {
            self.symbols.push((symbol.into(), seen()));
        }
    }

    /// The place of `text` among the spellings or, if there is no room for it, its value.
    fn spell(&mut self, text: &str, class: Class, value: f64) -> (Tag, f64) {
        let place = match self.places.get(text) {
            Some(&place) => place,
            None if self.is_full() => {
                return (Tag::Value(class), value);
            }
            None => {
                self.places.insert(text.into(), self.spellings.len());
                self.spellings.push(Spelling { text: text.into(), class, value });
                self.spellings.len() - 1
            }
        };
        (Tag::Spelling, place as f64)
    }

    /// Adds the tally of the rows that come next.
    pub fn merge(&mut self, later: Self) {
        for (k, first) in later.firsts.into_iter().enumerate() {
            self.counts[k] += later.counts[k];
            self.firsts[k] = self.firsts[k].take().or(first);
        }
        for (symbol, seen) in later.symbols {
            self.note_symbol(&symbol, || seen);
        }
        let respelt =
            later.spellings.iter().map(|s| self.spell(&s.text, s.class, s.value));
        let respelt: Vec<_> = respelt.collect();
        for (&tag, &value) in later.tags.iter().zip(&later.values) {
            let is_spelt = tag == Tag::Spelling;
            let (tag, value) =
                if is_spelt { respelt[value as usize] } else { (tag, value) };
            self.push(tag, value);
        }
        self.values.extend(&later.values[later.tags.len()..]);
    }

    /// Takes back the cell of `class` that was added for `row`, on `line`.
    pub fn remove(&mut self, row: usize, class: Class, line: usize) {
        self.values.remove(row);
        if row < self.tags.len() {
            self.tags.remove(row);
        }
        self.counts[class as usize] -= 1;
        self.symbols.retain(|(_, seen)| seen.line != line);
    }

    /// The value in `row`, and its class if that can still change the value.
    #[inline]
    pub fn value(&self, row: usize) -> (Class, f64) {
        match self.tags.get(row).copied().unwrap_or(CERTAIN) {
            Tag::Value(class) => (class, self.values[row]),
            Tag::Spelling => {
                let spelling = &self.spellings[self.values[row] as usize];
                (spelling.class, spelling.value)
            }
        }
    }

    /// The place among the spellings of the text in `row`.
    pub fn spelling(&self, row: usize) -> Option<usize> {
        (self.tags.get(row) == Some(&Tag::Spelling)).then(|| self.values[row] as usize)
    }

    /// The first number with no symbol, which cannot be a level since its text was not kept.
    pub fn first_bare_number(&self) -> Option<&Seen> {
        let is_bare = |row| self.spelling(row).is_none() && !self.values[row].is_nan();
        let bare = self.symbols.iter().find(|(symbol, _)| symbol.is_empty());
        let first = bare.map(|(_, seen)| seen).or(self.first(&Class::NUMBERS));
        first.filter(|_| (0..self.values.len()).any(is_bare))
    }

    /// Whether some texts may have found no room among the spellings.
    pub fn is_full(&self) -> bool {
        !self.is_label && self.spellings.len() == MAX_SPELLINGS
    }

    pub fn count(&self, classes: &[Class]) -> usize {
        classes.iter().map(|&class| self.counts[class as usize]).sum()
    }

    /// The first cell that is of one of the `classes`.
    pub fn first(&self, classes: &[Class]) -> Option<&Seen> {
        let present = classes.iter().filter(|&&class| self.counts[class as usize] > 0);
        let firsts =
            present.filter_map(|&class| self.firsts[class as usize].as_deref());
        firsts.min_by_key(|seen| seen.line)
    }
}
