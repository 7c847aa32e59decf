//! Times Leastwise and its peers on the same data, and prints Markdown tables. Start it with `run`.

mod cases;
mod memory;
mod ours;
mod python;
mod rust_peers;
mod timing;

use anyhow::{Context, Result};
use cases::{Case, Work};
use leastwise::format::with_digits;
use timing::Timing;

fn main() -> Result<()> {
    let (flags, filters): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word == "--alone");
    for (table, mut cases) in cases::tables() {
        let is_wanted = |case: &Case| {
            filters
                .iter()
                .any(|word| table.contains(word) || case.name().contains(word))
        };
        cases.retain(|case| filters.is_empty() || is_wanted(case));
        if !cases.is_empty() {
            println!(
                "\n### {table}\n\n| Work | Leastwise | Fastest peer | Ratio | Floor |\n|---|--:|---|--:|--:|"
            );
        }
        for case in cases {
            let timings = measure(case, flags.is_empty() && table != cases::LARGER)?;
            println!("{}", row(case, &timings).context("nothing was timed")?);
        }
    }
    Ok(())
}

/// Leastwise comes first.
fn measure(case: Case, with_peers: bool) -> Result<Vec<Timing>> {
    let (x, y) = case.data();
    let (x, y) = (x.view(), y.view());
    if case.work == Work::Command {
        return python::run(case, x, y);
    }
    let (ours, memory) = memory::growth(|| ours::run(case, x, y));
    if let Some(mebibytes) = memory {
        eprintln!("    Leastwise's peak memory beyond the data: {mebibytes} MiB");
    }
    let mut timings = vec![ours?];
    if with_peers {
        timings.extend(rust_peers::run(case, x, y));
        timings.extend(python::run(case, x, y)?);
    }
    Ok(timings)
}

/// The table's row. Every contender's time, and how well its answer agrees, goes to stderr.
fn row(case: Case, timings: &[Timing]) -> Option<String> {
    let (ours, others) = timings.split_first()?;
    for other in timings.iter().filter(|_| !others.is_empty()) {
        let digits = leastwise::conditioning::correct_digits(other.answer, ours.answer);
        eprintln!(
            "    {}: {}, agrees to {digits:.0} digits",
            other.name,
            other.duration()
        );
    }
    let (floors, peers): (Vec<_>, Vec<_>) =
        others.iter().partition(|other| other.name == "floor");
    let fastest = peers.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let peer = fastest.map_or(" | ".into(), |peer| {
        format!(
            "{}, {} | {}×",
            peer.name,
            peer.duration(),
            with_digits(peer.seconds / ours.seconds, 2)
        )
    });
    let floor = floors.first().map_or(String::new(), |floor| floor.duration());
    Some(format!("| {} | {} | {peer} | {floor} |", case.name(), ours.duration()))
}
