//! What `cargo book` and `cargo learn` need to know about the Rust on a reader's machine.
//!
//! ```no_run
//! use leastwise_toolchain::{Built, WasmCompiler, tool};
//!
//! let mut cargo = tool("cargo");
//! let built = Built::by(cargo.args(["build", "--lib"]))?;
//! tool("rustc").arg("main.rs").args(built.externs(["ndarray"])?).status()?;
//!
//! let (wasm, mut cargo) = (WasmCompiler::find()?, tool("cargo"));
//! let built = Built::by(wasm.aim(cargo.args(["build", "--target-dir=target/wasm"])))?;
//! wasm.rustc().arg("main.rs").args(built.externs(["ndarray"])?).status()?;
//! # anyhow::Ok(())
//! ```

mod built;
mod wasm;

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub use built::Built;
pub use wasm::{WASM_TARGET, WasmCompiler};

/// `cargo`, `rustc` or `rustdoc`, or what `$CARGO`, `$RUSTC` or `$RUSTDOC` names in its place.
pub fn tool(name: &str) -> Command {
    Command::new(env::var_os(name.to_uppercase()).unwrap_or_else(|| name.into()))
}

/// What a command prints. If it fails, the error holds its complaint.
pub fn stdout(command: &mut Command) -> Result<String> {
    let program = Path::new(command.get_program());
    let name = program.file_stem().unwrap_or_default().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {name}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name} failed\n{}", complaint.trim_end());
    Ok(String::from_utf8(output.stdout)?)
}
