//! The one mdBook preprocessor, which `cargo book` links and stock mdBook runs as a command.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Context, Result};
use mdbook_driver::book::{Book, BookItem, Chapter};
use mdbook_driver::builtin_preprocessors::LinkPreprocessor;
use mdbook_preprocessor::{Preprocessor, PreprocessorContext, parse_input};
use regex::Regex;

use crate::assets::Assets;
use crate::islands::Islands;
use crate::page::{Expander, Place, SOLUTIONS};
use crate::products::Products;
use crate::{includes, katex, snippets, wasm};

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Options {
    /// Fail if a missing tool leaves out any part of the site
    #[arg(long, global = true)]
    pub strict: bool,
    /// Leave out the solutions appendix and the links to it
    #[arg(long, global = true)]
    pub without_solutions: bool,
    /// Show labs as still figures, which saves compiling them to WebAssembly
    #[arg(long, global = true, conflicts_with = "strict")]
    pub no_labs: bool,
}

#[derive(Clone)]
pub struct Leastwise {
    options: Options,
    islands: Arc<Mutex<Islands>>,
}

impl Leastwise {
    pub fn new(options: Options) -> Self {
        Self { options, islands: Arc::default() }
    }

    /// What belongs in the placeholders of the book that `run` returned.
    pub fn islands(&self) -> MutexGuard<'_, Islands> {
        self.islands.lock().expect("no build has panicked")
    }
}

impl Preprocessor for Leastwise {
    fn name(&self) -> &str {
        "leastwise"
    }

    fn run(&self, context: &PreprocessorContext, mut book: Book) -> Result<Book> {
        let src = context.root.join(&context.config.book.src);
        if self.options.without_solutions {
            remove_solutions(&mut book)?;
        }
        each_chapter(&mut book, |chapter| includes::check(&chapter.content, &src))?;
        let mut book = LinkPreprocessor::new().run(context, book)?;

        let products = Products::make()?;
        let mut islands = self.islands();
        let is_site = context.renderer != "test";
        let mut expander =
            Expander::new(&products, &src, &mut islands, self.options, is_site)?;
        let mut place = Place::Front;
        each_chapter(&mut book, |chapter| {
            place = place.next(chapter);
            expander.expand(chapter, place)?;
            if let (Place::Appendix(letter), true) = (place, is_site) {
                chapter.name = format!("{letter}. {}", chapter.name);
            }
            Ok(())
        })?;
        each_chapter(&mut book, |chapter| expander.resolve_references(chapter))?;

        if !is_site {
            snippets::delegate(chapters(&mut book), &context.root, &products)?;
            return Ok(book);
        }
        let no_labs = self.options.no_labs
            || !chapters(&mut book).any(|chapter| wasm::has_lab(chapter));
        let assets =
            Assets::prepare(&products, &src, Options { no_labs, ..self.options })?;
        for chapter in chapters(&mut book) {
            if !assets.has_fonts {
                chapter.content.insert_str(0, &katex::stylesheet_from_cdn());
            }
            if assets.has_labs && wasm::has_lab(chapter) {
                chapter.content += &wasm::script_tag();
            }
        }
        Ok(book)
    }
}

/// Drops the appendix, and keeps only the text of each link to it.
fn remove_solutions(book: &mut Book) -> Result<()> {
    let is_solutions =
        |chapter: &Chapter| chapter.path.as_deref() == Some(Path::new(SOLUTIONS));
    book.items.retain(
        |item| !matches!(item, BookItem::Chapter(chapter) if is_solutions(chapter)),
    );
    let link = Regex::new(&format!(r"\[([^\[\]]*)\]\({SOLUTIONS}[^)]*\)"))?;
    for chapter in chapters(book) {
        chapter.content = link.replace_all(&chapter.content, "$1").into_owned();
    }
    Ok(())
}

/// The book has no sub-chapters.
fn chapters(book: &mut Book) -> impl Iterator<Item = &mut Chapter> {
    book.items.iter_mut().filter_map(|item| match item {
        BookItem::Chapter(chapter) => Some(chapter),
        _ => None,
    })
}

/// Stops at the first error, and puts the chapter's file name before it.
fn each_chapter(
    book: &mut Book,
    mut step: impl FnMut(&mut Chapter) -> Result<()>,
) -> Result<()> {
    chapters(book).try_for_each(|chapter| {
        let path = chapter.path.clone().unwrap_or_default();
        step(chapter).with_context(|| path.display().to_string())
    })
}

/// Speaks stock mdBook's protocol: a book on standard input, and the result on standard output.
pub fn preprocess() -> Result<()> {
    let (context, book) = parse_input(io::stdin().lock())?;
    let preprocessor = Leastwise::new(Options::default());
    let mut book = preprocessor.run(&context, book)?;
    for chapter in chapters(&mut book) {
        chapter.content = preprocessor.islands().fill_markdown(&chapter.content);
    }
    println!("{}", serde_json::to_string(&book)?);
    Ok(())
}
