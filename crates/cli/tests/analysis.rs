//! A whole analysis: describing, formulas, other standard errors, reports and saved models.

mod common;

use std::fs;
use std::path::Path;

use leastwise::datasets::{CHICKS_CSV, ENGEL_CSV, HILLS_CSV, PENGUINS_CSV};

use common::{Folder, assert_close, text};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.save("penguins.csv", PENGUINS_CSV).save("hills.csv", HILLS_CSV);
    folder.save("chicks.csv", CHICKS_CSV).save("engel.csv", ENGEL_CSV);
    folder
}

#[test]
fn analyses() {
    insta::assert_snapshot!(folder().transcript(&[
        "describe flats.csv",
        "describe penguins.csv --categorical year",
        "penguins.csv 'body_mass_g ~ .'",
        "penguins.csv 'body_mass_g ~ sex + bill_depth_mm' --fill --drop-missing --anova --level 0.9",
        "cats.csv 'Hwt ~ Bwt * Sex' --compare 'Hwt ~ Bwt' --covariance",
        "cats.csv 'Hwt ~ Bwt + Sex' --degree 0..2 --cv 3 --no-shuffle --seed 1",
        "cats.csv 'Hwt ~ Bwt + Sax'",
        "hills.csv 'time ~ .' --huber --diagnostics",
        "hills.csv 'time ~ dist + I(climb > 7000)' --bootstrap 100",
        "hills.csv 'time ~ dist + I(climb > 7000)' --errors hc3",
        "chicks.csv 'weight ~ Time' --cluster Chick --cv 5 --hold-out 0.2",
        "cats.csv 'Hwt ~ Bwt' --lags 2",
        "cats.csv 'Hwt ~ Bwt' --exclude Sex",
    ]));
}

#[test]
fn a_name_stays_text_in_every_format() {
    let folder = Folder::new();
    folder.save("odd.csv", "=a_b|<i>&$\\x%,y\n1,3\n2,4\n3,8\n4,9\n");
    let lines = ["markdown", "csv", "latex"]
        .map(|format| format!("odd.csv --target y --format {format}"));
    insta::assert_snapshot!(folder.transcript(&lines.each_ref().map(String::as_str)));
}

#[test]
fn the_simplest_of_equal_candidates_wins() {
    let folder = Folder::new();
    folder.save(
        "line.csv",
        (0..30).fold("x,y\n".to_owned(), |csv, x| {
            format!("{csv}{x},{}\n", 0.3 * f64::from(x) + 1.0)
        }),
    );
    for ridge in ["", "--ridge 0.0,1"] {
        assert_eq!(
            folder.json(&format!("line.csv --target y --degree 0..6 {ridge}"))["degree"],
            1
        );
    }
}

#[test]
fn unused_columns_pass_through_exactly() {
    let folder = Folder::new();
    let rows: [&[u8]; 3] = [
        b"price,note,Bwt",
        b"\"1,250\",Gr\xf6\xdfe,3",
        b"007,\x20 padded\x1b[2J ,2.50",
    ];
    folder.save("new.csv", rows.join(&b'\n'));
    let output = folder.run("cats.csv 'Hwt ~ Bwt' --predict new.csv");
    let lines = Vec::from_iter(output.stdout.split(|&byte| byte == b'\n'));
    assert_eq!(lines.len(), 4, "{}", text(&output.stderr));
    assert!(
        rows.iter()
            .zip(lines)
            .all(|(row, line)| line.starts_with(&[row, &b","[..]].concat()))
    );
}

#[test]
fn predictions_go_back_to_the_original_units_and_use_each_rows_weight() {
    let folder = folder();
    folder.save("new.csv", "income\n500\n2000\n");
    let cells = |line: &str| -> Vec<Vec<f64>> {
        let csv = folder.printed(line);
        csv.lines()
            .skip(1)
            .map(|row| row.split(',').map(|it| it.parse().unwrap()).collect())
            .collect()
    };
    for row in
        cells("engel.csv 'log10(foodexp / 2 + 1) ~ log(income)' --predict new.csv")
    {
        (1..6).for_each(|k| assert_close(row[k + 5], 2.0 * (10f64.powf(row[k]) - 1.0)));
    }
    // R's predict(lm(foodexp ~ income, weights = 1 / income^2), weights = 1 / income^2).
    let rows =
        cells("engel.csv 'foodexp ~ income' --weights 1/income^2 --predict new.csv");
    assert_close(rows[0][5], 440.018404621);
    assert_close(rows[1][5], 1561.403949810);
}

