//! Cells as people write them give the right values, and doubtful ones give their column a fault.

use leastwise::table::{Column, Format, Kind, MAX_LEVELS, Table, Wanted};

/// Column `x` of a file in which it has these `cells`, parted here by `|`.
fn read(format: &Format, wanted: Wanted, separator: char, cells: &str) -> Column {
    let rows: String =
        cells.split('|').map(|c| format!("\"{c}\"{separator}7\n")).collect();
    let wanted = Wanted { names: vec!["x".into()], ..wanted };
    let table = format.read(format!("x{separator}y\n{rows}").as_bytes(), &wanted);
    table.unwrap_or_else(|error| panic!("{cells}: {error}")).columns.remove(0)
}

fn column(separator: char, cells: &str) -> Column {
    read(&Format::default(), Wanted::default(), separator, cells)
}

fn labels(cells: &str) -> Column {
    let wanted = Wanted { labels: vec!["x".into()], ..Wanted::default() };
    read(&Format::default(), wanted, ',', cells)
}

#[track_caller]
fn holds(column: Column, kind: Kind, values: &[f64]) {
    let found = (column.fault.map(|fault| fault.to_string()), column.kind);
    assert_eq!(found, (None, kind), "for {values:?}");
    // As text, NaN equals itself.
    assert_eq!(format!("{:?}", column.values), format!("{values:?}"));
    assert_eq!(column.gaps, values.iter().filter(|value| value.is_nan()).count());
}

#[track_caller]
fn faulty(column: Column, line: usize, start: &str) {
    let fault = column.fault.expect(start);
    assert!(
        fault.fault.to_string().starts_with(start),
        "wanted {start:?}, got {fault}"
    );
    assert_eq!(
        (fault.line, fault.column.as_deref()),
        (Some(line), Some("x")),
        "{start}"
    );
}

const GAP: f64 = f64::NAN;

#[test]
fn numbers_may_have_symbols_and_separators_where_the_column_agrees() {
    for (separator, cells, values) in [
        (',', "$1,250.50|-$3|($4.00)|$-5|0", &[1250.5, -3.0, -4.0, -5.0, 0.0][..]),
        (',', "$1,250|$980", &[1250.0, 980.0]),
        (',', "1,250|1,250,000|950", &[1250.0, 1_250_000.0, 950.0]),
        (',', "1.250|950", &[1.25, 950.0]),
        (',', "5.1%|−2 %", &[5.1, -2.0]),
        (',', "12,50,000|1,250.5", &[1_250_000.0, 1250.5]),
        (',', "True|FALSE|true", &[1.0, 0.0, 1.0]),
        (';', "17.550,00 €|1.250 €", &[17_550.0, 1250.0]),
        (';', "1\u{202f}250,5|12 000", &[1250.5, 12_000.0]),
        (';', "CHF 1'250.50|CHF 3.20", &[1250.5, 3.2]),
        (';', "1,250", &[1.25]),
        (';', "1.250|0.125", &[1.25, 0.125]),
        (';', "1,5e3|2.5", &[1500.0, 2.5]),
        ('\t', "1.250", &[1.25]),
    ] {
        holds(column(separator, cells), Kind::Numbers, values);
    }
}

