//! `completions`.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;

use crate::Result;
use crate::catalog::PATTERNS;
use crate::cli::terminal;
use crate::script::BUILT_IN;

/// The words to offer for an argument of a command. It takes other spellings too, which is why it does not list these itself.
fn words(command: &str, arg: &Arg) -> Option<Vec<String>> {
    let words = match (command, arg.get_id().as_str()) {
        (_, "boundary") => vec!["classic", "doughnut", "mirror"],
        (_, "side") => vec!["X", "O"],
        (_, "format") => vec!["map", "integers", "rle", "plaintext", "life"],
        ("scripts", "name") => BUILT_IN.iter().filter_map(|(path, _)| path.rsplit('/').next()).collect(),
        ("patterns", "name") => PATTERNS.iter().map(|entry| entry.name()).collect(),
        _ => return None,
    };
    Some(words.into_iter().map(|word| word.replace(' ', "-").replace('\'', "")).collect())
}

pub fn run(shell: Shell, program: &Command) -> Result<()> {
    let offering = |command: &Command| {
        command.clone().mut_args(|arg| match words(command.get_name(), &arg) {
            Some(words) => arg.value_parser(PossibleValuesParser::new(words)),
            None => arg,
        })
    };
    // Built anew, since the generator would offer the hidden commands too.
    let mut offered = Command::new("lifeloom")
        .version(env!("CARGO_PKG_VERSION"))
        .args(program.get_arguments())
        .subcommands(program.get_subcommands().filter(|command| !command.is_hide_set()).map(offering));
    // Into memory first, since the generator panics if it cannot write.
    let mut text = Vec::new();
    clap_complete::generate(shell, &mut offered, "lifeloom", &mut text);
    terminal::output(|out| out.write_all(&text))
}
