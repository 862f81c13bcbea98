//! `play`: the `game` script, or the full-screen game.

use std::path::PathBuf;

use anyhow::ensure;

use crate::cli::terminal::Terminal;
use crate::cli::{args, tui};
use crate::error::printable;
use crate::game::{self, Game, Side};
use crate::script::{Console, Runtime, Script, seat};
use crate::{Board, Boundary, Random};

#[derive(clap::Args)]
#[command(after_help = "At a prompt, type a row and a column, or: back, hint, undo, save FILE, resign, quit.")]
pub struct Args {
    /// A board to start from, or a saved game to go on with [default: game.dat]
    file: Option<PathBuf>,

    /// random, greedy, lookahead, alphabeta, expert or a script's path; or `person` for two players [default: random]
    #[arg(long, value_name = "STRATEGY")]
    opponent: Option<String>,

    /// Your side. X moves first [default: X]
    #[arg(long, value_name = "X|O")]
    side: Option<Side>,

    /// classic, doughnut or mirror
    #[arg(long, value_name = "B")]
    boundary: Option<Boundary>,

    /// Keep a record of the game in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Play full screen, with a cursor, the mouse and a preview
    #[arg(long)]
    tui: bool,
}

impl Args {
    pub fn run(self, runtime: Runtime) -> anyhow::Result<()> {
        if self.tui {
            return self.run_full_screen(&runtime);
        }
        let text = |path: PathBuf| path.to_string_lossy().into_owned();
        let (side, boundary) =
            (self.side.map(|side| side.to_string()), self.boundary.map(|boundary| boundary.to_string()));
        let given = [
            ("file", self.file.map(text)),
            ("opponent", self.opponent),
            ("side", side),
            ("boundary", boundary),
            ("save", self.save.map(text)),
        ];
        let params = given.into_iter().filter_map(|(name, value)| Some((name, value?)));
        Ok(params
            .fold(runtime, |runtime, (name, value)| runtime.with_param(name, value))
            .run(&Script::find("game")?)?)
    }

    fn run_full_screen(self, runtime: &Runtime) -> anyhow::Result<()> {
        const PLAIN: &str = "`lifeloom play` without --tui needs none";
        tui::check_terminal(PLAIN)?;
        if let Some(path) = self.save.as_ref().filter(|&path| path.is_file() && Some(path) != self.file.as_ref()) {
            let path = printable(&path.to_string_lossy());
            let answer = Terminal.ask(&format!("{path} exists. Overwrite it? [yes/no]"))?.unwrap_or_default();
            ensure!(
                ["y", "yes"].contains(&answer.trim()),
                "to go on with that game, give {path} as the file to play too"
            );
        }
        let mut game = match self.file.or_else(game::find_board) {
            Some(path) => args::game(&path, Side::X)?,
            None => Game::new(&Board::opening(), Side::X)?,
        };
        self.boundary.map(|boundary| game.set_boundary(boundary)).transpose()?;
        seat(&mut game, self.side, self.opponent.as_deref())?;
        let player = |name: &str| runtime.player(name, &Script::find(name)?);
        let computer = [Side::X, Side::O].map(|side| game.player(side)).into_iter().find(|&name| name != Game::PERSON);
        let players = tui::Players {
            opponent: computer.map(player).transpose()?,
            adviser: player("expert")?,
            random: Random::new(runtime.seed.unreported()),
        };
        let played = tui::play(game, Some(players), self.save, PLAIN);
        runtime.seed.repeat_report();
        Ok(played?)
    }
}
