//! What cargo built. Its JSON messages are the only source, since the layout of `target/` differs
//! between versions: until 1.100 all libraries share `deps/`, and then each has its own folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

/// The files that one run of cargo made, or found up to date.
pub struct Built(Vec<Artifact>);

/// A `compiler-artifact` message.
#[derive(Deserialize)]
struct Artifact {
    target: Target,
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

impl Artifact {
    fn file(&self, extension: &str) -> Option<&Path> {
        let mut files = self.filenames.iter().map(PathBuf::as_path);
        files.find(|file| file.extension().is_some_and(|found| found == extension))
    }

    /// Whether another crate can depend on it.
    fn is_library(&self) -> bool {
        self.file("rlib").is_some() || self.target.kind == ["proc-macro"]
    }
}

impl Built {
    /// Runs a `cargo build` or `cargo rustc`, to which it adds the choice of message format.
    pub fn by(cargo: &mut Command) -> Result<Self> {
        let messages =
            crate::stdout(cargo.arg("--message-format=json-render-diagnostics"))?;
        let artifacts = messages.lines().map(serde_json::from_str);
        Ok(Self(artifacts.filter_map(Result::ok).collect()))
    }

    pub fn binary(&self, name: &str) -> Result<&Path> {
        let path = self.named(name).find_map(|artifact| artifact.executable.as_deref());
        path.with_context(|| format!("the workspace has no binary called `{name}`"))
    }

    /// A crate's file of one kind, such as its `rlib` or its `wasm`.
    pub fn file(&self, name: &str, extension: &str) -> Result<&Path> {
        let path = self.named(name).find_map(|artifact| artifact.file(extension));
        path.with_context(|| format!("cargo built no .{extension} file of `{name}`"))
    }

    pub fn has_library(&self, name: &str) -> bool {
        self.named(name).any(Artifact::is_library)
    }

    /// The arguments with which rustc or rustdoc finds these crates and all that they depend on.
    pub fn externs(
        &self,
        crates: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<String>> {
        let mut arguments = BTreeSet::new();
        for name in crates {
            let name = name.as_ref();
            // Exact paths, because a search finds several builds of each.
            let to_extern = |file: &Path| format!("--extern={name}={}", file.display());
            arguments.extend(self.linked_files(name)?.map(to_extern));
        }
        let libraries = self.0.iter().filter(|artifact| artifact.is_library());
        let files = libraries.flat_map(|library| &library.filenames);
        let folders = files.filter_map(|file| file.parent());
        arguments
            .extend(folders.map(|path| format!("-Ldependency={}", path.display())));
        Ok(Vec::from_iter(arguments))
    }

    /// A library's code, and its metadata, which newer compilers leave out of the `.rlib`.
    fn linked_files(&self, name: &str) -> Result<impl Iterator<Item = &Path>> {
        let mut builds = self.named(name).filter(|artifact| artifact.is_library());
        let library = builds.next();
        let library = library
            .with_context(|| format!("cargo built no library called `{name}`"))?;
        ensure!(builds.next().is_none(), "cargo built two libraries called `{name}`");
        let extensions = ["rlib", "rmeta", std::env::consts::DLL_EXTENSION];
        Ok(extensions.into_iter().filter_map(|extension| library.file(extension)))
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Artifact> {
        self.0.iter().filter(move |artifact| artifact.target.name == name)
    }
}
