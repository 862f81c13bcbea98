use std::io::{self, Write};
use std::path::Path;

use super::table::Ways;
use super::tree::Tree;
use super::{colors, diagram};
use crate::error::{invalid, quoted};
use crate::format::replace;
use crate::rule::{Automaton, TREE_ORDER};
use crate::{Result, Rule, limits};

/// The most numbers in a table or a tree that follows a world's cells, where it may be repeated in every row of a table.
const MOST_AFTER_CELLS: usize = 1 << 18;

/// A rule in a form that Golly reads.
enum ForGolly {
    Table(Ways),
    Tree(Tree),
}

impl ForGolly {
    /// The shorter form, unless both take more than about so many numbers. The rule must have radius 1 and no chance.
    fn new(automaton: &Automaton, most: usize) -> Result<Option<Self>> {
        let states = automaton.states;
        let table = automaton.canonical.as_ref().and_then(|canonical| Ways::of(canonical, states, most / 64));
        let effort = table.as_ref().map_or(most, |table| most.min(16 * table.size()));
        let tree = automaton.ordered(&TREE_ORDER, effort)?.map(|diagram| Tree::of(&diagram, states));
        Ok(match (table, tree) {
            (Some(table), Some(tree)) if table.size() < tree.size() => Some(Self::Table(table)),
            (table, tree) => tree.map(Self::Tree).or(table.map(Self::Table)),
        })
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Table(table) => table.write(out),
            Self::Tree(tree) => tree.write(out),
        }
    }
}

/// Writes whatever the name of a rule does not tell.
pub fn write_after_cells(rule: &Rule, out: &mut dyn Write) -> io::Result<()> {
    if !rule.has_notation() {
        let automaton = rule.automaton().map_err(io::Error::other)?;
        writeln!(out, "@RULE {rule}")?;
        // Only a rule with a canonical form is known to be equal when it comes back in another.
        let for_golly = automaton.canonical.as_ref().map(|_| ForGolly::new(&automaton, MOST_AFTER_CELLS));
        match for_golly.transpose().map_err(io::Error::other)?.flatten() {
            Some(for_golly) => for_golly.write(out)?,
            None => diagram::write(&automaton, out)?,
        }
    }
    write_legend(rule, out)
}

fn write_legend(rule: &Rule, out: &mut dyn Write) -> io::Result<()> {
    let Some(legend) = rule.legend() else { return Ok(()) };
    if let Some(names) = &legend.names {
        writeln!(out, "@STATES")?;
        names.iter().enumerate().try_for_each(|(state, name)| writeln!(out, "{state} {name}"))?;
    }
    legend.colors.as_ref().map_or(Ok(()), |own| colors::write(own, out))
}

impl Rule {
    /// Saves a rule of radius 1 without chance as a file that Golly runs. Its name, as in `Name.rule`, becomes the rule's.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let is_fit = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        let Some(name) = file.strip_suffix(".rule").filter(is_fit) else {
            return Err(invalid!(
                "a rule is saved as Name.rule, with only letters, digits, `-` and `_` in the name, not as {}",
                quoted(&file)
            ));
        };
        let lacking = |what: &str| {
            invalid!("Golly cannot run a rule file with {what}; a world saved as .rle keeps its rule whole")
        };
        if self.has_chance() {
            return Err(lacking("chance"));
        }
        if self.radius() > 1 {
            return Err(lacking("a radius above 1"));
        }
        let for_golly = ForGolly::new(&*self.automaton()?, limits::RULE_BRANCHES)?;
        let for_golly = for_golly.ok_or_else(|| lacking("so many different neighborhoods"))?;
        replace(path, &mut |out| {
            writeln!(out, "@RULE {name}")?;
            for_golly.write(out)?;
            write_legend(self, out)
        })
    }
}
