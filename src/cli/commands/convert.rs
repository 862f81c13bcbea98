//! `convert`.

use std::io;
use std::path::PathBuf;

use crate::cli::args::{self, Look};
use crate::cli::{terminal, usage};
use crate::{Boundary, Format, Rule, World};

#[derive(clap::Args)]
pub struct Args {
    /// A file in any format, `-` for stdin, or a pattern's name
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// A name ending in .map, .txt, .dat, .rle, .cells or .lif (each maybe with .gz), .png or .svg; or `-` for stdout
    #[arg(value_name = "OUT")]
    output: PathBuf,

    /// The format for stdout [default: rle]
    #[arg(long, value_name = "EXTENSION")]
    format: Option<Format>,

    #[command(flatten)]
    look: Look,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let is_stdout = self.output.as_os_str() == "-";
        if self.format.is_some() && !is_stdout {
            return Err(usage("--format is for stdout; a file's extension chooses its format"));
        }
        let format = if is_stdout { Some(self.format.unwrap_or(Format::Rle)) } else { Format::of(&self.output)? };
        let world = args::document(&self.input)?.world;
        match format.filter(|_| is_stdout) {
            Some(format) => terminal::output(|out| world.write(format, out).map_err(io::Error::other))?,
            None => self.look.save(&world, &self.output)?,
        }
        if let Some(format) = format.filter(|&format| format != Format::Rle && !left_out(&world, format).is_empty()) {
            terminal::notice(&format!(
                "The {format} format keeps the cells but not {}; .rle keeps everything.",
                left_out(&world, format).join(" or ")
            ));
        }
        Ok(())
    }
}

/// What only RLE would have kept.
fn left_out(world: &World, format: Format) -> Vec<&'static str> {
    let is_usual = [Rule::CONWAY, Rule::IMMIGRATION].contains(world.rule());
    let keeps_rule = is_usual || format == Format::Life && !world.rule().fills_the_void();
    let keeps_boundary = !matches!(world, World::Board(board) if board.boundary() != Boundary::Classic || matches!(format, Format::Life | Format::Plaintext));
    let kept = [
        (keeps_rule, "the rule"),
        (keeps_boundary, "the boundary"),
        (world.generation() == 0, "the generation number"),
    ];
    kept.into_iter().filter(|(is_kept, _)| !is_kept).map(|(_, what)| what).collect()
}
