//! `@TABLE`: transitions with variables and symmetries, of which the first that matches counts.

use std::io::{self, Write};

use nom::Parser;
use nom::bytes::complete::{tag, take_till1, take_while, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, opt, rest};
use nom::multi::{many0, many1};
use nom::sequence::{preceded, separated_pair, terminated};
use rustc_hash::FxHashMap;

use super::lines::{Parsed, Section};
use crate::Result;
use crate::error::quoted;
use crate::format::is_space;
use crate::grid::{State, check_states};
use crate::rule::diagram::{Diagram, Link, Question};
use crate::rule::{Automaton, Neighbors, StateSet, Transitions};

/// The squares of a transition: the cell, and then its neighbors clockwise.
struct Neighborhood {
    name: &'static str,
    squares: &'static [(i64, i64)],
    /// Each besides `none` and `permute`, with how many turns it has and whether it reflects them too.
    symmetries: &'static [(&'static str, usize, bool)],
}

const MOORE: Neighborhood = Neighborhood {
    name: "Moore",
    squares: &[(0, 0), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)],
    symmetries: &[
        ("rotate4", 4, false),
        ("rotate8", 8, false),
        ("reflect_horizontal", 1, true),
        ("rotate4reflect", 4, true),
        ("rotate8reflect", 8, true),
    ],
};
const VON_NEUMANN: Neighborhood = Neighborhood {
    name: "vonNeumann",
    squares: &[(0, 0), (-1, 0), (0, 1), (1, 0), (0, -1)],
    symmetries: &[("rotate4", 4, false), ("reflect_horizontal", 1, true), ("rotate4reflect", 4, true)],
};
const HEXAGONAL: Neighborhood = Neighborhood {
    name: "hexagonal",
    squares: &[(0, 0), (-1, 0), (0, 1), (1, 1), (1, 0), (0, -1), (-1, -1)],
    symmetries: &[("rotate2", 2, false), ("rotate3", 3, false), ("rotate6", 6, false), ("rotate6reflect", 6, true)],
};
const ONE_DIMENSIONAL: Neighborhood =
    Neighborhood { name: "oneDimensional", squares: &[(0, 0), (0, -1), (0, 1)], symmetries: &[("reflect", 2, false)] };
const NEIGHBORHOODS: [Neighborhood; 4] = [MOORE, VON_NEUMANN, HEXAGONAL, ONE_DIMENSIONAL];

/// `n_states:4` and its like.
fn setting(line: &str) -> Parsed<'_, (&str, &str)> {
    let name = take_while1(|c: char| c.is_ascii_alphabetic() || c == '_');
    separated_pair(name, (take_while(is_space), char(':'), take_while(is_space)), rest).parse(line)
}

/// States and variables, with commas or spaces between them.
fn entries(text: &str) -> Parsed<'_, Vec<&str>> {
    let is_gap = |c: char| is_space(c) || c == ',';
    let entry = take_till1(move |c| is_gap(c) || "{}=".contains(c));
    preceded(take_while(is_gap), many1(terminated(entry, take_while(is_gap)))).parse(text)
}

/// `var a={0,1,b}`, after the `var`. Golly needs no braces.
fn variable(text: &str) -> Parsed<'_, (&str, Vec<&str>)> {
    let name = preceded(take_while(is_space), take_till1(|c| is_space(c) || "{}=,".contains(c)));
    let equals = (take_while(is_space), char('='), many0(one_of(" \t{")));
    all_consuming(terminated(separated_pair(name, equals, entries), opt(char('}')))).parse(text)
}

struct Table<'a> {
    section: Section<'a>,
    states: usize,
    squares: usize,
    /// For each form of a transition under the symmetry, where each of its entries comes from.
    images: Vec<Vec<usize>>,
    variables: FxHashMap<&'a str, Vec<State>>,
    transitions: Transitions,
}

pub fn read(section: Section<'_>) -> Result<Automaton> {
    let mut lines = section.lines().peekable();
    let mut settings = Vec::new();
    while let Some((_, setting)) = lines.peek().and_then(|line| setting(line).ok()) {
        settings.push(setting);
        lines.next();
    }
    let mut table = Table::new(section, &settings)?;
    for line in lines {
        let keyword: Parsed<'_, _> = (tag("var"), take_while1(is_space)).parse(line);
        match keyword {
            Ok((definition, _)) => table.define(definition)?,
            Err(_) => table.add(line)?,
        }
    }
    let automaton =
        table.transitions.finish().and_then(|diagram| Automaton::new(table.states, Neighbors::MOORE, diagram));
    section.source.locate(section.heading, automaton)
}

