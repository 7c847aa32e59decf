//! Takes a student's source to its verdict: natively for one's own, and confined for a stranger's.

use crate::attempt::{Attempts, Patience, Script};
use crate::catalogue::Exercise;
use crate::compiler::{self, Compiler, cargo_build};
use crate::screen::screen;
use crate::verdict::Verdict;
use anyhow::Result;
use leastwise_harness::exchange::{Ending, STUDENT_FILE};
use leastwise_toolchain::{Built, WasmCompiler};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs};

/// The file that calls the student's function.
const CALLER_FILE: &str = "cargo_learn.rs";
const LARGEST_MODULE: u64 = 32 << 20;

pub struct Runner {
    pub compiler: Compiler,
    /// The program that runs a stranger's code.
    sandbox: Option<PathBuf>,
    /// When the checks were last built, as they are whenever the library changes, and the sandbox.
    built: Vec<SystemTime>,
    cache: PathBuf,
}

impl Runner {
    /// Runs code with all of the user's permissions.
    pub fn native() -> Result<Self> {
        let libraries = compiler::libraries()?;
        let checks = libraries.file("leastwise_exercises", "rlib")?;
        let (cache, built) =
            (checks.with_file_name("learn"), checks.metadata()?.modified()?);
        fs::create_dir_all(&cache)?;
        let compiler = Compiler::native(&libraries)?;
        Ok(Self { compiler, sandbox: None, built: vec![built], cache })
    }

    /// Runs code as WebAssembly in `leastwise-sandbox`. That is built only now, so that students
    /// never wait for it.
    pub fn confined() -> Result<Self> {
        let (Self { mut built, cache, .. }, wasm) =
            (Self::native()?, WasmCompiler::find()?);
        let folder = cache.with_file_name("marking");
        if !folder.exists() {
            eprintln!("Building the sandbox, which takes a few minutes the first time");
        }
        let compiler = Compiler::confined(&wasm, &folder)?;
        let sandbox = Built::by(
            cargo_build().args(["--package=leastwise-sandbox", "--release"]),
        )?;
        let sandbox = sandbox.binary("leastwise-sandbox")?;
        built.push(sandbox.metadata()?.modified()?);
        Ok(Self { compiler, sandbox: Some(sandbox.into()), built, cache })
    }

    pub fn check(&self, exercise: &Exercise, source: &str) -> Result<Verdict> {
        let mut hasher = DefaultHasher::new();
        (exercise.name, source, &self.built).hash(&mut hasher);
        let saved = self.cache.join(format!("{:016x}.json", hasher.finish()));
        if let Ok(Ok(verdict)) =
            fs::read(&saved).map(|json| serde_json::from_slice(&json))
        {
            return Ok(verdict);
        }
        let verdict = self.judge(exercise, source)?;
        if is_repeatable(&verdict) {
            fs::write(saved, serde_json::to_vec(&verdict)?)?;
        }
        Ok(verdict)
    }

    fn judge(&self, exercise: &Exercise, source: &str) -> Result<Verdict> {
        if self.sandbox.is_some()
            && let Some(verdict) = screen(source)
        {
            return Ok(verdict);
        }
        let folder = tempfile::tempdir_in(&self.cache)?;
        let program = folder.path().join(format!("program{}", env::consts::EXE_SUFFIX));
        fs::write(program.with_file_name(STUDENT_FILE), source)?;
        fs::write(program.with_file_name(CALLER_FILE), caller(exercise.name))?;
        if let Some(errors) = self.compiler.compile(CALLER_FILE, &program)? {
            return Ok(Verdict::DoesNotCompile(errors));
        }

        let (mut command, patience) = match &self.sandbox {
            None => (Command::new(&program), Patience::NATIVE),
            Some(_) if program.metadata()?.len() > LARGEST_MODULE => {
                let most = LARGEST_MODULE >> 20;
                return Ok(Verdict::Refused(format!("It compiles to over {most} MB.")));
            }
            Some(sandbox) => {
                let mut command = Command::new(sandbox);
                command.arg(&program);
                (command, Patience::CONFINED)
            }
        };
        command.current_dir(folder.path());
        let key = (exercise.key)();
        let attempts =
            Attempts::start(command, Script::new(&key.questions)?, patience)?;
        Ok(Verdict::of(&key, attempts))
    }
}

fn caller(name: &str) -> String {
    format!(
        "#[macro_use]\nextern crate leastwise_harness;\n\
         #[path = {STUDENT_FILE:?}]\nmod yours;\n\
         use leastwise_harness::{{exchange::serve, signatures::{name}::call}};\n\
         fn main() {{\n    serve(|arguments| call(yours::{name}, arguments));\n}}\n"
    )
}

/// A busy machine can cause a time-out, a crash or a failed compilation, so those are tried again.
fn is_repeatable(verdict: &Verdict) -> bool {
    match verdict {
        Verdict::Failed { attempt, .. } => {
            matches!(attempt.ending, Ending::Returned(_) | Ending::Panicked { .. })
        }
        _ => matches!(verdict, Verdict::Passed | Verdict::NotStarted),
    }
}
