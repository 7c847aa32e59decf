//! A compiler that can make WebAssembly.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{stdout, tool};

/// WebAssembly with no operating system: a module can reach only what its host hands it.
pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// conda-forge has no build of the target for the workspace's oldest Rust.
const CONDA_RUST: &str = "1.96.0";

/// A `rustc` that has [`WASM_TARGET`].
pub struct WasmCompiler(PathBuf);

impl WasmCompiler {
    /// Installs the target if need be: with rustup, or failing that with micromamba.
    pub fn find() -> Result<Self> {
        let usual = PathBuf::from(tool("rustc").get_program());
        let cache = dirs::cache_dir().unwrap_or_else(env::temp_dir).join("leastwise");
        find_compiler(usual, &cache, &|name| Ok(which::which(name)?)).map(Self)
    }

    /// The compiler, set to make WebAssembly.
    pub fn rustc(&self) -> Command {
        let mut rustc = Command::new(&self.0);
        rustc.args(["--target", WASM_TARGET]);
        rustc
    }

    /// Has a `cargo build` or `cargo rustc` make WebAssembly. Give it a `--target-dir` of its own
    /// too, because cargo remembers one compiler for each.
    pub fn aim<'a>(&self, cargo: &'a mut Command) -> &'a mut Command {
        // A user's flags are meant for their own processor and linker. This variable outranks
        // `RUSTFLAGS` and every `rustflags` in cargo's configuration, even when it is empty.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "");
        cargo.env("RUSTC", &self.0).args(["--target", WASM_TARGET])
    }
}

/// Finds a program by its name.
type Locate<'a> = &'a dyn Fn(&str) -> Result<PathBuf>;

fn find_compiler(usual: PathBuf, cache: &Path, locate: Locate) -> Result<PathBuf> {
    if has_target(&usual) {
        return Ok(usual);
    }
    let conda = Conda(cache.join(format!("rust-{CONDA_RUST}")));
    if conda.is_installed() {
        return Ok(conda.rustc());
    }
    if locate("rustup").and_then(add_with_rustup).is_ok() && has_target(&usual) {
        return Ok(usual);
    }
    locate("micromamba")
        .context("micromamba is not installed")
        .and_then(|micromamba| conda.install(micromamba))
        .with_context(|| {
            format!("to compile WebAssembly, run `rustup target add {WASM_TARGET}`")
        })?;
    Ok(conda.rustc())
}

fn has_target(rustc: &Path) -> bool {
    let arguments = ["--print", "target-libdir", "--target", WASM_TARGET];
    let folder = stdout(Command::new(rustc).args(arguments));
    folder.is_ok_and(|folder| Path::new(folder.trim_end()).is_dir())
}

fn add_with_rustup(rustup: PathBuf) -> Result<String> {
    eprintln!("Adding the {WASM_TARGET} target with rustup");
    stdout(Command::new(rustup).args(["target", "add", WASM_TARGET]))
}

/// The folder of a toolchain from conda-forge, which all of a user's clones share.
struct Conda(PathBuf);

impl Conda {
    fn rustc(&self) -> PathBuf {
        self.0.join(if cfg!(windows) { "Library/bin/rustc.exe" } else { "bin/rustc" })
    }

    /// Written last, so that an interrupted installation is done again.
    fn receipt(&self) -> PathBuf {
        self.0.join("installed")
    }

    fn is_installed(&self) -> bool {
        self.receipt().exists()
    }

    fn install(&self, micromamba: PathBuf) -> Result<()> {
        fs::create_dir_all(self.0.with_file_name(""))?;
        let lock = File::create(self.0.with_file_name("install.lock"))?;
        lock.lock()?;
        if self.is_installed() {
            return Ok(());
        }
        eprintln!(
            "Installing Rust {CONDA_RUST} with {WASM_TARGET} from conda-forge (about 2 GB) in {}",
            self.0.display()
        );
        let mut create = Command::new(micromamba);
        create.args([
            "create",
            "--yes",
            "--quiet",
            "--override-channels",
            "--channel=conda-forge",
        ]);
        create.arg("--prefix").arg(&self.0);
        create.args([
            format!("rust={CONDA_RUST}"),
            format!("rust-std-{WASM_TARGET}={CONDA_RUST}"),
        ]);
        stdout(&mut create)?;
        fs::create_dir_all(&self.0)?;
        Ok(fs::write(self.receipt(), "")?)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Looks for a compiler where rustup always fails, and `micromamba` names a stand-in.
    fn find_with(micromamba: &str, cache: &Path) -> Result<PathBuf> {
        let stand_in =
            |tool: &str| Ok(if tool == "rustup" { "false" } else { micromamba }.into());
        find_compiler("false".into(), cache, &stand_in)
    }

    #[test]
    fn conda_is_the_fallback_and_is_installed_once() -> Result<()> {
        let cache = tempfile::tempdir()?;
        let rustc = find_with("true", cache.path())?;
        assert!(rustc.starts_with(cache.path()));
        assert_eq!(find_with("false", cache.path())?, rustc);
        Ok(())
    }

    #[test]
    fn a_failed_installation_names_the_fix_and_is_not_trusted_later() -> Result<()> {
        let cache = tempfile::tempdir()?;
        for _ in 0..2 {
            let error = find_with("false", cache.path()).unwrap_err().to_string();
            assert!(error.contains("`rustup target add wasm32-unknown-unknown`"));
        }
        Ok(())
    }
}
