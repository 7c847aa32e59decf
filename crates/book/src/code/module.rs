//! One module, cut into imports and items.

use std::ops::Range;

use anyhow::Result;
use syn::spanned::Spanned;
use syn::visit::Visit;

use super::mentions::Mentions;

/// One leaf of a `use` tree. Once the library is read, its own paths start with `leastwise`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Import {
    pub path: String,
    /// The name that it binds, or `*`.
    pub name: String,
    pub public: bool,
}

#[derive(PartialEq)]
pub enum Kind {
    /// A function, or a constant.
    Function,
    /// A type, a trait or a macro.
    Type,
    /// A member of an `impl Type` block, whose first line is `header`.
    Method { owner: String, header: String },
    /// A whole `impl Trait for Type`, which goes by the trait's name.
    TraitImpl { owner: String },
}

pub struct Item {
    pub name: String,
    pub kind: Kind,
    pub public: bool,
    pub text: String,
    pub range: Range<usize>,
    pub mentions: Mentions,
}

impl Item {
    pub fn owner(&self) -> Option<&str> {
        match &self.kind {
            Kind::Method { owner, .. } | Kind::TraitImpl { owner } => Some(owner),
            Kind::Function | Kind::Type => None,
        }
    }
}

/// A `mod name;` line, or a `mod name { .. }` block.
pub struct Child {
    pub name: String,
    pub public: bool,
    /// Its text before the `;` or the `{`.
    pub declaration: String,
    pub range: Range<usize>,
}

#[derive(Default)]
pub struct Module {
    /// The whole file.
    pub source: String,
    /// The part of it that is this module.
    pub body: Range<usize>,
    pub children: Vec<Child>,
    /// Such as `textbook/loss.rs`.
    pub file: String,
    pub imports: Vec<Import>,
    pub items: Vec<Item>,
    /// Where the `use` lines lie in the source.
    pub use_lines: Vec<Range<usize>>,
}

pub fn is_public(visibility: &syn::Visibility) -> bool {
    matches!(visibility, syn::Visibility::Public(_))
}

impl Module {
    /// The module of a file, then those written inside it, each with its path.
    pub fn parse_all(path: &str, source: &str) -> Result<Vec<(String, Self)>> {
        let items = syn::parse_file(source)?.items;
        Ok(Self::with_inner(path.to_owned(), source, 0..source.len(), &items))
    }

    fn with_inner(
        path: String,
        source: &str,
        body: Range<usize>,
        items: &[syn::Item],
    ) -> Vec<(String, Self)> {
        let mut module = Self { source: source.to_owned(), body, ..Self::default() };
        let mut all = Vec::new();
        for item in items {
            match item {
                syn::Item::Use(item) => {
                    module.use_lines.push(item.span().byte_range());
                    module.add_imports(String::new(), &item.tree, is_public(&item.vis));
                }
                syn::Item::Mod(child) if child.ident != "tests" => {
                    let (name, range) =
                        (child.ident.to_string(), child.span().byte_range());
                    if let Some((braces, items)) = &child.content {
                        let body = braces.span.open().byte_range().end..range.end - 1;
                        all.extend(Self::with_inner(
                            join(&path, &name),
                            source,
                            body,
                            items,
                        ));
                    }
                    let declaration = range.start..child.ident.span().byte_range().end;
                    let declaration = source[declaration].to_owned();
                    let public = is_public(&child.vis);
                    module.children.push(Child { name, public, declaration, range });
                }
                syn::Item::Impl(block) => module.add_impl(block, source),
                item => module.items.extend(definition(item, source)),
            }
        }
        all.insert(0, (path, module));
        all
    }

