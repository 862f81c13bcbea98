use super::nodes::Nodes;
use super::{NODE_COUNT, SECTION_LINE};
use crate::error::quoted;
use crate::format::content::Content;
use crate::format::rule_file::{FindRule, Sections};
use crate::format::setting::{self, Setting};
use crate::format::{Source, is_space};
use crate::grid::Grid;
use crate::{Bounds, Error, Pattern, Result, Rule, World};

/// What the comments say.
#[derive(Default)]
struct Header<'a> {
    setting: Setting<'a>,
    generation: u64,
    node_count: Option<usize>,
    has_sections: bool,
}

/// If a rule is `given`, the file's own is not looked at.
pub fn read<'a>(source: &'a Source, find_rule: FindRule<'_>, given: Option<&Rule>) -> Result<Content<'a>> {
    let header = Header::read(source)?;
    let rule = header.setting.rule(given, |name| header.rule(source, name, find_rule))?;
    let states = setting::states(given, rule.as_ref());

    let mut nodes = Nodes::new(source, states);
    let mut last_line = source.end();
    let may_be_cut = source.end().is_empty();
    let mut lines = source.filled_lines().filter(|line| !line.starts_with('#')).skip(1).peekable();
    while let Some(line) = lines.next() {
        last_line = line;
        match nodes.add(line) {
            Err(Error::Syntax(mistake)) if may_be_cut && lines.peek().is_none() => {
                return Err(source.error(line, format_args!("{}; the file may be cut off", mistake.message())));
            }
            added => added?,
        }
    }
    if nodes.lack_an_end(may_be_cut) || header.node_count.is_some_and(|count| nodes.len() < count) {
        return Err(source.error(last_line, "the file is cut off: it ends before the node that holds all the others"));
    }
    if nodes.len() == 0 && header.node_count.is_none() {
        return Err(source.error(&source.text, "this macrocell file has no nodes: it is cut off, or has no cells"));
    }
    let pattern = World::from(Pattern::from_set(source.locate(last_line, nodes.finish())?));
    let world = match header.setting.grid {
        Some((rows, cols, _)) => {
            let grid = on_grid(&pattern, rows as i64, cols as i64)?;
            if grid.population() != pattern.population() {
                return Err(source.error(last_line, format_args!("there are cells beyond the grid of {rows}x{cols}")));
            }
            header.setting.board(grid).into()
        }
        None => pattern,
    };
    let world = source.locate(&source.text, world.with_generation(header.generation))?;
    Ok(Content { rule, ..Content::of(world) })
}

fn on_grid(pattern: &World, rows: i64, cols: i64) -> Result<Grid> {
    let (top, left) = setting::corner(rows, cols);
    pattern.grid_of(Bounds { top, left, rows, cols })
}

impl<'a> Header<'a> {
    fn read(source: &'a Source) -> Result<Self> {
        let mut header = Self::default();
        for line in source.lines().filter(|line| line.starts_with('#')) {
            let (kind, value) = line.split_once(is_space).unwrap_or((line, ""));
            let value = value.trim_start_matches(is_space);
            match kind {
                "#R" => header.setting.read_rule(source, value)?,
                "#G" => {
                    let message = format_args!("expected a generation number up to 10^18, found {}", quoted(value));
                    header.generation = value.parse().map_err(|_| source.error(line, message))?;
                }
                "#FRAMES" => return Err(source.error(line, "this is a timeline; have Golly save one frame of it")),
                _ => header.setting.read_comment(line),
            }
            header.has_sections |= kind == SECTION_LINE.trim_end();
            header.node_count =
                line.strip_prefix(NODE_COUNT).and_then(|count| count.parse().ok()).or(header.node_count);
        }
        Ok(header)
    }

    /// The rule that it names. The rule itself, or its states' names and colors, may be in the comments.
    fn rule(&self, source: &Source, name: &str, find_rule: FindRule<'_>) -> Result<Rule> {
        let find = || source.locate(name, find_rule(name));
        if !self.has_sections {
            return find();
        }
        // Everything else is blanked out, so that errors give the right places.
        let uncommented = |line: &str| match line.strip_prefix(SECTION_LINE.trim_end()) {
            Some(rest) if rest.starts_with(is_space) => format!("  {rest}\n"),
            _ => "\n".to_owned(),
        };
        let sections = Source { name: source.name.clone(), text: source.lines().map(uncommented).collect() };
        Sections::new(&sections, &sections.text).rule_named(name, find)
    }
}
