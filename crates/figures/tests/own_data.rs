//! The own-data lab: its first formula, its refusals, and the command and program that it shows.

use std::rc::Rc;

use leastwise_figures::{Drawing, File, Settings, draw_lab};

/// The lab with a file open, and with the controls whose names start so moved or typed in.
fn lab(file: &Rc<File>, moves: &[(&str, usize)], texts: &[(&str, &str)]) -> Drawing {
    let mut settings = Settings { file: Some(file.clone()), ..Settings::default() };
    let draw = |settings: &Settings| draw_lab("your_data_lab", settings).unwrap();
    for (start, text) in texts {
        let mut boxes = draw(&settings).boxes.into_iter();
        let (name, _) = boxes.find(|it| it.0.starts_with(start)).expect(start);
        settings.texts.push((name, text.to_string()));
    }
    for (part, position) in moves {
        let mut controls = draw(&settings).controls.into_iter();
        let is_meant = |name: &str| name.starts_with(part) || name.ends_with(part);
        let (name, _) = controls.find(|it| is_meant(&it.0)).expect(part);
        settings.positions.push((name, *position));
    }
    draw(&settings)
}

fn file(name: &str, bytes: impl Into<Vec<u8>>) -> Rc<File> {
    File::new(name, bytes).into()
}

#[test]
fn the_first_formula_has_the_last_numbers_as_its_target() {
    for (text, formula) in [
        ("Id,town,area m2,rent\n1,a,4,7\n2,b,6,8\n3,a,5,9\n", "rent ~ `area m2`"),
        ("x,y,Year\n1,4,2007\n2,6,2007\n", "y ~ x + Year"),
        ("yield,feed\n4,a\n6,b\n5,a\n", "yield ~ feed"),
        ("y\n4\n6\n5\n", "y ~ 1"),
        ("a,b,c,d,e,f,g,y\n1,2,3,4,5,6,7,8\n", "y ~ ."),
    ] {
        let boxes = lab(&file("a.csv", text), &[], &[]).boxes;
        assert_eq!(boxes.last().unwrap().1[0], formula);
    }
}

#[test]
fn a_refusal_names_a_control_that_the_lab_has() {
    for (bytes, control) in [
        (&b"x,y\n1,2\n,3\n4,4\n"[..], "Gaps"),
        (b"Gr\xf6\xdfe,y\n1,2\n2,3\n4,4\n", "Encoding"),
        (b"x\ty\n1,250\t2\n950\t3\n2,100\t7\n", "Decimal mark"),
        (b"x,y\n1,2\nlost,3\n4,4\n5,9\n", "Words for a gap"),
        (b"1,2\n2,3\n4,4\n", "Header"),
        (b"a,b\nup,down\nup,down\nleft,right\n", "Formula"),
    ] {
        let Drawing { note, controls, boxes, numbers, .. } =
            lab(&file("a.csv", bytes), &[], &[]);
        assert!(numbers.is_empty() && note.contains(&format!("“{control}”")), "{note}");
        assert!(!note.contains('`') && !note.contains("--"), "{note}");
        let names = controls.iter().map(|it| &it.0).chain(boxes.iter().map(|it| &it.0));
        let names = Vec::from_iter(names);
        for named in note.split('“').skip(1).filter_map(|rest| rest.split('”').next())
        {
            // A table of nothing but text is shown, but has no box to tick.
            let is_there = names.iter().any(|name| name.starts_with(named));
            assert!(is_there || (control, named) == ("Formula", "Columns"), "{note}");
        }
    }
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let drawing = lab(&file("a.csv", vec![b'1'; File::MOST_BYTES + 1]), &[], &[]);
    assert!(
        drawing.note.starts_with("This page reads up to 50 MB"),
        "{}",
        drawing.note
    );
}

/// The command is written for a POSIX shell.
#[cfg(unix)]
mod recipes {
    use std::path::Path;
    use std::process::Command;
    use std::{env, fs};

    use leastwise::datasets::CATS_CSV;
    use leastwise_plot::{escape, number};
    use leastwise_toolchain::{Built, stdout, tool};

    use super::*;

