//! Finding the rule that a text names, which may take a file.

use std::path::{Path, PathBuf};

use crate::error::{invalid, printable, quoted};
use crate::format::{extension, folder_of};
use crate::rule::is_unknown_name;
use crate::{Result, Rule};

/// The variable that lists more folders, as `PATH` does.
const VARIABLE: &str = "LIFELOOM_RULES";

/// How a reader gets the rule that its text names.
pub type FindRule<'a> = &'a dyn Fn(&str) -> Result<Rule>;

/// For text that must not reach any file.
pub fn no_files(text: &str) -> Result<Rule> {
    text.parse()
}

/// Where rule files are looked for.
pub struct Folders(Vec<PathBuf>);

impl Folders {
    /// A folder, and then those of the variable.
    pub fn starting_with(home: &Path) -> Self {
        let listed = std::env::var_os(VARIABLE).unwrap_or_default();
        let others = std::env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty());
        let home = if home.as_os_str().is_empty() { Path::new(".") } else { home };
        Self([home.to_owned()].into_iter().chain(others).collect())
    }

    pub fn beside(file: &Path) -> Self {
        Self::starting_with(folder_of(file))
    }

    /// The rule of a name or a notation. This is how a file names its rule, so it is never a path.
    pub fn rule(&self, text: &str) -> Result<Rule> {
        self.named(text, &mut |path| Rule::load(path))
    }

    /// The same, or the rule at a path that ends in `.rule`. Any file is read by `load`.
    pub fn rule_or_path(&self, text: &str, load: &mut dyn FnMut(&Path) -> Result<Rule>) -> Result<Rule> {
        if extension(Path::new(text)) == "rule" { load(Path::new(text)) } else { self.named(text, load) }
    }

    pub fn named(&self, text: &str, load: &mut dyn FnMut(&Path) -> Result<Rule>) -> Result<Rule> {
        let unknown = match text.parse() {
            Err(unknown) if is_unknown_name(text) => unknown,
            known => return known,
        };
        let file = format!("{}.rule", text.trim());
        if let Some(path) = self.0.iter().map(|folder| folder.join(&file)).find(|path| path.is_file()) {
            return load(&path);
        }
        let folders: Vec<String> = self.0.iter().map(|folder| format!("`{}`", folder.display())).collect();
        let places = printable(&folders.join(" or "));
        Err(invalid!("{unknown} (there is no {} in {places}; {VARIABLE} can list more folders)", quoted(&file)))
    }
}