impl<'a> Table<'a> {
    fn new(section: Section<'a>, settings: &[(&'a str, &'a str)]) -> Result<Self> {
        const NAMES: [&str; 3] = ["n_states", "neighborhood", "symmetries"];
        if let Some((unknown, _)) = settings.iter().find(|(name, _)| !NAMES.contains(name)) {
            return Err(section.expected(unknown, "`n_states`, `neighborhood` or `symmetries`"));
        }
        let value = |wanted: &str| {
            let found = settings.iter().rfind(|&&(name, _)| name == wanted).map(|&(_, value)| value);
            found.ok_or_else(|| {
                section.error(section.heading, format!("the table needs a `{wanted}:` line above its transitions"))
            })
        };
        let [states, neighborhood, symmetry] = [value(NAMES[0])?, value(NAMES[1])?, value(NAMES[2])?];
        let states = section.source.locate(states, check_states(section.number(states)?))?;
        let Some(neighborhood) = NEIGHBORHOODS.iter().find(|known| known.name.eq_ignore_ascii_case(neighborhood))
        else {
            return Err(section.expected(neighborhood, "Moore, vonNeumann, hexagonal or oneDimensional"));
        };
        let (turns, reflects) = match neighborhood.symmetries.iter().find(|(name, ..)| *name == symmetry) {
            Some(&(_, turns, reflects)) => (turns, reflects),
            None if matches!(symmetry, "none" | "permute") => (1, false),
            None => {
                let names: Vec<&str> = neighborhood.symmetries.iter().map(|&(name, ..)| name).collect();
                return Err(section.expected(symmetry, &format!("none, {} or permute", names.join(", "))));
            }
        };
        let squares = neighborhood.squares.len();
        let transitions = Transitions::new(states, neighborhood.squares, symmetry == "permute");
        let images = images(squares - 1, turns, reflects);
        Ok(Self { section, states, squares, images, variables: FxHashMap::default(), transitions })
    }

    /// What a state or a variable stands for.
    fn meaning(&self, entry: &str) -> Result<Vec<State>> {
        match self.variables.get(entry) {
            Some(states) => Ok(states.clone()),
            None if entry.bytes().all(|byte| byte.is_ascii_digit()) => {
                Ok(vec![self.section.state(entry, self.states)?])
            }
            None => Err(self.section.error(entry, format!("no variable {} has been defined", quoted(entry)))),
        }
    }

    fn define(&mut self, definition: &'a str) -> Result<()> {
        let (_, (name, entries)) = variable(definition)
            .map_err(|_| self.section.expected(definition, "a name and states, as in `a={0,1}`"))?;
        let mut states = Vec::new();
        for entry in entries {
            for state in self.meaning(entry)? {
                if !states.contains(&state) {
                    states.push(state);
                }
            }
        }
        self.variables.insert(name, states);
        Ok(())
    }

    fn add(&mut self, line: &str) -> Result<()> {
        let parsed = all_consuming(entries).parse(line);
        let (_, mut entries) = parsed.map_err(|_| self.section.expected(line, "a transition or a `var`"))?;
        // With up to ten states, the commas may be left out.
        if self.states <= 10 && line.bytes().all(|byte| byte.is_ascii_digit()) {
            entries = (0..line.len()).map(|digit| &line[digit..=digit]).collect();
        }
        if entries.len() != self.squares + 1 {
            let message = format!("a transition has {} entries here, not {}", self.squares + 1, entries.len());
            return Err(self.section.error(line, message));
        }
        let meanings: Vec<Vec<State>> = entries.iter().map(|entry| self.meaning(entry)).collect::<Result<_>>()?;
        let output = entries[self.squares];
        if meanings[self.squares].len() > 1 && !entries[..self.squares].contains(&output) {
            let message = format!("the variable {} is unbound: it must be among the inputs too", quoted(output));
            return Err(self.section.error(output, message));
        }
        // A variable that comes twice is *bound*: it is the same state in each place.
        let is_bound = |name: &&str| entries.iter().filter(|&entry| entry == name).count() > 1;
        let mut bound: Vec<&str> = Vec::new();
        for name in entries.iter().copied().filter(is_bound) {
            if let Err(place) = bound.binary_search(&name) {
                bound.insert(place, name);
            }
        }
        let mut sets: Vec<StateSet> = meanings.iter().map(|states| states.iter().copied().collect()).collect();
        let result = self.bind(&entries, &meanings, &bound, &mut sets);
        self.section.source.locate(line, result)
    }

