//! Machines whose tools are missing or confined, imitated with Unix's links and scripts.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::{env, fs};

use crate::common::{build_lock, read, run};
use crate::fixture::{Fixture, assert_holds};

#[test]
fn without_npm_a_build_says_so_and_a_strict_one_fails() {
    // A PATH with everything but npm.
    let tools = tempfile::tempdir().unwrap();
    for folder in env::split_paths(&env::var_os("PATH").unwrap()) {
        for tool in folder.read_dir().into_iter().flatten().flatten() {
            if tool.file_name() != "npm" {
                _ = std::os::unix::fs::symlink(
                    tool.path(),
                    tools.path().join(tool.file_name()),
                );
            }
        }
    }
    let (book, _lock) = (Fixture::new("$x$"), build_lock());
    let installed = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("book/npm");
    _ = fs::remove_dir_all(installed);
    let build = |flags| run(book.command(flags).env("PATH", tools.path()));

    assert_holds(&build(&["build"]).unwrap(), &["from a CDN (npm is not installed)"]);
    assert_holds(&read(book.site().join("second.html")), &["katex.min.css"]);
    assert_holds(
        &build(&["build", "--strict"]).unwrap_err(),
        &["npm is not installed"],
    );
}

/// Ubuntu's snap of Chromium has a `/tmp` of its own.
#[test]
fn the_pdf_is_printed_inside_the_books_folder() {
    let (book, _lock) = (Fixture::new("Text."), build_lock());
    book.write("browser", "#!/bin/sh\nprintf '%s\\n' \"$@\" > \"$0.log\"\n");
    let browser = book.site().with_file_name("browser");
    fs::set_permissions(&browser, fs::Permissions::from_mode(0o755)).unwrap();
    let log = run(book.command(&["pdf"]).env("CHROMIUM", &browser)).unwrap_err();
    assert_holds(&log, &["Chromium printed nothing"]);

    let arguments = read(browser.with_extension("log"));
    let paths = Vec::from_iter(arguments.lines().filter(|line| line.contains('/')));
    assert_eq!(paths.len(), 3, "the profile, the PDF and the page");
    for path in paths {
        assert_holds(path, &[book.site().to_str().unwrap()]);
    }
}
