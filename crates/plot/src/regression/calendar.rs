//! Ticks for an axis of days since 1970-01-01.

use jiff::civil::{DateTime, date};
use jiff::{SignedDuration, ToSpan};

const EPOCH: DateTime = date(1970, 1, 1).at(0, 0, 0, 0);
const SECONDS_A_DAY: f64 = 86_400.0;

/// Round moments from `low` to `high`, few enough for their labels to fit across a chart.
/// There are none for less than a few minutes, or outside the calendar.
pub fn ticks([low, high]: [f64; 2]) -> Option<Vec<(f64, String)>> {
    let since = SignedDuration::try_from_secs_f64(low * SECONDS_A_DAY).ok()?;
    let first = EPOCH.checked_add(since).ok()?;
    let millennium =
        DateTime::new(first.year() / 1000 * 1000, 1, 1, 0, 0, 0, 0).ok()?;
    let (midnight, new_year) =
        (first.start_of_day(), first.first_of_year().start_of_day());
    let minutes = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360].map(|n| n.minutes());
    let days = [1, 2, 3, 7, 14].map(|n| n.days());
    let months = [1, 2, 3, 6].map(|n| n.months());
    let years = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].map(|n| n.years());
    // From fine to coarse: the steps, where they start, their label, and how many labels fit.
    let units = [
        (&minutes[..], midnight, "%H:%M", 6),
        (&days[..], midnight, "%Y-%m-%d", 3),
        (&months[..], new_year, "%Y-%m", 4),
        (&years[..], millennium, "%Y", 6),
    ];
    let day = |at: &DateTime| at.duration_since(EPOCH).as_secs_f64() / SECONDS_A_DAY;
    let mut choices = units.into_iter().flat_map(|(steps, start, label, most)| {
        steps.iter().filter_map(move |&step| {
            let moments = start.series(step).skip_while(|at| day(at) < low);
            let moments = moments.take_while(|at| day(at) <= high).take(most + 1);
            let ticks = moments.map(|at| (day(&at), at.strftime(label).to_string()));
            Some(Vec::from_iter(ticks)).filter(|ticks| ticks.len() <= most)
        })
    });
    choices.next().filter(|ticks| !ticks.is_empty())
}
