//! The library's rustdoc, which is published with the book.

use std::fs;
use std::path::Path;

use anyhow::Result;
use leastwise_toolchain::{stdout, tool};

use crate::cache::version_of;
use crate::files;
use crate::products::Products;

/// The git-ignored folder in `src/`, and so in the site.
pub const API: &str = "api";

/// Calls rustdoc with the crates already built. `cargo doc` would check them all again first.
pub fn document(products: &Products, src: &Path) -> Result<()> {
    let Products { workspace, built, cache, .. } = products;
    let folder = workspace.scratch(API);
    let stamp = (version_of(built.binary("programs")?)?, folder.exists());
    cache.get(API, stamp, || {
        _ = fs::remove_dir_all(&folder);
        let mut rustdoc = tool("rustdoc");
        rustdoc
            .arg(workspace.library().join("src/lib.rs"))
            .arg("--crate-name=leastwise");
        rustdoc.args(workspace.rustdoc_arguments(built, &["leastwise"])?);
        stdout(rustdoc.arg("--out-dir").arg(&folder))
    })?;
    files::copy_folder(&folder, &src.join(API))
}
