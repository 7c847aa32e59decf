//! The labs' WebAssembly module.

use std::path::Path;

use anyhow::{Context, Result};
use leastwise_toolchain::{Built, WasmCompiler};
use mdbook_driver::book::Chapter;
use wasm_bindgen_cli_support::Bindgen;

use crate::assets::GENERATED;
use crate::cache::version_of;
use crate::products::Products;
use crate::{files, shrink};

pub fn has_lab(chapter: &Chapter) -> bool {
    chapter.content.contains(" data-lab=\"")
}

/// What a page with a lab needs in order to load the module.
pub fn script_tag() -> String {
    format!("\n\n<script type=\"module\" src=\"{GENERATED}/labs/lab.js\"></script>\n")
}

/// Compiles the module and puts it and its scripts in `generated`.
pub fn build(
    compiler: &WasmCompiler,
    products: &Products,
    generated: &Path,
) -> Result<()> {
    let workspace = &products.workspace;
    let folder = workspace.scratch("labs");
    let mut cargo = workspace.cargo();
    cargo.args([
        "rustc",
        "--package=leastwise-figures",
        "--lib",
        "--crate-type=cdylib",
        "--profile=labs",
    ]);
    compiler.aim(&mut cargo).arg("--target-dir").arg(&folder);
    let built = Built::by(&mut cargo).context("the labs do not compile")?;

    let module = built.file("leastwise_figures", "wasm")?;
    let bound = folder.join("bound");
    products.cache.get("labs", version_of(module)?, || {
        let mut bindgen = Bindgen::new();
        bindgen.input_module("figures", shrink::read(module)?).web(true)?;
        let mut output = bindgen.omit_default_module_path(false).generate_output()?;
        shrink::silence_panics(output.wasm_mut());
        output.emit(&bound)?;
        Ok(String::new())
    })?;
    let labs = generated.join("labs");
    files::copy_folder(&bound, &labs)?;
    files::copy(&workspace.root.join("theme/lab.js"), &labs.join("lab.js"))
}
