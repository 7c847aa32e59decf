//! KaTeX itself, as mdbook-katex runs it.

use anyhow::{Result, ensure};
use mdbook_katex::cfg::KatexConfig;

pub const VERSION: &str = "0.16.4";
/// What `package.json` calls that version.
pub const NPM_PACKAGE: &str = "katex";

pub fn render(latex: &str, display: bool) -> Result<String> {
    let config =
        KatexConfig { output: "htmlAndMathml".into(), ..KatexConfig::default() };
    let (inline, block) = config.build_opts_from_macros(Default::default());
    let options = if display { block } else { inline };
    let html = mdbook_katex::render(latex, options, config.build_extra_opts(), display);
    // On failure mdbook-katex logs the reason and returns the source.
    ensure!(html.starts_with('<'), "bad LaTeX: {html}");
    Ok(html)
}