/// Each model is also kept in `tests/saved`, as the release that first had its kind saved it.
const MODELS: [(&str, &str); 5] = [
    (
        "1-formula",
        "'log(body_mass_g) ~ ns(flipper_length_mm, 3) + species * bill_depth_mm + sex' --fill --level 0.9",
    ),
    (
        "1-ridge",
        "--target body_mass_g --categorical year --degree 2 --ridge 3 --standardize",
    ),
    (
        "1-weighted",
        "'body_mass_g ~ poly(year, 2) + bill_depth_mm' --weights 1/bill_length_mm^2",
    ),
    ("1-clustered", "'body_mass_g ~ flipper_length_mm' --cluster island"),
    ("1-huber", "'body_mass_g ~ 0 + species + bill_depth_mm' --huber"),
];

const NEW_PENGUINS: &str = "\
year,species,bill_length_mm,bill_depth_mm,flipper_length_mm,sex
2008,Gentoo,47.5,15,215,female
2009,Adelie,38,18.5,250,
";

#[test]
fn a_saved_model_predicts_exactly_as_its_fit_did() {
    let folder = folder();
    folder.save("new.csv", NEW_PENGUINS);
    for (_, model) in MODELS {
        let direct = folder.printed(&format!(
            "penguins.csv {model} --drop-missing --save model.json --predict new.csv"
        ));
        assert_eq!(direct.lines().count(), 3);
        assert_eq!(folder.printed("predict model.json new.csv"), direct);
        assert!(folder.read("model.json").len() < 10_000);
    }
}

#[test]
fn models_that_earlier_releases_saved_still_predict() {
    let folder = Folder::new();
    folder.save("new.csv", NEW_PENGUINS);
    let lines = MODELS.map(|(name, _)| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("tests/saved/{name}.json"));
        folder.save(&format!("{name}.json"), fs::read(path).unwrap());
        format!("predict {name}.json new.csv")
    });
    insta::assert_snapshot!(folder.transcript(&lines.each_ref().map(String::as_str)));
}

#[test]
fn a_damaged_or_newer_model_is_refused() {
    let folder = Folder::new();
    folder.printed("cats.csv 'Hwt ~ Bwt + Sex' --save model.json");
    let (json, good) =
        (folder.read("model.json"), folder.printed("predict model.json cats.csv"));
    let refusal = |json: &str| {
        let output = folder.save("other.json", json).run("predict other.json cats.csv");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{json}");
        text(&output.stderr).to_owned()
    };
    assert!(
        refusal(&json.replace("\"version\":1", "\"version\":999"))
            .contains("install a newer")
    );
    assert!(refusal(&json[..json.len() / 2]).contains("damaged"));
    assert!(
        refusal("a,b\n1,2\n").contains("not a model")
            && refusal("{}").contains("not a model")
    );
    for (at, _) in json.match_indices("0.").step_by(3) {
        assert!(
            refusal(&format!("{}1{}", &json[..at], &json[at + 1..]))
                .contains("damaged")
        );
    }
    let pretty = format!("\u{feff}{:#}", json.parse::<serde_json::Value>().unwrap())
        .replace('\n', "\r\n");
    assert_eq!(
        folder.save("other.json", pretty).printed("predict other.json cats.csv"),
        good
    );
}

#[test]
fn saving_never_replaces_data() {
    let folder = Folder::new();
    for name in ["cats.csv", "flats.csv"] {
        let before = folder.read(name);
        let output = folder.run(&format!("cats.csv 'Hwt ~ Bwt' --save {name}"));
        assert!(
            text(&output.stderr).contains("would overwrite")
                && folder.read(name) == before
        );
    }
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_plot_that_cannot_be_finished_leaves_the_old_one() {
    let folder = Folder::new();
    folder.save("fit.svg", "the old picture");
    let script = "trap '' XFSZ; ulimit -f 4; exec \"$0\" fit cats.csv --target Hwt --plot fit.svg";
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .current_dir(&folder.0)
        .args(["-c", script, env!("CARGO_BIN_EXE_leastwise")])
        .output()
        .unwrap();
    assert!(text(&output.stderr).contains("cannot write fit.svg"));
    assert_eq!(folder.read("fit.svg"), "the old picture");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 4);
}
