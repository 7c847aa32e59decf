//! Saying what became of a file's rows and columns. No note names an option or a control.

use leastwise::table::Frame;

/// Long lists are cut to this many items.
const SHOWN: usize = 8;

/// The columns that were left out of a frame, if any were.
pub fn left_out(frame: &Frame) -> Option<String> {
    let columns = frame.left_out.iter().map(|(name, why)| format!("{name} ({why})"));
    (!frame.left_out.is_empty())
        .then(|| format!("left out {}", Vec::from_iter(columns).join(", ")))
}

/// The rows of a frame that were skipped, dropped or filled.
pub fn of_rows(frame: &Frame) -> Vec<String> {
    let gaps = of_gaps(&frame.dropped, frame.rows(), &frame.gaps, &frame.filled);
    frame.notes.iter().cloned().chain(gaps).collect()
}

/// Which lines were `dropped`, which columns' `gaps` cost them, and which were `filled`.
pub fn of_gaps(
    dropped: &[usize],
    kept: usize,
    gaps: &[(String, usize)],
    filled: &[(String, usize)],
) -> Vec<String> {
    let counts = |gaps: &[(String, usize)]| {
        some_of(gaps.iter().map(|(name, count)| format!("{count} in {name}")))
    };
    let (count, total) = (dropped.len(), dropped.len() + kept);
    let notes = [
        (count > 0).then(|| {
            format!(
                "dropped {count} of {total} rows for missing cells ({}): {}",
                counts(gaps),
                lines(dropped)
            )
        }),
        (!filled.is_empty())
            .then(|| format!("filled the missing cells: {}", counts(filled))),
    ];
    notes.into_iter().flatten().collect()
}

/// That this many rows, in that `place`, were given the average of a factor's levels.
pub fn unseen_levels(count: usize, place: &str) -> Option<String> {
    let rows = counted(count, "row");
    (count > 0).then(|| format!("{rows} {place} had a level that the fitted rows lack, and got the average of the levels"))
}

/// The first few of these lines.
pub fn lines(all: &[usize]) -> String {
    let noun = if all.len() == 1 { "line" } else { "lines" };
    format!("{noun} {}", some_of(all.iter().map(usize::to_string)))
}

/// Such as "1 row" or "2 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn some_of(mut items: impl Iterator<Item = String>) -> String {
    let shown = Vec::from_iter(items.by_ref().take(SHOWN)).join(", ");
    if items.next().is_some() { shown + ", …" } else { shown }
}
