//! Prints the whole book through Chromium, with a title page and contents.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use leastwise_toolchain::stdout;
use mdbook_driver::config::Config;
use regex::Regex;
use tempfile::TempDir;

use crate::{Options, files, site};

const BROWSERS: [&str; 6] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
];

/// The page on which each anchor falls.
type Pages = BTreeMap<String, usize>;

/// Writes `leastwise.pdf` in `root`, and returns its path.
pub fn print(root: &Path, options: Options) -> Result<PathBuf> {
    let names = env::var("CHROMIUM").into_iter().chain(BROWSERS.map(String::from));
    let browser = names.filter_map(|name| which::which(name).ok()).next();
    let browser = browser.context("install Chromium, or set CHROMIUM to its path")?;

    let site = site::build(root, options)?;
    let book = Config::from_disk(root.join("book.toml"))?.book;
    let summary = files::read(&root.join(&book.src).join("SUMMARY.md"))?;
    let title_page = format!(
        "<header class=\"title-page\"><h1>{}</h1><p>{}</p></header>",
        book.title.unwrap_or_default(),
        book.description.unwrap_or_default()
    );
    // A link to a file of the site would lead nowhere from the PDF.
    let html = files::read(&site.join("print.html"))?
        .replace("<a href=\"api/", "<a data-href=\"api/")
        .replace("window.setTimeout(window.print, 100);", "");

    let draft = tempfile::Builder::new().suffix(".html").tempfile_in(&site)?;
    let print_with = |pages: &Pages| {
        let front = format!("<main>{title_page}{}", contents(&html, &summary, pages)?);
        fs::write(&draft, html.replacen("<main>", &front, 1))?;
        print_file(&browser, draft.path())
    };
    // Chromium cannot put page numbers in the contents, so a first printing finds them.
    eprintln!("Printing with {}", browser.display());
    let pages = pages_of_anchors(&print_with(&Pages::new())?)?;
    let path = root.join("leastwise.pdf");
    files::write(&path, print_with(&pages)?)?;
    Ok(path)
}

/// A line for each part, chapter and section.
fn contents(html: &str, summary: &str, pages: &Pages) -> Result<String> {
    // Only the summary names the parts. Each is found by its first chapter's title.
    let parts: BTreeMap<&str, &str> = Regex::new(r"(?m)^# (.+)\s+- \[(.+)\]")?
        .captures_iter(summary)
        .map(|found| found.extract())
        .map(|(_, [part, chapter])| (chapter, part))
        .collect();
    let heading = Regex::new(
        r#"(?:data-text="\w+ (\w+)"></p>\s*)?<(h[12]) id="([^"]+)"><a class="header"[^>]*>(.*?)</a>"#,
    )?;
    let lines = heading.captures_iter(html).map(|found| {
        let number = found.get(1).map_or("", |number| number.as_str());
        let (level, id, title) = (&found[2], &found[3], &found[4]);
        let page = pages.get(id).map(usize::to_string).unwrap_or_default();
        let part = parts.get(title).filter(|_| level == "h1");
        let part = part.map(|part| format!("<p class=\"part\">{part}</p>")).unwrap_or_default();
        format!("{part}<a class=\"{level}\" href=\"#{id}\"><b>{number}</b><span>{title}</span><i>{page}</i></a>")
    });
    Ok(format!(
        "<nav class=\"contents\"><h1>Contents</h1>{}</nav>",
        lines.collect::<String>()
    ))
}

fn print_file(browser: &Path, page: &Path) -> Result<Vec<u8>> {
    // Beside the page, because Ubuntu's snap of Chromium has a `/tmp` of its own.
    let scratch = TempDir::with_prefix_in("printing", page.with_file_name(""))?;
    let pdf = scratch.path().join("book.pdf");
    let mut chromium = Command::new(browser);
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--no-pdf-header-footer",
        "--generate-pdf-document-outline",
    ]);
    // Chromium refuses to start its sandbox as root, as in most containers.
    if stdout(Command::new("id").arg("-u")).is_ok_and(|user| user.trim() == "0") {
        chromium.arg("--no-sandbox");
    }
    chromium.arg(format!("--user-data-dir={}", scratch.path().display()));
    stdout(chromium.arg(format!("--print-to-pdf={}", pdf.display())).arg(page))?;
    fs::read(pdf).context(
        "Chromium printed nothing; if it is a snap, keep the book in your home folder",
    )
}

/// Chromium writes pages in order, and a table from each linked anchor to its page's object.
fn pages_of_anchors(pdf: &[u8]) -> Result<Pages> {
    let pdf = String::from_utf8_lossy(pdf);
    let page = Regex::new(r"\n([0-9]+) 0 obj\n<</Type /Page\n")?;
    let numbers: BTreeMap<String, usize> =
        page.captures_iter(&pdf).map(|found| found[1].to_owned()).zip(1..).collect();
    let destination = Regex::new(r"/([!-.0-~]+) \[([0-9]+) 0 R /XYZ")?;
    let pages: Pages = destination
        .captures_iter(&pdf)
        .filter_map(|found| Some((unescape(&found[1]), *numbers.get(&found[2])?)))
        .collect();
    ensure!(!pages.is_empty(), "cannot find the page numbers in this Chromium's PDF");
    Ok(pages)
}

/// An anchor is percent-encoded, and then a PDF writes `%` as `#25`.
fn unescape(name: &str) -> String {
    let encoded = name.replace("#25", "%");
    form_urlencoded::parse(encoded.as_bytes()).map(|(anchor, _)| anchor).collect()
}
