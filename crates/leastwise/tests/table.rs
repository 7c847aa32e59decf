//! Files as people lay them out give the clean file's rows, and doubtful ones are refused.

use leastwise::table::{Format, Kind, MAX_COLUMNS, Table, Wanted};
use leastwise::{Error, Result};

fn wanted(names: &[&str]) -> Wanted {
    let names = names.iter().map(|&name| name.into()).collect();
    Wanted { names, others: true, ..Wanted::default() }
}

/// Every column of `file`, whose header holds `y`.
fn read(file: impl AsRef<[u8]>) -> Result<Table> {
    Format::default().read(file.as_ref(), &wanted(&["y"]))
}

/// The values of a column, or why it cannot be used.
fn values(table: &Table, name: &str) -> Result<Vec<f64>> {
    let column = &table.columns[table.position(name)?];
    column.fault.clone().map_or(Ok(column.values.clone()), |fault| Err(fault.into()))
}

fn names(table: &Table) -> Vec<&str> {
    table.columns.iter().map(|column| column.name.as_str()).collect()
}

/// Checks that `result` is a refusal whose message starts with `start`.
#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T>, start: &str) {
    let message = result.expect_err(start).to_string();
    assert!(message.starts_with(start), "wanted {start:?}, got {message:?}");
}

#[test]
fn every_layout_of_a_file_gives_the_same_numbers_whether_or_not_a_name_is_known() {
    let mut wrong = Vec::new();
    for text in [
        "x,y\n1.5,-2\n3,4.25\n",
        "x,y\r\n1.5,-2\r\n3,4.25",
        "x,y\r1.5,-2\r3,4.25\r",
        "x,y\r\r\n1.5,-2\r\r\n3,4.25\r\r\n",
        "\u{feff}\"x\",\"y\"\n\"1.5\",\"-2\"\n\"3\",\"4.25\"\n",
        "x;y\n1,5;-2\n3;4,25\n",
        "x;y\n1.5;-2\n3;4.25\n",
        "x,y\n\"1,5\",-2\n3,\"4,25\"\n",
        "x\ty\n1,5\t−2\n3\t4,25\n",
        "x|y\n1.5|-2\n3|4.25\n",
        "| x | y |\n|---|--:|\n| 1.5 | -2 |\n| 3 | 4.25 |\n",
        "  x  |  y\n-----+-----\n 1.5 | -2\n   3 | 4.25\n(2 rows)\n",
        "   x     y \n 1.5    -2\n   3\t4.25\n",
        "x y\n1,5 -2\n3 4,25\n",
        "# x y\n1.5 -2\n3 4.25\n",
        "    x    y\n1 1.5   -2\n2   3 4.25\n",
        "\"x\" \"who\" \"y\"\n\"a\" 1.5 \"Al Ng\" -2\n\"b\" 3 \"Bo\" 4.25\n",
        "sep=;\nx;y\n1,5;-2\n3;4,25\n",
        "sep=^\nx^y\n1.5^-2\n3^4.25\n",
        " X , Y \n 1.5 ,\u{a0}-2\n+3, 425e-2 \n",
        "\n\nx,y,,\n1.5,-2,,\n,,,\n  \n3,4.25,,\n,,,\n",
        "x,y\n1.5,-2,\n3,4.25,\n",
        "x,y,,\n1.5,-2,,checked\n3,4.25,,\n",
        ",,\n,x,y\n,1.5,-2\n,3,4.25\n",
        "Run 7; bench, left\nRows,2\n\ny,x\n-2,1.5\n4.25,3\n",
        "Y\nx;y\n1,5;-2\n3;4,25\n",
        "Y, 2024\nx,y\n1.5,-2\n3,4.25\n",
        "Y,,\nExported today,,\nx,y,\n1.5,-2,\n3,4.25,\n",
        "Bench run,Spring\nx,y\n1.5,-2\n3,4.25\n",
        "Author:,Al\nDate:,2024-03-01\nRows:,2\nx,y\n1.5,-2\n3,4.25\n",
        "Author,Al\nRows,2\nwho,x,y\nAl,1.5,-2\nBo,3,4.25\n",
        "Target,y\nRows,2\n\nx,y\n1.5,-2\n3,4.25\n",
        "Report, y, final\nx,y\n1.5,-2\n3,4.25\n",
        "\"\",\"x\",\"y\"\n\"1\",1.5,-2\n\"2\",3,4.25\n",
        "\"x\"\t\"y\"\n\"1\"\t1.5\t-2\n\"2\"\t3\t4.25\n",
        "# x,y\n1.5,-2\n3,4.25\n",
        "#y,x\n-2,1.5\n4.25,3\n",
        "x,y\nm,kg\n1.5,-2\n3,4.25\n",
        "x,who,y\n-,,-\n1.5,Al,-2\n3,Bo,4.25\n",
        "x,y\n(cubits),\n1.5,-2\n3,4.25\n",
        "who,x,y\nName,How far?,y\n{a},{b},{c}\nAl,1.5,-2\nBo,3,4.25\n",
        "x,y\n1.5,-2\n3,4.25\n\nSource: a survey, 2024\nEnd\n",
        "who,x,y\nAl,1.5,-2\nBo,3,4.25\n* provisional,,\n1 Of those asked,,\n",
        "x,\u{200b}y\n1.5,\u{200e}-2\n3,4.25\n\u{1a}",
        "grade,x,y\nAverage,1.5,-2\nAverage,3,4.25\n",
        "x, who, y\n1.5, \"Ng, Al\", -2\n3, \"say \"\"hi\"\",\nthen go\" , 4.25\n",
        "x,y,note\n1.5,-2,\"\nfirst\"\n3,4.25,\",\"\n",
        "x,disk,y\n1.5,a 5\" one,-2\n3,floppy,4.25\n",
        "x;note, long;y\n1,5;a, b;-2\n3;c;4,25\n",
        "day,x,none,y\n2024-03-01,1.5,,-2\n2024-03-02,3,NA,4.25\n",
        "note,x,note,y\na,1.5,b,-2\nc,3,d,4.25\n",
    ] {
        for table in [read(text), Table::parse(text)] {
            let both = table.and_then(|t| Ok([values(&t, "x")?, values(&t, "y")?]));
            if !both.as_ref().is_ok_and(|both| *both == [[1.5, 3.0], [-2.0, 4.25]]) {
                wrong.push(format!("{text:?}: {both:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn skipped_rows_are_noted() {
    let text =
        "Trial\nby Al\nwho,x,y\n,m,kg\nAl,1,2\nBo,4,3\nTotal,5,5\n\nSource: Al\n";
    let table = read(text).unwrap();
    assert_eq!((table.header_line(), &table.lines[..]), (3, &[5, 6][..]));
    assert_eq!(table.columns[0].levels, ["Al", "Bo"]);
    let notes = [
        "skipped lines 1 to 2 (`Trial`, …): above the header",
        "skipped line 4 (`m`): units or wording under the header",
        "skipped line 7 (`Total`): a summary of the other rows",
        "skipped line 9 (`Source: Al`): notes under the table",
    ];
    assert_eq!(table.notes, notes);
}

#[test]
fn rows_with_gaps_are_not_taken_for_a_header_units_or_notes() {
    for text in [
        "ok,x,y\ny,?,NA\nn,1,2\n",
        "who,x,y\nAl,,\nBo,1,2\n",
        "who,x,y\nAl,1,2\nNew York,,\n",
        "who,x,y\nAl,1,2\n\nPart 2: the end,NA,NA\n",
        "who,y\nAl,unknown\nBo,2\n",
        "who,x,y\nAl,ND,ND\nBo,1,2\n",
        "x,y\n<2,<5\n3,6\n",
        "\"\",\"y\"\n\"a\",\"b\"\n\"c\",\"d\"\n",
        "y\nf\ny\n",
    ] {
        for table in [read(text), Table::parse(text)] {
            let table = table.unwrap();
            assert_eq!((table.header_line(), table.rows()), (1, 2), "{text:?}");
        }
    }
}

#[test]
fn a_header_may_hold_years_or_be_given_by_its_line() {
    let text = "Output, by year\nland,2019,2020\nA,5,6.5\nB,7,8\n";
    assert_eq!(names(&Table::parse(text).unwrap()), ["land", "2019", "2020"]);
    let table = Format::default().read(text.as_bytes(), &wanted(&["2020"])).unwrap();
    assert_eq!(values(&table, "2020").unwrap(), [6.5, 8.0]);
    assert_eq!(names(&Table::parse("2019,2020\n5,6\n").unwrap()), ["2019", "2020"]);
    assert_eq!(names(&Table::parse("a,b\nAl,2019\nBo,7\n").unwrap()), ["a", "b"]);

    assert_eq!(names(&Table::parse("2-9,20+\n5,6\n").unwrap()), ["2-9", "20+"]);
    assert_eq!(names(&Table::parse("\"\",\"1.5\"\n\"1\",6\n").unwrap()), ["", "1.5"]);

    let text = &b"a;b\n\n7;9\n1,5;2\n"[..];
    let on = |line| Format { header_line: Some(line), ..Format::default() };
    assert_eq!(values(&on(3).read(text, &wanted(&[])).unwrap(), "7").unwrap(), [1.5]);
    refused(on(2).read(text, &wanted(&[])), "line 2: no row starts here");
}

#[test]
fn a_preview_shows_the_first_rows_even_with_no_header() {
    let preview = |text: &str| Format::default().preview(text.as_bytes(), 2).unwrap();
    let titled = preview("Trial\n\nx;y\n1;2\n");
    assert_eq!(
        titled.rows,
        [(1, vec!["Trial".into()]), (3, vec!["x".into(), "y".into()])]
    );
    assert_eq!(titled.header_line, Some(3));
    let bare = preview("1;2\n3;4\n");
    assert_eq!((bare.header_line, bare.rows[1].1.join("+")), (None, "3+4".into()));
}

#[test]
fn summaries_are_recognised_by_arithmetic() {
    let body = "a,1.25,20\nb,2.5,31\nc,4.75,18\nd,3.1,45\n";
    let with =
        |above: &str, below: &str| read(format!("who,x,y\n{above}{body}{below}"));
    for below in [
        "ИТОГО,11.6,114\n",
        "All,11.6,28.5\n",
        "Total,,114\n",
        "Medel,2.9,28.5\nKokku,11.6,114\n",
        "Kokku,11.6,114\nMean,2.9,29\n",
        "Mean,2.9,29\nSD,1.46,12.3\n",
        "Grand total:,11.6,114\n,,\nChecked by Al on Monday,,\n",
    ] {
        assert_eq!(with("", below).unwrap().lines, [2, 3, 4, 5], "{below:?}");
    }
    assert_eq!(with("World,11.6,114\n", "").unwrap().lines, [3, 4, 5, 6]);
    for data in ["Total,2,33\n", "e,11.6,20\n", "e,3,29\n", ",2.9,28.5\n"] {
        assert_eq!(with("", data).unwrap().rows(), 5, "{data:?}");
    }
    refused(with("", ",11.6,114\n"), "line 6: the row is the sum of other rows");
    refused(with(",11.6,114\n", ""), "line 2: the row is the sum of other rows");
    let subtotal = format!("North,11.6,114\n{}", body.repeat(3));
    refused(with("", &subtotal), "line 6: the row is the sum of other rows");
    refused(
        with("", "Total,11.6,114\ne,2,30\n"),
        "line 6: the row is labelled `Total`",
    );
    refused(with("", "Total,10.2,97\n"), "line 6: the row is labelled `Total`");
    refused(with("", "Median,2.8,25.5\n"), "line 6: the row is labelled `Median`");

    for (text, rows) in [
        ("x,y\n1,2\n2,4\n3,6\n", 3),
        ("who,x,y\na,1,2\nb,1,1\nc,3,2\nd,5,5\n", 4),
        ("who,y\na,3\nb,-3\nc,2\nd,-2\ne,1\nf,0.5\ng,1.5\n", 7),
        ("who,x,y\na,1,4\nb,3,6\nc,2,5\nd,2,5\n", 4),
        (
            "x,y\n1,3\n2,6\n4,12\n8,24\n16,48\n32,96\n64,192\n128,384\n256,768\n512,1536\n",
            10,
        ),
        ("x,y\n1,2\n5,3\nSum,5\n", 2),
        ("who;y\na;950\nb;300\nSumme;1.250\n", 2),
    ] {
        assert_eq!(read(text).unwrap().rows(), rows, "{text:?}");
    }
}

#[test]
fn ditto_marks_swallow_no_rows() {
    for (marked, count) in
        [(&[3, 43][..], 50), (&[3], 50), (&[1, 2, 3], 5), (&[7, 90_000], 99_000)]
    {
        for row in ["N,@,7\r\n", "N,7,@\n", "@,N,7\n", "N, @ ,7\n", "N,@,@\n"] {
            let cell = |i| if marked.contains(&i) { "\"" } else { "oak" };
            let line =
                |i: usize| row.replace('N', &i.to_string()).replace('@', cell(i));
            let header = row.replace('N', "y").replace('@', "wood").replace('7', "z");
            let table =
                read(header + &(0..count).map(line).collect::<String>()).unwrap();
            let expected: Vec<f64> = (0..count).map(|i| i as f64).collect();
            assert!(values(&table, "y").unwrap() == expected, "{row:?} {marked:?}");
        }
    }
    let table = read("wood,y\noak,1\n\",2\n\",3\n").unwrap();
    refused(values(&table, "wood"), "line 3, column `wood`: a ditto mark");
}

#[test]
fn names_may_be_in_any_script_case_and_unicode_encoding() {
    let text = "Gro\u{308}ße\tΤΙΜΉ\t地区\r\n1\t2\t北\r\n3\t5\t南\r\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
    };
    for bytes in [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let table = Format::default().read(&bytes[..], &wanted(&["τιμή"])).unwrap();
        assert_eq!(names(&table), ["Größe", "ΤΙΜΉ", "地区"]);
        assert_eq!(values(&table, "GRÖSSE").unwrap(), [1.0, 3.0]);
    }
}

#[test]
fn an_exact_name_wins_and_a_doubtful_one_is_refused() {
    let table = read("t,T,Ab,aB,n,n,y\n1,2,3,4,5,6,7\n").unwrap();
    assert_eq!(["T", "t", "Y"].map(|name| table.position(name).unwrap()), [1, 0, 6]);
    refused(table.position("ab"), "line 1: `ab` could be any of `Ab`, `aB`");
    refused(
        table.position("n"),
        "line 1, column `n`: columns 5 and 6 have the same name",
    );
    assert!(table.columns[5].fault.is_some());
}

#[test]
fn only_the_wanted_columns_are_kept_in_the_files_order() {
    let only =
        Wanted { others: false, labels: vec!["A".into()], ..wanted(&["y", "b"]) };
    let table = Format::default().read(&b"a,b,c,y\n1,2,3,4\n"[..], &only).unwrap();
    assert_eq!(
        (names(&table), table.columns[0].kind),
        (vec!["a", "b", "y"], Kind::Text)
    );
}

#[test]
fn another_encoding_matters_only_where_it_is_used_and_can_be_named() {
    let bytes = &b"x,town,Gr\xf6\xdfe,y\n1,Z\xfcrich,1,2\n2,Bern,3,5\n"[..];
    let table = read(bytes).unwrap();
    assert_eq!(values(&table, "x").unwrap(), [1.0, 2.0]);
    refused(values(&table, "town"), "line 2, column `town`: `Z\u{fffd}rich` is not in");
    refused(values(&table, "Größe"), "line 1: `Gr\u{fffd}\u{fffd}e` is not in UTF-8");
    assert!(table.columns[2].fault.is_some());

    let named =
        |label: &str| Format { encoding: Some(label.into()), ..Format::default() };
    let table = named("latin1").read(bytes, &wanted(&["Größe"])).unwrap();
    assert_eq!(table.columns[1].levels, ["Bern", "Zürich"]);
    refused(named("klingon").read(bytes, &wanted(&[])), "`klingon` is not an encoding");
}

#[test]
fn a_file_that_is_not_a_table_is_refused_with_the_place() {
    for (text, start) in [
        ("", "the file is empty"),
        ("x,y\n\n", "line 1: there are no rows"),
        ("1,2\n3,4\n", "no row names the columns"),
        ("\u{1}\n1\n", "no row names the columns"),
        ("x:y\n1:2\n", "line 1: there is no column `y`"),
        ("id,area\n1,2\n", "line 1: there is no column `y`. The columns are `id`,"),
        ("Title\nxx;yy\n1;2\n", "line 2: there is no column `y`; did you mean `yy`?"),
        ("x,y\n1,2\n3\n", "line 3, column `y`: the row has 1 of the header's 2 cells"),
        ("x,y\n1,2\nstop\n3,4\n", "line 3, column `y`: the row has 1 of"),
        ("x,y\n1,2,5\n2,3,5\n", "line 2: the row has 3 cells but the header has 2"),
        ("x,y,\n1,2,\n1,250,3,\n", "line 3: the row has 4 cells"),
        ("x,y,note\n1,2,\n1,250,3,\n", "line 3: the row has 4 cells"),
        ("who x y\nAl 1 2\nBo Ng 3 4\n", "line 3: the row has 4 cells"),
        ("x,y,n\n1,2,\"a\n2,3,b\n", "line 2: a quotation mark"),
        ("x,y,n\n1,2,\"a\n2,3,\"b\"\n", "line 2: a quotation mark"),
        ("x,y,n\n1,2,\"a\n2,3,b\n4,5,6\"\n", "line 2: a quotation mark"),
        ("\"x,y\"\n\"1,2\"\n", "line 1: quotation marks make one cell of `x,y`"),
        ("x\0,\0y\0\n\x001\0,\x002\0", "the file is not plain text"),
        ("PK\x03\x04\0\0", "the file is not"),
    ] {
        refused(read(text), start);
    }
    refused(Table::parse("\u{1}\n1\n"), "no row names the columns");
}

#[test]
fn a_second_pass_gives_each_rows_cells_exactly() {
    let file = &b"Trial\r\na;y;b\r\n;kg;\r\n\" p \";1,250;\"\r\nq\"\"\"\r\n\r\nZ\xfc;2;\r\nBy: Al"[..];
    let (table, mut rows) = (read(file).unwrap(), Vec::new());
    let mut keep = |line, cells: &mut dyn Iterator<Item = &[u8]>| {
        rows.push((line, cells.collect::<Vec<_>>().join(&b'/')));
        Ok::<(), Error>(())
    };
    table.revisit(file, &mut keep).unwrap();
    refused(table.revisit(&file[..20], &mut keep), "line 4: the file changed");
    assert_eq!(table.header().collect::<Vec<_>>(), [b"a", b"y", b"b"]);
    assert_eq!(rows, [(4, b" p /1,250/\r\nq\"".into()), (7, b"Z\xfc/2/".into())]);
}

#[test]
fn the_limit_on_columns_is_reached_and_not_passed() {
    let wide = |columns: usize| {
        let names: String = (1..columns).map(|j| format!("x{j},")).collect();
        read(format!("{names}y\n{}1\n", "1,".repeat(columns - 1)))
    };
    assert_eq!(wide(MAX_COLUMNS).unwrap().columns.len(), MAX_COLUMNS);
    refused(wide(MAX_COLUMNS + 1), "line 1: there are more than 20000 columns");
    refused(wide(10 * MAX_COLUMNS), "line 1: there are more than 20000 columns");
}

/// The workbook has an empty sheet, `Trial`, `Other`, and a hidden one with a cell in each far
/// corner. It was written by openpyxl.
#[cfg(feature = "workbooks")]
#[test]
fn the_names_asked_for_choose_the_sheet() {
    let bytes = &include_bytes!("table_trial.xlsx")[..];
    let table = Format::default().read(bytes, &wanted(&["Z"])).unwrap();
    assert_eq!(table.notes[0], "read sheet `Other` of `Blank`, `Trial`, `Other`");

    let mut cells = Vec::new();
    let visited: Result<()> = table.revisit(bytes, |_, row| {
        cells.extend(row.map(<[u8]>::to_vec));
        Ok(())
    });
    visited.unwrap();
    assert_eq!(cells, [&b"1"[..], b"#DIV/0!"]);
}

#[cfg(feature = "workbooks")]
#[test]
fn a_workbook_is_read_by_the_same_rules() {
    let bytes = &include_bytes!("table_trial.xlsx")[..];
    let format = Format { decimal: Some(','), ..Format::default() };
    let table = format.read(bytes, &wanted(&[])).unwrap();
    assert_eq!(
        (names(&table), &table.lines[..]),
        (vec!["day", "ok", "y"], &[5, 6][..])
    );
    assert_eq!(values(&table, "day").unwrap(), [19_783.0, 19_784.5]);
    assert_eq!(values(&table, "ok").unwrap(), [1.0, 0.0]);
    assert_eq!(values(&table, "y").unwrap(), [1.125, 950.0]);
    assert_eq!(table.notes[0], "read sheet `Trial` of `Blank`, `Trial`, `Other`");

    let on = |name: &str| Format { sheet: Some(name.into()), ..Format::default() };
    assert_eq!(on("other").read(bytes, &wanted(&["z"])).unwrap().columns[0].gaps, 1);
    refused(
        on("Stray").read(bytes, &wanted(&[])),
        "the file is not a workbook that can",
    );
    refused(on("x").read(bytes, &wanted(&[])), "there is no sheet `x`; the sheets are");
    refused(on("x").read(&b"y\n1\n"[..], &wanted(&[])), "the file is not a workbook");
    refused(read(&bytes[..900]), "the file is not a workbook that can be read");
}
