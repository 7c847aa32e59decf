//! Many answers to one exercise in one program, since linking costs far more than compiling.

use leastwise_exercises::attempt::{Attempts, Patience, Script};
use leastwise_exercises::catalogue::Exercise;
use leastwise_exercises::check::Key;
use leastwise_exercises::compiler::{Compiler, libraries};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};
use tempfile::TempDir;

static COMPILER: LazyLock<Compiler> =
    LazyLock::new(|| Compiler::native(&libraries().unwrap()).unwrap());

pub struct Batch {
    /// The indices of the sources that compile.
    pub compiled: Vec<usize>,
    pub key: Key,
    script: Script,
    program: PathBuf,
    _folder: TempDir,
}

impl Batch {
    /// Compiles the sources together, again and again without those that have errors.
    pub fn of(exercise: &Exercise, sources: &[String]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join(format!("batch{}", env::consts::EXE_SUFFIX));
        for (index, source) in sources.iter().enumerate() {
            fs::write(folder.path().join(format!("answer{index}.rs")), source).unwrap();
        }
        let mut compiled = Vec::from_iter(0..sources.len());
        loop {
            fs::write(folder.path().join("main.rs"), caller(exercise.name, &compiled))
                .unwrap();
            let Some(errors) = COMPILER.compile("main.rs", &program).unwrap() else {
                break;
            };
            let before = compiled.len();
            compiled
                .retain(|index| !errors.contains(&format!("--> answer{index}.rs:")));
            assert!(compiled.len() < before, "{errors}");
        }
        let key = (exercise.key)();
        let script = Script::new(&key.questions).unwrap();
        Self { compiled, key, script, program, _folder: folder }
    }

    pub fn attempts(&self, index: usize) -> Attempts {
        let mut program = Command::new(&self.program);
        program.arg(index.to_string());
        Attempts::start(program, self.script.clone(), Patience::NATIVE).unwrap()
    }

    /// The index of the first question that this source gets wrong.
    pub fn first_failure(&self, index: usize) -> Option<usize> {
        let mut attempts = self.attempts(index).enumerate();
        attempts.position(|(question, attempt)| !self.key.accepts(question, &attempt))
    }
}

fn caller(name: &str, indices: &[usize]) -> String {
    let each = |line: &dyn Fn(usize) -> String| {
        String::from_iter(indices.iter().map(|&i| line(i)))
    };
    let modules = each(&|i| format!("mod answer{i};\n"));
    let arms = each(&|i| format!("\"{i}\" => answer{i}::{name},\n"));
    format!(
        "{modules}
        use leastwise_harness::{{exchange::serve, signatures::{name}::{{Function, call}}}};
        fn main() {{
            serve(|arguments| {{
                let chosen: Function = match &*std::env::args().nth(1).unwrap() {{
                    {arms} _ => panic!(\"it did not compile\"),
                }};
                call(chosen, arguments)
            }});
        }}"
    )
}
