//! From an untidy file to a saved model and its predictions, as a user goes.

use std::fs;
use std::process::Command;

use leastwise::datasets::CATS_CSV;

/// Runs the `commands` in turn beside `files`, and gives the last one's output and its messages.
fn run(files: &[(&str, &[u8])], commands: &[&[&str]]) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let outputs = commands.iter().map(|arguments| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_leastwise"));
        command.current_dir(&folder).args(*arguments).output().unwrap()
    });
    let last = Vec::from_iter(outputs).pop().unwrap();
    (String::from_utf8(last.stdout).unwrap(), String::from_utf8(last.stderr).unwrap())
}

/// The column `predicted`, to two decimals.
fn predicted(output: &str) -> Vec<String> {
    let mut rows = output.lines().map(|row| row.split(','));
    let column = rows.next().unwrap().position(|name| name == "predicted").unwrap();
    let values = rows.map(|mut row| row.nth(column).unwrap().parse::<f64>().unwrap());
    values.map(|value| format!("{value:.2}")).collect()
}

#[test]
fn a_level_in_another_letter_case_is_not_taken_for_a_new_one() {
    let (output, _) = run(
        &[
            ("cats.csv", CATS_CSV.as_bytes()),
            ("new.csv", b"id,Sex\n1,m\n2,F\n3,X\n4,\n"),
        ],
        &[
            &["fit", "cats.csv", "Hwt ~ Sex", "--fill", "--save", "cats.json"],
            &["predict", "cats.json", "new.csv"],
        ],
    );
    // The means of the males, the females and all the cats.
    assert_eq!(predicted(&output), ["11.32", "9.20", "10.63", "10.63"]);
}

#[test]
fn letter_case_counts_where_it_tells_levels_apart() {
    let (_, messages) = run(
        &[("old.csv", b"allele,y\nA,1\nA,2\na,3\nB,5\n"), ("new.csv", b"allele\nb\n")],
        &[&[
            "fit",
            "old.csv",
            "y ~ allele",
            "--categorical",
            "allele",
            "--predict",
            "new.csv",
        ]],
    );
    assert!(messages.contains("has never seen `b`"), "{messages}");
}

#[test]
fn a_description_marks_the_levels_that_it_cuts_short() {
    let file = "place,y\nNicollet Island – East Bank,1\n";
    let (output, _) = run(&[("a.csv", file.as_bytes())], &[&["describe", "a.csv"]]);
    assert!(output.contains("1 level: Nicollet Island – East B… (1)"), "{output}");
    assert!(output.contains("1 row and 2 columns,"), "{output}");
}

#[test]
fn columns_that_are_missing_together_are_refused_with_options_that_work() {
    let train = "id,garage,door,area,price\n1,NA,NA,50,100\n2,brick,up,60,150\n\
        3,wood,up,70,160\n4,NA,NA,80,155\n5,brick,side,NA,190\n6,wood,side,95,200\n\
        7,brick,up,40,120\n8,wood,up,65,150\n";
    let test = "id,garage,door,area\n9,steel,NA,55\n10,NA,up,NA\n";
    let files = [("train.csv", train.as_bytes()), ("test.csv", test.as_bytes())];
    let fit = ["fit", "train.csv", "price ~ .", "--fill", "--predict", "test.csv"];
    let (_, refusal) = run(&files, &[&fit]);
    for remedy in ["--exclude door", "--ridge auto --standardize"] {
        let words = Vec::from_iter(remedy.split(' '));
        assert!(refusal.contains(words[0]), "{refusal}");
        let (output, messages) = run(&files, &[&[&fit[..], &words].concat()]);
        assert_eq!(output.lines().count(), 3, "{messages}");
    }
}

#[test]
fn a_saved_model_does_not_impose_its_encoding_on_a_later_file() {
    let files = [
        ("old.csv", &b"town,y\nBern,1\nBern,3\nZ\xfcrich,9\nZ\xfcrich,11\n"[..]),
        ("new.csv", "town\nZürich\n".as_bytes()),
    ];
    let fit = [
        "fit",
        "old.csv",
        "y ~ town",
        "--encoding=windows-1252",
        "--fill",
        "--save=m.json",
    ];
    let (output, _) = run(&files, &[&fit, &["predict", "m.json", "new.csv"]]);
    assert_eq!(predicted(&output), ["10.00"]);
    let (_, refusal) = run(&files, &[&fit, &["predict", "m.json", "old.csv"]]);
    assert!(refusal.contains("--encoding"), "{refusal}");
    // The files of one command do share it.
    let (output, _) = run(&files, &[&[&fit[..], &["--predict=old.csv"]].concat()]);
    assert_eq!(predicted(&output), ["2.00", "2.00", "10.00", "10.00"]);
}
