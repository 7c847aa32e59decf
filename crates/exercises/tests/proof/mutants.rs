//! Mechanical mutation: every small change to a solution's bounds, comparisons, constants,
//! operators and guards. Some of the results do not compile.

use std::collections::BTreeMap;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, FnArg, ItemFn, Lit, Stmt};

/// Each of a family's members is replaced by each of the others.
const FAMILIES: [&[&str]; 8] = [
    &["+", "-", "*", "/", "%"],
    &["+=", "-=", "*=", "/=", "="],
    &["<", "<=", ">", ">=", "==", "!="],
    &["&&", "||"],
    &["..", "..="],
    &["all", "any"],
    &["nrows", "ncols"],
    &["sum", "product"],
];

/// For a parameter `$` of each type, the special values at which an added guard gives up.
const GUARDS: [(&str, &[&str]); 8] = [
    ("f64", &["$ == 0.0", "$ == 1.0", "$ < 0.0"]),
    ("i32", &["$ == 0", "$ == 1", "$ > 8"]),
    ("usize", &["$ == 0", "$ == 1", "$ > 4"]),
    ("[f64; 2]", &["$[0] == 0.0", "$[1] == 0.0", "$[0] == $[1]"]),
    ("&[usize]", &["$.len() == 1", "!$.contains(&0)"]),
    (
        "&ArrayRef2<f64>",
        &["$.nrows() == 1", "$.ncols() == 1", "$.is_square()", "$.ncols() > 4"],
    ),
    (
        "&(Array2<f64>, Array1<f64>, f64)",
        &["$.1.len() == 1", "$.1.len() > 4", "$.2 == 0.0"],
    ),
    (
        "&ArrayRef1<f64>",
        &[
            "$.len() == 1",
            "$.len() == 2",
            "$.len() > 10",
            "$.first() == Some(&0.0)",
            "$.last() == Some(&0.0)",
            "$.len() > 1 && $.sum() == 0.0",
            "$.len() > 1 && $[0] == $[1]",
        ],
    ),
];

/// Each mutant's source, under the line that differs.
pub fn of(source: &str) -> BTreeMap<String, String> {
    let mut mutator = Mutator { source, mutants: BTreeMap::new() };
    mutator.visit_file(&syn::parse_file(source).unwrap());
    mutator.mutants
}

struct Mutator<'a> {
    source: &'a str,
    mutants: BTreeMap<String, String>,
}

impl<'a> Mutator<'a> {
    fn text(&self, node: &impl Spanned) -> &'a str {
        &self.source[node.span().byte_range()]
    }

    fn splice(&mut self, Range { start, end }: Range<usize>, new: &str) {
        let mutant = [&self.source[..start], new, &self.source[end..]].concat();
        let line_start = mutant[..start].rfind('\n').map_or(0, |at| at + 1);
        let line = mutant[line_start..].lines().next().unwrap().trim().to_owned();
        if mutant != self.source {
            let earlier = self.mutants.insert(line, mutant.clone());
            assert!(earlier.is_none_or(|earlier| earlier == mutant), "{mutant}");
        }
    }

    /// Replaces the node with each template, in which `$` is the node itself.
    fn replace(&mut self, node: &impl Spanned, templates: &[&str]) {
        for template in templates {
            self.splice(
                node.span().byte_range(),
                &template.replace('$', self.text(node)),
            );
        }
    }

    fn swap_within_family(&mut self, node: &impl Spanned) {
        let text = self.text(node);
        if let Some(family) = FAMILIES.iter().find(|family| family.contains(&text)) {
            self.replace(node, family);
        }
    }

    fn shift(&mut self, bound: &Expr) {
        // A literal is shifted wherever it stands.
        if !matches!(bound, Expr::Lit(_)) {
            self.replace(bound, &["($ + 1)", "($ - 1)"]);
        }
    }
}

impl Visit<'_> for Mutator<'_> {
    fn visit_item_fn(&mut self, function: &ItemFn) {
        let body = function.block.span().byte_range().start + "{\n".len();
        for parameter in &function.sig.inputs {
            let FnArg::Typed(parameter) = parameter else { continue };
            let (name, kind) = (self.text(&parameter.pat), self.text(&parameter.ty));
            let guards = GUARDS.iter().filter(|(guarded, _)| *guarded == kind);
            for condition in guards.flat_map(|(_, conditions)| *conditions) {
                let guard =
                    format!("if {} {{ panic!() }}\n", condition.replace('$', name));
                self.splice(body..body, &guard);
            }
        }
        self.visit_block(&function.block);
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        if let Stmt::Expr(_, Some(_)) = statement {
            self.replace(statement, &["if false { $ }"]);
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Binary(binary) => {
                self.swap_within_family(&binary.op);
                self.replace(
                    expression,
                    &[self.text(&binary.left), self.text(&binary.right)],
                );
            }
            Expr::Unary(unary) => self.replace(expression, &[self.text(&unary.expr)]),
            Expr::Lit(literal) => match literal.lit {
                Lit::Int(_) => self.replace(literal, &["($ + 1)", "($ - 1)"]),
                _ => self.replace(literal, &["($ + 1.0)", "($ - 1.0)", "($ + 0.01)"]),
            },
            Expr::Range(range) => {
                self.swap_within_family(&range.limits);
                range
                    .start
                    .iter()
                    .chain(&range.end)
                    .for_each(|bound| self.shift(bound));
            }
            Expr::Index(index) => self.shift(&index.index),
            Expr::If(branch) => self.replace(&branch.cond, &["true", "false", "!($)"]),
            Expr::ForLoop(each) => self.replace(
                &each.expr,
                &[
                    "($).into_iter().skip(1)",
                    "($).into_iter().step_by(2)",
                    "($).into_iter().take(3)",
                ],
            ),
            Expr::MethodCall(call) => {
                self.swap_within_family(&call.method);
                self.replace(expression, &[self.text(&call.receiver)]);
                match &*call.method.to_string() {
                    "len" | "nrows" | "ncols" => self.shift(expression),
                    "iter" => self.replace(expression, &["$.skip(1)"]),
                    "sum" | "dot" => self.replace(expression, &["$.abs()"]),
                    _ => {}
                }
            }
            // ndarray's `s![a..b]`.
            Expr::Macro(slice) => self.visit_expr(&slice.mac.parse_body().unwrap()),
            _ => {}
        }
        visit::visit_expr(self, expression);
    }
}
