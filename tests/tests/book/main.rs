//! Checks of the book, and of the tool that builds it.

#[path = "../common/mod.rs"]
mod common;
mod copied_programs;
mod directives;
mod fixture;
mod rot;
// Elsewhere `cargo run` stays as the server's parent, and killing it leaves the server running.
#[cfg(unix)]
mod serving;
mod shape;
#[cfg(unix)]
mod tools;

#[test]
fn every_snippet_compiles_and_runs() {
    let _lock = common::build_lock();
    if let Err(log) = common::run(&mut common::cargo_book(&["test"])) {
        panic!("{log}");
    }
}
