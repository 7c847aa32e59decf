//! The engine that typesets the formulas that mdbook-katex finds.
//!
//! mdbook-katex's own engine runs KaTeX in QuickJS, which Microsoft's C compiler cannot build. So
//! Windows uses katex-rs, a port of KaTeX to Rust, and the feature `windows-maths` tries that
//! elsewhere. They follow different versions of KaTeX, whose stylesheets are not interchangeable.

#[cfg_attr(any(windows, feature = "windows-maths"), path = "rust.rs")]
#[cfg_attr(not(any(windows, feature = "windows-maths")), path = "quickjs.rs")]
mod engine;

pub use engine::{NPM_PACKAGE, VERSION, render};

/// For a site that has no copy of the stylesheet.
pub fn stylesheet_from_cdn() -> String {
    let address =
        format!("https://cdn.jsdelivr.net/npm/katex@{VERSION}/dist/katex.min.css");
    format!("<link rel=\"stylesheet\" href=\"{address}\">\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn package_json_pins_the_engines_version_of_the_stylesheet() {
        let package: serde_json::Value =
            serde_json::from_str(include_str!("../../../../package.json")).unwrap();
        let pinned = package["dependencies"][NPM_PACKAGE].as_str().unwrap();
        assert_eq!(pinned.trim_start_matches("npm:katex@"), VERSION);
    }

    /// HTML alone hides maths from screen readers, and MathML alone renders badly.
    #[test]
    fn a_formula_becomes_both_html_and_mathml() {
        let html = render("x^2", true).unwrap();
        for part in ["katex-display", "katex-html", "<msup><mi>x</mi><mn>2</mn></msup>"]
        {
            assert!(html.contains(part), "{html}");
        }
        assert!(!render("x^2", false).unwrap().contains("katex-display"));
    }

    #[test]
    fn bad_latex_is_an_error_that_quotes_it() {
        let error = render(r"1 + \nosuchcommand", false).unwrap_err();
        assert!(error.to_string().contains(r"1 + \nosuchcommand"));
    }
}