    /// It has a title, windows-1252, decimal commas, a code for gaps, and names that need quoting.
    fn awkward() -> Vec<u8> {
        let mut bytes =
            b"Run;one;of;two\nGr\xf6\xdfe $HOME;\"it's \"\"a\"\",b\\\";x`!;y\n"
                .to_vec();
        for i in 0..40 {
            let size = if i == 7 { "-999".into() } else { format!("{},5", i * 7 % 11) };
            let y = if i == 9 { String::new() } else { (i * i % 23 + i).to_string() };
            bytes.extend(format!("{size};{};{};{y}\n", i % 3, i * 5 % 13).bytes());
        }
        bytes
    }

    #[test]
    fn the_command_and_the_program_give_the_numbers_of_the_lab() {
        let mut cargo = tool("cargo");
        let built =
            Built::by(cargo.args(["build", "--package=leastwise-cli"])).unwrap();
        let cats = file("cats.csv", CATS_CSV);
        let awkward = file("-it's a \"$file\".csv", awkward());
        let workbook = include_bytes!("../../leastwise/tests/table_trial.xlsx");
        let every_control = [
            ("Encoding", 1),
            ("Decimal mark", 2),
            ("Header", 1),
            (",b\\", 1),
            ("Gaps", 2),
            ("Degree", 1),
            ("Ridge", 1),
            ("Penalty", 33),
        ];
        let three_rows = file("three.csv", "x,y\n1,2\n3,7\n4,7\n");
        for (file, moves, texts) in [
            (&cats, &[][..], &[][..]),
            (
                &cats,
                &[("Degree", 1)],
                &[("Formula", "-log(Hwt) ~ Bwt + factor(Sex, \"M\")")],
            ),
            (&awkward, &every_control, &[("Words", "-999, n/a")]),
            (&file("trial.xlsx", workbook), &[("Sheet", 2)], &[("Formula", "y ~ 1")]),
            // No fold can be left out of this.
            (&three_rows, &[("Degree", 1)], &[]),
        ] {
            check(&built, file, &lab(file, moves, texts));
        }
    }

    fn check(built: &Built, file: &File, drawing: &Drawing) {
        let [(_, command), (_, program)] = &drawing.listings[..] else {
            panic!("{}: {}", file.name, drawing.note)
        };
        let folder = tempfile::tempdir().unwrap();
        let run = |it: &mut Command| stdout(it.current_dir(&folder)).unwrap();
        fs::write(folder.path().join(&file.name), &file.bytes).unwrap();
        fs::write(folder.path().join("main.rs"), program).unwrap();

        let tools = built.binary("leastwise").unwrap().parent().map(Path::display);
        let path = format!("{}:{}", tools.unwrap(), env::var("PATH").unwrap());
        let report = run(Command::new("sh").args(["-c", command]).env("PATH", path));
        run(tool("rustc")
            .args(["--edition=2024", "-Dwarnings", "main.rs"])
            .args(built.externs(["leastwise"]).unwrap()));
        let printed = run(&mut Command::new(folder.path().join("main")));

        let (summary, score) = match printed.split_once("Cross-validated RMSE: ") {
            Some((summary, score)) => (summary, number(score.trim().parse().unwrap())),
            None => (&printed[..], "undefined".into()),
        };
        assert_eq!(drawing.numbers.last().unwrap().1, score, "{program}");
        assert!(report.contains(summary.trim()), "{command}\n{report}\n{printed}");
        // The lab has the command's report word for word, but for the stars and their key.
        let (_, html) = drawing.html.split_once(r#"<div class="report">"#).unwrap();
        let (html, _) = html.split_once(r#"<div class="recipe">"#).unwrap();
        let text = Vec::from_iter(html.split(['<', '>']).step_by(2)).join(" ");
        let is_key = |line: &str| {
            ["Coefficients:", "---", "Signif."].iter().any(|it| line.starts_with(it))
        };
        let lines = Vec::from_iter(report.lines().filter(|line| !is_key(line)));
        assert_eq!(words(&text), words(&escape(&lines.join(" "))), "{command}");
    }

    fn words(text: &str) -> Vec<&str> {
        text.split_whitespace()
            .filter(|it| !it.trim_matches(['*', '.']).is_empty())
            .collect()
    }
}
