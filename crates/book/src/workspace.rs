//! Where the workspace keeps things, and what cargo makes of it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Result;
use leastwise_toolchain::{Built, stdout, tool};
use serde::Deserialize;

/// The packages whose binaries a build runs.
const PACKAGES: [&str; 3] =
    ["leastwise-cli", "leastwise-figures", "leastwise-programs"];

/// The part of `cargo metadata` that the book needs.
#[derive(Deserialize)]
pub struct Workspace {
    #[serde(rename = "workspace_root")]
    pub root: PathBuf,
    #[serde(rename = "target_directory")]
    pub target: PathBuf,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    dependencies: Vec<Dependency>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    /// `dev` or `build`, if it is not an ordinary one.
    kind: Option<String>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
}

impl Workspace {
    /// The workspace around the current directory.
    pub fn find() -> Result<Self> {
        let arguments = ["metadata", "--no-deps", "--format-version=1"];
        let json = stdout(tool("cargo").args(arguments))?;
        Ok(serde_json::from_str(&json)?)
    }

    /// Cargo, at the root, with its progress and diagnostics on show.
    pub fn cargo(&self) -> Command {
        let mut cargo = tool("cargo");
        cargo.current_dir(&self.root).stderr(Stdio::inherit());
        cargo
    }

    /// A place for files that outlive a build but are not published.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.target.join("book").join(name)
    }

    /// The source file of each example, by name.
    pub fn examples(&self) -> BTreeMap<&str, &Path> {
        let targets = self.packages.iter().flat_map(|package| &package.targets);
        targets
            .filter(|target| target.kind == ["example"])
            .map(|target| (target.name.as_str(), target.src_path.as_path()))
            .collect()
    }

    /// The folder of the library's package.
    pub fn library(&self) -> PathBuf {
        self.root.join("crates/leastwise")
    }

    /// The crates that the code of a package may name.
    fn dependencies(&self, package: &str) -> impl Iterator<Item = String> {
        self.packages
            .iter()
            .filter(move |candidate| candidate.name == package)
            .flat_map(|package| &package.dependencies)
            .filter(|dependency| dependency.kind.is_none())
            .map(|dependency| dependency.name.replace('-', "_"))
    }

    /// Builds everything that the book runs, in one invocation so that cargo keeps all cores busy.
    pub fn build(&self) -> Result<Built> {
        let mut cargo = self.cargo();
        cargo.arg("build").args(PACKAGES.iter().flat_map(|name| ["--package", name]));
        Built::by(&mut cargo)
    }

    /// The arguments with which rustdoc compiles code as if it were in these packages.
    pub fn rustdoc_arguments(
        &self,
        built: &Built,
        packages: &[&str],
    ) -> Result<Vec<String>> {
        let crates = packages.iter().flat_map(|package| self.dependencies(package));
        // An optional dependency may not have been built.
        let mut arguments =
            built.externs(crates.filter(|name| built.has_library(name)))?;
        arguments.push("--edition=2024".to_owned());
        Ok(arguments)
    }
}
