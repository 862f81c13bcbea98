use rhai::{AST, ASTNode};

/// Shows `visit` each statement and expression of a script, those in its functions too.
pub fn for_each_node(ast: &AST, visit: &mut dyn FnMut(&ASTNode<'_>)) {
    ast.walk(&mut |path| {
        if let Some(node) = path.last() {
            visit(node);
        }
        true
    });
}
