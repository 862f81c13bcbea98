//! Catches a change to a temporary world, which Rhai would make and then throw away.

use rhai::{AST, ASTNode, Expr};

use super::{Script, failure};
use crate::Result;

/// What to say of a change that would be lost.
pub const LOST_CHANGE: &str =
    "this would change a temporary copy and be lost; use `after`, or put the world in a variable first";

pub fn check(script: &Script, ast: &AST) -> Result<()> {
    let changes =
        |name: &str| ["step", "set", "place"].contains(&name) && !ast.iter_functions().any(|own| own.name == name);
    let mut found = None;
    ast.walk(&mut |path| {
        if let Some(ASTNode::Expr(Expr::Dot(chain, ..))) = path.last()
            && matches!(chain.lhs, Expr::FnCall(..) | Expr::MethodCall(..))
            && let Expr::MethodCall(call, position) =
                if let Expr::Dot(rest, ..) = &chain.rhs { &rest.lhs } else { &chain.rhs }
            && changes(&call.name)
        {
            found = Some(*position);
        }
        found.is_none()
    });
    found.map_or(Ok(()), |position| Err(failure::at(script, position, LOST_CHANGE)))
}
