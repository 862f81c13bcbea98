//! The shape of the source, as docs/architecture.md gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The code of each module without its comments, by its path, such as `crate::grid::word`.
type Modules = BTreeMap<String, String>;

fn modules() -> Modules {
    fn read(path: &Path, name: String, modules: &mut Modules) {
        if path.is_file() {
            let text = fs::read_to_string(path).unwrap();
            let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            modules.insert(name, code.join("\n"));
            return;
        }
        for entry in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
            match entry.file_stem().unwrap().to_str().unwrap() {
                "main" | "tests" => {}
                "lib" | "mod" => read(&entry, name.clone(), modules),
                stem => read(&entry, format!("{name}::{stem}"), modules),
            }
        }
    }
    let mut modules = Modules::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate".into(), &mut modules);
    modules
}

/// The paths in a tree such as `a::{b, c::{d, e}}`.
fn flatten(tree: &str) -> Vec<String> {
    let (mut paths, mut prefixes) = (Vec::new(), vec![String::new()]);
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let name = piece.trim_end_matches(['{', '}', ',']).split_whitespace().next().unwrap_or("");
        let path = format!("{}{name}", prefixes.last().unwrap());
        if piece.ends_with('{') {
            prefixes.push(path);
        } else if !name.is_empty() {
            paths.push(path);
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

/// The paths in the statements that begin a line with one of some words.
fn statements(code: &str, openings: &[&str]) -> Vec<String> {
    let code = format!("\n{code}");
    let rests = openings.iter().flat_map(|opening| code.split(&format!("\n{opening} ")).skip(1).collect::<Vec<_>>());
    rests.flat_map(|rest| flatten(rest.split(';').next().unwrap())).collect()
}

/// The module that defines what a path in another module names, past any re-exports.
fn definer(modules: &Modules, from: &str, path: &str) -> String {
    let mut module = from.to_owned();
    for name in path.split("::") {
        let child = format!("{module}::{name}");
        module = match name {
            "crate" => "crate".into(),
            "super" => module.rsplit_once("::").unwrap().0.into(),
            _ if modules.contains_key(&child) => child,
            _ => {
                let exports = statements(&modules[&module], &["pub use", "pub(crate) use", "pub(super) use"]);
                let export = exports.iter().find(|export| export.ends_with(&format!("::{name}")));
                return export.map_or(module.clone(), |export| definer(modules, &module, export));
            }
        };
    }
    module
}

/// The other modules that each one imports from, or names in full.
fn imports(modules: &Modules) -> BTreeMap<&String, BTreeSet<String>> {
    let of = |module: &String, code: &str| {
        let words = code.split(|c: char| !(c.is_alphanumeric() || "_:".contains(c)));
        let own_tests = code.find("#[cfg(test)]\nmod tests {").unwrap_or(code.len());
        let named = words.filter(|word| word.starts_with("crate::") && !word.ends_with("::")).map(String::from);
        let paths = statements(&code[..own_tests], &["use"]).into_iter().chain(named);
        paths.map(|path| definer(modules, module, &path)).filter(|other| other != module).collect()
    };
    modules.iter().map(|(module, code)| (module, of(module, code))).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let modules = modules();
    let mut left = imports(&modules);
    assert!(left[&"crate::world::board".to_owned()].contains("crate::grid::dense"));
    // A file that imports none of those left, or that none of them imports, is in no circle.
    while let Some(free) = left.keys().copied().find(|&module| {
        !left[module].iter().any(|other| left.contains_key(other)) || !left.values().any(|all| all.contains(module))
    }) {
        left.remove(free);
    }
    let within = |all: &BTreeSet<String>| all.iter().filter(|other| left.contains_key(other)).cloned().collect();
    let circles: Vec<(_, Vec<_>)> = left.iter().map(|(module, all)| (module, within(all))).collect();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn each_folder_uses_only_those_above_it() {
    let rows = include_str!("../../docs/architecture.md").lines();
    let order: Vec<_> = rows.filter_map(|row| Some(row.strip_prefix("| `")?.split_once("/` |")?.0)).collect();
    assert_eq!(order.first(), Some(&"grid"));
    // The files beside the folders have no place in the table, and so come first.
    let place = |module: &str| order.iter().position(|&folder| module.split("::").nth(1) == Some(folder));
    for (module, imported) in imports(&modules()) {
        for other in imported {
            assert!(place(&other) <= place(module), "{module} uses {other}");
        }
    }
}

#[test]
fn the_files_that_the_architecture_names_exist() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let spans = include_str!("../../docs/architecture.md").split('`').skip(1).step_by(2);
    let paths: Vec<_> = spans.filter(|span| span.contains('/') && !span.contains(' ')).collect();
    assert!(paths.contains(&"engine/choice.rs"));
    for path in paths {
        assert!(root.join(path).exists() || root.join("src").join(path).exists(), "{path}");
    }
}

#[test]
fn only_the_stores_and_the_engines_know_of_planes() {
    let owners = ["crate::grid", "crate::engine", "crate::game::bitboard"];
    let modules = modules();
    let knows =
        |code: &str| ["planes", "Planes", "PLANES", ".plane(", ".plane_mut("].iter().any(|word| code.contains(word));
    assert!(knows(&modules["crate::grid::dense"]));
    for (module, code) in &modules {
        assert!(!knows(code) || owners.iter().any(|owner| module.starts_with(owner)), "{module}");
    }
}
