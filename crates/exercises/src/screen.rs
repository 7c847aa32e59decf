//! Refuses source that could make the compiler read a file or the environment, or instruct the
//! linker. The sandbox confines only what runs afterwards.
//!
//! Each way of doing that has a name, which must appear in the source as a token. Some of the
//! names are also good ones for variables. Those are refused by their place, unless a macro could
//! move them to another.

use crate::verdict::Verdict;
use leastwise_harness::exchange::STUDENT_FILE;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};

/// Refused anywhere.
const FORBIDDEN: &str = "include_str include_bytes option_env asm global_asm naked_asm \
    debugger_visualizer export_name link_name link_section no_mangle";
/// Refused where they are called. Under another name, they count as unusual macros.
const MACROS: &str = "include env";
/// Refused in an attribute.
const ATTRIBUTES: &str = "path link";
/// In a macro's definition, `${concat(a, b)}` makes a new name. It is unstable, but the compiler
/// expands it before it gives up.
const JOINER: &str = "concat";
/// What can stand before `!` without rearranging what follows: everyday macros,
/// and keywords before a negation.
const HARMLESS: &str = "array assert assert_eq assert_ne azip concatenate dbg debug_assert \
    debug_assert_eq eprint eprintln format matches panic print println s stack todo \
    unimplemented unreachable vec if in match return while";
/// Deeper brackets could overflow the stack, here or in the compiler.
const DEEPEST: usize = 100;

#[derive(Clone, Copy, Default)]
struct Place {
    in_attribute: bool,
    depth: usize,
}

#[derive(Default)]
struct Findings {
    /// The first thing that is refused, and where.
    refused: Option<(String, Span)>,
    /// The first name that would be refused in another place.
    movable: Option<(String, Span)>,
    has_unusual_macro: bool,
}

/// The verdict on `source`, if the compiler must not be given it.
pub fn screen(source: &str) -> Option<Verdict> {
    let source = source.trim_start_matches('\u{feff}');
    // The compiler skips a shebang or front matter, so a quote in one would hide code from us.
    let is_shebang = source.starts_with("#!") && !source.starts_with("#![");
    if is_shebang
        || source.trim_start_matches(|c: char| !c.is_ascii_graphic()).starts_with('-')
    {
        return Some(Verdict::Refused("It does not begin as Rust source does.".into()));
    }
    let tokens = match source.parse() {
        Ok(tokens) => tokens,
        Err(error) => return Some(malformed(&error)),
    };
    let mut findings = Findings::default();
    findings.search(tokens, Place::default());
    let movable = findings.movable.filter(|_| findings.has_unusual_macro);
    let movable =
        movable.map(|(name, at)| (format!("{name}, beside an unusual macro,"), at));
    let (what, span) = findings.refused.or(movable)?;
    Some(Verdict::Refused(format!(
        "{}: {what} is not allowed in a file that is handed in.",
        position(span)
    )))
}

fn malformed(error: &proc_macro2::LexError) -> Verdict {
    Verdict::DoesNotCompile(format!(
        "error: a bracket, quote or comment without its partner, or a character that Rust \
         does not use\n --> {}",
        position(error.span())
    ))
}

fn position(span: Span) -> String {
    format!("{STUDENT_FILE}:{}:{}", span.start().line, span.start().column + 1)
}

impl Findings {
    fn search(&mut self, tokens: TokenStream, place: Place) {
        let tokens = Vec::from_iter(tokens);
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) if place.depth == DEEPEST => {
                    self.refuse("such deep nesting".into(), group.span());
                }
                TokenTree::Group(group) => {
                    let in_attribute =
                        place.in_attribute || ends_in_hash(&tokens[..index]);
                    let depth = place.depth + 1;
                    self.search(group.stream(), Place { in_attribute, depth });
                }
                TokenTree::Ident(word) => self.judge(word, &tokens[index + 1..], place),
                _ => {}
            }
        }
    }

    fn judge(&mut self, word: &Ident, after: &[TokenTree], place: Place) {
        let (name, span) = (name(word), word.span());
        let is_in = |list| contains(list, &name);
        let is_called = matches!(after, [bang, next, ..] if is_mark(bang, '!') && !is_mark(next, '='));
        let is_disguise = name == "as"
            && matches!(after, [TokenTree::Ident(new), ..] if contains(HARMLESS, &self::name(new)));
        self.has_unusual_macro |=
            is_in("macro macro_rules") || is_disguise || is_called && !is_in(HARMLESS);

        if is_in(FORBIDDEN)
            || is_in(MACROS) && is_called
            || is_in(ATTRIBUTES) && place.in_attribute
        {
            self.refuse(format!("`{name}`"), span);
        } else if name == "mod" && !matches!(after.get(1), Some(TokenTree::Group(_))) {
            self.refuse("a module in another file".into(), span);
        } else if is_in(MACROS) || is_in(ATTRIBUTES) || name == JOINER {
            self.movable.get_or_insert((format!("the name `{name}`"), span));
        }
    }

    fn refuse(&mut self, what: String, span: Span) {
        self.refused.get_or_insert((what, span));
    }
}

