//! What the directives and options produce.

use crate::common::{read, stems};
use crate::fixture::{Fixture, assert_holds};

#[test]
fn figures_and_equations_are_numbered_and_linked() {
    let book = Fixture::new(
        "See {{#ref second}}, {{#ref loss_parabola}} and [this](first.md#a-section).\n\n\
         $$a \\label{first}$$ $$b$$ $$c \\label{second}$$\n\n\
         ::: figure loss_parabola\nA caption.\n:: description\nA curve.\n:::",
    );
    let links = [
        r#"second.html#eq-second">(2.2)<"#,
        r#"second.html#loss_parabola">Figure 2.1<"#,
    ];
    assert_holds(&book.page(&[]), &links);
}

#[test]
fn numbers_appear_in_text_and_in_maths() {
    let book = Fixture::new(
        "It is {{#number loss.best_slope .3}}, or $|{{#number loss.best_slope 2s}}|$.",
    );
    assert_holds(&book.page(&[]), &["It is 3.907,", "<mn>3.9</mn>"]);
}

#[test]
fn listings_of_functions_and_methods_compile() {
    let book = Fixture::new(
        "{{#listing loss::mean_loss}}\n\n{{#listing loss::residuals linear::predict}}\n\n\
         {{#listing data::Data::new}}",
    );
    let log = book.run(&["test", "second.md"]).unwrap_or_else(|log| panic!("{log}"));
    assert_holds(&log, &["3 Rust snippets"]);
}

#[test]
fn a_standalone_program_gets_what_its_imports_call() {
    let page = Fixture::new("{{#standalone loss_cancelling}}").page(&[]);
    assert_holds(&page, &["pub fn mean_loss(", "pub fn residuals(", "Edit and run"]);
    assert!(!page.contains("use leastwise"));
}

#[test]
fn the_solutions_can_be_left_out() {
    let book = Fixture::new("Read [the answers](solutions.md#solutions) later.");
    let search_index = || {
        let name =
            stems(book.site()).into_iter().find(|name| name.starts_with("searchindex"));
        read(book.site().join(name.unwrap() + ".js"))
    };
    assert_holds(&book.page(&[]), &["solutions.html#solutions"]);
    assert_holds(&search_index(), &["marmalade"]);

    let page = book.page(&["--without-solutions"]);
    assert_holds(&page, &["Read the answers later."]);
    assert!(
        !page.contains("solutions.html")
            && !book.site().join("solutions.html").exists()
    );
    assert!(!search_index().contains("marmalade"));
    assert!(!read(book.site().join("print.html")).contains("marmalade"));
}
