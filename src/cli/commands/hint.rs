//! `hint`.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::Random;
use crate::cli::args::{self, BudgetArgs};
use crate::cli::terminal;
use crate::game::Side;
use crate::script::{Runtime, Script};

#[derive(clap::Args)]
pub struct Args {
    /// A board with both colors, or a saved game
    file: PathBuf,

    /// The side to move [default: X, or whose turn it is in a saved game]
    #[arg(long, value_name = "X|O")]
    side: Option<Side>,

    /// A built-in strategy's name or a script's path
    #[arg(long, default_value = "expert")]
    strategy: String,

    #[command(flatten)]
    budget: BudgetArgs,
}

impl Args {
    pub fn run(self, runtime: &Runtime) -> anyhow::Result<()> {
        let game = args::game(&self.file, self.side.unwrap_or(Side::X))?;
        let side = game.position().side();
        ensure!(self.side.is_none_or(|asked| asked == side), "in this saved game it is {side}'s turn");
        let player = runtime.player(&self.strategy, &Script::find(&self.strategy)?)?;
        let seed = Random::new(runtime.seed.unreported()).bits();
        let choice = player.hint(&game, seed, self.budget.budget()).context("no move")?;
        Ok(terminal::output(|out| writeln!(out, "{choice}"))?)
    }
}