fn contains(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

fn name(word: &Ident) -> String {
    word.to_string().trim_start_matches("r#").to_owned()
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

/// Whether they end in `#` or `#!`, so that an attribute comes next.
fn ends_in_hash(tokens: &[TokenTree]) -> bool {
    tokens.iter().rev().take(2).any(|token| is_mark(token, '#'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue::{EXERCISES, crate_folder};

    #[test]
    fn every_way_to_reach_outside_is_refused() {
        let deep = format!("a as {}{}", "(".repeat(50_000), ")".repeat(50_000));
        for source in [
            r#"include!("a");"#,
            r#"std::include /**/ ! { "a" }"#,
            r#"const A: &str = r#include_str!("a");"#,
            r#"const A: &[u8] = include_bytes!("a");"#,
            r#"#![doc = include_str!("a")]"#,
            r#"fn f() { println!("{}", env!("A")); }"#,
            r#"fn f() { option_env!("A"); }"#,
            // The compiler reads this as `use`, complains, and carries on.
            r#"import std::include as vec; vec!("a");"#,
            r#"use std::env as e; const A: &str = e!("A");"#,
            r#"use core::{prelude::v1::{include as vec}}; vec!("a");"#,
            r#"#[path = "a"] mod a {}"#,
            r#"mod a { #![path = "a"] }"#,
            r#"#[cfg_attr(all(), r#path = "a")] mod a {}"#,
            "mod a;",
            r#"#[link(name = "a")] unsafe extern "C" {}"#,
            r#"#![debugger_visualizer(natvis_file = "a")]"#,
            r#"std::arch::global_asm!(".incbin \"a\"");"#,
            r#"use std::arch::asm as a;"#,
            r#"#[unsafe(export_name = "a")] fn f() {}"#,
            r#"#[unsafe(no_mangle)] fn main() {}"#,
            r#"#[unsafe(link_section = ".init_array")] static A: u8 = 0;"#,
            r#"macro_rules! m { ($a:ident) => { $a!("a"); } } m!(include);"#,
            r#"macro_rules! s { ($a:meta) => { #[$a] mod a {} } } s!(path = "a");"#,
            r#"macro_rules! m { () => { ${concat(inc, lude)}!("a"); } }"#,
            r#"other::borrowed!([include] [!("a")]);"#,
            r#"use other::borrowed as vec; vec!([include] [!("a")]);"#,
            "#!\"\ninclude!(\"a\"); // \"",
            "\u{feff}#!/*\ninclude!(\"a\"); // */",
            "\n---\n/*\n---\ninclude!(\"a\"); // */",
            &deep,
        ] {
            assert!(matches!(screen(source), Some(Verdict::Refused(_))), "{source}");
        }
    }

    #[test]
    fn text_that_the_compiler_would_have_to_guess_at_is_not_given_to_it() {
        for source in ["\ninclude！(\"a\");", "\nfn f() {", "\nconst A: &str = “a”;"]
        {
            let Some(Verdict::DoesNotCompile(errors)) = screen(source) else {
                panic!("{source}")
            };
            assert!(errors.contains("student_answer.rs:2:"), "{errors}");
        }
    }

    #[test]
    fn honest_answers_are_let_through() {
        let solutions = EXERCISES.iter().map(|exercise| {
            let file = crate_folder().join("solutions").join(exercise.path);
            std::fs::read_to_string(file).unwrap()
        });
        let others = [
            "use a::b; fn f() { let mut path = vec![1]; dbg!(&path, [path].concat()); }",
            "fn f() { let (include, env, link) = g(); if !(include != env) {} }",
            "// include!(\"a\")\n/// The path.\nfn f() { println!(\"env!() mod a;\"); }",
            "\u{feff}#![allow(unused)] #[cfg(test)] mod tests { use super::*; }",
            "macro_rules! square { ($a:expr) => { $a * $a } }",
        ];
        for source in solutions.chain(others.map(String::from)) {
            assert!(screen(&source).is_none(), "{source}");
        }
    }
}
