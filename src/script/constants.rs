//! Top-level constants, as functions see them.
//!
//! Rhai hands a function a new copy of a constant at every use, so reading one item of a long array would cost as
//! much as all of them. Here a copy is lent instead, and lent again once its borrower has let go of it. Rhai locks a
//! value while it looks into it, so two borrowers never get the same copy.

use std::sync::{Arc, Mutex, PoisonError, RwLock};

use rhai::{AST, ASTNode, Dynamic, EvalContext, Expr, Stmt};
use rustc_hash::FxHashSet;

use super::changing::needs_writable;
use super::syntax_tree::for_each_node;
use crate::parallel::lock;

/// Rhai looks up `global::NAME` without asking us, so that is compiled as a plain name of the same length.
const QUALIFIER: &str = "global::";
const PREFIX: &str = "global__";
/// The most copies of one constant that are kept: enough for one on each thread.
const MAX_COPIES: usize = 1024;

/// The copies of one constant. They are stored beside it, under a name that no script can write.
#[derive(Clone, Default)]
struct Copies(Arc<Mutex<Vec<Arc<RwLock<Dynamic>>>>>);

impl Copies {
    fn lend(&self, original: &Dynamic) -> Dynamic {
        if let Some(free) = lock(&self.0).iter().find(|copy| Arc::strong_count(copy) == 1) {
            return free.clone().into();
        }
        let copy = Arc::new(RwLock::new(original.flatten_clone().into_read_only()));
        let mut copies = lock(&self.0);
        if copies.len() < MAX_COPIES {
            copies.push(copy.clone());
        }
        copy.into()
    }
}

/// The constant that `name` means, unless it is a variable. One that the script `may_change` is copied, not lent.
pub fn find(name: &str, context: &EvalContext, may_change: impl Fn(&str) -> bool) -> Option<Dynamic> {
    if context.scope().contains(name) {
        return None;
    }
    let constants = context.global_runtime_state().constants.as_ref()?;
    let all = constants.read().unwrap_or_else(PoisonError::into_inner);
    let name = match name.strip_prefix(PREFIX) {
        Some(unprefixed) if !all.contains_key(name) => unprefixed,
        _ => name,
    };
    let original = all.get(name)?;
    if is_small(original) {
        return Some(original.flatten_clone());
    }
    let key = format!("{name} copies");
    // Rhai stores each new constant as writable, and we make it read-only when we set up its copies. So copies that
    // were left by an earlier constant of the same name are never lent.
    if original.is_read_only() {
        let copies = all.get(key.as_str())?.read_lock::<Copies>()?;
        return Some(copies.lend(original));
    }
    let copy = original.flatten_clone();
    drop(all);
    if !may_change(name) {
        let mut all = constants.write().unwrap_or_else(PoisonError::into_inner);
        let original = all.get_mut(name)?;
        *original = original.take().into_read_only();
        all.insert(key.into(), Dynamic::from(Copies::default()));
    }
    Some(copy)
}

/// Whether copying a value costs less than waiting for other threads to lend one.
fn is_small(value: &Dynamic) -> bool {
    const FEW: usize = 32;
    let is_plain = |item: &Dynamic| !(item.is_array() || item.is_map() || item.is_blob());
    is_plain(value) || value.as_array_ref().is_ok_and(|items| items.len() <= FEW && items.iter().all(is_plain))
}

/// The names of what a script may change. Rhai lets a read-only map gain a key, which a lent copy would then keep.
pub fn changed_names(ast: &AST) -> Vec<String> {
    let is_changing = |name: &str| needs_writable(name) || ast.iter_functions().any(|own| own.name == name);
    let mut names = Vec::new();
    for_each_node(ast, &mut |node| match node {
        ASTNode::Stmt(Stmt::Assignment(assignment)) => names.extend(root(&assignment.1.lhs)),
        ASTNode::Expr(chain) if calls(chain, &is_changing) => names.extend(root(chain)),
        _ => {}
    });
    names
}

/// The variable that a chain such as `a.b[c].d()` begins with.
fn root(chain: &Expr) -> Option<String> {
    match chain {
        Expr::Variable(variable, ..) => Some(variable.1.to_string()),
        Expr::Dot(link, ..) | Expr::Index(link, ..) => root(&link.lhs),
        _ => None,
    }
}

/// Whether a chain calls a method with one of the `wanted` names.
fn calls(chain: &Expr, wanted: &dyn Fn(&str) -> bool) -> bool {
    match chain {
        Expr::MethodCall(call, _) => wanted(&call.name),
        Expr::Dot(link, ..) | Expr::Index(link, ..) => calls(&link.lhs, wanted) || calls(&link.rhs, wanted),
        _ => false,
    }
}

/// The script's `text` with a plain name for each `global::NAME` that is looked into, if it has any.
pub fn unqualified(text: &str, ast: &AST) -> Option<String> {
    let mut places = FxHashSet::default();
    for_each_node(ast, &mut |node| {
        if let ASTNode::Expr(Expr::Dot(link, ..) | Expr::Index(link, ..)) = node
            && let Expr::Variable(variable, ..) = &link.lhs
            && variable.2.path.len() == 1
            && variable.2.root() == "global"
        {
            places.extend(variable.2.position().line().zip(variable.2.position().position()));
        }
    });
    if places.is_empty() {
        return None;
    }
    let mut plain = String::with_capacity(text.len());
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let mut column = 1;
        for piece in line.split_inclusive(QUALIFIER) {
            column += piece.chars().count();
            match piece.strip_suffix(QUALIFIER) {
                Some(before) if places.contains(&(number, column - QUALIFIER.len())) => plain.extend([before, PREFIX]),
                _ => plain.push_str(piece),
            }
        }
    }
    Some(plain)
}

/// A variable's name as the script wrote it.
pub fn as_written(name: &str) -> String {
    name.strip_prefix(PREFIX).map_or_else(|| name.to_owned(), |name| format!("{QUALIFIER}{name}"))
}
