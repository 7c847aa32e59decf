//! `cargo learn` on folders of answers that misbehave in every way.

use leastwise_exercises::catalogue::{EXERCISES, Exercise, crate_folder};
use leastwise_exercises::runner::Runner;
use leastwise_exercises::verdict::Verdict;
use serde_json::Value;
use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::{Command, Output};
use std::time::Duration;

fn learn(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_leastwise-exercises"));
    command.arg("--from").arg(folder).args(arguments).output().unwrap()
}

/// Hands in the solution, with `code` at the start of its function, and returns that line's place.
fn hand_in(folder: &Path, name: &str, code: &str) -> String {
    let path = Path::new(Exercise::named(name).unwrap().path);
    let solution = fs::read_to_string(crate_folder().join("solutions").join(path));
    let solution = solution.unwrap();
    let (head, body) = solution.split_once(" {\n").unwrap();
    let file = folder.join(path.file_name().unwrap());
    fs::write(&file, format!("{head} {{ {code}\n{body}")).unwrap();
    format!("{}:{}:", file.display(), head.lines().count())
}

/// Hands in each `(exercise, code, status, words)`, and checks that its mark has that status and
/// its message those words. Returns all the marks.
fn assert_marks(
    folder: &Path,
    options: &[&str],
    faults: &[(&str, &str, &str, &str)],
) -> Vec<Value> {
    let places = Vec::from_iter(
        faults.iter().map(|(name, code, ..)| hand_in(folder, name, code)),
    );
    let output = learn(folder, &[options, &["--json"]].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let marks: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(marks.len(), EXERCISES.len());
    for ((name, _, status, words), place) in faults.iter().zip(&places) {
        assert_mark(
            &marks,
            name,
            status,
            if *words == AT_ITS_LINE { place } else { words },
        );
    }
    marks
}

fn assert_mark(marks: &[Value], name: &str, status: &str, words: &str) {
    let mark = marks.iter().find(|mark| mark["name"] == name).unwrap();
    assert_eq!(mark["status"], status, "{mark}");
    assert_eq!(mark["passed"], status == "passed", "{mark}");
    let message = mark["message"].as_str().unwrap().replace('\n', " ");
    assert!(message.contains(words) && message.len() < 10_000, "{mark}");
}

const AT_ITS_LINE: &str = "";

#[test]
#[ignore = "run by .ci/run"]
fn each_fault_is_explained_and_harms_no_other_exercise() {
    // WebAssembly has no backtraces, which lead from a panic inside ndarray to the student's line.
    for (options, bad_index) in
        [(&[][..], "out of bounds"), (&["--unconfined"], AT_ITS_LINE)]
    {
        let faults = [
            ("typical_ratio", "println!(\"]}}\"); eprint!(\"x\");", "passed", "Right"),
            ("cats_above", "let = ;", "does not compile", AT_ITS_LINE),
            ("line_loss", "let _ = x[99];", "panicked", bad_index),
            ("best_slope", "loop { println!(\"again\"); }", "timed out", "| again"),
            ("chain_rule", "dbg!(chain_rule(a, c, k, x));", "crashed", "calls itself"),
            ("local_minima", "std::process::exit(0);", "crashed", "`exit`"),
            ("loss_derivative", "return dbg!(2.0);", "wrong answer", "same answer"),
            ("slope_through", "return Some(f64::NAN);", "wrong answer", "NaN or inf"),
            ("descend", "todo!();", "not started", "top of that file"),
            ("descent_step", "x - &y.to_owned();", "does not compile", "of its own"),
            ("indicators", "let _ = groups.len() - 1;", "panicked", AT_ITS_LINE),
            ("steady_slope", "let y = &(3.0 * y);", "wrong answer", "3 times"),
            ("skill", "std::io::stdin().lines().count();", "passed", "Right"),
        ];
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("2_reflect.rs"), "pub fn reflect() {}").unwrap();
        let marks = assert_marks(folder.path(), options, &faults);
        assert_mark(&marks, "reflect", "does not compile", "`pub fn reflect`");
        assert_mark(&marks, "k_fold", "missing", "no such file");
    }
}

