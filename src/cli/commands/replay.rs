//! `replay`.

use std::io::IsTerminal;
use std::path::PathBuf;

use crate::cli::args::PictureArgs;
use crate::cli::{terminal, tui};
use crate::format::screen;
use crate::game::{Game, Side};

#[derive(clap::Args)]
pub struct Args {
    /// A game that `play` or `arena --records` saved
    record: PathBuf,

    /// Step through it full screen
    #[arg(long)]
    tui: bool,

    /// Animate it as a .gif, or draw its last position as .png or .svg, instead of printing it
    #[arg(long, value_name = "FILE", conflicts_with = "tui")]
    save: Option<PathBuf>,

    #[command(flatten)]
    picture: PictureArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let game = Game::load(&self.record)?;
        if self.tui {
            return Ok(tui::play(game, None, None, "`lifeloom replay` without --tui needs none")?);
        }
        if let Some(path) = &self.save {
            return Ok(game.save_picture(path, self.picture.style(Game::STYLE))?);
        }
        terminal::notice(&format!("X is {}, and O is {}.", game.player(Side::X), game.player(Side::O)));
        for (index, position) in game.positions().iter().enumerate() {
            let board = position.board()?.into();
            terminal::output(|out| screen::write_game(&board, std::io::stdout().is_terminal(), out))?;
            if let Some(choice) = game.played().get(index) {
                terminal::notice(&format!("{} plays: {choice}", position.side()));
            }
        }
        terminal::notice(&game.result());
        Ok(())
    }
}
