//! The program: its arguments, its commands and the terminal. This is no part of the library's API.

mod args;
mod commands;
mod orphans;
mod signals;
mod terminal;
mod tui;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::{Error, interrupt, parallel};
use args::{Globals, usage};
use commands::Command;

/// A scriptable Game of Life.
///
/// With no command, it asks whether to run the simulation or to play the game.
#[derive(Parser)]
#[command(name = "lifeloom", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// The computer's strategy in the game: a built-in name, a script's path or cmd:PROGRAM [default: random]
    #[arg(long, value_name = "STRATEGY")]
    opponent: Option<String>,

    #[command(flatten)]
    globals: Globals,
}

const EXAMPLES: &str = "Examples:
  lifeloom sim --random 20x40 --density 0.3 --boundary doughnut
  lifeloom view 'gosper glider gun'
  lifeloom run density_sweep --size 32
  lifeloom arena greedy lookahead my_strategy.rhai

Exit status: 0 done, 1 bad input or a failed script, 2 wrong usage, 130 interrupted.";

/// Runs the program.
pub fn main() -> ExitCode {
    signals::install();
    orphans::adopt();
    let outcome = parallel::with_deep_stack(run);
    orphans::kill_all();
    let Err(error) = outcome else {
        return ExitCode::from(if interrupt::is_set() { signals::status() } else { 0 });
    };
    match (error.downcast_ref::<clap::Error>(), error.downcast_ref::<Error>()) {
        (Some(usage), _) => {
            let _ = usage.print();
            ExitCode::from(usage.exit_code() as u8)
        }
        (_, Some(Error::Io { cause, .. })) if cause.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        (_, ours) if interrupt::is_set() || matches!(ours, Some(Error::Interrupted)) => {
            terminal::notice("");
            ExitCode::from(signals::status())
        }
        _ => {
            terminal::notice(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run() -> anyhow::Result<()> {
    let Cli { command, opponent, globals } = Cli::try_parse()?;
    match (command, opponent) {
        (None, opponent) => commands::run_default(&globals, opponent),
        (Some(command), None) => command.run(globals, Cli::command),
        (Some(_), Some(_)) => Err(usage("--opponent goes after `play`, or with no command at all")),
    }
}
