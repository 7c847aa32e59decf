//! The labs' WebAssembly modules.

use std::path::Path;

use anyhow::{Context, Result};
use leastwise_toolchain::{Built, WasmCompiler};
use mdbook_driver::book::Chapter;
use wasm_bindgen_cli_support::Bindgen;

use crate::assets::GENERATED;
use crate::cache::version_of;
use crate::files;
use crate::products::Products;

/// Binaries of `crates/figures`. `theme/lab.js` knows which has each lab.
const MODULES: [&str; 2] = ["labs", "your_data"];
const SCRIPTS: [&str; 3] = ["lab.js", "lab-files.js", "lab-worker.js"];

pub fn has_lab(chapter: &Chapter) -> bool {
    chapter.content.contains(" data-lab=\"")
}

/// What a page with a lab needs in order to load its module.
pub fn script_tag() -> String {
    format!("\n\n<script type=\"module\" src=\"{GENERATED}/labs/lab.js\"></script>\n")
}

/// Compiles the modules, and puts them and their scripts in `generated`.
pub fn build(
    compiler: &WasmCompiler,
    products: &Products,
    generated: &Path,
) -> Result<()> {
    let workspace = &products.workspace;
    let (folder, labs) = (workspace.scratch("labs"), generated.join("labs"));
    let mut cargo = workspace.cargo();
    cargo.args([
        "build",
        "--package=leastwise-figures",
        "--features=web",
        "--profile=labs",
    ]);
    cargo.args(MODULES.iter().flat_map(|name| ["--bin", name]));
    compiler.aim(&mut cargo).arg("--target-dir").arg(&folder);
    let built = Built::by(&mut cargo).context("the labs do not compile")?;

    for name in MODULES {
        let (module, bound) = (built.binary(name)?, folder.join("bound").join(name));
        products.cache.get(("labs", name), version_of(module)?, || {
            let mut bindgen = Bindgen::new();
            bindgen.input_path(module).web(true)?.omit_default_module_path(false);
            bindgen.remove_name_section(true).generate(&bound)?;
            Ok(String::new())
        })?;
        files::copy_folder(&bound, &labs)?;
    }
    let theme = workspace.root.join("theme");
    SCRIPTS.iter().try_for_each(|name| files::copy(&theme.join(name), &labs.join(name)))
}
