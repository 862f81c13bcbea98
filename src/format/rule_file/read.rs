use std::path::Path;

use super::lines::Section;
use super::{colors, diagram, table, tree};
use crate::format::{Source, is_space};
use crate::grid::Legend;
use crate::{Result, Rule};

/// The sections of a rule file, each of which begins with a line such as `@TABLE`.
pub struct Sections<'a>(Vec<Section<'a>>);

impl<'a> Sections<'a> {
    /// Those in `text`, which is a slice of the source's.
    pub fn new(source: &'a Source, mut text: &'a str) -> Self {
        let mut sections: Vec<Section<'a>> = Vec::new();
        while let Some((before, heading, after)) = next_heading(text) {
            if let Some(last) = sections.last_mut() {
                last.body = before;
            }
            sections.push(Section { source, heading, body: after });
            text = after;
        }
        Self(sections)
    }

    /// The first of any of some kinds.
    fn first(&self, kinds: &[&str]) -> Option<Section<'a>> {
        self.0.iter().copied().find(|section| kinds.contains(&kind(section)))
    }

    /// What the `@RULE` line calls the rule.
    fn name(&self) -> Option<&'a str> {
        self.first(&["@RULE"]).map(|section| section.heading["@RULE".len()..].trim_matches(is_space))
    }

    /// The rule that they define, if any does more than name and color one.
    fn rule(&self) -> Result<Option<Rule>> {
        let Some(section) = self.first(&["@TABLE", "@TREE", "@DIAGRAM"]) else { return Ok(None) };
        let automaton = match kind(&section) {
            "@TABLE" => table::read(section)?,
            "@TREE" => tree::read(section)?,
            _ => diagram::read(section)?,
        };
        // It will be written into the headers of RLE files, and shown on terminals.
        let is_fit = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_+.".contains(c));
        self.with_legend(Rule::recognize(automaton, self.name().filter(is_fit))?).map(Some)
    }

    /// The rule that a world's file names: the one that they define under that name, or else the one that is found.
    pub fn rule_named(&self, name: &str, find: impl FnOnce() -> Result<Rule>) -> Result<Rule> {
        match self.name() {
            Some(other) if !other.eq_ignore_ascii_case(name) => find(),
            _ => self.rule()?.map_or_else(|| self.with_legend(find()?), Ok),
        }
    }

    /// A rule with the names and the colors that they give, if they give any.
    fn with_legend(&self, rule: Rule) -> Result<Rule> {
        let names = self.first(&["@STATES"]);
        let colors = self.first(&["@COLORS"]);
        let Some(section) = names.or(colors) else { return Ok(rule) };
        let legend = Legend {
            names: names.map(read_names).transpose()?,
            colors: colors.map(|section| colors::read(section, rule.states())).transpose()?,
        };
        section.source.locate(section.heading, rule.with_legend(legend))
    }
}

fn kind<'a>(section: &Section<'a>) -> &'a str {
    section.heading.split(is_space).next().unwrap_or_default()
}

/// The text before the first heading, that heading, and the text after it.
fn next_heading(text: &str) -> Option<(&str, &str, &str)> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let heading = line.trim_matches(is_space);
        if heading.strip_prefix('@').is_some_and(|kind| kind.starts_with(|c: char| c.is_ascii_uppercase())) {
            return Some((&text[..start], heading, &text[start + line.len()..]));
        }
        start += line.len();
    }
    None
}

/// `@STATES` has a line for each state in turn: its number, a space and its name, which may hold a `#`.
fn read_names(section: Section<'_>) -> Result<Vec<String>> {
    let lines = section.body.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let name = |(state, line): (usize, &str)| match line.split_once(char::is_whitespace) {
        Some((number, name)) if number == state.to_string() => Ok(name.trim_start().to_owned()),
        _ => Err(section.expected(line, &format!("{state} and the name of that state"))),
    };
    lines.enumerate().map(name).collect()
}

impl Rule {
    /// Reads one of Golly's rule files, with a `@TABLE` or a `@TREE`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_source(&Source::load(path.as_ref())?)
    }

    pub(crate) fn from_source(source: &Source) -> Result<Self> {
        let lacking =
            || source.error(source.end(), "the file ends with no `@TABLE` or `@TREE` line, so it defines no rule");
        Sections::new(source, &source.text).rule()?.ok_or_else(lacking)
    }
}
