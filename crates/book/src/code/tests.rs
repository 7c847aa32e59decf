//! Listings from a library whose public paths are not its real ones, checked by the compiler.

use std::path::Path;

use anyhow::Result;
use leastwise_toolchain::{stdout, tool};
use tempfile::TempDir;

use super::Library;
use crate::files;

const FILES: [(&str, &str); 6] = [
    (
        "lib.rs",
        "mod model;\nmod textbook;\npub use model::*;\npub use textbook::{descent, loss};\n\
         pub use descent::descent;\n\
         pub mod lines {\n    pub use crate::textbook::linear::predict as height;\n}\n",
    ),
    ("textbook/mod.rs", "pub mod descent;\npub mod linear;\npub mod loss;\n"),
    ("textbook/linear.rs", "pub fn predict(w: f64) -> f64 {\n    2.0 * w\n}\n"),
    (
        "textbook/loss.rs",
        "use super::linear::predict;\n\npub fn residual(w: f64) -> f64 {\n    1.0 - predict(w)\n}\n\n\
         pub fn mean_loss(w: f64) -> f64 {\n    square(residual(w))\n}\n\n\
         fn square(r: f64) -> f64 {\n    r * r\n}\n",
    ),
    (
        "textbook/descent.rs",
        "use crate::loss::residual;\nuse crate::textbook::loss::mean_loss;\n\n\
         pub fn descent(w: f64) -> f64 {\n    mean_loss(w + residual(w))\n}\n",
    ),
    (
        "model/mod.rs",
        "use super::*;\n\npub struct Model;\n\nimpl Model {\n    pub fn fit() -> f64 {\n        descent(0.0)\n    }\n}\n",
    ),
];

fn fixture() -> Result<(TempDir, Library)> {
    let src = tempfile::tempdir()?;
    for (file, source) in FILES {
        files::write(&src.path().join(file), source)?;
    }
    let library = Library::read(src.path())?;
    Ok((src, library))
}

/// Type-checks a snippet, with its hidden lines, against the library in `src`.
fn compile(snippet: &str, src: &Path) -> Result<String> {
    let lines = snippet.lines().map(|line| line.trim_start_matches("# "));
    files::write(&src.join("snippet.txt"), Vec::from_iter(lines).join("\n"))?;
    let check = |arguments: [&str; 2]| {
        let flags = ["--edition=2024", "--crate-type=lib", "--emit=metadata"];
        stdout(tool("rustc").current_dir(src).args(flags).args(arguments))
    };
    check(["lib.rs", "--crate-name=leastwise"])?;
    check(["snippet.txt", "--extern=leastwise=libleastwise.rmeta"])
}

#[test]
fn an_item_is_found_by_its_public_path_and_by_its_real_one() -> Result<()> {
    let (_src, library) = fixture()?;
    for (path, file, text) in [
        ("loss::mean_loss", "textbook/loss.rs", "fn mean_loss"),
        ("textbook::loss::square", "textbook/loss.rs", "fn square"),
        ("descent", "textbook/descent.rs", "fn descent"),
        ("descent::descent", "textbook/descent.rs", "fn descent"),
        ("lines::height", "textbook/linear.rs", "fn predict"),
        ("Model::fit", "model/mod.rs", "fn fit"),
        ("model::Model::fit", "model/mod.rs", "fn fit"),
    ] {
        let listing = library.listing(&[path])?;
        assert_eq!(listing.file(), file);
        assert!(listing.shown().contains(text), "{path}");
    }
    for path in ["linear::predict", "loss", "Model::gone", "gone::mean_loss"] {
        assert!(library.listing(&[path]).is_err(), "{path}");
    }
    Ok(())
}

#[test]
fn hidden_imports_use_public_paths() -> Result<()> {
    let (src, library) = fixture()?;
    for (path, line) in [
        ("descent::descent", "# use leastwise::loss::{mean_loss, residual};\n"),
        ("loss::residual", "# use leastwise::lines::height as predict;\n"),
    ] {
        let snippet = library.listing(&[path])?.with_imports().expect(path);
        assert!(snippet.starts_with(line), "{snippet}");
        compile(&snippet, src.path())?;
    }
    Ok(())
}

#[test]
fn what_needs_a_private_item_is_compiled_in_its_place() -> Result<()> {
    let (src, library) = fixture()?;
    for path in ["loss::mean_loss", "Model::fit"] {
        let listing = library.listing(&[path])?;
        assert!(listing.with_imports().is_none(), "{path}");
        compile(&listing.in_place(src.path()), src.path())?;
    }
    Ok(())
}

#[test]
fn a_standalone_program_is_woven_through_re_exports() -> Result<()> {
    let (src, library) = fixture()?;
    let example =
        "use leastwise::descent::descent;\n\nfn main() {\n    descent(1.0);\n}\n";
    let program = library.standalone(example)?;
    assert!(program.contains("fn predict") && !program.contains("leastwise"));
    compile(&program, src.path()).map(drop)
}
