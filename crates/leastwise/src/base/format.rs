//! Numbers and names for people to read.

/// `value` to the given number of significant digits, as a power of ten only where that is
/// easier to read.
///
/// ```
/// use leastwise::format::with_digits;
/// assert_eq!(with_digits(3.907113, 4), "3.907");
/// assert_eq!(with_digits(0.00000123456, 3), "1.23e-6");
/// ```
pub fn with_digits(value: f64, digits: usize) -> String {
    let decimals = digits.saturating_sub(1);
    let scientific = format!("{value:.decimals$e}");
    match scientific.split_once('e').map(|(_, power)| power.parse::<i32>()) {
        _ if value == 0.0 => "0".into(),
        Some(Ok(power)) if (-4..digits.max(6) as i32).contains(&power) => {
            let decimals = (decimals as i32 - power).max(0) as usize;
            format!("{value:.decimals$}")
        }
        _ => scientific,
    }
}

/// Smaller p-values are at the end of the range of `f64`.
pub(crate) const SMALLEST_P: f64 = 1e-307;

/// A p-value to three digits, or the bound that it is below.
pub fn probability(p: f64) -> String {
    if p <= SMALLEST_P { format!("< {SMALLEST_P:e}") } else { with_digits(p, 3) }
}

/// Whether column `k` of a table, under its header, is one of numbers.
pub fn is_numeric_column(rows: &[Vec<String>], k: usize) -> bool {
    let is_number =
        |cell: &String| cell.trim_start_matches("< ").parse::<f64>().is_ok();
    rows.iter().skip(1).any(|row| is_number(&row[k]))
}

/// A table's rows as lines, with numbers to the right of their columns and text to the left.
pub fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let layout = |k: usize| {
        let width = rows.iter().map(|row| row[k].chars().count()).max().unwrap_or(0);
        (width, is_numeric_column(rows, k))
    };
    let layouts = Vec::from_iter((0..rows.first().map_or(0, Vec::len)).map(layout));
    let cell =
        |(cell, &(width, is_numeric)): (&String, &(usize, bool))| match is_numeric {
            true => format!("{cell:>width$}"),
            false => format!("{cell:<width$}"),
        };
    let line = |row: &Vec<String>| {
        Vec::from_iter(row.iter().zip(&layouts).map(cell)).join("  ")
    };
    rows.iter().map(|row| line(row).trim_end().into()).collect()
}