    /// Adds a transition for each choice of the `bound` variables. As in Golly, the first by name changes fastest.
    fn bind(&mut self, entries: &[&str], meanings: &[Vec<State>], bound: &[&str], sets: &mut [StateSet]) -> Result<()> {
        let Some((name, others)) = bound.split_last() else {
            let next = sets[self.squares].lowest().unwrap_or_default();
            let image = |image: &Vec<usize>| image.iter().map(|&place| sets[place]).collect::<Vec<StateSet>>();
            return self.images.iter().map(image).try_for_each(|sets| self.transitions.add(&sets, next));
        };
        let places: Vec<usize> = (0..entries.len()).filter(|&place| entries[place] == *name).collect();
        for &state in &meanings[places[0]] {
            places.iter().for_each(|&place| sets[place] = StateSet::of(state));
            self.bind(entries, meanings, others, sets)?;
        }
        Ok(())
    }
}

/// The turns of a ring of neighbors, and then their reflections from left to right. The cell stays first.
fn images(ring: usize, turns: usize, reflects: bool) -> Vec<Vec<usize>> {
    let directions = if reflects { &[1, ring - 1][..] } else { &[1] };
    let image = |direction: usize, turn: usize| {
        let neighbors = (0..ring).map(|place| 1 + (direction * place + turn * ring / turns) % ring);
        [0].into_iter().chain(neighbors).collect()
    };
    directions.iter().flat_map(|&direction| (0..turns).map(move |turn| image(direction, turn))).collect()
}

/// The ways through a diagram that change a cell, each of which is a transition.
pub struct Ways {
    states: usize,
    neighborhood: &'static Neighborhood,
    ways: Vec<(Vec<StateSet>, State)>,
}

impl Ways {
    /// Those of a diagram in the canonical order, unless it has more than `most` ways of any kind.
    pub fn of(diagram: &Diagram, states: usize, most: usize) -> Option<Self> {
        let neighborhood = if diagram.looks_at_corners() { &MOORE } else { &VON_NEUMANN };
        let mut ways = Vec::new();
        let mut open = vec![(diagram.root, vec![StateSet::all(states); neighborhood.squares.len()])];
        let mut left = most;
        while let Some((link, sets)) = open.pop() {
            let node = match link {
                Link::Node(index) => &diagram.nodes[index as usize],
                Link::State(next) => {
                    left = left.checked_sub(1)?;
                    ways.extend((sets[0] != StateSet::of(next)).then_some((sets, next)));
                    continue;
                }
            };
            let asks_for = |&(row, col): &(i64, i64)| node.question == Question::Square(row, col);
            let place = neighborhood.squares.iter().position(asks_for)?;
            let mut untaken = StateSet::all(states);
            while let Some(highest) = untaken.highest() {
                let to = node.follow(highest.0.into());
                let mut sets = sets.clone();
                sets[place] = untaken.iter().filter(|state| node.follow(state.0.into()) == to).collect();
                untaken = untaken - sets[place];
                open.push((to, sets));
            }
        }
        Some(Self { states, neighborhood, ways })
    }

    /// About how many numbers they take to write.
    pub fn size(&self) -> usize {
        self.ways.len() * (self.neighborhood.squares.len() + 1)
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "@TABLE\nn_states:{}\nneighborhood:{}\nsymmetries:none", self.states, self.neighborhood.name)?;
        // Each place has variables of its own, so that none is bound.
        let mut variables: FxHashMap<(usize, StateSet), String> = FxHashMap::default();
        let mut lines = String::new();
        for (sets, next) in &self.ways {
            for (place, &set) in sets.iter().enumerate() {
                let states: Vec<String> = set.iter().map(|state| state.0.to_string()).collect();
                if states.len() > 1 && !variables.contains_key(&(place, set)) {
                    let name = format!("v{}", variables.len());
                    writeln!(out, "var {name}={{{}}}", states.join(","))?;
                    variables.insert((place, set), name);
                }
                lines += variables.get(&(place, set)).unwrap_or(&states[0]);
                lines += ",";
            }
            lines += &format!("{}\n", next.0);
        }
        out.write_all(lines.as_bytes())
    }
}