#[test]
fn what_could_be_misread_is_a_fault() {
    for (separator, cells, line, start) in [
        (',', "1|1,250", 3, "the comma in `1,250` could"),
        (',', "2.5|1,25", 3, "the comma in `1,25` could"),
        (';', "1.250|980", 2, "the point in `1.250` could"),
        (';', "9.5|1,250", 3, "the comma in `1,250` could"),
        (';', "950|1,250", 3, "the comma in `1,250` could"),
        ('\t', "1,250", 2, "the comma in `1,250` could"),
        ('\t', "950|1.250", 3, "the point in `1.250` could"),
        (',', "$5|€6", 3, "`€6` and `$5` are not in the same unit"),
        (',', "0.05|6%", 3, "`6%` and `0.05` are not in the same unit"),
        (',', "1|12 kg", 3, "`12 kg` is not a plain number"),
        (',', "1|1,2,3", 3, "`1,2,3` is not a plain number"),
        (',', "1|(2)|3", 3, "`(2)` is not a plain number"),
        (',', "l0|11", 2, "`l0` is not a number"),
        (',', "1|1O", 3, "`1O` is not a number"),
        (',', "1|True|2", 3, "`True` is not a number"),
        (',', "1|3-Jan|4", 3, "`3-Jan` is not a number"),
        (',', "a|7|a", 3, "`7` is a number in a column of text"),
        (',', "male|Male", 3, "`Male` and `male` differ only in letter case"),
        (',', "north|north east|north.", 4, "`north.` and `north` look like one"),
        (',', "north|ｎｏｒｔｈ", 3, "`ｎｏｒｔｈ` and `north` look like one"),
        (
            ',',
            "01/01/2024|01/02/2024",
            3,
            "`01/02/2024` could have its day or its month",
        ),
        (',', "13/01/2024|01/14/2024", 3, "`01/14/2024` and `13/01/2024` have day and"),
        (',', "2024-02-28|2024-02-30", 3, "`2024-02-30` is not a whole date"),
        (',', "2024-02-28|soon", 3, "`soon` is not a whole date"),
        (',', "10:30", 2, "`10:30` is not a whole date"),
        (',', "2024Q1", 2, "`2024Q1` is not a whole date"),
        (',', "Mar-24", 2, "`Mar-24` is not a whole date"),
        (',', "21-03-26", 2, "`21-03-26` is not a whole date"),
        (',', "26/03/55", 2, "`26/03/55` is not a whole date"),
    ] {
        faulty(column(separator, cells), line, start);
    }
}

#[test]
fn other_columns_or_the_user_settle_a_mark() {
    let x = |text: &str| Table::parse(text).unwrap().columns.remove(0);
    holds(x("x;y\n1.250;3.5\n"), Kind::Numbers, &[1.25]);
    holds(x("x;y\n1,250;3,5\n950;4\n"), Kind::Numbers, &[1.25, 950.0]);
    holds(x("x;y\n1.250;1.003,5\n"), Kind::Numbers, &[1250.0]);
    faulty(x("x;y\n1.250;3,5\n"), 2, "the point in `1.250` could");

    let with = |mark, cells| {
        let format = Format { decimal: Some(mark), ..Format::default() };
        read(&format, Wanted::default(), ',', cells)
    };
    holds(with('.', "1,001|950|2.5"), Kind::Numbers, &[1001.0, 950.0, 2.5]);
    holds(with(',', "1,001|-1.250"), Kind::Numbers, &[1.001, -1250.0]);
    faulty(with(',', "1.250|2.5"), 3, "`2.5` does not have `,` as its decimal mark");
}

/// The expected days are those of Python's `datetime`.
#[test]
fn dates_are_days_since_1970() {
    for date in [
        "2024-03-01",
        "2024/3/1",
        "1.3.2024",
        "1 March 2024",
        "01-Mar-24",
        "March 1st, 2024",
        "Fri, 1 Mar 2024",
        "2024年3月1日",
        "2024-03",
        "2024-03-01T02:00:00+02:00",
    ] {
        holds(column(',', date), Kind::Dates, &[19_783.0]);
    }
    holds(column(',', "1/3/2024|13/3/24|-"), Kind::Dates, &[19_783.0, 19_795.0, GAP]);
    holds(
        column(',', "3/1/2024 6:00 PM|3/13/2024"),
        Kind::Dates,
        &[19_783.75, 19_795.0],
    );
    let moments = "1969-12-31 06:00|2024-03-01T12:00:00Z|2024-03-01 12:00:00.000";
    holds(column(',', moments), Kind::Dates, &[-0.75, 19_783.5, 19_783.5]);
}

#[test]
fn an_earlier_file_settles_what_one_row_cannot() {
    let after = |separator, first, second| {
        let notations = vec![("X".into(), column(separator, first).notation)];
        let wanted = Wanted { notations, ..Wanted::default() };
        read(&Format::default(), wanted, separator, second)
    };
    holds(after(',', "3/13/2024", "3/1/2024"), Kind::Dates, &[19_783.0]);
    holds(after(',', "13/3/2024", "1/3/2024"), Kind::Dates, &[19_783.0]);
    holds(
        after(',', "13/3/2024", "3/1/2024|3/13/2024"),
        Kind::Dates,
        &[19_783.0, 19_795.0],
    );
    holds(after(',', "1,250.5", "1,250"), Kind::Numbers, &[1250.0]);
    holds(after('\t', "2,5", "1,250"), Kind::Numbers, &[1.25]);
    holds(after(',', "5%", "6"), Kind::Numbers, &[6.0]);
    faulty(after(',', "0.05", "6%"), 2, "`6%` has a symbol that the fitted");

    let notations = vec![("x".into(), column(';', "1,5").notation)];
    let wanted = Wanted { notations, others: true, ..Wanted::default() };
    let mut lone = Format::default().read(&b"x\n2,5\n"[..], &wanted).unwrap();
    holds(lone.columns.remove(0), Kind::Numbers, &[2.5]);
}

