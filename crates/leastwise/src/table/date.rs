//! Dates and times, as days since 1970-01-01. The calendar is jiff's.

use super::cell::Class;
use jiff::civil::{Date, Time, date};
use jiff::{SignedDuration, Timestamp};

const EPOCH: Date = date(1970, 1, 1);
const SECONDS_A_DAY: f64 = 86_400.0;

/// The calendar date on which `days` falls, if that is between the years −9999 and 9999.
pub(crate) fn calendar_date(days: f64) -> Option<Date> {
    let since = SignedDuration::try_from_secs_f64(days.floor() * SECONDS_A_DAY).ok()?;
    EPOCH.checked_add(since).ok()
}

fn days(date: Date) -> f64 {
    date.duration_since(EPOCH).as_secs_f64() / SECONDS_A_DAY
}

/// The other reading of a date such as 01/02/2024, at the same time of day.
pub(super) fn with_day_and_month_swapped(moment: f64) -> Option<f64> {
    let date = calendar_date(moment)?;
    let swapped = Date::new(date.year(), date.day(), date.month()).ok()?;
    Some(days(swapped) + (moment - moment.floor()))
}

/// The class and value of `text` if it looks like a date or a time. One that can be read in
/// either order is given with its day first.
pub(super) fn read(text: &str) -> Option<(Class, f64)> {
    const STARTS: [&str; 13] = [
        "Y/d", "Y/Wd", "Y/Qd", "YQd", "QdY", "Qd/Y", "Y.d.d", "d/Y", "d/d/d", "d/d/Y",
        "d.d.d", "d.d.Y", "d:d",
    ];
    let shape: String = runs(text).take(8).map(symbol).collect();
    let names_month = shape.contains('M')
        && (shape.contains('Y') || shape.contains('d') && !shape.contains('a'));
    let is_date = names_month || STARTS.iter().any(|start| shape.starts_with(start));
    is_date.then(|| read_moment(text).unwrap_or((Class::UnclearDate, f64::NAN)))
}

fn read_moment(text: &str) -> Option<(Class, f64)> {
    let Some(colon) = text.find(':') else { return read_day(text) };
    let (day, time) = text.split_at(text[..colon].rfind([' ', 'T'])?);
    let clock =
        |format| Time::strptime(format, time[1..].trim_end_matches(" UTC")).ok();
    let formats = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];
    if let Some(time) = formats.into_iter().find_map(clock) {
        let (class, day) = read_day(day)?;
        let seconds = time.duration_since(Time::midnight()).as_secs_f64();
        return Some((class, day + seconds / SECONDS_A_DAY));
    }
    // With an offset from UTC, as RFC 3339 has it.
    let since = text.parse::<Timestamp>().ok()?.as_duration();
    Some((Class::Date, since.as_secs_f64() / SECONDS_A_DAY))
}

/// A date with no time. A month with no day stands for its first.
fn read_day(text: &str) -> Option<(Class, f64)> {
    let is_field = |run: &&[u8]| run[0].is_ascii_alphanumeric() && !is_filler(run);
    let fields: Vec<&[u8]> = runs(text).filter(is_field).take(4).collect();
    let shape: String = fields.iter().copied().map(symbol).collect();
    let field = |k: usize| match month(fields[k]) {
        Some(month) => Some(month),
        None => str::from_utf8(fields[k]).ok()?.parse::<i16>().ok(),
    };
    let on = |y: usize, m: usize, d: Option<usize>| {
        let year = match (fields[y].len(), field(y)?) {
            (4, year) => year,
            // POSIX puts 69 to 99 in the 1900s. 40 to 68 could as well be a year of birth.
            (2, year @ 69..) => 1900 + year,
            (2, year @ ..40) => 2000 + year,
            _ => return None,
        };
        let day = d.map_or(Some(1), field)?;
        Date::new(year, field(m)? as i8, day as i8).ok().map(days)
    };
    let only = match shape.as_str() {
        "Ydd" | "YMd" => on(0, 1, Some(2)),
        "dMY" | "dMd" => on(2, 1, Some(0)),
        "MdY" | "Mdd" => on(2, 0, Some(1)),
        "Yd" | "YM" => on(0, 1, None),
        "dY" | "MY" => on(1, 0, None),
        // 21-03-26 may well start with its year.
        "ddd" if text.contains('-') => None,
        "ddY" | "ddd" => match (on(2, 1, Some(0)), on(2, 0, Some(1))) {
            (Some(a), Some(b)) if a == b => Some(a),
            (Some(a), Some(_)) => return Some((Class::EitherOrder, a)),
            (Some(a), None) => return Some((Class::DayFirst, a)),
            (None, b) => return Some((Class::MonthFirst, b?)),
        },
        _ => None,
    };
    Some((Class::Date, only?))
}

/// Runs of digits, of letters and of bytes beyond ASCII, and single marks other than spaces.
fn runs(text: &str) -> impl Iterator<Item = &[u8]> {
    let same_run = |a: &u8, b: &u8| {
        (a.is_ascii_digit() && b.is_ascii_digit())
            || (a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
            || (!a.is_ascii() && !b.is_ascii())
    };
    text.as_bytes().chunk_by(same_run).filter(|run| run != b" ")
}

/// One letter of an outline in which `5 March 2024` is `dMY` and `1/2/24` is `d/d/d`.
fn symbol(run: &[u8]) -> char {
    match run {
        [b'0'..=b'9'] | [b'0'..=b'9', _] => 'd',
        [b'1' | b'2', _, _, _] => 'Y',
        [mark @ (b'.' | b':' | b'Q' | b'W')] => char::from(*mark),
        b"-" | b"/" => '/',
        _ if run == "年".as_bytes() => '/',
        _ if month(run).is_some() => 'M',
        _ if run[0].is_ascii_alphabetic() => 'a',
        _ => '?',
    }
}

fn month(word: &[u8]) -> Option<i16> {
    #[rustfmt::skip]
    const MONTHS: [&str; 12] = [
        "january", "february", "march", "april", "may", "june",
        "july", "august", "september", "october", "november", "december",
    ];
    Some(place_among(&MONTHS, word)? as i16 + 1)
}

/// A weekday or the end of an ordinal, which adds nothing to a date.
fn is_filler(word: &[u8]) -> bool {
    const DAYS: [&str; 7] =
        ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    matches!(word, b"st" | b"nd" | b"rd" | b"th") || place_among(&DAYS, word).is_some()
}

/// Which of `names` starts with the three or more letters of `word`.
fn place_among(names: &[&str], word: &[u8]) -> Option<usize> {
    let mut starts = names.iter().map(|name| name.as_bytes().get(..word.len()));
    let is_word =
        |start: Option<&[u8]>| start.is_some_and(|s| s.eq_ignore_ascii_case(word));
    (word.len() >= 3).then(|| starts.position(is_word))?
}
