use crate::{Rule, World};

/// What the parser of a format found.
pub struct Content<'a> {
    pub world: World,
    /// The rule that the file names, and where. The world does not have it yet.
    pub rule: Option<(&'a str, Rule)>,
    pub notices: Vec<String>,
}

impl Content<'_> {
    pub fn of(world: impl Into<World>) -> Self {
        Self { world: world.into(), rule: None, notices: Vec::new() }
    }
}
