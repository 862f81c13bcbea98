//! `@TREE`: a diagram that asks for every square in a fixed order, with a line for each node.

use std::io::{self, Write};

use nom::Parser;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::char;
use nom::combinator::rest;
use nom::sequence::separated_pair;
use rustc_hash::FxHashMap;

use super::lines::{Parsed, Section};
use crate::Result;
use crate::format::is_space;
use crate::grid::{State, check_states};
use crate::rule::diagram::{Diagram, DiagramBuilder, Link, Question};
use crate::rule::{Automaton, Neighbors, TREE_ORDER};

/// `num_states=4` and its like.
fn setting(line: &str) -> Parsed<'_, (&str, &str)> {
    let name = take_while1(|c: char| c.is_ascii_alphabetic() || c == '_');
    separated_pair(name, (take_while(is_space), char('='), take_while(is_space)), rest).parse(line)
}

/// The square that the nodes of a depth ask for. Those of depth 1 lead to states.
fn square(depth: usize) -> (i64, i64) {
    TREE_ORDER[TREE_ORDER.len() - depth]
}

pub fn read(section: Section<'_>) -> Result<Automaton> {
    let settings = section.lines().map_while(|line| setting(line).ok()).map(|(_, setting)| setting);
    let value = |wanted: &str| {
        let found = settings.clone().find(|&(name, _)| name == wanted).map(|(_, value)| value);
        found
            .ok_or_else(|| section.error(section.heading, format!("the tree needs a `{wanted}=` line above its nodes")))
    };
    let [states, neighbors, count] = [value("num_states")?, value("num_neighbors")?, value("num_nodes")?];
    let states = section.source.locate(states, check_states(section.number(states)?))?;
    let root_depth = match neighbors {
        "4" => 5,
        "8" => 9,
        other => return Err(section.expected(other, "4 or 8 neighbors")),
    };

    let mut diagram = DiagramBuilder::default();
    // The depth of each node so far, and what it has become.
    let mut nodes: Vec<(usize, Link)> = Vec::new();
    for line in section.lines().skip(settings.count()) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let depth = section.number(words.first().unwrap_or(&line))? as usize;
        if words.len() != states + 1 || !(1..=root_depth).contains(&depth) {
            return Err(section.expected(line, &format!("a depth from 1 to {root_depth} and {states} more numbers")));
        }
        let link = |word: &&str| {
            if depth == 1 {
                return section.state(word, states).map(Link::State);
            }
            match nodes.get(section.number(word)? as usize) {
                Some(&(below, link)) if below == depth - 1 => Ok(link),
                _ => Err(section.expected(word, &format!("the number of an earlier node of depth {}", depth - 1))),
            }
        };
        let links: Vec<Link> = words[1..].iter().map(link).collect::<Result<_>>()?;
        nodes.push((depth, section.source.locate(line, diagram.square(square(depth), &links))?));
    }
    match nodes.last() {
        _ if nodes.len() as u64 != section.number(count)? => {
            Err(section.error(count, format!("the tree has {} nodes, not {count}", nodes.len())))
        }
        Some(&(depth, root)) if depth == root_depth => {
            section.source.locate(section.heading, Automaton::new(states, Neighbors::MOORE, diagram.finish(root)))
        }
        _ => Err(section.error(section.heading, format!("the tree's last node must have depth {root_depth}"))),
    }
}

/// The lines of a tree. It has a node for every square, even where that makes no difference.
pub struct Tree {
    states: usize,
    neighbors: usize,
    nodes: Vec<(usize, Vec<usize>)>,
    numbers: FxHashMap<(usize, Link), usize>,
}

impl Tree {
    /// From a diagram in the tree's order.
    pub fn of(diagram: &Diagram, states: usize) -> Self {
        let neighbors = if diagram.looks_at_corners() { 8 } else { 4 };
        let mut tree = Self { states, neighbors, nodes: Vec::new(), numbers: FxHashMap::default() };
        tree.number(diagram, neighbors + 1, diagram.root);
        tree
    }

    /// The number of the node of a depth that does what a link does; or at depth 0, of the state.
    fn number(&mut self, diagram: &Diagram, depth: usize, link: Link) -> usize {
        if let (0, Link::State(state)) = (depth, link) {
            return state.index();
        }
        if let Some(&known) = self.numbers.get(&(depth, link)) {
            return known;
        }
        let (row, col) = square(depth);
        let below = State::all(self.states).map(|state| diagram.answered(link, Question::Square(row, col), state));
        let children = below.map(|link| self.number(diagram, depth - 1, link)).collect();
        self.nodes.push((depth, children));
        self.numbers.insert((depth, link), self.nodes.len() - 1);
        self.nodes.len() - 1
    }

    /// How many numbers it takes to write.
    pub fn size(&self) -> usize {
        self.nodes.len() * (self.states + 1)
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { states, neighbors, nodes, .. } = self;
        writeln!(out, "@TREE\nnum_states={states}\nnum_neighbors={neighbors}\nnum_nodes={}", nodes.len())?;
        for (depth, children) in nodes {
            write!(out, "{depth}")?;
            children.iter().try_for_each(|child| write!(out, " {child}"))?;
            writeln!(out)?;
        }
        Ok(())
    }
}
