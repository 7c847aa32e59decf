//! Running the command as a user does.

#![allow(dead_code, reason = "each test file uses some of it")]

use std::fs;
use std::process::{Command, Output, Stdio};

use leastwise::datasets::{CATS_CSV, DIABETES_CSV};
use serde_json::Value;
use tempfile::TempDir;

const FLATS: &str = "\
Flats to let;;;;;
id;listed;Area;Floor;Rooms;Rent
a;1.3.2024;48,5;upper;2;710
b;2.3.2024;62;ground;3;845
c;2.3.2024;35,5;top;1;615
d;4.3.2024;80;upper;;1090
e;5.3.2024;55;ground;2;735
f;8.3.2024;71,5;top;3;1040
g;9.3.2024;41;upper;1;650
";

/// A folder of files in which to run the command.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.save("cats.csv", CATS_CSV).save("diabetes.csv", DIABETES_CSV);
        folder.save("flats.csv", FLATS);
        folder
    }

    pub fn save(&self, name: &str, text: impl AsRef<[u8]>) -> &Self {
        fs::write(self.0.path().join(name), text).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_leastwise"));
        command.current_dir(&self.0).args(shlex::split(&in_full(line)).unwrap());
        command.env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    pub fn printed(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", text(&output.stderr));
        text(&output.stdout).into()
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.printed(&format!("{line} --json"))).unwrap()
    }

    /// Each command line, what it printed, and its exit status.
    pub fn transcript(&self, lines: &[&str]) -> String {
        let entry = |line: &&str| {
            let Output { status, stdout, stderr } = self.run(line);
            let (status, out, err) =
                (status.code().unwrap(), text(&stdout), text(&stderr));
            let err: String = err.lines().map(|line| format!("! {line}\n")).collect();
            format!(
                "$ leastwise {}\n{err}{}[{status}]\n\n",
                in_full(line),
                rounded(out)
            )
        };
        lines.iter().map(entry).collect::<String>()
    }
}

pub fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

/// `text` with long numbers cut to eight digits, since the last few differ between processors.
fn rounded(text: &str) -> String {
    let round = |piece: &str| {
        let word = piece.trim_end_matches([',', ' ', '\n']);
        match word.parse() {
            Ok(value) if word.len() > 12 => {
                leastwise::format::with_digits(value, 8) + &piece[word.len()..]
            }
            _ => piece.to_owned(),
        }
    };
    // Whether a solution needs refining may differ too.
    let text = text.replace(", refined once", "").replace(", refined twice", "");
    text.split_inclusive([',', ' ', '\n']).map(round).collect()
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() <= 1e-8 * expected.abs(),
        "{found} is not {expected}"
    );
}

/// A line with no subcommand is for `fit`.
fn in_full(line: &str) -> String {
    let has_subcommand =
        ["describe ", "predict "].iter().any(|it| line.starts_with(it));
    format!("{}{line}", if has_subcommand { "" } else { "fit " })
}
