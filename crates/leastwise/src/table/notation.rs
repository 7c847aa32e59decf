//! Settling what `1,250` and `01/02/2024` mean, from the cells that can mean only one thing.

use super::cell::Class;
use super::date::with_day_and_month_swapped;
use super::tally::Tally;
use crate::base::fault::{Fault, TableError, excerpt};
use crate::data::Notation;

/// What some numbers prove about the point, and about the comma.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Marks {
    decimal: [bool; 2],
    thousands: [bool; 2],
}

const MARKS: [char; 2] = ['.', ','];
const DOUBTFUL: [Class; 2] = [Class::DoubtfulPoint, Class::DoubtfulComma];
/// The numbers in which each mark is certainly a decimal one.
const PROOFS: [[Class; 2]; 2] =
    [[Class::Point, Class::CommaGroups], [Class::Comma, Class::PointGroups]];

impl Marks {
    /// The proof given by numbers of the classes that `occur`.
    pub fn shown_by(occurs: impl Fn(Class) -> bool) -> Self {
        let decimal = PROOFS.map(|classes| classes.into_iter().any(&occurs));
        Self {
            decimal,
            thousands: [Class::PointGroups, Class::CommaGroups].map(occurs),
        }
    }

    fn of(decimal: Option<char>, has_thousands: bool) -> Self {
        let decimal = MARKS.map(|mark| decimal == Some(mark));
        Self {
            decimal,
            thousands: [decimal[1], decimal[0]].map(|d| d && has_thousands),
        }
    }

    /// Whether mark `m` of `1.250` is a decimal one. That the other mark is so does not show that
    /// this one sets thousands apart, since people mix them.
    fn is_decimal(self, m: usize) -> Option<bool> {
        match (self.decimal[m], self.decimal[1 - m]) {
            (true, false) => Some(true),
            (false, true) if self.thousands[m] => Some(false),
            _ => None,
        }
    }
}

/// What is known about a column from outside it.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    /// The decimal mark that the user gave.
    pub decimal: Option<char>,
    pub separator: u8,
    pub in_file: Marks,
    /// The column's notation in an earlier file.
    pub earlier: Option<&'a Notation>,
}

impl Notation {
    /// The value of a cell that was read with a decimal mark and with its day first.
    #[inline]
    pub(super) fn value(&self, (class, value): (Class, f64)) -> f64 {
        match (class, self.decimal) {
            (Class::DoubtfulPoint, Some(',')) | (Class::DoubtfulComma, Some('.')) => {
                (value * 1e3).round()
            }
            (Class::EitherOrder, _) if self.day_first == Some(false) => {
                with_day_and_month_swapped(value).unwrap_or(f64::NAN)
            }
            _ => value,
        }
    }

    /// The notation of a column of numbers, and what is left in doubt.
    pub(super) fn of_numbers(
        tally: &Tally,
        context: Context,
    ) -> (Self, Option<TableError>) {
        let own = Marks::shown_by(|class| tally.count(&[class]) > 0);
        let marks = best_evidence(own, tally, context);
        let m = (0..2).find(|&m| marks.is_decimal(m) == Some(true));
        let symbol = tally.symbols.first().map(|(symbol, _)| symbol.clone());
        let notation = Self {
            decimal: m.map(|m| MARKS[m]),
            has_thousands: m.is_some_and(|m| marks.thousands[1 - m]),
            symbol: symbol.unwrap_or_default(),
            day_first: None,
        };
        let faults =
            [mark_fault(own, marks, tally, context), symbol_fault(tally, context)];
        (notation, faults.into_iter().flatten().min_by_key(|fault| fault.line))
    }

    /// The notation of a column of dates, and what is left in doubt.
    pub(super) fn of_dates(
        tally: &Tally,
        context: Context,
    ) -> (Self, Option<TableError>) {
        let first = |class| tally.first(&[class]);
        let doubtful = first(Class::EitherOrder);
        let day_first = match (first(Class::DayFirst), first(Class::MonthFirst)) {
            (Some(a), Some(b)) => {
                let (first, later) = if a.line < b.line { (a, b) } else { (b, a) };
                let mixed = |date| Fault::MixedDates(date, excerpt(&first.text));
                return (Self::default(), Some(later.fault(mixed)));
            }
            (Some(_), None) => Some(true),
            (None, Some(_)) => Some(false),
            (None, None) => {
                context.earlier.and_then(|notation| notation.day_first).or_else(|| {
                    // Those who write 1.3.2024 put the day first.
                    let has_points = doubtful?.text.split(':').next()?.contains('.');
                    has_points.then_some(true)
                })
            }
        };
        let fault = doubtful.filter(|_| day_first.is_none());
        let fault = fault.map(|seen| seen.fault(Fault::AmbiguousDate));
        (Self { day_first, ..Self::default() }, fault)
    }
}

/// The user's word, or else the first to show anything of: the column, the rest of its file, an
/// earlier file, and the custom for the separator.
fn best_evidence(own: Marks, tally: &Tally, context: Context) -> Marks {
    let Context { decimal, separator, mut in_file, earlier } = context;
    let mut earlier =
        earlier.map_or_else(Marks::default, |n| Marks::of(n.decimal, n.has_thousands));
    // Beside 950, 1.250 may well be a larger number, whatever the custom.
    let custom = match separator {
        b',' => Some('.'),
        _ if tally.count(&[Class::Hundreds]) > 0 => None,
        b';' => Some(','),
        _ => Some('.'),
    };
    if separator == b',' {
        // Between commas, a list such as "1,2" does not outweigh a decimal point.
        in_file.decimal[1] &= !in_file.decimal[0];
        earlier.thousands[0] = false;
    }
    let sources =
        [Marks::of(decimal, true), own, in_file, earlier, Marks::of(custom, false)];
    sources.into_iter().find(|marks| *marks != Marks::default()).unwrap_or_default()
}

fn mark_fault(
    own: Marks,
    marks: Marks,
    tally: &Tally,
    context: Context,
) -> Option<TableError> {
    let ambiguous = |m: usize, classes: &[Class]| {
        let mark = ["point", "comma"][m];
        Some(tally.first(classes)?.fault(|cell| Fault::AmbiguousMark { cell, mark }))
    };
    if let Some(given) = context.decimal {
        let contrary = tally.first(&PROOFS[usize::from(given == '.')]);
        let contrary = contrary.filter(|_| tally.count(&DOUBTFUL) > 0);
        return contrary
            .map(|seen| seen.fault(|cell| Fault::OtherMark { cell, given }));
    }
    // Where commas part the cells and points mark decimals, "1,25" is a slip or a list.
    let has_points = own.decimal[0] || context.in_file.decimal[0];
    let slip = ambiguous(1, &[Class::Comma])
        .filter(|_| context.separator == b',' && has_points);
    let unsettled = (0..2).filter(|&m| marks.is_decimal(m).is_none());
    let faults = unsettled.filter_map(|m| ambiguous(m, &[DOUBTFUL[m]])).chain(slip);
    faults.min_by_key(|fault| fault.line)
}

/// Dollars among euros, or 5% beside 0.05.
fn symbol_fault(tally: &Tally, context: Context) -> Option<TableError> {
    match (&tally.symbols[..], context.earlier) {
        ([(_, first), (_, other)], _) => {
            Some(other.fault(|cell| Fault::MixedUnits(cell, excerpt(&first.text))))
        }
        ([(symbol, seen)], Some(earlier))
            if !symbol.is_empty() && *symbol != earlier.symbol =>
        {
            Some(seen.fault(Fault::NewUnit))
        }
        _ => None,
    }
}
