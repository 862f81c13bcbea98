//! A script's parameters: its top-level `param` calls, read before anything runs.

use rhai::{AST, ASTNode, Array, Dynamic, Expr, FnCallExpr, Stmt};

use super::syntax_tree::for_each_node;
use super::{Script, failure};
use crate::Result;
use crate::error::{invalid, quoted};

/// The flags that `run` keeps for itself.
const RESERVED: [&str; 6] = ["seed", "threads", "checkpoint", "shard", "only-trial", "help"];

#[derive(Clone, Debug)]
pub struct Param {
    pub name: String,
    /// Its type is the parameter's type.
    pub default: Dynamic,
    pub help: String,
}

impl Param {
    /// The value that a text stands for. The items of an array are parted by commas.
    pub fn parse(&self, text: &str) -> Result<Dynamic> {
        let Ok(defaults) = self.default.as_array_ref() else { return parse_like(&self.default, text) };
        // One decimal among the defaults makes every item a decimal. With no defaults, the items are text.
        let example = defaults.iter().find(|item| item.is_float()).or(defaults.first());
        let like = example.cloned().unwrap_or_else(|| "".into());
        let items = text.trim_matches(['[', ']']).split(',').map(str::trim).filter(|item| !item.is_empty());
        items.map(|item| parse_like(&like, item)).collect::<Result<Array>>().map(Dynamic::from)
    }

    /// The default, as it would be typed.
    pub fn default_text(&self) -> String {
        match self.default.as_array_ref() {
            Ok(items) => items.iter().map(Dynamic::to_string).collect::<Vec<_>>().join(","),
            Err(_) => self.default.to_string(),
        }
    }
}

/// A value of the same type as `like`.
fn parse_like(like: &Dynamic, text: &str) -> Result<Dynamic> {
    let (value, expected) = if like.is_int() {
        (parse_integer(text).map(Dynamic::from_int), "a whole number")
    } else if like.is_float() {
        (parse_decimal(text).map(Dynamic::from_float), "a number")
    } else if like.is_bool() {
        (parse_truth(text).map(Dynamic::from_bool), "true or false")
    } else {
        return Ok(text.into());
    };
    value.ok_or_else(|| invalid!("expected {expected}, found {}", quoted(text)))
}

fn parse_integer(text: &str) -> Option<i64> {
    if let Ok(integer) = text.trim().replace('_', "").parse() {
        return Some(integer);
    }
    // So that a million can be typed 1e6.
    let decimal = parse_decimal(text)?;
    (decimal.fract() == 0.0 && decimal.abs() < 1e15).then_some(decimal as i64)
}

fn parse_decimal(text: &str) -> Option<f64> {
    text.trim().replace('_', "").parse().ok().filter(|decimal: &f64| decimal.is_finite())
}

fn parse_truth(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        _ => None,
    }
}

pub fn declared(script: &Script, ast: &AST) -> Result<Vec<Param>> {
    let mut calls = Vec::new();
    for_each_node(&ast.clone_statements_only(), &mut |node| {
        if let ASTNode::Expr(Expr::FnCall(call, position)) | ASTNode::Stmt(Stmt::FnCall(call, position)) = node
            && call.name == "param"
            && (2..=3).contains(&call.args.len())
        {
            calls.push((call.clone(), *position));
        }
    });
    let mut params = Vec::new();
    for (call, position) in calls {
        params.push(read(&call, &params).map_err(|error| failure::at(script, position, error))?);
    }
    Ok(params)
}

fn read(call: &FnCallExpr, earlier: &[Param]) -> Result<Param> {
    let literals: Option<Vec<Dynamic>> = call.args.iter().map(|argument| argument.get_literal_value(None)).collect();
    let literals = literals
        .ok_or_else(|| invalid!("`param` is read before the script runs, so its arguments must be written out"))?;
    let name = literals[0].to_string();
    let default = literals[1].clone();
    let is_plain = |value: &Dynamic| value.is_int() || value.is_float() || value.is_bool() || value.is_string();
    let same = |other: &str| other.replace('-', "_") == name.replace('-', "_");
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) {
        Err(invalid!("a parameter's name is a word, not {}", quoted(&name)))
    } else if RESERVED.into_iter().any(same) {
        Err(invalid!("`--{name}` is reserved for `run` itself; give the parameter another name"))
    } else if earlier.iter().any(|param| same(&param.name)) {
        Err(invalid!("the parameter `{name}` is declared twice"))
    } else if !is_plain(&default) && !default.as_array_ref().is_ok_and(|items| items.iter().all(is_plain)) {
        Err(invalid!("a parameter's default is a number, a string, true or false, or an array of those"))
    } else {
        Ok(Param { name, default, help: literals.get(2).map(Dynamic::to_string).unwrap_or_default() })
    }
}
