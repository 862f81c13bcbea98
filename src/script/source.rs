use std::path::{Path, PathBuf};

use crate::Result;
use crate::error::{invalid, quoted, suggestion};
use crate::format::Source;

macro_rules! scripts {
    ($($path:literal),*) => { &[$(($path, include_str!(concat!("../../scripts/", $path, ".rhai")))),*] };
}

/// The shipped scripts, by their paths under `scripts/`. Each is named by the last part of that.
pub const BUILT_IN: &[(&str, &str)] = scripts![
    "default",
    "simulation",
    "game",
    "timed",
    "grade",
    "grading/verdict",
    "grading/feedback",
    "banner",
    "experiments/density_sweep",
    "experiments/census",
    "experiments/methuselah_search",
    "experiments/collisions",
    "experiments/rule_survey",
    "experiments/color_war",
    "experiments/tune_strategy",
    "experiments/forest_fire",
    "experiments/epidemic",
    "experiments/async_life",
    "experiments/damage_spreading",
    "experiments/density_decay",
    "experiments/ordering",
    "experiments/eater_placements",
    "strategies/random",
    "strategies/greedy",
    "strategies/lookahead",
    "strategies/mcts",
    "strategies/alphabeta",
    "strategies/expert"
];

/// The text of a script, and where it came from.
#[derive(Clone, Debug)]
pub struct Script {
    pub(super) source: Source,
    /// Where its imports are. A built-in script has no folder, and imports only others like it.
    pub(super) folder: Option<PathBuf>,
}

impl Script {
    /// A script that errors call `name`. It imports from the working directory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { source: Source { name: name.into(), text: text.into() }, folder: Some(PathBuf::new()) }
    }

    /// The script in a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Ok(Self { source: Source::load(path)?, folder: Some(path.parent().unwrap_or(path).to_owned()) })
    }

    /// The built-in script of that name, or else the script at that path.
    pub fn find(name: &str) -> Result<Self> {
        if let Some(script) = Self::built_in(name) {
            return Ok(script);
        }
        if name != "-" && !name.contains(['.', '/', '\\']) && !Path::new(name).exists() {
            let hint = suggestion(name, BUILT_IN.iter().map(|(path, _)| last_part(path)));
            return Err(invalid!("there is no file or built-in script named {}{hint}", quoted(name)));
        }
        Self::load(name)
    }

    /// What `import` finds: a script in the importer's folder, or else a built-in one.
    pub(super) fn imported(folder: Option<&Path>, name: &str) -> Result<Self> {
        let file = if name.ends_with(".rhai") { name.to_owned() } else { format!("{name}.rhai") };
        let built_in = Self::built_in(name);
        match folder.map(|folder| folder.join(file)) {
            Some(path) if path.exists() || built_in.is_none() => Self::load(path),
            _ => built_in.ok_or_else(|| invalid!("there is no built-in script named {}", quoted(name))),
        }
    }

    pub(crate) fn built_in(name: &str) -> Option<Self> {
        let &(path, text) = BUILT_IN.iter().find(|(path, _)| [*path, last_part(path)].contains(&name))?;
        Some(Self { source: Source { name: last_part(path).to_owned(), text: text.to_owned() }, folder: None })
    }

    /// Its path, or its name if it has none.
    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// Its code.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    pub(super) fn is_built_in(&self) -> bool {
        self.folder.is_none()
    }

    /// What a checkpoint knows it by. A later release may reword a built-in script, though not change its trials.
    pub(super) fn identity(&self) -> &str {
        if self.is_built_in() { self.name() } else { self.text() }
    }

    /// The comment that it begins with.
    pub(crate) fn description(&self) -> String {
        let lines =
            self.text().lines().skip_while(|line| line.starts_with("#!")).map_while(|line| line.strip_prefix("//"));
        crate::error::printable(
            &lines.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n"),
        )
    }
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
