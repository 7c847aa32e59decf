//! The parts of the site that need more than Rust. Each may be skipped, with a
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
use crate::{Options, api, files, katex, wasm};

/// The folder, in `src/` and in the site, for files that a build makes.
pub const GENERATED: &str = "generated";

/// The npm packages that `package.json` pins, and their stylesheets.
const FONTS: [(&str, &[&str]); 4] = [
    (katex::NPM_PACKAGE, &["dist/katex.min.css"]),
    ("@fontsource/source-serif-4", &["400.css", "400-italic.css", "600.css"]),
    ("@fontsource/source-sans-3", &["400.css", "600.css"]),
    ("@fontsource/source-code-pro", &["400.css"]),
];

const LICENCES: &str = "font-licences.txt";

/// What KaTeX's fonts say of themselves. Their package holds only the licence of its code.
const KATEX_FONTS: &str = "\
    The fonts whose names begin with KaTeX_ are copyright 2009-2010 Design Science, Inc. and\n\
    2014-2018 Khan Academy. Their names are reserved, and they are licensed under the\n\
    SIL Open Font License, Version 1.1, which is given in full below.\n\n";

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

/// Joins the stylesheets, and copies into `generated` their fonts and the fonts' licences.
fn font_stylesheet(products: &Products, generated: &Path) -> Result<String> {
    let folder = products.workspace.scratch("npm");
    install_packages(&products.workspace.root, &folder)?;
    let mut licences = KATEX_FONTS.to_owned();
    let mut joined =
        format!("/* The fonts' licences are in {LICENCES}, beside this file. */\n");
    for (name, stylesheets) in FONTS {
        let package = folder.join("node_modules").join(name);
        licences +=
            &format!("# {name}\n\n{}\n\n", files::read(&package.join("LICENSE"))?);
        for stylesheet in stylesheets {
            joined += &copy_fonts(&package.join(stylesheet), generated)?;
        }
    }
    files::write(&generated.join(LICENCES), licences)?;
    Ok(joined)
}

/// Copies the fonts that a stylesheet names, and returns its rules.
fn copy_fonts(stylesheet: &Path, generated: &Path) -> Result<String> {
    static FONT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"url\(([^)]+\.woff2)\)").unwrap());
    let mut rules = String::new();
    for rule in files::read(stylesheet)?.split_inclusive('}') {
        if let Some(font) = FONT.captures(rule) {
            if LEFT_TO_SYSTEM_FONTS.iter().any(|name| font[1].contains(name)) {
                continue;
            }
            files::copy(
                &stylesheet.with_file_name(&font[1]),
                &generated.join(&font[1]),
            )?;
        }
        rules += rule;
    }
    Ok(rules)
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
