//! One file for each command.

mod arena;
mod completions;
mod convert;
mod hint;
mod info;
mod lists;
mod play;
mod repl;
mod replay;
mod run;
mod sim;

use clap::Subcommand;

use super::args::{Globals, WorldArgs};
use super::{signals, tui};
use crate::script::{self, Script, Session};

#[derive(Subcommand)]
pub enum Command {
    /// Run a script, by its path or built-in name
    Run(run::Args),
    /// Run a snippet of Rhai, and print its value
    Eval {
        /// The code, such as 'pattern("acorn").settle().lifespan'
        #[arg(allow_hyphen_values = true)]
        code: String,
    },
    /// Type Rhai at a prompt, with history and completion
    Repl,
    /// Run a simulation, without questions
    Sim(sim::Args),
    /// Watch a world, and draw on it, full screen
    View(WorldArgs),
    /// Save a board or pattern in another format, or as a picture
    Convert(convert::Args),
    /// Say what a file holds
    Info(info::Args),
    /// Play the two-color game
    Play(play::Args),
    /// Print the move that a strategy would make
    Hint(hint::Args),
    /// Hold a tournament between strategies
    Arena(arena::Args),
    /// Show a recorded game, checking every move
    Replay(replay::Args),
    /// List the built-in scripts, or print one to copy
    Scripts {
        /// The script to print
        name: Option<String>,
    },
    /// List the built-in patterns, or print one to copy
    Patterns {
        /// The pattern to print
        name: Option<String>,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Serve one strategy to a parent process
    #[command(hide = true)]
    Worker,
}

impl Command {
    /// `program` describes all of the command line.
    pub fn run(self, globals: Globals, program: impl FnOnce() -> clap::Command) -> anyhow::Result<()> {
        match self {
            // It may find the global flags among a script's parameters too.
            Self::Run(args) => args.run(globals)?,
            Self::Eval { code } => {
                let script = Script::new("eval", code);
                Session::new(&globals.start()?, &script).run_and_print(&script)?;
            }
            Self::Repl => repl::run(&globals.start()?)?,
            Self::Sim(args) => args.run(&globals.start()?)?,
            Self::View(start) => {
                const PLAIN: &str = "`lifeloom sim` prints the generations as text";
                tui::check_terminal(PLAIN)?;
                tui::view(start.world(&globals.start()?)?, PLAIN)?;
            }
            Self::Convert(args) => args.run()?,
            Self::Info(args) => {
                globals.start()?;
                args.run()?;
            }
            Self::Play(args) => args.run(globals.start()?)?,
            Self::Hint(args) => args.run(&globals.start()?)?,
            Self::Arena(args) => args.run(&globals.start()?)?,
            Self::Replay(args) => {
                globals.start()?;
                args.run()?;
            }
            Self::Scripts { name } => lists::scripts(name.as_deref())?,
            Self::Patterns { name } => lists::patterns(name.as_deref())?,
            Self::Completions { shell } => completions::run(shell, &program())?,
            Self::Worker => {
                signals::ignore();
                globals.start()?;
                script::serve()?;
            }
        }
        Ok(())
    }
}

pub fn run_default(globals: &Globals, opponent: Option<String>) -> anyhow::Result<()> {
    let mut runtime = globals.start()?;
    if let Some(opponent) = opponent {
        runtime = runtime.with_param("opponent", opponent);
    }
    Ok(runtime.run(&Script::find("default")?)?)
}
