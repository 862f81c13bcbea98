use super::Rule;
use super::automaton::Automaton;
use super::diagram::Diagram;
use super::explore::Around;
use super::shape::{Neighbors, Shape};
use crate::Result;
use crate::grid::{Legend, Palette, check_states};

/// Makes a rule of up to 256 states, with any neighborhood and with chance, from a closure.
///
/// The closure never runs for each cell. It is run once for each way of answering the questions that it asks, so it
/// must depend on nothing else.
///
/// ```
/// use lifeloom::{Board, Random, RuleBuilder, Shape};
///
/// const EMPTY: u8 = 0;
/// const TREE: u8 = 1;
/// const FIRE: u8 = 2;
/// let forest = RuleBuilder::named(["empty", "tree", "fire"]).shape(Shape::VonNeumann).build(|c| match c.state() {
///     EMPTY if c.chance(0.01) => TREE,
///     TREE if c.count([FIRE]) > 0 => FIRE,
///     TREE => TREE,
///     _ => EMPTY,
/// })?;
///
/// let mut woods = Board::new(9, 9)?.with_rule(forest)?.with_noise(7).sprinkled(TREE, 1.0, &mut Random::new(7))?;
/// woods.set_state(4, 4, FIRE)?;
/// assert_eq!(woods.after(2)?.count_state(FIRE), 8);
/// # Ok::<(), lifeloom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RuleBuilder {
    states: usize,
    shape: Shape,
    radius: usize,
    legend: Legend,
}

impl RuleBuilder {
    /// For a rule of 2 to 256 states, of which 0 is empty, on the Moore neighborhood of radius 1.
    pub fn new(states: usize) -> Self {
        Self { states, shape: Shape::Moore, radius: 1, legend: Legend::default() }
    }

    /// The same, with a name for each state. Scripts and tables use them.
    pub fn named(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        let mut builder = Self::new(names.len());
        builder.legend.names = Some(names);
        builder
    }

    /// Sets the shape of the neighborhood.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Sets its radius, from 1 to 500.
    pub fn radius(self, radius: usize) -> Self {
        Self { radius, ..self }
    }

    /// Sets the red, green and blue of each state, for pictures and the viewer.
    pub fn colors(mut self, colors: impl IntoIterator<Item = [u8; 3]>) -> Self {
        self.legend.colors = Some(colors.into_iter().collect());
        self
    }

    /// The rule under which a cell becomes what `next` returns. It is an error if that is no state, or if the closure
    /// asks too much.
    pub fn build(&self, mut next: impl FnMut(&mut Around) -> u8) -> Result<Rule> {
        self.finish(self.start()?.explore(&mut next)?)
    }

    /// What a closure is run on, for a caller that makes the runs itself.
    pub(crate) fn start(&self) -> Result<Around> {
        self.legend.check(check_states(self.states as u64)?)?;
        Ok(Around::new(self.states, self.neighbors()?))
    }

    pub(crate) fn finish(&self, diagram: Diagram) -> Result<Rule> {
        let automaton = Automaton::new(self.states, self.neighbors()?, diagram)?;
        Rule::recognize(automaton, None)?.with_legend(self.legend.clone())
    }

    pub(crate) fn palette(&self) -> Palette {
        Palette::new(self.states, Some(self.legend.clone().into()))
    }

    fn neighbors(&self) -> Result<Neighbors> {
        Neighbors::new(self.shape, self.radius as u64)
    }
}
