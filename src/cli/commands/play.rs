//! `play`: the `game` script, or the full-screen game.

use std::path::PathBuf;

use anyhow::ensure;

use crate::cli::terminal::{self, Terminal};
use crate::cli::{args, tui};
use crate::error::printable;
use crate::game::{self, Game, Side};
use crate::script::{Console, Entry, Runtime, Script, ask_to_overwrite, seat};
use crate::{Board, Boundary, Random};

#[derive(clap::Args)]
#[command(after_help = "At a prompt, type a row and a column, or: back, hint, undo, save FILE, resign, quit.")]
pub struct Args {
    /// A board to start from, or a saved game to go on with [default: game.dat]
    file: Option<PathBuf>,

    /// random, greedy, lookahead, mcts, alphabeta, expert, a script's path or cmd:PROGRAM; or `person` for two players [default: random]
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
    pub fn run(self, mut runtime: Runtime) -> anyhow::Result<()> {
        if self.tui {
            return self.run_full_screen(&runtime);
        }
        let text = |path: PathBuf| path.to_string_lossy().into_owned();
        let given = [
            ("file", self.file.map(text)),
            ("opponent", self.opponent),
            ("side", self.side.map(|side| side.to_string())),
            ("boundary", self.boundary.map(|boundary| boundary.to_string())),
            ("save", self.save.map(text)),
        ];
        for (name, value) in given {
            if let Some(value) = value {
                runtime = runtime.with_param(name, value);
            }
        }
        Ok(runtime.run(&Script::find("game")?)?)
    }

    fn run_full_screen(self, runtime: &Runtime) -> anyhow::Result<()> {
        const PLAIN: &str = "`lifeloom play` without --tui needs none";
        tui::check_terminal(PLAIN)?;
        if let Some(path) = &self.save
            && path.is_file()
            && self.save != self.file
        {
            let path = printable(&path.to_string_lossy());
            let ask = |prompt: &str| Terminal.ask(prompt).map(|answer| answer.unwrap_or_else(|| "no".to_owned()));
            let may_overwrite = ask_to_overwrite(&path, ask, terminal::notice)?;
            ensure!(
                may_overwrite,
                "{path} is kept; to go on with that game, if it is one, give it as the file to play too"
            );
        }
        let mut game = match self.file.or_else(game::find_board) {
            Some(path) => args::game(&path, Side::X)?,
            None => Game::new(&Board::opening(), Side::X)?,
        };
        if let Some(boundary) = self.boundary {
            game.set_boundary(boundary)?;
        }
        seat(&mut game, self.side, self.opponent.as_deref())?;
        let player = |name: &str| Entry::find(name)?.into_player(runtime, name);
        let computer = [Side::X, Side::O].map(|side| game.player(side)).into_iter().find(|&name| name != Game::PERSON);
        let players = tui::Players {
            // A record keeps only the start of a long name.
            opponent: computer.map(|recorded| player(self.opponent.as_deref().unwrap_or(recorded))).transpose()?,
            adviser: player("expert")?,
            random: Random::new(runtime.seed.unreported()),
        };
        let played = tui::play(game, players, self.save, PLAIN);
        runtime.seed.repeat_report();
        Ok(played?)
    }
}
