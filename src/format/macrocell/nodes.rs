//! Reading the lines of the tree.

use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::character::complete::digit1;
use nom::sequence::preceded;

use crate::Result;
use crate::error::quoted;
use crate::format::{Source, is_space};
use crate::grid::{CellSet, Leaf, Node, NodeId, Quadtree, SetOrTree, State, TreeBuilder};

/// The node of one line.
#[derive(Clone, Copy)]
struct Entry {
    level: u32,
    /// A node that is smaller than a leaf is the top left corner of one.
    id: NodeId,
    is_used: bool,
}

pub struct Nodes<'a> {
    source: &'a Source,
    /// How many states the rule has.
    states: usize,
    builder: TreeBuilder,
    /// The first is number 1.
    entries: Vec<Entry>,
}

impl<'a> Nodes<'a> {
    pub fn new(source: &'a Source, states: usize) -> Self {
        Self { source, states, builder: TreeBuilder::default(), entries: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn add(&mut self, line: &str) -> Result<()> {
        let added = if line.starts_with(['.', '*', '$']) { self.picture(line) } else { self.branch(line) };
        let (level, id) = self.source.locate(line, added)?;
        self.entries.try_reserve(1)?;
        self.entries.push(Entry { level, id, is_used: false });
        Ok(())
    }

    /// `$.*$..*$***$`
    fn picture(&mut self, line: &str) -> Result<(u32, NodeId)> {
        let (mut row, mut col) = (0, 0);
        let mut live = 0;
        for (at, symbol) in line.char_indices() {
            match symbol {
                '$' => (row, col) = (row + 1, 0),
                '.' | '*' if row >= 8 || col >= 8 => {
                    return Err(self.source.error(&line[at..], "a leaf has at most 8 rows of 8 squares"));
                }
                '.' | '*' => {
                    live |= u64::from(symbol == '*') << (8 * row + col);
                    col += 1;
                }
                _ => return Err(self.source.unexpected(&line[at..], "`.`, `*` or `$`")),
            }
        }
        Ok((Leaf::LEVEL, self.builder.leaf(Leaf::from_live(live))?))
    }

    /// `4 0 1 0 2`: a level, and four nodes of the level below.
    fn branch(&mut self, line: &str) -> Result<(u32, NodeId)> {
        let next = || preceded(take_while1::<_, _, ()>(is_space), digit1);
        let Ok(("", (level, nw, ne, sw, se))) = (digit1, next(), next(), next(), next()).parse(line) else {
            let message = format!("expected a level and four quadrants, or a leaf, found {}", quoted(line));
            return Err(self.source.error(line, message));
        };
        let level = match level.parse() {
            Ok(level @ 1..) => level,
            _ => return Err(self.source.error(line, format_args!("{} is not a level", quoted(level)))),
        };
        let words = [nw, ne, sw, se];
        if level > Leaf::LEVEL {
            let mut quadrants = [Node::EMPTY; 4];
            for (quadrant, word) in quadrants.iter_mut().zip(words) {
                *quadrant = self.quadrant(word, level - 1)?;
            }
            return Ok((level, self.builder.branch(quadrants)?));
        }
        let mut states = [0; 64];
        let half = 1 << (level - 1);
        for (at, word) in words.into_iter().enumerate() {
            let corner = 8 * (at / 2 * half) + at % 2 * half;
            if level == 1 {
                states[corner] = self.state(word)?;
                continue;
            }
            let quadrant = self.quadrant(word, level - 1)?;
            let part = self.states_of(quadrant);
            for row in 0..half {
                states[corner + 8 * row..][..half].copy_from_slice(&part[8 * row..][..half]);
            }
        }
        Ok((level, self.builder.leaf(Leaf::from_states(&states))?))
    }

    fn states_of(&self, leaf: NodeId) -> [u8; 64] {
        if let Node::Leaf(leaf) = self.builder.node(leaf) { leaf.states() } else { [0; 64] }
    }

    fn state(&self, word: &str) -> Result<u8> {
        let state = word.parse().ok().filter(|&state| usize::from(state) < self.states);
        let highest = self.states - 1;
        state.ok_or_else(|| self.source.error(word, format_args!("the rule has no state {word}, only 0 to {highest}")))
    }

    /// The node of a `level` that a number names.
    fn quadrant(&mut self, word: &str, level: u32) -> Result<NodeId> {
        let own_number = self.entries.len() + 1;
        let Some(index) = word.parse().unwrap_or(usize::MAX).checked_sub(1) else { return Ok(Node::EMPTY) };
        let message = match self.entries.get_mut(index) {
            Some(entry) if entry.level == level => {
                entry.is_used = true;
                return Ok(entry.id);
            }
            Some(entry) => format!("node {word} is of level {}, where one of level {level} is needed", entry.level),
            None => format!("this is node {own_number}, and can name only those before it, not {}", quoted(word)),
        };
        Err(self.source.error(word, message))
    }

    /// Whether the nodes show that more were to come. If the last line `may_be_cut`, an unused node shows it too.
    pub fn lack_an_end(&self, may_be_cut: bool) -> bool {
        let Some((root, others)) = self.entries.split_last() else { return false };
        others.iter().any(|other| other.level >= root.level || may_be_cut && !other.is_used)
    }

    /// The cells of the last node.
    pub fn finish(self) -> Result<SetOrTree> {
        let Some(&Entry { level, id, .. }) = self.entries.last() else { return Ok(SetOrTree::default()) };
        if level > Leaf::LEVEL {
            return Ok(self.builder.finish(id, level)?.into());
        }
        let half = 1 << (level - 1);
        let (top, left) = (Quadtree::CENTER.0 - half, Quadtree::CENTER.1 - half);
        let cells = (0..).zip(self.states_of(id)).map(|(at, state)| (top + at / 8, left + at % 8, State(state)));
        Ok(CellSet::from_cells(cells)?.into())
    }
}
