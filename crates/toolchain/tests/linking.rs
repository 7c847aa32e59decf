//! A file is compiled against a small workspace: `top`, which needs `middle`, which needs a macro.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use leastwise_toolchain::{Built, WasmCompiler, stdout, tool};
use tempfile::TempDir;

const CRATES: [(&str, &str, &str); 3] = [
    ("top", "[dependencies]\nmiddle.path = '../middle'", "pub use middle::answer;"),
    (
        "middle",
        "[dependencies]\nmacros.path = '../macros'",
        "pub use macros::*; pub fn answer() -> u8 { same!(42) }",
    ),
    (
        "macros",
        "[lib]\nproc-macro = true",
        "use proc_macro::TokenStream as Code; #[proc_macro] pub fn same(code: Code) -> Code { code }",
    ),
];

fn workspace() -> Result<TempDir> {
    let root = tempfile::Builder::new().prefix("with a space").tempdir()?;
    for (name, manifest, source) in CRATES {
        let folder = root.path().join(name);
        fs::create_dir_all(folder.join("src"))?;
        let manifest =
            format!("[package]\nname = '{name}'\nedition = '2024'\n{manifest}");
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::write(folder.join("src/lib.rs"), source)?;
    }
    fs::write(
        root.path().join("main.rs"),
        "fn main() { print!(\"{}\", top::answer()) }",
    )?;
    Ok(root)
}

fn cargo(root: &Path, task: &str) -> Command {
    let mut cargo = tool("cargo");
    cargo.current_dir(root.join("top")).args([
        task,
        "--offline",
        "--target-dir=target",
    ]);
    cargo
}

fn link(mut rustc: Command, built: &Built, root: &Path) -> Result<String> {
    rustc.current_dir(root).args(["main.rs", "--edition=2024"]);
    stdout(rustc.args(built.externs(["top"])?))
}

#[test]
fn libraries_are_found_in_both_of_cargos_layouts() -> Result<()> {
    for is_new in ["false", "true"] {
        let root = workspace()?;
        let mut cargo = cargo(root.path(), "build");
        cargo
            .env("RUSTC_BOOTSTRAP", "1")
            .env("CARGO_UNSTABLE_NO_EMBED_METADATA", is_new);
        let built =
            Built::by(cargo.env("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", is_new))?;
        if is_new == "true" {
            assert!(!root.path().join("top/target/debug/deps").exists());
        }
        link(tool("rustc"), &built, root.path())?;
        assert_eq!(stdout(&mut Command::new(root.path().join("main")))?, "42");
        let error = built.externs(["gone"]).unwrap_err().to_string();
        assert_eq!(error, "cargo built no library called `gone`");
    }
    Ok(())
}

#[test]
#[ignore = "may install the WebAssembly target"]
fn a_users_linker_flags_do_not_reach_webassembly() -> Result<()> {
    const FLAG: &str = "-Clink-arg=-Wl,--as-needed";
    let (root, wasm) = (workspace()?, WasmCompiler::find()?);
    let configuration = format!("--config=build.rustflags=['{FLAG}']");
    let mut module = cargo(root.path(), "rustc");
    module.args(["--crate-type=cdylib", &configuration]);
    module.env("RUSTFLAGS", FLAG).env("CARGO_ENCODED_RUSTFLAGS", FLAG);
    let built = Built::by(wasm.aim(&mut module))?;
    assert!(fs::read(built.file("top", "wasm")?)?.starts_with(b"\0asm"));

    let built = Built::by(wasm.aim(&mut cargo(root.path(), "build")))?;
    link(wasm.rustc(), &built, root.path())?;
    assert!(fs::read(root.path().join("main.wasm"))?.starts_with(b"\0asm"));
    Ok(())
}
