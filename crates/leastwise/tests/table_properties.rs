//! Random tables, saved in random ways, are read back exactly.

use leastwise::random::Random;
use leastwise::table::{Format, Table, Wanted};
use leastwise::{Error, Result};

/// In alphabetical order, and full of what a parser must not trip on.
const LEVELS: [&str; 5] = ["a, b", "B;c", "d 'e'", "Zoë", "東"];
const NOTES: [&str; 5] = ["", "two\nlines", "\"", "tab\there", "a\n\nb,\";\n"];

#[derive(Clone)]
struct Row {
    x: f64,
    level: usize,
    y: f64,
}

fn pick<T: Copy>(random: &mut Random, options: &[T]) -> T {
    options[random.below(options.len())]
}

fn rows(random: &mut Random, count: usize) -> Vec<Row> {
    let row = |i: usize| Row {
        x: random.normal() * 10f64.powi(random.below(30) as i32 - 15),
        // The first rows take every level, and later chunks meet them in another order.
        level: if i < LEVELS.len() { i } else { random.below(LEVELS.len()) },
        y: (random.normal() * 100.0).round(),
    };
    (0..count).map(row).collect()
}

/// The file, and the line on which each row starts. Row `spoilt` gets a typo.
fn save(
    random: &mut Random,
    rows: &[Row],
    spoilt: Option<usize>,
) -> (Vec<u8>, Vec<usize>) {
    let delimiter = pick(random, &[",", ";", "\t", "|"]);
    let mark = if delimiter == "," { "." } else { pick(random, &[".", ","]) };
    let (pad, quote_all) = (pick(random, &["", " "]), random.below(3) == 0);
    let (order, trailing) = (random.permutation(4), delimiter.repeat(random.below(3)));
    // With tabs and no notes, a file may need no quotes at all.
    let notes = pick(random, &[&NOTES[..1], &NOTES[..]]);
    let join = |cells: [&str; 4]| {
        let quoted = |&j: &usize| match cells[j] {
            cell if quote_all
                || cell.contains(['"', '\n'])
                || cell.contains(delimiter) =>
            {
                format!("{pad}\"{}\"{pad}", cell.replace('"', "\"\""))
            }
            cell => format!("{pad}{cell}{pad}"),
        };
        order.iter().map(quoted).collect::<Vec<_>>().join(delimiter) + &trailing + "\n"
    };

    let mut text = pick(random, &["", "Y\n", "A title, 2024\n\n"]).to_owned();
    text += &join(["X", "level", "note", "y"]);
    let (mut line, mut lines) = (text.lines().count() + 1, Vec::new());
    for (i, row) in rows.iter().enumerate() {
        let x = if spoilt == Some(i) { "1O".into() } else { format!("{:e}", row.x) };
        let (x, y) = (x.replace('.', mark), row.y.to_string());
        let saved = join([&x, LEVELS[row.level], pick(random, notes), &y])
            + pick(random, &["", "", "", "\n", &format!("{delimiter}\n")]);
        lines.push(line);
        line += saved.matches('\n').count();
        text += &saved;
    }

    let text = text.replace('\n', pick(random, &["\n", "\r\n", "\r"]));
    let marked = format!("\u{feff}{text}");
    let bytes = match random.below(3) {
        0 => text.into_bytes(),
        1 => marked.into_bytes(),
        _ => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    };
    (bytes, lines)
}

/// The columns `x`, `level` and `y`, in that order.
fn read(bytes: &[u8]) -> Result<Table> {
    let names = ["y", "x", "level"].map(String::from).into();
    let mut table =
        Format::default().read(bytes, &Wanted { names, ..Wanted::default() })?;
    table
        .columns
        .sort_by_key(|column| ["X", "level", "y"].map(|name| name != column.name));
    Ok(table)
}

/// Many small tables, and a few that take many chunks, parsed on several threads.
fn sizes() -> impl Iterator<Item = (Random, usize)> {
    (0..200).map(|seed| {
        (Random::new(seed), if seed < 4 { 130_000 } else { 5 + seed as usize })
    })
}

