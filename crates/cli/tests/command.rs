//! The command as a user runs it. Snapshots lock its words; the other tests check its numbers.

mod common;

use std::fs;
use std::io::Write;
use std::process::Stdio;

use leastwise::datasets::CATS_CSV;
use leastwise::{Folds, Model, cross_validate, datasets, hold_out};

use common::{Folder, assert_close, text};

#[test]
fn help() {
    insta::assert_snapshot!(Folder::new().transcript(&["--help"]));
}

#[test]
fn reports() {
    let folder = Folder::new();
    folder.save("line.csv", "x,y\n1,3\n2,5\n3,7\n4,9\n");
    folder.save("two.csv", "x,y\n1,3\n1,4\n2,7\n2,9\n");
    insta::assert_snapshot!(folder.transcript(&[
        "cats.csv --target hwt",
        "cats.csv --target Hwt --features Bwt --no-intercept --cv loo --json",
        "flats.csv --target rent --drop-missing",
        "flats.csv --target rent --features area,floor",
        "cats.csv --target Hwt --features Bwt --degree 0..3 --cv 5 --no-shuffle",
        "cats.csv --target Hwt --features Bwt --degree 1,2 --ridge 0.1,10 --standardize",
        "diabetes.csv --target y --ridge 1,30,1000 --standardize --hold-out 0.25 --seed 7",
        "line.csv --target y",
        "two.csv --target y --degree 0..2",
    ]));
}

#[test]
fn predictions() {
    let folder = Folder::new();
    let flats = "floor,=name,area,predicted\ntop,=1+1,50,-3.5e2\nground,\"@a, b\",60,-x\nupper,c,,\n";
    folder.save("new.csv", flats).save("attic.csv", "Area;Floor\n20;attic\n");
    insta::assert_snapshot!(folder.transcript(&[
        "flats.csv --target rent --features area,floor --predict new.csv --drop-missing",
        "flats.csv --target rent --features area --ridge 1,2 --predict attic.csv",
        "flats.csv --target rent --features area,floor --predict new.csv",
        "flats.csv --target rent --features area,floor --predict attic.csv",
        "flats.csv --target rent --features area --predict cats.csv",
    ]));
}

#[test]
fn refusals() {
    let folder = Folder::new();
    folder.save("typo.csv", "x,z,y\n1,2,3\n2,1O,5\n3,4,7\n");
    folder.save("commas.csv", "x,y\n980,1\n\"1,250\",2\n");
    folder.save("twins.csv", "a,b,y\n1,2,3\n2,4,4\n3,6,8\n4,8,9\n");
    folder.save("lone.csv", "Title\nx,y\n\n1,1\n1,2\n,\n1,4\n5,3\n");
    insta::assert_snapshot!(folder.transcript(&[
        "cats.csv --target Htw",
        "cats.csv --target Sex",
        "cats.csv --target Hwt --features Bwt,hwt",
        "flats.csv --target rent",
        "flats.csv --target rent --features id,area",
        "typo.csv --target y",
        "typo.csv --target Z",
        "commas.csv --target y",
        "twins.csv --target y",
        "lone.csv --target y --cv loo",
        "lone.csv --target y --cv 9",
        "lone.csv --target y --hold-out 0.01",
        "- --target y",
        "- --target y --predict -",
        "cats.csv --target Hwt --degree 41",
        "cats.csv --target Hwt --ridge -1",
        "cats.csv --target Hwt --ridge 0,5",
        "cats.csv --target Hwt --level 95",
        "cats.csv --target Hwt --plot cats.csv",
    ]));
}

#[test]
fn intervals_agree_with_r() {
    let folder = Folder::new();
    let line = "cats.csv --target Hwt --predict new.csv";
    let csv = folder.save("new.csv", "bwt\n3\n").printed(line);
    let cells = csv.lines().nth(1).unwrap().split(',');
    let expected =
        [3.0, 11.74552566, 11.46995403, 12.02109729, 8.86126338, 14.62978794];
    assert_eq!(cells.clone().count(), expected.len());
    cells
        .zip(expected)
        .for_each(|(cell, value)| assert_close(cell.parse().unwrap(), value));
}

