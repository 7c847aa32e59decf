//! A layer of the library imports only from those above it.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 11] = [
    "base",
    "kernel",
    "textbook",
    "formula",
    "data",
    "table",
    "design",
    "solver",
    "model",
    "validation",
    "samples",
];

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] })
        .collect()
}

#[test]
fn each_layer_imports_only_from_those_above_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = 0;
    for path in
        files_under(&source).into_iter().filter(|path| *path != source.join("lib.rs"))
    {
        let place = |name: &str| LAYERS.iter().position(|layer| *layer == name);
        let folder = path.strip_prefix(&source).unwrap().iter().next().unwrap();
        let own = place(folder.to_str().unwrap())
            .unwrap_or_else(|| panic!("{path:?} is in no layer"));
        let text = fs::read_to_string(&path).unwrap();
        // Links in comments may point anywhere.
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            for rest in line.split("crate::").skip(1) {
                let name = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                assert!(
                    place(name).is_some_and(|other| other <= own),
                    "{path:?}: {line}"
                );
                imports += 1;
            }
            assert!(
                own == 1 || !line.contains("wasm"),
                "only the kernel may differ in WebAssembly: {path:?}"
            );
        }
    }
    assert!(imports > 100);
}
