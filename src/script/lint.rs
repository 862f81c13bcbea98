//! Catches a change to a temporary world, which Rhai would make and then throw away.

use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, ImmutableString, Position, Stmt};

use super::changing::{CHANGE_OTHERS, CHANGE_WORLDS};
use super::syntax_tree::for_each_node;
use super::{Script, failure};
use crate::Result;

/// What to say of a change that would be lost.
pub const LOST_CHANGE: &str =
    "this would change a temporary copy and be lost; use `after`, or put the world in a variable first";

pub fn check(script: &Script, ast: &AST) -> Result<()> {
    let lint = Lint { ast, copied: copied_variables(ast) };
    let mut first = None;
    for_each_node(ast, &mut |node| {
        if first.is_none() {
            first = lint.lost_change(node);
        }
    });
    match first {
        Some((position, message)) => Err(failure::at(script, position, message)),
        None => Ok(()),
    }
}

struct Lint<'a> {
    ast: &'a AST,
    copied: Vec<ImmutableString>,
}

impl Lint<'_> {
    /// The place of a change that would be lost, and what to say of it.
    fn lost_change(&self, node: &ASTNode<'_>) -> Option<(Position, String)> {
        match node {
            // As in `pattern("acorn").step(5)`.
            ASTNode::Expr(Expr::Dot(chain, ..)) if matches!(chain.lhs, Expr::FnCall(..) | Expr::MethodCall(..)) => {
                let next = if let Expr::Dot(rest, ..) = &chain.rhs { &rest.lhs } else { &chain.rhs };
                let is_lost = matches!(next, Expr::MethodCall(call, _) if self.calls_one_of(call, &CHANGE_WORLDS));
                is_lost.then(|| (next.position(), LOST_CHANGE.to_owned()))
            }
            // As in `step(CONSTANT, 5)`.
            ASTNode::Expr(Expr::FnCall(call, position)) | ASTNode::Stmt(Stmt::FnCall(call, position))
                if !call.is_qualified() && self.changes_a_copy(call) =>
            {
                let name = &call.name;
                let advice =
                    format!("this would change a copy and be lost; write it as `value.{name}(...)`, or use `after`");
                Some((*position, advice))
            }
            _ => None,
        }
    }

    fn changes_a_copy(&self, call: &FnCallExpr) -> bool {
        let changes_world = self.calls_one_of(call, &CHANGE_WORLDS);
        match call.args.first() {
            Some(Expr::Variable(variable, ..)) => {
                self.copied.contains(&variable.1) && (changes_world || self.calls_one_of(call, &CHANGE_OTHERS))
            }
            _ => changes_world,
        }
    }

    /// A script's own function of the same name and number of parameters is called in place of ours.
    fn calls_one_of(&self, call: &FnCallExpr, names: &[&str]) -> bool {
        names.contains(&call.name.as_str())
            && !self.ast.iter_functions().any(|own| own.name == call.name && own.params.len() == call.args.len())
    }
}

/// The names of constants and of what closures capture. Rhai passes a function a copy of those.
fn copied_variables(ast: &AST) -> Vec<ImmutableString> {
    let mut names = Vec::new();
    for_each_node(ast, &mut |node| match node {
        ASTNode::Stmt(Stmt::Share(captured)) => {
            names.extend(captured.iter().map(|(variable, _)| variable.name.clone()))
        }
        ASTNode::Stmt(Stmt::Var(variable, flags, _)) if flags.contains(ASTFlags::CONSTANT) => {
            names.push(variable.0.name.clone());
        }
        _ => {}
    });
    names
}