#[test]
fn held_out_rows_take_no_part_in_the_choice_or_the_fit() -> leastwise::Result<()> {
    let line =
        "diabetes.csv --target y --standardize --ridge auto --hold-out 0.2 --seed 3";
    let report = Folder::new().json(line);
    let number = |key: &str| report[key].as_f64().unwrap();

    let (diabetes, split) = (datasets::diabetes(), hold_out(442, 0.2, 3)?);
    let all = diabetes.data()?;
    let (train, test) = (all.select(&split.train), all.select(&split.test));
    let model = Model::linear().standardize().ridge(number("lambda"));
    let score = cross_validate(&model, &train.data()?, Folds::shuffled(10, 3))?;
    assert_close(number("cv_mse"), score);
    let fit = model.fit(&train.data()?)?;
    assert_close(number("test_mse"), fit.mean_squared_error(&test.data()?)?);
    Ok(())
}

#[test]
fn without_shuffling_the_last_rows_are_held_out() {
    let folder = Folder::new();
    folder.save("kink.csv", "x,y\n1,1\n2,2\n3,3\n4,6\n");
    let report = folder.json("kink.csv --target y --hold-out 0.25 --no-shuffle");
    assert_close(report["test_mse"].as_f64().unwrap(), 4.0);
}

#[test]
fn a_name_with_a_comma_can_be_quoted() {
    let folder = Folder::new();
    folder.save("odd.csv", "a,b;c;y\n1;5;2\n2;3;4\n4;4;5\n3;9;1\n");
    let report = folder.json("odd.csv --target y --features '\"a,b\"' --features c");
    assert_eq!(report["terms"], serde_json::json!(["(intercept)", "a,b", "c"]));
}

#[test]
fn a_full_width_sign_starts_a_formula_too() {
    let folder = Folder::new();
    folder.save("new.csv", "note,Bwt\n\u{200b}＝A1,3\n");
    let csv = folder.printed("cats.csv --target Hwt --predict new.csv");
    assert!(csv.contains("\n'\u{200b}＝A1,3,"), "{csv}");
}

#[test]
fn standard_input_gives_the_result_of_the_file() {
    let folder = Folder::new();
    let mut child =
        folder.command("- --target Hwt").stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(CATS_CSV.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(text(&output.stdout), folder.printed("cats.csv --target Hwt"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = Folder::new();
    folder.save("many.csv", format!("Bwt\n{}", "3\n".repeat(10_000)));
    for options in ["--cv 2", "--json", "--predict many.csv"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let line = format!("cats.csv --target Hwt --features Bwt {options}");
        let output = folder.command(&line).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
    }
}

#[test]
fn a_plot_never_replaces_an_input() {
    let folder = Folder::new();
    let path = |name| folder.0.path().join(name);
    fs::hard_link(path("cats.csv"), path("link.svg")).unwrap();
    for files in ["cats.csv", "link.svg", "-", "flats.csv --predict cats.csv"] {
        let mut command =
            folder.command(&format!("{files} --target Hwt --plot ./link.svg"));
        let output =
            command.stdin(fs::File::open(path("cats.csv")).unwrap()).output().unwrap();
        assert!(text(&output.stderr).contains("would overwrite"), "{files}");
        assert_eq!(folder.read("cats.csv"), CATS_CSV);
    }
}

#[test]
fn a_plot_keeps_text_as_text_and_shows_the_outlier_of_a_large_file() {
    let folder = Folder::new();
    let y = |i: usize| if i == 12_345 { 999 } else { i % 7 };
    let rows: String = (0..20_000).map(|i| format!("{i},{}\n", y(i))).collect();
    folder.save("big.csv", format!("<script>\u{1}&,y\n{rows}"));
    for options in ["--degree 2", "--ridge 1", "--degree 0"] {
        folder.printed(&format!("big.csv --target y --plot fit.svg {options}"));
        let svg = folder.read("fit.svg");
        assert!(svg.contains("&lt;script&gt; &amp;") && !svg.contains("<script"));
        assert!(svg.contains("line 12347") && !svg.contains("NaN"));
        assert!(svg.len() < 1_000_000, "{} bytes", svg.len());
    }
}
