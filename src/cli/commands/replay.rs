//! `replay`.

use std::io::IsTerminal;
use std::path::PathBuf;

use crate::Result;
use crate::cli::args::{BudgetArgs, PictureArgs};
use crate::cli::{terminal, tui};
use crate::format::screen;
use crate::game::{Game, Reviewed, Side};
use crate::lab::{Row, Table, Value};

const PLAIN: &str = "`lifeloom replay` without --tui needs none";

#[derive(clap::Args)]
pub struct Args {
    /// A game that `play` or `arena --records` saved
    record: PathBuf,

    /// Step through it full screen
    #[arg(long)]
    tui: bool,

    /// Judge each move as `expert` would, and mark the mistakes
    #[arg(long, conflicts_with = "save")]
    analyze: bool,

    #[command(flatten)]
    budget: BudgetArgs,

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
            tui::check_terminal(PLAIN)?;
        }
        let review = self.analyze.then(|| game.review(self.budget.budget(), &mut terminal::progress)).transpose()?;
        if self.tui {
            return Ok(tui::replay(game, review.unwrap_or_default(), PLAIN)?);
        }
        if let Some(path) = &self.save {
            return Ok(game.save_picture(path, self.picture.style(Game::STYLE))?);
        }
        terminal::notice(&format!("X is {}, and O is {}.", game.player(Side::X), game.player(Side::O)));
        if let Some(review) = review {
            return Ok(print_review(&game, &review)?);
        }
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

fn print_review(game: &Game, review: &[Reviewed]) -> Result<()> {
    let row = |&reviewed: &Reviewed| -> Row {
        let Reviewed { turn, side, played, best } = reviewed;
        let texts = [
            ("side", side.to_string()),
            ("played", played.choice.to_string()),
            ("score", played.score.to_string()),
            ("best", best.choice.to_string()),
            ("best score", best.score.to_string()),
            ("mark", reviewed.fault().unwrap_or_default().to_owned()),
        ];
        let texts = texts.map(|(name, text)| (name.into(), Value::Text(text.into())));
        [("turn".into(), Value::Int(turn as i64))].into_iter().chain(texts).collect()
    };
    let table = Table::from_rows(review.iter().map(row))?;
    terminal::output(|out| {
        if !review.is_empty() {
            writeln!(out, "{table:#}")?;
        }
        writeln!(out, "{}", game.result())?;
        game.turning_point(review).map_or(Ok(()), |Reviewed { turn, side, played, best }| {
            writeln!(out, "{side} lost the most at turn {turn}, with {played}. Better was {best}.")
        })
    })
}
