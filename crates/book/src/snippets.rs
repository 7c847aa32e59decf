//! Lets a bare `mdbook test` link the library.
//!
//! mdBook cannot pass `--extern` to rustdoc. So each chapter is saved under `target/`, and mdBook
//! is given in its place one snippet that runs rustdoc on the saved chapter with the right flags.

use std::path::Path;

use anyhow::Result;
use leastwise_toolchain::{stdout, tool};
use mdbook_driver::book::Chapter;

use crate::products::Products;
use crate::{cache, files};

pub fn delegate<'a>(
    chapters: impl Iterator<Item = &'a mut Chapter>,
    root: &Path,
    products: &Products,
) -> Result<()> {
    let workspace = &products.workspace;
    let folder = workspace.scratch("snippets").join(cache::digest(root));
    // Listings quote the library, so they need its dependencies too.
    let externs = workspace
        .rustdoc_arguments(&products.built, &["leastwise-programs", "leastwise"])?;
    // mdBook tests in a temporary folder, where rustup might choose another toolchain.
    let sysroot = stdout(tool("rustc").arg("--print=sysroot"))?;
    let rustdoc = Path::new(sysroot.trim()).join("bin/rustdoc");

    let mut total = 0;
    for chapter in chapters {
        let Some(path) = &chapter.path else { continue };
        let opens_rust = |line: &&str| line.contains("```rust");
        total += chapter.content.lines().filter(opens_rust).count();
        if !chapter.content.contains("```") {
            chapter.content.clear();
            continue;
        }
        files::write(&folder.join(path), &chapter.content)?;
        chapter.content = format!(
            r#"```rust
let status = std::process::Command::new({rustdoc:?})
    .current_dir({folder:?})
    .args(["--test", {path:?}])
    .args({externs:?})
    .status()
    .expect("rustdoc is installed");
if !status.success() {{
    eprintln!("a snippet of {{}} failed; line numbers refer to the copy in {{}}", {path:?}, {folder:?});
    std::process::exit(1);
}}
```"#
        );
    }
    eprintln!("The book has {total} Rust snippets");
    Ok(())
}