#[test]
fn gaps_are_the_usual_words_or_the_users() {
    for word in
        ["", "NA", "n/a", "?", "-", "..", "#NV", "#SPILL!", "#ЗНАЧ!", "-inf", "1e999"]
    {
        let column = column(',', &format!("1|{word}|2"));
        assert_eq!(column.first_gap.as_ref().unwrap().line, Some(3));
        holds(column, Kind::Numbers, &[1.0, GAP, 2.0]);
    }
    holds(column(',', "NA|-"), Kind::Empty, &[GAP, GAP]);
    holds(column(',', "EU|NA|-"), Kind::Text, &[1.0, GAP, 0.0]);

    let with = |word: &str, cells| {
        let format = Format { missing: Some(vec![word.into()]), ..Format::default() };
        read(&format, Wanted::default(), ',', cells)
    };
    holds(with("", "EU|NA|"), Kind::Text, &[0.0, 1.0, GAP]);
    holds(with("-999", "1|-999.0|−999"), Kind::Numbers, &[1.0, GAP, GAP]);
    faulty(with("-999", "1|NA|2"), 3, "`NA` is not a number");
}

#[test]
fn levels_are_sorted_and_spelt_once() {
    let fruit = column(',', "Cherry|apple| Banana |Cherry");
    assert_eq!(fruit.levels, ["apple", "Banana", "Cherry"]);
    holds(fruit, Kind::Text, &[2.0, 0.0, 1.0, 2.0]);
    let sites = column(',', "Ferme|École|E\u{301}cole|Fer\u{ad}me");
    holds(sites, Kind::Text, &[1.0, 0.0, 0.0, 1.0]);
    for cells in
        ["1st|2nd", "2WD|4WD", "18-24|25-34", "+|-", "#1|#2", "Jan|May", "<25|>35"]
    {
        holds(column(',', cells), Kind::Text, &[0.0, 1.0]);
    }
    holds(
        column(',', "True|Maybe|$5|No|Yes|May 5"),
        Kind::Text,
        &[4., 2., 0., 3., 5., 1.],
    );

    assert_eq!(labels("10|2|1|NA").levels, ["1", "2", "10"]);
    for cells in ["AA|Aa", "10 mg|20 mg", "2024-03-01|2024-03-02", "False|True"] {
        holds(labels(cells), Kind::Text, &[0.0, 1.0]);
    }
}

#[test]
fn the_limit_on_levels_is_reached_and_not_passed() {
    let levels = |count: usize| {
        column(',', &(0..count).map(|i| format!("id{i}")).collect::<Vec<_>>().join("|"))
    };
    let most = levels(MAX_LEVELS);
    assert_eq!((most.levels.len(), most.fault), (MAX_LEVELS, None));
    let more = levels(5 * MAX_LEVELS);
    assert!(more.is_identifier);
    faulty(more, 1002, "the column has more than 1000");
}

#[test]
fn an_identifier_is_named_like_one_and_never_repeats() {
    let is_identifier = |name: &str, cells: &str| {
        let rows: String = cells.split('|').map(|cell| format!("{cell},7\n")).collect();
        Table::parse(&format!("{name},y\n{rows}")).unwrap().columns[0].is_identifier
    };
    for name in [
        "",
        "Id",
        "rownames",
        "Unnamed: 0",
        "sample_id",
        "PassengerId",
        "Case No.",
        "#",
    ] {
        assert!(is_identifier(name, "3|1|7"), "{name}");
    }
    for name in ["x", "acid", "price index", "atomic number", "no of rooms", "width"] {
        assert!(!is_identifier(name, "3|1|7"), "{name}");
    }
    assert!(!is_identifier("id", "3|1|3") && !is_identifier("NO", "0.3|0.1|0.7"));
    assert!(is_identifier("who", "a|b|c|d") && !is_identifier("who", "a|b|c|a"));
    assert!(!is_identifier("who", "a|b") && !is_identifier("id", "1"));
}