#[test]
fn what_was_saved_is_what_is_read() {
    for (mut random, count) in sizes() {
        let rows = rows(&mut random, count);
        let (bytes, lines) = save(&mut random, &rows, None);
        let table = read(&bytes).unwrap();
        assert!(table.lines == lines, "the lines of {count} rows");
        assert_eq!(table.columns[1].levels, LEVELS);
        for (i, row) in rows.iter().enumerate() {
            let values = [0, 1, 2].map(|j| table.columns[j].values[i]);
            assert_eq!(values, [row.x, row.level as f64, row.y]);
        }
        assert!(table.columns.iter().all(|column| column.fault.is_none()));
        assert!(revisited(&table, &bytes) == lines, "the second pass of {count} rows");
    }
}

fn revisited(table: &Table, bytes: &[u8]) -> Vec<usize> {
    let mut lines = Vec::new();
    let visit = table.revisit(bytes, |line, cells| {
        assert_eq!(cells.count(), table.header().len());
        lines.push(line);
        Ok::<(), Error>(())
    });
    visit.map(|()| lines).unwrap()
}

#[test]
fn one_typo_is_found_wherever_it_is() {
    for (mut random, count) in sizes().skip(2) {
        let (rows, spoilt) = (rows(&mut random, count), random.below(count));
        let (bytes, lines) = save(&mut random, &rows, Some(spoilt));
        let error = read(&bytes).unwrap().columns.remove(0).fault.unwrap();
        assert_eq!((error.line, error.column), (Some(lines[spoilt]), Some("X".into())));
    }
}

#[test]
fn totals_and_notes_are_found_at_the_end_of_a_long_file() {
    let rows: String = (0..60_000).map(|i| format!("r{},{i},2.5\n", i % 7)).collect();
    let blank = ",,\n".repeat(200_000);
    let text = format!("who,x,y\n{rows}All,1799970000,150000\nSource: none\n{blank}");
    let table = Table::parse(&text).unwrap();
    assert_eq!((table.rows(), table.columns[0].levels.len()), (60_000, 7));
}

/// Whether `bytes` is read, and if so that the table is sound.
fn is_read_soundly(random: &mut Random, bytes: &[u8]) -> bool {
    let format = Format {
        decimal: pick(random, &[None, None, Some(',')]),
        header_line: pick(random, &[None, None, None, Some(1), Some(2)]),
        ..Format::default()
    };
    let mut some =
        |name: &str| vec![name.to_owned(); usize::from(random.below(3) == 0)];
    let wanted = Wanted {
        names: some("y"),
        labels: some("x"),
        others: true,
        ..Wanted::default()
    };
    if let Ok(preview) = format.preview(bytes, 3) {
        assert!(preview.rows.len() <= 3);
    }
    let Ok(table) = format.read(bytes, &wanted) else { return false };
    let text = String::from_utf8_lossy(bytes);
    assert!(table.rows() > 0 && table.lines.is_sorted(), "{text:?}");
    assert_eq!(revisited(&table, bytes), table.lines, "{text:?}");

    for column in table.columns.iter().filter(|column| column.fault.is_none()) {
        let finite = column.values.iter().filter(|value| value.is_finite());
        assert_eq!(finite.clone().count() + column.gaps, table.rows(), "{text:?}");
        let is_level = |&value: &f64| (value as usize) < column.levels.len();
        assert!(column.levels.is_empty() || finite.clone().all(is_level), "{text:?}");
    }
    true
}

#[test]
fn no_damage_or_jumble_gives_a_panic_or_an_unsound_table() {
    const PIECES: &str = "x~y~x,y\n~1,2\n~3,4\n~,~,~;~\t~|~ ~\n~\n~\r~\"~\"~1~0~250~.~-~e~$~%~(~)~:~/\
        ~2024~Mar~T~NA~True~Total~Mean~kg~#~sep=~é~€~\u{1}~\0~\u{feff}~\u{a0}~1e308~1.250";
    let (mut random, pieces) = (Random::new(1), Vec::from_iter(PIECES.split('~')));
    let mut accepted = 0;
    for round in 0..8_000 {
        let mut bytes = match round % 4 {
            0 => {
                let rows = rows(&mut random, 6);
                save(&mut random, &rows, None).0
            }
            1 => b"x,y\n1,2\n".into(),
            _ => Vec::new(),
        };
        for _ in 0..=random.below(if bytes.is_empty() { 25 } else { 5 }) {
            let at = random.below(bytes.len() + 1);
            bytes.splice(at..at, pick(&mut random, &pieces).bytes());
        }
        accepted += usize::from(is_read_soundly(&mut random, &bytes));
    }
    assert!((800..7_200).contains(&accepted), "{accepted} were accepted");
}