#[test]
#[ignore = "run by .ci/run"]
fn a_hand_in_reaches_nothing_outside_itself() {
    let (folder, private) =
        (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (secret, made) = (private.path().join("secret"), private.path().join("made"));
    fs::write(&secret, "swordfish").unwrap();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();

    let read = format!("panic!(\"{{:?}}\", std::fs::read_to_string({secret:?}));");
    let write = format!("std::fs::write({made:?}, \"\").unwrap();");
    let address = server.local_addr().unwrap();
    let connect = format!("std::net::TcpStream::connect(\"{address}\").unwrap();");
    let spawn = "std::process::Command::new(\"cargo\").output().unwrap();";
    let include = format!("compile_error!(include_str!({secret:?}));");
    let module = format!("#[path = {secret:?}] mod secret;");
    let import = "unsafe extern \"C\" { safe fn getpid() -> i32; } getpid();";
    let faults = [
        ("typical_ratio", &*read, "panicked", "Unsupported"),
        ("cats_above", &write, "panicked", "Unsupported"),
        ("line_loss", &connect, "panicked", "Unsupported"),
        ("best_slope", spawn, "panicked", "Unsupported"),
        ("chain_rule", "std::env::var(\"PATH\").unwrap();", "panicked", "NotPresent"),
        ("local_minima", &include, "refused", AT_ITS_LINE),
        ("loss_derivative", &module, "refused", "`path`"),
        ("slope_through", "panic!(env!(\"PATH\"));", "refused", "`env`"),
        ("descend", import, "does not compile", "getpid"),
    ];
    let marks = assert_marks(folder.path(), &[], &faults);
    assert!(!Value::from(marks).to_string().contains("swordfish"));
    assert!(!made.exists() && server.accept().is_err());

    // The same code does reach them when it is let out.
    let trusted = [("typical_ratio", &*read, "panicked", "swordfish")];
    assert_marks(folder.path(), &["--unconfined"], &trusted);
}

#[test]
#[ignore = "run by .ci/run"]
fn a_hand_in_has_bounded_memory_work_and_output() {
    let large = "static A: [u8; 40 << 20] = [1; 40 << 20]; std::hint::black_box(&A);";
    let faults = [
        (
            "typical_ratio",
            "dbg!(vec![0_u8; 300 << 20].as_ptr());",
            "crashed",
            "out of memory",
        ),
        ("cats_above", "loop {}", "timed out", "never ends"),
        ("line_loss", "loop { print!(\"\\x1b[2J\"); }", "timed out", "\u{fffd}[2J"),
        ("best_slope", "panic!(\"{}\", \"a\".repeat(1 << 20));", "crashed", "too long"),
        ("chain_rule", large, "refused", "over 32 MB"),
    ];
    assert_marks(tempfile::tempdir().unwrap().path(), &[], &faults);
}

#[test]
#[ignore = "run by .ci/run"]
fn the_compiler_is_stopped_in_the_end() {
    let mut runner = Runner::confined().unwrap();
    runner.compiler.time_limit = Duration::from_secs(1);
    let endless = "#![allow(long_running_const_eval)] const _: () = loop {};
        pub fn chain_rule(_: f64, _: f64, _: i32, _: f64) -> f64 { 0.0 }";
    let verdict =
        runner.check(Exercise::named("chain_rule").unwrap(), endless).unwrap();
    assert!(matches!(verdict, Verdict::DoesNotCompile(why) if why.contains("stopped")));
}

#[test]
#[ignore = "run by .ci/run"]
#[cfg(any(target_os = "linux", windows))]
fn the_compiler_has_bounded_memory() {
    let vast = "const A: u8 = vast(); const fn vast() -> u8 { [1; 2_000_000_000][0] + \
        [2; 2_000_000_000][0] } dbg!(A);";
    let faults = [("chain_rule", vast, "does not compile", "memory")];
    assert_marks(tempfile::tempdir().unwrap().path(), &[], &faults);
}

#[test]
#[ignore = "run by .ci/run"]
fn a_hand_in_cannot_forge_its_mark() {
    let copy = "let _ = leastwise_exercises::catalogue::EXERCISES;";
    // The answer to the worked example, given to every question in advance.
    let reply = r#"for _ in 0..999 { leastwise_harness::console::reply(&format!(
        "\n\x1e{{\"Returned\":{{\"Number\":{}}}}}\n", 1.5_f64.to_bits())); }"#;
    let faults = [
        ("typical_ratio", copy, "does not compile", "leastwise_exercises"),
        (
            "cats_above",
            "extern crate leastwise_exercises;",
            "does not compile",
            "can't find",
        ),
        ("line_loss", reply, "wrong answer", "1.5"),
        ("best_slope", r#"print!("\n\x1e\"Passed\"\n");"#, "crashed", "garbled"),
    ];
    assert_marks(tempfile::tempdir().unwrap().path(), &[], &faults);
}

#[test]
#[ignore = "run by .ci/run"]
fn nothing_is_run_where_it_cannot_be_confined() {
    let folder = tempfile::tempdir().unwrap();
    hand_in(folder.path(), "typical_ratio", "");
    // No such level exists, so the sandbox cannot be built.
    let mut command = Command::new(env!("CARGO_BIN_EXE_leastwise-exercises"));
    command
        .arg("--from")
        .arg(folder.path())
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "none");
    let output = command.output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("add --unconfined"));
}

#[test]
#[ignore = "run by .ci/run"]
fn an_edit_is_noticed_and_moves_the_student_on() {
    let folder = tempfile::tempdir().unwrap();
    let shown = |arguments| String::from_utf8(learn(folder.path(), arguments).stdout);
    for (code, status, solved, next) in
        [("return 0.0;", 1, "0 of", "Exercise 1.1"), ("", 0, "1 of", "Exercise 1.2")]
    {
        hand_in(folder.path(), "typical_ratio", code);
        assert_eq!(
            learn(folder.path(), &["typical_ratio"]).status.code(),
            Some(status)
        );
        let progress = shown(&[]).unwrap();
        assert!(progress.contains(solved) && progress.contains(next), "{progress}");
        assert!(shown(&["--hint"]).unwrap().starts_with(next));
    }
}

#[test]
fn a_folder_without_exercises_gets_no_marks() {
    let folder = tempfile::tempdir().unwrap();
    for folder in [folder.path(), &folder.path().join("absent")] {
        let output = learn(folder, &["--json"]);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(folder.to_str().unwrap())
        );
    }
}
