//! `hint`.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::Random;
use crate::cli::args::{self, BudgetArgs};
use crate::cli::terminal;
use crate::game::Side;
use crate::script::{Entry, Runtime};

#[derive(clap::Args)]
pub struct Args {
    /// A board with both colors, or a saved game
    file: PathBuf,

    /// The side to move [default: X, or whose turn it is in a saved game]
    #[arg(long, value_name = "X|O")]
    side: Option<Side>,

    /// In a saved game, the position after this many turns, as `replay` numbers them [default: the last]
    #[arg(long, value_name = "N")]
    turn: Option<usize>,

    /// A built-in strategy's name, a script's path or cmd:PROGRAM
    #[arg(long, default_value = "expert")]
    strategy: String,

    #[command(flatten)]
    budget: BudgetArgs,
}

impl Args {
    pub fn run(self, runtime: &Runtime) -> anyhow::Result<()> {
        let mut game = args::game(&self.file, self.side.unwrap_or(Side::X))?;
        if let Some(turn) = self.turn {
            let last = game.played().len();
            ensure!(turn <= last, "this game has the turns 0 to {last}, and no turn {turn}");
            game.undo(last - turn)?;
        }
        let side = game.position().side();
        ensure!(self.side.is_none_or(|asked| asked == side), "in this saved game it is {side}'s turn");
        let player = Entry::find(&self.strategy)?.into_player(runtime, &self.strategy)?;
        let seed = Random::new(runtime.seed.unreported()).bits();
        let choice = player.hint(&game, seed, self.budget.budget()).context("no move")?;
        Ok(terminal::output(|out| writeln!(out, "{choice}"))?)
    }
}