    fn add_imports(&mut self, prefix: String, tree: &syn::UseTree, public: bool) {
        let (last, name) = match tree {
            syn::UseTree::Path(step) => {
                return self.add_imports(
                    format!("{prefix}{}::", step.ident),
                    &step.tree,
                    public,
                );
            }
            syn::UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.add_imports(prefix.clone(), tree, public));
            }
            syn::UseTree::Name(leaf) => (leaf.ident.to_string(), None),
            syn::UseTree::Rename(leaf) => {
                (leaf.ident.to_string(), Some(leaf.rename.to_string()))
            }
            syn::UseTree::Glob(_) => ("*".to_owned(), None),
        };
        let path = (prefix + &last).trim_end_matches("::self").to_owned();
        let name = name.unwrap_or_else(|| split_last(&path).1.to_owned());
        let path = path
            .replace("leastwise::ndarray", "ndarray")
            .replace("crate::ndarray", "ndarray");
        self.imports.push(Import { path, name, public });
    }

    fn add_impl(&mut self, block: &syn::ItemImpl, source: &str) {
        let last =
            |path: &syn::Path| path.segments.last().map(|last| last.ident.to_string());
        let syn::Type::Path(owner) = &*block.self_ty else { return };
        let owner = last(&owner.path).unwrap_or_default();
        if let Some((_, name, _)) = &block.trait_ {
            return self.items.push(Item {
                name: last(name).unwrap_or_default(),
                kind: Kind::TraitImpl { owner },
                public: true,
                text: text(block, source),
                range: block.span().byte_range(),
                mentions: Mentions::of(|mentions| mentions.visit_item_impl(block)),
            });
        }
        let start = block.impl_token.span.byte_range().start;
        let header = &source[start..block.brace_token.span.open().byte_range().end];
        for member in &block.items {
            let (name, visibility) = match member {
                syn::ImplItem::Fn(function) => (&function.sig.ident, &function.vis),
                syn::ImplItem::Const(constant) => (&constant.ident, &constant.vis),
                _ => continue,
            };
            self.items.push(Item {
                name: name.to_string(),
                kind: Kind::Method { owner: owner.clone(), header: header.to_owned() },
                public: is_public(visibility),
                text: text(member, source),
                range: member.span().byte_range(),
                mentions: Mentions::of(|mentions| {
                    mentions.visit_generics(&block.generics);
                    mentions.visit_type(&block.self_ty);
                    mentions.visit_impl_item(member);
                }),
            });
        }
    }
}

fn definition(item: &syn::Item, source: &str) -> Option<Item> {
    let (name, visibility) = match item {
        syn::Item::Fn(item) => (&item.sig.ident, &item.vis),
        syn::Item::Struct(item) => (&item.ident, &item.vis),
        syn::Item::Enum(item) => (&item.ident, &item.vis),
        syn::Item::Const(item) => (&item.ident, &item.vis),
        syn::Item::Static(item) => (&item.ident, &item.vis),
        syn::Item::Type(item) => (&item.ident, &item.vis),
        syn::Item::Trait(item) => (&item.ident, &item.vis),
        syn::Item::Macro(item) => (item.ident.as_ref()?, &syn::Visibility::Inherited),
        _ => return None,
    };
    let is_function = matches!(item, syn::Item::Fn(_) | syn::Item::Const(_));
    Some(Item {
        name: name.to_string(),
        kind: if is_function { Kind::Function } else { Kind::Type },
        public: is_public(visibility),
        text: text(item, source),
        range: item.span().byte_range(),
        mentions: Mentions::of(|mentions| mentions.visit_item(item)),
    })
}

/// An item's lines, without the usage examples at the end of its doc comment.
fn text(item: &impl Spanned, source: &str) -> String {
    let range = item.span().byte_range();
    let start = source[..range.start].rfind('\n').map_or(0, |newline| newline + 1);
    let lines: Vec<&str> = source[start..range.end].lines().collect();
    let is_doc = |line: &&&str| line.trim_start().starts_with("///");
    let (docs, code) = lines.split_at(lines.iter().take_while(is_doc).count());
    let opens_example =
        |line: &&str| line.contains("/// ```") || line.contains("/// # Example");
    let mut docs = docs.split(opens_example).next().unwrap_or_default();
    if let [rest @ .., last] = docs
        && last.trim() == "///"
    {
        docs = rest;
    }
    [docs, code].concat().join("\n")
}

/// `a::b::c` as `a::b` and `c`.
pub fn split_last(path: &str) -> (&str, &str) {
    path.rsplit_once("::").unwrap_or(("", path))
}

pub fn join(module: &str, name: &str) -> String {
    format!("{module}::{name}").trim_start_matches("::").to_owned()
}
