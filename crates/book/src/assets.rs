//! The parts of the site that need more than Rust and a C compiler. Each may be skipped, with a
//! line that says so; `--strict` makes that an error.
//!
//! They go into git-ignored folders under `src/`, from which mdBook copies them.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use leastwise_toolchain::{WasmCompiler, stdout};
use regex::Regex;

use crate::products::Products;
use crate::{Options, api, files, wasm};

/// The folder, in `src/` and in the site, for files that a build makes.
pub const GENERATED: &str = "generated";

/// Stylesheets of the npm packages that `package.json` pins.
const STYLESHEETS: [&str; 7] = [
    "katex/dist/katex.min.css",
    "@fontsource/source-serif-4/400.css",
    "@fontsource/source-serif-4/400-italic.css",
    "@fontsource/source-serif-4/600.css",
    "@fontsource/source-sans-3/400.css",
    "@fontsource/source-sans-3/600.css",
    "@fontsource/source-code-pro/400.css",
];

/// One ŷ would fetch these, and they weigh as much as all of a page's text.
const LEFT_TO_SYSTEM_FONTS: [&str; 2] = ["serif-4-latin-ext", "sans-3-latin-ext"];

pub struct Assets {
    /// Whether the site has its own copy of KaTeX's stylesheet.
    pub has_fonts: bool,
    /// Whether it has the module that makes labs live.
    pub has_labs: bool,
}

impl Assets {
    pub fn prepare(products: &Products, src: &Path, options: Options) -> Result<Self> {
        api::document(products, src)?;
        let generated = src.join(GENERATED);
        let optional = |outcome: Result<()>, without: &str| match outcome {
            Ok(()) => Ok(true),
            Err(error) if options.strict => {
                Err(error.context(format!("--strict forbids this: {without}")))
            }
            Err(error) => {
                let reason = error.to_string();
                eprintln!(
                    "warning: {without} ({})",
                    reason.lines().next().unwrap_or_default()
                );
                Ok(false)
            }
        };

        let fonts = font_stylesheet(products, &generated);
        files::write(
            &generated.join("fonts.css"),
            fonts.as_deref().unwrap_or_default(),
        )?;
        let has_fonts =
            optional(fonts.map(drop), "pages will load KaTeX's stylesheet from a CDN")?;

        let mut has_labs = false;
        if !options.no_labs {
            match WasmCompiler::find() {
                Ok(compiler) => {
                    wasm::build(&compiler, products, &generated)?;
                    has_labs = true;
                }
                Err(error) => _ = optional(Err(error), "labs will be still figures")?,
            }
        }

        Ok(Self { has_fonts, has_labs })
    }
}

/// Joins the stylesheets, and copies into `generated` the fonts that they name.
fn font_stylesheet(products: &Products, generated: &Path) -> Result<String> {
    static FONT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"url\(([^)]+\.woff2)\)").unwrap());
    let folder = products.workspace.scratch("npm");
    install_packages(&products.workspace.root, &folder)?;
    let mut joined = String::new();
    for stylesheet in STYLESHEETS {
        let path = folder.join("node_modules").join(stylesheet);
        for rule in files::read(&path)?.split_inclusive('}') {
            if let Some(font) = FONT.captures(rule) {
                if LEFT_TO_SYSTEM_FONTS.iter().any(|name| font[1].contains(name)) {
                    continue;
                }
                files::copy(&path.with_file_name(&font[1]), &generated.join(&font[1]))?;
            }
            joined += rule;
        }
    }
    Ok(joined)
}

/// Installs the pinned packages in `folder`, unless this lock file is installed there already.
fn install_packages(root: &Path, folder: &Path) -> Result<()> {
    let lock = files::read(&root.join("package-lock.json"))?;
    let receipt = folder.join("node_modules/installed-lock.json");
    if files::read(&receipt).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    let npm = which::which("npm").context("npm is not installed")?;
    eprintln!("Fetching the fonts with npm");
    files::copy(&root.join("package.json"), &folder.join("package.json"))?;
    files::write(&folder.join("package-lock.json"), &lock)?;
    let arguments =
        ["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--fetch-retries=0"];
    stdout(Command::new(npm).args(arguments).current_dir(folder))?;
    files::write(&receipt, lock)
}
