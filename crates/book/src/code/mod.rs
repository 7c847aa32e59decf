//! Quotes the library's source by the names of its items, so that it needs no markers.

mod listing;
mod mentions;
mod module;
mod scopes;
#[cfg(test)]
mod tests;
mod weave;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use syn::spanned::Spanned;

use crate::files;
use module::Module;
use scopes::Scopes;

pub struct Library {
    /// By real path, such as `textbook::loss`. The root is the empty path.
    modules: BTreeMap<String, Module>,
    scopes: Scopes,
}

impl Library {
    pub fn read(src: &Path) -> Result<Self> {
        let mut modules = BTreeMap::new();
        for file in files::with_extension(src, "rs") {
            let segments =
                file.strip_prefix(src)?.iter().map(|part| part.to_string_lossy());
            let relative = segments.collect::<Vec<_>>().join("/");
            let segments = relative.trim_end_matches(".rs").split('/');
            let segments: Vec<_> =
                segments.filter(|name| !["mod", "lib"].contains(name)).collect();
            let path = segments.join("::");
            let parsed = Module::parse_all(&path, &files::read(&file)?);
            for (path, module) in parsed.context(relative.clone())? {
                modules.insert(path, Module { file: relative.clone(), ..module });
            }
        }
        let scopes = Scopes::of(&modules);
        for (path, module) in &mut modules {
            for import in &mut module.imports {
                import.path = scopes.absolute(path, &import.path);
            }
        }
        Ok(Self { modules, scopes })
    }
}

/// The signatures of a file's public functions.
pub fn signatures(source: &str) -> Result<String> {
    let file = syn::parse_file(source)?;
    let signatures = file.items.iter().filter_map(|item| match item {
        syn::Item::Fn(function) if module::is_public(&function.vis) => {
            Some(format!("pub {}", &source[function.sig.span().byte_range()]))
        }
        _ => None,
    });
    Ok(signatures.collect::<Vec<_>>().join("\n\n"))
}
