use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::{HEADER, NODE_COUNT, SECTION_LINE};
use crate::format::{rule_file, setting};
use crate::grid::{CellSet, Leaf, Node, Quadtree};
use crate::{Result, World};

pub fn write(world: &World, out: &mut dyn Write) -> io::Result<()> {
    let has_pictures = world.rule().states() == 2;
    let lines = with_tree(world, |tree| Lines::of(tree, has_pictures)).map_err(io::Error::other)?;
    writeln!(out, "{HEADER} (lifeloom)\n#R {}", setting::rule_and_grid(world))?;
    if world.generation() > 0 {
        writeln!(out, "#G {}", world.generation())?;
    }
    setting::write_comments(world, out)?;
    writeln!(out, "{NODE_COUNT}{}", lines.lines.len())?;
    let mut sections = Vec::new();
    rule_file::write_after_cells(world.rule(), &mut sections)?;
    String::from_utf8_lossy(&sections).lines().try_for_each(|line| writeln!(out, "{SECTION_LINE}{line}"))?;
    lines.lines.iter().try_for_each(|line| line.write(out))
}

fn with_tree(world: &World, work: impl FnOnce(&Quadtree) -> Result<Lines>) -> Result<Lines> {
    if let World::Pattern(pattern) = world {
        return pattern.cells.with_tree(work);
    }
    let bounds = world.bounds();
    let (top, left) = setting::corner(bounds.rows, bounds.cols);
    let cells = CellSet::from_words(world.words(bounds))?.shifted(top, left)?;
    work(&Quadtree::from_set(&cells)?)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Line {
    /// The live squares of a leaf.
    Picture(u64),
    /// A level, and the numbers of four lines; or at level 1, four states.
    Branch(u32, [u32; 4]),
}

impl Line {
    fn write(self, out: &mut dyn Write) -> io::Result<()> {
        let live = match self {
            Self::Picture(live) => live,
            Self::Branch(level, [nw, ne, sw, se]) => return writeln!(out, "{level} {nw} {ne} {sw} {se}"),
        };
        let mut text = Vec::with_capacity(80);
        for row in live.to_le_bytes().into_iter().take(live.ilog2() as usize / 8 + 1) {
            text.extend((0..u8::BITS - row.leading_zeros()).map(|col| if row >> col & 1 == 1 { b'*' } else { b'.' }));
            text.push(b'$');
        }
        text.push(b'\n');
        out.write_all(&text)
    }
}

/// The first is number 1, and 0 stands for an empty node.
#[derive(Default)]
struct Lines {
    lines: Vec<Line>,
    /// The numbers of those that are parts of leaves. The tree has no other node twice.
    parts: FxHashMap<Line, u32>,
}

impl Lines {
    fn of(tree: &Quadtree, has_pictures: bool) -> Result<Self> {
        let mut lines = Self::default();
        let mut numbers = vec![0; tree.nodes().len()];
        for (id, node) in (0..).zip(tree.nodes()).skip(1) {
            numbers[id as usize] = match node {
                Node::Leaf(leaf) if has_pictures => lines.push(Line::Picture(leaf.live()))?,
                Node::Leaf(leaf) => lines.part(&leaf.states(), Leaf::LEVEL)?,
                Node::Branch(quadrants) => {
                    lines.push(Line::Branch(tree.level(id), quadrants.map(|id| numbers[id as usize])))?
                }
            };
        }
        Ok(lines)
    }

    fn push(&mut self, line: Line) -> Result<u32> {
        self.lines.try_reserve(1)?;
        self.lines.push(line);
        Ok(self.lines.len() as u32)
    }

    /// The number of the square of a level that begins at the first of some states of a leaf; or at level 0, its state.
    fn part(&mut self, states: &[u8], level: u32) -> Result<u32> {
        let Some(below) = level.checked_sub(1) else { return Ok(states[0].into()) };
        let mut quadrants = [0; 4];
        for (quadrant, corner) in quadrants.iter_mut().zip([0, 1, 8, 9]) {
            *quadrant = self.part(&states[corner << below..], below)?;
        }
        let line = Line::Branch(level, quadrants);
        match self.parts.get(&line) {
            _ if quadrants == [0; 4] => Ok(0),
            Some(&number) => Ok(number),
            None => {
                let number = self.push(line)?;
                self.parts.insert(line, number);
                Ok(number)
            }
        }
    }
}
