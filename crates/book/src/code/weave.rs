//! Gathers items of the library, with all that they need in order to compile elsewhere.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};

use super::Library;
use super::mentions::Mentions;
use super::module::{Import, Item, Kind, Module, join, split_last};
use super::scopes::Key;

pub struct Weave<'a> {
    library: &'a Library,
    /// Whether to copy an item's source rather than import it.
    copies: &'a dyn Fn(Key) -> bool,
    items: Vec<Key<'a>>,
    pub imports: BTreeSet<Import>,
    members: BTreeSet<&'a str>,
}

impl Library {
    /// An example with the library's source in place of its imports from the library.
    pub fn standalone(&self, source: &str) -> Result<String> {
        let (_, example) = Module::parse_all("", source)?.remove(0);
        let mut weave = Weave::new(self, &|_| true);
        example.imports.iter().for_each(|import| weave.import(import));
        let members = example.items.iter().flat_map(|item| &item.mentions.members);
        weave.members.extend(members.map(String::as_str));
        weave.copy_members();
        for Import { path, .. } in &weave.imports {
            if !path.starts_with("std::") && !path.starts_with("ndarray") {
                bail!(
                    "it needs `{path}`; import library items by name, and only those that need just ndarray"
                );
            }
        }

        let (first, last) = example
            .use_lines
            .first()
            .zip(example.use_lines.last())
            .context("it imports nothing")?;
        let (before, after) = (&source[..first.start], &source[last.end..]);
        let mut items = weave.items.clone();
        items.sort();
        let code =
            format!("{before}{}\n{}{after}", weave.use_lines(), self.source(&items));
        let code = code.replace("leastwise::ndarray", "ndarray");
        let is_code = |line: &&str| !line.trim_start().starts_with("//");
        for line in code.lines().filter(is_code) {
            ensure!(
                !line.contains("leastwise::") && !line.contains("crate::"),
                "`{line}` needs the library"
            );
        }
        Ok(code.trim_start().to_owned())
    }

    pub(super) fn item(&self, (module, index): Key) -> &Item {
        &self.modules[module].items[index]
    }

    /// The item at `module::name` or `module::Type::member`, following re-exports.
    pub(super) fn find(&self, path: &str) -> Option<Key<'_>> {
        self.scopes.item(path).or_else(|| {
            let (owner, name) = split_last(path);
            let mut members = self.members(self.scopes.item(owner)?);
            members.find(|&key| self.item(key).name == name)
        })
    }

    pub(super) fn find_import(&self, import: &Import) -> Option<Key<'_>> {
        self.find(import.path.strip_prefix("leastwise::")?)
    }

    /// The methods and trait implementations of a type, in whichever files they are.
    fn members<'a>(&'a self, owner: Key<'a>) -> impl Iterator<Item = Key<'a>> {
        let name = self.item(owner).name.as_str();
        self.modules.iter().flat_map(move |(path, module)| {
            let indices = 0..module.items.len();
            indices
                .filter(move |&index| module.items[index].owner() == Some(name))
                .filter(move |_| self.scopes.item(&join(path, name)) == Some(owner))
                .map(|index| (path.as_str(), index))
        })
    }

    /// The items' text, with neighbouring methods of a type in one `impl` block.
    pub(super) fn source(&self, keys: &[Key]) -> String {
        let items: Vec<&Item> = keys.iter().map(|&key| self.item(key)).collect();
        let groups = items.chunk_by(|a, b| a.kind == b.kind).map(|group| {
            let texts: Vec<&str> =
                group.iter().map(|item| item.text.as_str()).collect();
            match &group[0].kind {
                Kind::Method { header, .. } => {
                    format!("{header}\n{}\n}}", texts.join("\n\n"))
                }
                _ => texts.join("\n\n"),
            }
        });
        groups.collect::<Vec<_>>().join("\n\n")
    }
}

impl<'a> Weave<'a> {
    pub fn new(library: &'a Library, copies: &'a dyn Fn(Key) -> bool) -> Self {
        Self {
            library,
            copies,
            items: Vec::new(),
            imports: BTreeSet::new(),
            members: BTreeSet::new(),
        }
    }

    fn import(&mut self, import: &Import) {
        match self.library.find_import(import) {
            Some(key) if (self.copies)(key) => self.copy(key),
            _ => _ = self.imports.insert(import.clone()),
        }
    }

    pub fn copy(&mut self, key: Key<'a>) {
        if self.items.contains(&key) {
            return;
        }
        self.items.push(key);
        let Mentions { names, members, .. } = &self.library.item(key).mentions;
        self.members.extend(members.iter().map(String::as_str));
        let module = &self.library.modules[key.0];
        for import in &module.imports {
            if import.name == "*" || names.contains(&import.name) {
                self.import(import);
            }
        }
        for item in &module.items {
            if item.owner().is_none() && names.contains(&item.name) {
                let path = format!("leastwise::{}", join(key.0, &item.name));
                self.import(&Import { path, name: item.name.clone(), public: false });
            }
        }
    }

    /// A copied type brings its trait implementations, and the methods that something calls.
    fn copy_members(&mut self) {
        let library = self.library;
        let is_needed = |weave: &Self, key: Key| {
            let item = library.item(key);
            let is_used = matches!(item.kind, Kind::TraitImpl { .. })
                || weave.members.contains(item.name.as_str());
            is_used && !weave.items.contains(&key)
        };
        loop {
            let mut members =
                self.items.iter().flat_map(|&owner| library.members(owner));
            let Some(key) = members.find(|&key| is_needed(self, key)) else { return };
            drop(members);
            self.copy(key);
        }
    }

    /// One `use` line for each parent module, and one binding for each name.
    pub fn use_lines(&self) -> String {
        let mut bound: BTreeSet<&str> = BTreeSet::new();
        let mut groups: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for Import { path, name, .. } in &self.imports {
            let (parent, last) = split_last(path);
            if !parent.is_empty() && (bound.insert(name) || name == "*" || name == "_")
            {
                let leaf = if last == name {
                    name.clone()
                } else {
                    format!("{last} as {name}")
                };
                groups.entry(parent).or_default().push(leaf);
            }
        }
        let line = |(parent, leaves): (&str, Vec<String>)| match leaves.as_slice() {
            [leaf] => format!("use {parent}::{leaf};\n"),
            _ => format!("use {parent}::{{{}}};\n", leaves.join(", ")),
        };
        groups.into_iter().map(line).collect()
    }
}
