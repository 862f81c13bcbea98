//! `@DIAGRAM`: any rule at all, as Lifeloom holds it. Golly passes over it. `docs/formats.md` describes it.

use std::io::{self, Write};

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_while1};
use nom::character::complete::{char, digit1, i32 as integer, u16 as small, u64 as natural};
use nom::combinator::{all_consuming, rest};
use nom::multi::{many1, separated_list1};
use nom::sequence::{preceded, separated_pair};

use super::lines::{Parsed, Section};
use crate::Result;
use crate::format::is_space;
use crate::grid::{State, check_states};
use crate::rule::diagram::{Branch, DiagramBuilder, Link, Question};
use crate::rule::{Automaton, Neighbors};

/// A question, with any states still as text.
enum Written<'a> {
    Count(Vec<&'a str>),
    Other(Question),
}

fn gap(text: &str) -> Parsed<'_, &str> {
    take_while1(is_space).parse(text)
}

/// `count 2,3 0:1 1:n5`: a question, and the first answer of each branch with where it leads.
fn node(line: &str) -> Parsed<'_, (Written<'_>, Vec<(u64, &str)>)> {
    let offset = separated_pair(integer, char(','), integer);
    let question = alt((
        preceded((tag("square"), gap), offset)
            .map(|(row, col)| Written::Other(Question::Square(row.into(), col.into()))),
        preceded((tag("count"), gap), separated_list1(char(','), digit1)).map(Written::Count),
        tag("sum").map(|_| Written::Other(Question::Sum)),
        preceded((tag("draw"), gap), small).map(|draw| Written::Other(Question::Draw(draw.into()))),
    ));
    let branch = preceded(gap, separated_pair(natural, char(':'), take_till1(is_space)));
    all_consuming((question, many1(branch))).parse(line)
}

struct Reader<'a> {
    section: Section<'a>,
    states: usize,
    neighbors: Neighbors,
    diagram: DiagramBuilder,
    /// What each line so far has become.
    nodes: Vec<Link>,
}

pub fn read(section: Section<'_>) -> Result<Automaton> {
    let source = section.source;
    let mut lines = section.lines();
    let mut next = |name: &str| {
        let line = lines.next().unwrap_or(source.end());
        let parsed: Parsed<'_, &str> = preceded((tag(name), gap), rest).parse(line);
        parsed.map(|(_, value)| value).map_err(|_| section.expected(line, &format!("a line that begins with `{name}`")))
    };
    let [version, states, shape, radius, root] =
        [next("version")?, next("states")?, next("neighborhood")?, next("radius")?, next("start")?];
    if version != "1" {
        return Err(section.error(version, "this rule was saved by a later Lifeloom".to_owned()));
    }
    let states = source.locate(states, check_states(section.number(states)?))?;
    let neighbors =
        source.locate(radius, Neighbors::new(source.locate(shape, shape.parse())?, section.number(radius)?))?;
    let mut reader = Reader { section, states, neighbors, diagram: DiagramBuilder::default(), nodes: Vec::new() };
    lines.try_for_each(|line| reader.add(line))?;
    let diagram = reader.diagram.finish(reader.link(root)?);
    source.locate(section.heading, Automaton::new(states, neighbors, diagram))
}

impl Reader<'_> {
    fn link(&self, word: &str) -> Result<Link> {
        let Some(number) = word.strip_prefix('n') else {
            return self.section.state(word, self.states).map(Link::State);
        };
        let found = self.nodes.get(self.section.number(number)? as usize).copied();
        found.ok_or_else(|| self.section.expected(word, "a state or an earlier node"))
    }

    fn add(&mut self, line: &str) -> Result<()> {
        let section = self.section;
        let (_, (question, branches)) =
            node(line).map_err(|_| section.expected(line, "a question and its branches"))?;
        let question = match question {
            Written::Count(words) => {
                Question::Count(words.iter().map(|word| section.state(word, self.states)).collect::<Result<_>>()?)
            }
            Written::Other(question) => question,
        };
        let highest_state = self.states as u64 - 1;
        let highest_answer = match question {
            Question::Square(row, col) if (row, col) == (0, 0) || self.neighbors.contains(row, col) => highest_state,
            Question::Count(states) if !states.contains(State::EMPTY) => self.neighbors.len,
            Question::Sum => self.neighbors.len * highest_state,
            Question::Draw(_) => u64::MAX,
            _ => return Err(section.expected(line, "a square in the neighborhood, or a count of live states")),
        };
        let are_rising = branches[0].0 == 0 && branches.is_sorted_by(|earlier, later| earlier.0 < later.0);
        if !are_rising || branches.iter().any(|&(from, _)| from > highest_answer) {
            return Err(section.expected(line, &format!("answers that rise from 0 to at most {highest_answer}")));
        }
        let branches = branches.into_iter().map(|(from, to)| Ok(Branch { from, to: self.link(to)? }));
        let link = self.diagram.node(question, branches.collect::<Result<_>>()?);
        self.nodes.push(section.source.locate(line, link)?);
        Ok(())
    }
}

pub fn write(automaton: &Automaton, out: &mut dyn Write) -> io::Result<()> {
    let Automaton { states, neighbors: Neighbors { shape, radius, .. }, diagram, .. } = automaton;
    let link = |link: Link| match link {
        Link::State(state) => state.0.to_string(),
        Link::Node(index) => format!("n{index}"),
    };
    writeln!(out, "@DIAGRAM\nversion 1\nstates {states}\nneighborhood {shape}\nradius {radius}")?;
    writeln!(out, "start {}", link(diagram.root))?;
    for node in &diagram.nodes {
        match node.question {
            Question::Square(row, col) => write!(out, "square {row},{col}")?,
            Question::Count(states) => {
                write!(out, "count {}", states.iter().map(|state| state.0.to_string()).collect::<Vec<_>>().join(","))?;
            }
            Question::Sum => write!(out, "sum")?,
            Question::Draw(draw) => write!(out, "draw {draw}")?,
        }
        node.branches.iter().try_for_each(|branch| write!(out, " {}:{}", branch.from, link(branch.to)))?;
        writeln!(out)?;
    }
    Ok(())
}
