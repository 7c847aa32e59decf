//! KaTeX as katex-rs ports it.

use anyhow::{Result, anyhow};
use katex_rs::{KatexContext, Settings, StrictMode, StrictSetting, render_to_string};

pub const VERSION: &str = "0.19.1";
/// What `package.json` calls that version.
pub const NPM_PACKAGE: &str = "katex-for-windows";

pub fn render(latex: &str, display: bool) -> Result<String> {
    thread_local!(static CONTEXT: KatexContext = KatexContext::default());
    // As in the other engine, what KaTeX accepts and LaTeX would not, such as ŷ, gets no warning.
    let strict = StrictSetting::Mode(StrictMode::Ignore);
    let settings = Settings::builder().display_mode(display).strict(strict).build();
    let html = CONTEXT.with(|context| render_to_string(context, latex, &settings));
    html.map_err(|reason| anyhow!("bad LaTeX: {latex}: {reason}"))
}
