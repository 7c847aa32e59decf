//! Each way in which a chapter can go stale fails, and the failure names the chapter.

use crate::fixture::{Fixture, assert_holds};

#[track_caller]
fn fails(task: &str, markdown: &str, cause: &str) {
    let book = Fixture::new(markdown);
    book.write(
        "src/code.rs",
        "// ANCHOR: here_too\nlet a = 1;\n// ANCHOR_END: here_too\n",
    );
    assert_holds(&book.run(&[task]).expect_err(markdown), &["second.md", cause]);
}

#[test]
fn a_snippet_that_does_not_compile() {
    fails("test", "```rust\nleastwise::loss::no_such_function();\n```", "E0425");
}

#[test]
fn a_snippet_that_panics() {
    let snippet =
        "```rust\nassert_eq!(leastwise::ndarray::array![1, 2].sum(), 4);\n```";
    fails("test", snippet, "left: 3");
}

#[test]
fn a_missing_include_or_anchor() {
    fails("build", "{{#include gone.rs}}", "gone.rs");
    fails("build", "{{#include code.rs:here}}", "no anchor `here`");
}

#[test]
fn bad_latex() {
    fails("build", r"Half is $\frac{1}{2$.", "bad LaTeX");
    fails("build", "$$\n\\nosuchcommand\n$$", "nosuchcommand");
}

#[test]
fn a_name_that_the_code_does_not_have() {
    fails("build", "::: figure gone\nA caption.\n:::", "unknown figure `gone`");
    fails("build", "{{#number loss.gone .2}}", "unknown number `loss.gone`");
    fails("build", "{{#listing loss::gone}}", "the library has no `loss::gone`");
    fails("build", "{{#program gone}}", "unknown example");
    fails("build", "{{#solution gone}}", "unknown exercise");
    fails("build", "{{#figure gone}}", "unknown directive");
}

#[test]
fn a_broken_link() {
    fails("build", "[a](third.md)", "broken link `third.html`");
    fails("build", "[a](first.md#no-section)", "broken link `first.html#no-section`");
    fails("build", "![a](gone.png)", "broken link `gone.png`");
    fails("build", "{{#ref gone}}", "no figure or equation has this label");
}

#[test]
fn a_label_used_twice() {
    fails("build", r"$$a \label{x}$$ $$b \label{x}$$", "`x` is used twice");
}

#[test]
fn a_command_with_the_wrong_outcome() {
    fails(
        "build",
        "{{#command leastwise fit gone.csv --target y}}",
        "the command failed",
    );
    fails("build", "{{#command-fails leastwise --help}}", "the command succeeded");
}

#[test]
fn a_standalone_program_that_needs_the_library() {
    fails("build", "{{#standalone loss}}", "it needs");
}

#[test]
fn a_malformed_block() {
    fails("build", "::: definition Open\nText", "never closed");
    fails(
        "build",
        "::: figure loss_parabola\nA caption.\n:::",
        "needs a `:: description`",
    );
    fails("build", "::: question\nWhy?\n:::", "needs a `:: answer`");
    fails(
        "build",
        "::: question\n:: right A\n:: wrong B\n:: answer\nA\n:::",
        "needs a reason",
    );
}

#[test]
fn a_slip_that_cannot_be_told_from_the_key() {
    let question = "::: question\n:: key loss.three_cats_at_5 100\n\
                    :: slip slips.loss_sum\nWhy.\n:: answer\nSo.\n:::";
    fails("build", question, "rounds to the key");
}
