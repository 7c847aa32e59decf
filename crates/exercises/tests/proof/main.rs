//! Puts the starters, the solutions and faulty copies of them through the real checker.
//!
//! A student's work would fail the test of the starters, and the rest take a while to compile,
//! so `cargo test` skips them all. `.ci/run` runs them.

mod batch;
mod edits;
mod mutants;

use batch::Batch;
use leastwise_exercises::catalogue::{EXERCISES, Exercise, crate_folder};
use leastwise_exercises::report::Mark;
use leastwise_exercises::runner::Runner;
use leastwise_exercises::verdict::Verdict;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::fs;

fn read(folder: &str, exercise: &Exercise) -> String {
    let path = crate_folder().join(folder).join(exercise.path);
    fs::read_to_string(path).expect(exercise.path)
}

/// Runs `faults` on every exercise, and fails with whatever it finds.
fn assert_no_faults(faults: impl Fn(&'static Exercise) -> Vec<String> + Sync) {
    let named = |exercise: &'static Exercise| {
        let faults = faults(exercise).into_iter();
        Vec::from_iter(faults.map(|fault| format!("[{}] {fault}", exercise.name)))
    };
    let faults: Vec<String> = EXERCISES.par_iter().flat_map(named).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// Each exercise's source must get this status.
fn assert_all(
    runner: &Runner,
    status: &str,
    source: impl Fn(&'static Exercise) -> String + Sync,
) {
    assert_no_faults(|exercise| {
        let verdict = runner.check(exercise, &source(exercise)).unwrap();
        let mark = Mark { exercise, file: "answer.rs".into(), verdict };
        Vec::from_iter((mark.verdict.status() != status).then(|| mark.message()))
    });
}

fn assert_right_answers_pass(runner: &Runner) {
    assert_all(runner, "passed", |exercise| read("solutions", exercise));
    for others in [
        include_str!("../answers/other_ways.rs"),
        include_str!("../answers/more_ways.rs"),
    ] {
        assert_all(runner, "passed", |_| others.to_owned());
    }
}

#[test]
#[ignore = "run by .ci/run"]
fn every_starter_compiles_and_fails() {
    assert_all(&Runner::native().unwrap(), "not started", |exercise| {
        read("starters", exercise)
    });
}

#[test]
#[ignore = "run by .ci/run"]
fn every_right_answer_passes() {
    assert_right_answers_pass(&Runner::native().unwrap());
}

#[test]
#[ignore = "run by .ci/run"]
fn every_right_answer_passes_when_confined() {
    assert_right_answers_pass(&Runner::confined().unwrap());
}

#[test]
#[ignore = "run by .ci/run"]
fn every_task_works_the_example_that_is_checked_first() {
    for exercise in EXERCISES {
        let task = read("starters", exercise);
        let example = &(exercise.key)().questions[0];
        for quoted in example.given().chain([example.expected.to_string()]) {
            assert!(
                task.contains(&format!("`{quoted}`")),
                "{}: {quoted}",
                exercise.name
            );
        }
    }
}

#[test]
#[ignore = "run by .ci/run"]
fn every_mistake_gets_its_own_diagnosis() {
    assert_no_faults(|exercise| {
        let (names, sources) = edits::apply(include_str!("../mistakes.txt"), exercise);
        let batch = Batch::of(exercise, &sources);
        let known =
            BTreeSet::from_iter(batch.key.diagnoses().map(|known| &*known.name));
        assert_eq!(BTreeSet::from_iter(names.iter().copied()), known);

        let misdiagnosed = |(index, name)| {
            let verdict = Verdict::of(&batch.key, batch.attempts(index));
            let (status, found) = (verdict.status(), verdict.mistake());
            (found != Some(name)).then(|| format!("{name}: {status}, {found:?}"))
        };
        names.into_iter().enumerate().filter_map(misdiagnosed).collect()
    });
}

#[test]
#[ignore = "run by .ci/run"]
fn every_answer_that_is_wrong_only_at_a_boundary_is_caught() {
    assert_no_faults(|exercise| {
        let (names, sources) =
            edits::apply(include_str!("../boundaries.txt"), exercise);
        let batch = Batch::of(exercise, &sources);
        // Getting the worked example right also shows that it compiles.
        let fault = |(index, name)| match batch.first_failure(index) {
            Some(0) => Some(format!("{name} fails the worked example")),
            Some(_) => None,
            None => Some(format!("{name} passes")),
        };
        assert!(!names.is_empty(), "{} has no entry", exercise.name);
        names.into_iter().enumerate().filter_map(fault).collect()
    });
}

#[test]
#[ignore = "run by .ci/run"]
fn every_mutant_is_caught_or_listed_as_equivalent() {
    assert_no_faults(|exercise| {
        let solution = read("solutions", exercise);
        let (changes, mut sources): (Vec<_>, Vec<_>) =
            mutants::of(&solution).into_iter().unzip();
        // If the solution failed here too, catching its mutants would prove nothing.
        sources.push(solution);
        let batch = Batch::of(exercise, &sources);
        assert_eq!(batch.first_failure(changes.len()), None, "{}", exercise.name);

        let compiled = &batch.compiled[..batch.compiled.len() - 1];
        assert!(2 * compiled.len() > changes.len(), "{}: few compile", exercise.name);
        let passing =
            compiled.iter().filter(|&&index| batch.first_failure(index).is_none());
        let passing = BTreeSet::from_iter(passing.map(|&index| &*changes[index]));
        println!(
            "{}: {} mutants, {} pass",
            exercise.name,
            compiled.len(),
            passing.len()
        );

        let listed = edits::section(include_str!("../equivalents.txt"), exercise);
        let change = |line: &'static str| line.split_once(" // ").expect("a reason").0;
        let listed = BTreeSet::from_iter(listed.map(change));
        let missed =
            passing.difference(&listed).map(|change| format!("passes: {change}"));
        let stale =
            listed.difference(&passing).map(|change| format!("stale: {change}"));
        missed.chain(stale).collect()
    });
}

#[test]
fn every_solution_is_listed_and_explained() {
    let appendix =
        fs::read_to_string(crate_folder().join("../../src/solutions.md")).unwrap();
    let mut listed = 0;
    for chapter in crate_folder().join("solutions").read_dir().unwrap() {
        for file in chapter.unwrap().path().read_dir().into_iter().flatten() {
            let path = file.unwrap().path();
            let exercise =
                EXERCISES.iter().find(|exercise| path.ends_with(exercise.path));
            let name =
                exercise.unwrap_or_else(|| panic!("{path:?} is not listed")).name;
            assert!(appendix.contains(&format!("{{{{#solution {name}}}}}")), "{name}");
            listed += 1;
        }
    }
    assert_eq!(listed, EXERCISES.len());
}
