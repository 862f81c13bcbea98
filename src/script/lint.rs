//! Catches a change to a temporary world, which Rhai would make and then throw away.

use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, ImmutableString, Stmt};

use super::{Script, failure};
use crate::Result;

/// What to say of a change that would be lost.
pub const LOST_CHANGE: &str =
    "this would change a temporary copy and be lost; use `after`, or put the world in a variable first";

/// Our functions that change a world, and Rhai's that change an array or a map.
const CHANGE_WORLDS: [&str; 3] = ["step", "set", "place"];
const CHANGE_OTHERS: [&str; 12] =
    ["push", "append", "insert", "remove", "pop", "shift", "clear", "truncate", "pad", "sort", "reverse", "mixin"];

/// Whether a method of this name changes what it is called on.
pub fn is_changing(name: &str) -> bool {
    CHANGE_WORLDS.contains(&name) || CHANGE_OTHERS.contains(&name)
}

pub fn check(script: &Script, ast: &AST) -> Result<()> {
    // A script's own function of the same name and number of parameters comes first.
    let is_among = |call: &FnCallExpr, names: &[&str]| {
        names.contains(&call.name.as_str())
            && !ast.iter_functions().any(|own| own.name == call.name && own.params.len() == call.args.len())
    };
    let copied = copied_variables(ast);
    let mut found = None;
    ast.walk(&mut |path| {
        match path.last() {
            Some(ASTNode::Expr(Expr::Dot(chain, ..)))
                if matches!(chain.lhs, Expr::FnCall(..) | Expr::MethodCall(..)) =>
            {
                let next = if let Expr::Dot(rest, ..) = &chain.rhs { &rest.lhs } else { &chain.rhs };
                if matches!(next, Expr::MethodCall(call, _) if is_among(call, &CHANGE_WORLDS)) {
                    found = Some(failure::at(script, next.position(), LOST_CHANGE));
                }
            }
            Some(ASTNode::Expr(Expr::FnCall(call, position)) | ASTNode::Stmt(Stmt::FnCall(call, position)))
                if !call.is_qualified() =>
            {
                let is_lost = match call.args.first() {
                    Some(Expr::Variable(variable, ..)) => {
                        copied.contains(&variable.1) && is_among(call, &[&CHANGE_WORLDS[..], &CHANGE_OTHERS].concat())
                    }
                    _ => is_among(call, &CHANGE_WORLDS),
                };
                let advice = || {
                    format!(
                        "this would change a copy and be lost; write it as `value.{}(...)`, or use `after`",
                        call.name
                    )
                };
                found = is_lost.then(|| failure::at(script, *position, advice()));
            }
            _ => {}
        }
        found.is_none()
    });
    found.map_or(Ok(()), Err)
}

/// The names of constants and of what closures capture. Rhai passes a function a copy of those.
fn copied_variables(ast: &AST) -> Vec<ImmutableString> {
    let mut names = Vec::new();
    ast.walk(&mut |path| {
        match path.last() {
            Some(ASTNode::Stmt(Stmt::Share(captured))) => {
                names.extend(captured.iter().map(|(variable, _)| variable.name.clone()))
            }
            Some(ASTNode::Stmt(Stmt::Var(variable, flags, _))) if flags.contains(ASTFlags::CONSTANT) => {
                names.push(variable.0.name.clone())
            }
            _ => {}
        }
        true
    });
    names
}
