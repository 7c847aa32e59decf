//! `{{#listing}}`: items of the library, and the hidden lines with which they compile.

use std::path::Path;

use anyhow::{Context, Result};

use super::Library;
use super::module::{Import, Kind, join};
use super::scopes::Key;
use super::weave::Weave;

pub struct Listing<'a> {
    library: &'a Library,
    items: Vec<Key<'a>>,
}

impl Library {
    pub fn listing(&self, paths: &[&str]) -> Result<Listing<'_>> {
        let find = |path: &&str| {
            self.find(path).with_context(|| format!("the library has no `{path}`"))
        };
        let items = paths.iter().map(find).collect::<Result<Vec<_>>>()?;
        items.first().context("name an item, such as `loss::mean_loss`")?;
        Ok(Listing { library: self, items })
    }

    /// An import as code outside the library would write it, if such code may use it as freely as
    /// code inside. A type may have private fields and methods, so only functions count.
    fn seen_from_outside(&self, import: &Import) -> Option<Import> {
        if !import.path.starts_with("leastwise::") {
            return Some(import.clone());
        }
        let key = self
            .find_import(import)
            .filter(|&key| self.item(key).kind == Kind::Function)?;
        let path = format!("leastwise::{}", self.scopes.public_path(key)?);
        Some(Import { path, ..import.clone() })
    }
}

impl Listing<'_> {
    /// The file of the first item, such as `textbook/loss.rs`.
    pub fn file(&self) -> &str {
        &self.library.modules[self.items[0].0].file
    }

    pub fn shown(&self) -> String {
        self.library.source(&self.items)
    }

    /// The items after hidden `use` lines, if that is all that they need.
    pub fn with_imports(&self) -> Option<String> {
        let library = self.library;
        let is_listed = |key: Key| self.items.contains(&key);
        let mut weave = Weave::new(library, &is_listed);
        for &key in &self.items {
            let (module, item) = (&library.modules[key.0], library.item(key));
            let children = module.children.iter().map(|child| child.name.as_str());
            let mut tied_to_place = children.chain(["crate", "super", "include_str"]);
            if item.kind != Kind::Function
                || tied_to_place.any(|name| item.mentions.names.contains(name))
            {
                return None;
            }
            weave.copy(key);
            // A trait is imported for its methods, so no mention of its name shows the need.
            let is_foreign = |import: &&Import| !import.path.starts_with("leastwise");
            weave.imports.extend(module.imports.iter().filter(is_foreign).cloned());
        }
        let imports =
            weave.imports.iter().map(|import| library.seen_from_outside(import));
        weave.imports = imports.collect::<Option<_>>()?;
        Some(hide(&weave.use_lines()) + &self.shown())
    }

    /// The whole library as one crate, with all but the items hidden. `src` is its folder.
    pub fn in_place(&self, src: &Path) -> String {
        self.inline("", src) + "# fn main() {}"
    }

    fn inline(&self, path: &str, src: &Path) -> String {
        let module = &self.library.modules[path];
        let children = module.children.iter().map(|child| {
            let declaration = &child.declaration;
            let inside = self.inline(&join(path, &child.name), src);
            (
                child.range.clone(),
                format!("{}{inside}# }}\n", hide(&format!("{declaration} {{"))),
            )
        });
        let ours = self
            .items
            .iter()
            .filter(|key| key.0 == path)
            .map(|&key| self.library.item(key));
        let mut pieces: Vec<_> = children
            .chain(ours.map(|item| (item.range.clone(), format!("{}\n", item.text))))
            .collect();
        pieces.sort_by_key(|(range, _)| range.start);

        let (mut code, mut done) = (String::new(), module.body.start);
        for (range, piece) in pieces {
            code += &(hide(&module.source[done..range.start]) + &piece);
            done = range.end;
        }
        code += &hide(&module.source[done..module.body.end]);
        // `include_str!` finds the data sets by relative paths.
        let folder = src.join(&module.file).with_file_name("");
        let folder = folder.to_string_lossy().escape_default().to_string();
        code.replace("\"../", &format!("\"{folder}../"))
    }
}

fn hide(code: &str) -> String {
    let is_code =
        |line: &&str| !line.is_empty() && !line.trim_start().starts_with("//");
    code.lines().filter(is_code).map(|line| format!("# {line}\n")).collect()
}
