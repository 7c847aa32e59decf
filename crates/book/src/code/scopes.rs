//! What each name means in each module, once every `use` has been followed.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::module::{Import, Module, join, split_last};

/// A module's real path, and the index of an item in it.
pub type Key<'a> = (&'a str, usize);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    Module(String),
    Item(String, usize),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Binding {
    /// First, so that a name from a `*` sorts after any name that shadows it.
    by_glob: bool,
    name: String,
    target: Target,
    public: bool,
}

/// The names in each module, by the module's real path.
pub struct Scopes(BTreeMap<String, BTreeSet<Binding>>);

impl Scopes {
    /// One import may lead through another, so they are followed until nothing new turns up.
    pub fn of(modules: &BTreeMap<String, Module>) -> Self {
        let defined =
            modules.iter().map(|(path, module)| (path.clone(), defined(path, module)));
        let mut scopes = Self(defined.collect());
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (path, module) in modules {
                for import in &module.imports {
                    for binding in scopes.imported(path, import) {
                        has_grown |=
                            scopes.0.entry(path.clone()).or_default().insert(binding);
                    }
                }
            }
        }
        scopes
    }

    /// The item at a path from the root, public or not, through any re-exports.
    pub fn item(&self, path: &str) -> Option<Key<'_>> {
        let (parent, name) = split_last(path);
        self.named(self.module("", parent)?, name).find_map(Binding::item)
    }

    /// The shortest path from the root by which code outside the library can name an item.
    pub fn public_path(&self, key: Key) -> Option<String> {
        let mut waiting = VecDeque::from([("", String::new())]);
        let mut seen = BTreeSet::from([""]);
        while let Some((module, path)) = waiting.pop_front() {
            for binding in self.all(module).filter(|binding| binding.public) {
                let path = join(&path, &binding.name);
                if binding.item() == Some(key) && self.item(&path) == Some(key) {
                    return Some(path);
                }
                let unseen = binding.module().filter(|inner| seen.insert(inner));
                waiting.extend(unseen.map(|inner| (inner, path)));
            }
        }
        None
    }

    /// A path that `module` wrote, from `leastwise` if it leads into the library.
    pub fn absolute(&self, module: &str, path: &str) -> String {
        let (parent, name) = split_last(path);
        match self.module(module, parent) {
            Some(real) if !parent.is_empty() => {
                format!("leastwise::{}", join(real, name))
            }
            _ => path.to_owned(),
        }
    }

    /// The real path of the module that `from` calls `path`.
    fn module<'a>(&'a self, from: &'a str, path: &str) -> Option<&'a str> {
        path.split("::").try_fold(from, |module, name| match name {
            "" | "self" => Some(module),
            "crate" => Some(""),
            "super" => Some(split_last(module).0),
            name => self.named(module, name).find_map(Binding::module),
        })
    }

    /// What an import in `module` binds. A module and a function may share one name.
    fn imported(&self, module: &str, import: &Import) -> Vec<Binding> {
        let (parent, last) = split_last(&import.path);
        let Some(source) = self.module(module, parent) else { return Vec::new() };
        let by_glob = last == "*";
        let found = self.all(source).filter(|found| by_glob || found.name == last);
        let bind = |found: &Binding| Binding {
            by_glob: by_glob || found.by_glob,
            name: if by_glob { &found.name } else { &import.name }.clone(),
            target: found.target.clone(),
            public: found.public && import.public,
        };
        found.map(bind).collect()
    }

    fn named(&self, module: &str, name: &str) -> impl Iterator<Item = &Binding> {
        self.all(module).filter(move |binding| binding.name == name)
    }

    fn all(&self, module: &str) -> impl Iterator<Item = &Binding> + use<'_> {
        self.0.get(module).into_iter().flatten()
    }
}

impl Binding {
    fn module(&self) -> Option<&str> {
        let Target::Module(path) = &self.target else { return None };
        Some(path)
    }

    fn item(&self) -> Option<Key<'_>> {
        let Target::Item(module, index) = &self.target else { return None };
        Some((module, *index))
    }
}

fn defined(path: &str, module: &Module) -> BTreeSet<Binding> {
    let bind = |name: &str, target, public| Binding {
        by_glob: false,
        name: name.to_owned(),
        target,
        public,
    };
    let children = module.children.iter().map(|child| {
        bind(&child.name, Target::Module(join(path, &child.name)), child.public)
    });
    let items =
        module.items.iter().enumerate().filter(|(_, item)| item.owner().is_none());
    let items = items.map(|(index, item)| {
        bind(&item.name, Target::Item(path.to_owned(), index), item.public)
    });
    children.chain(items).collect()
}
