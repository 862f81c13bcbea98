//! `completions`.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;

use crate::Result;
use crate::catalog::PATTERNS;
use crate::cli::terminal;
use crate::script::BUILT_IN;

/// The words to offer for an argument of a command. It takes other spellings too, which is why it does not list these itself.
fn words(shell: Shell, command: &str, arg: &Arg) -> Option<Vec<String>> {
    let scripts = |wanted: &dyn Fn(bool) -> bool| {
        let paths = BUILT_IN.iter().map(|(path, _)| path).filter(|path| wanted(path.starts_with("strategies/")));
        paths.filter_map(|path| path.rsplit('/').next()).collect()
    };
    // Only bash goes on to offer files when no word fits.
    let words = match (command, arg.get_id().as_str(), shell) {
        (_, "boundary", _) => vec!["classic", "doughnut", "mirror"],
        (_, "side", _) => vec!["X", "O"],
        (_, "format", _) => vec!["map", "integers", "rle", "plaintext", "life"],
        ("patterns", "name", _) => PATTERNS.iter().map(|entry| entry.name()).collect(),
        ("scripts", "name", _) => scripts(&|_| true),
        ("run", "words", Shell::Bash) => scripts(&|is_strategy| !is_strategy),
        (_, "entries" | "opponent" | "strategy", Shell::Bash) => scripts(&|is_strategy| is_strategy),
        _ => return None,
    };
    Some(words.into_iter().map(|word| word.replace(' ', "-").replace('\'', "")).collect())
}

pub fn run(shell: Shell, program: &Command) -> Result<()> {
    let offering = |command: &Command| {
        command.clone().mut_args(|arg| match words(shell, command.get_name(), &arg) {
            Some(words) => arg.value_parser(PossibleValuesParser::new(words)),
            None if ["words", "entries", "opponent", "strategy"].contains(&arg.get_id().as_str()) => {
                arg.value_hint(ValueHint::FilePath)
            }
            None => arg,
        })
    };
    // Built anew, since the generator would offer the hidden commands too.
    let mut offered = Command::new("lifeloom")
        .version(env!("CARGO_PKG_VERSION"))
        .args(offering(program).get_arguments())
        .subcommands(program.get_subcommands().filter(|command| !command.is_hide_set()).map(offering));
    // Into memory first, since the generator panics if it cannot write.
    let mut text = Vec::new();
    clap_complete::generate(shell, &mut offered, "lifeloom", &mut text);
    terminal::output(|out| out.write_all(&text))
}
