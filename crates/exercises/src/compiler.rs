//! Runs rustc on a student's file, apart from the workspace and within limits.

use crate::catalogue::crate_folder;
use anyhow::{Context, Result};
use leastwise_toolchain::{Built, WASM_TARGET, WasmCompiler, tool};
use process_control::{ChildExt, Control};
use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

/// What a student's file may use. The checks, which hold the answers, are not among them.
const CRATES: [&str; 3] = ["leastwise_harness", "leastwise", "ndarray"];
/// All that the compiler sees of the environment when it has a stranger's file: what rustup and
/// Windows need in order to start it.
const NEEDED_VARIABLES: &str =
    "PATH HOME RUSTUP_HOME RUSTUP_TOOLCHAIN SystemRoot TEMP USERPROFILE";
const TIME_LIMIT: Duration = Duration::from_secs(120);
const MOST_BYTES_OF_ERRORS: usize = 1 << 20;
#[cfg(any(target_os = "linux", windows))]
const MOST_MEMORY: usize = 3 << 30;

pub struct Compiler {
    rustc: OsString,
    arguments: Vec<String>,
    is_confined: bool,
    pub time_limit: Duration,
}

/// `cargo build`, in this package.
pub(crate) fn cargo_build() -> Command {
    let mut cargo = tool("cargo");
    cargo.arg("build").current_dir(crate_folder());
    cargo
}

/// Asks cargo where the libraries are. It built them for this program, so this is quick.
pub fn libraries() -> Result<Built> {
    Built::by(cargo_build().args(["--quiet", "--lib"]))
}

impl Compiler {
    /// Makes programs for this machine, with the [`libraries`].
    pub fn native(libraries: &Built) -> Result<Self> {
        let mut arguments = libraries.externs(CRATES)?;
        arguments.push("-Cdebuginfo=line-tables-only".into());
        let rustc = tool("rustc").get_program().into();
        Ok(Self { rustc, arguments, is_confined: false, time_limit: TIME_LIMIT })
    }

    /// Makes modules for the sandbox, with libraries that it builds in `folder`.
    pub(crate) fn confined(wasm: &WasmCompiler, folder: &Path) -> Result<Self> {
        let mut cargo = cargo_build();
        cargo.args(["--package=leastwise-harness", "--config=profile.dev.opt-level=1"]);
        let libraries = Built::by(wasm.aim(cargo.arg("--target-dir").arg(folder)))?;
        let mut arguments = libraries.externs(CRATES)?;
        // Optimised, to make up for being interpreted, but with the checks that the student had.
        arguments.extend(
            [
                "--target",
                WASM_TARGET,
                "-Copt-level=1",
                "-Cdebug-assertions",
                "-Cstrip=symbols",
            ]
            .map(String::from),
        );
        let rustc = wasm.rustc().get_program().into();
        Ok(Self { rustc, arguments, is_confined: true, time_limit: TIME_LIMIT })
    }

    /// Builds `program` from the file `main` beside it, or returns the compiler's errors.
    pub fn compile(&self, main: &str, program: &Path) -> Result<Option<String>> {
        let mut rustc = Command::new(&self.rustc);
        rustc.args([main, "--edition=2024", "-Awarnings", "-Ccodegen-units=1"]);
        rustc.args(&self.arguments).arg("-o").arg(program);
        rustc.current_dir(program.with_file_name(""));
        if self.is_confined {
            let kept = NEEDED_VARIABLES
                .split(' ')
                .filter_map(|name| Some((name, env::var_os(name)?)));
            rustc.env_clear().envs(kept);
        }
        rustc.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());

        let mut written = 0;
        let run =
            rustc.spawn().context("could not run rustc")?.controlled_with_output();
        let run = run.stderr_filter(move |bytes| {
            written += bytes.len();
            Ok(written <= MOST_BYTES_OF_ERRORS)
        });
        // macOS has no way to limit it.
        #[cfg(any(target_os = "linux", windows))]
        let run = if self.is_confined { run.memory_limit(MOST_MEMORY) } else { run };
        Ok(match run.time_limit(self.time_limit).terminate_for_timeout().wait()? {
            Some(output) if output.status.success() => None,
            Some(output) => Some(String::from_utf8_lossy(&output.stderr).into_owned()),
            None => {
                Some(format!("The compiler was stopped after {:?}.", self.time_limit))
            }
        })
    }
}
