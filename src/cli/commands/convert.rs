//! `convert`.

use std::io;
use std::path::PathBuf;

use crate::Format;
use crate::cli::args::{self, PictureArgs, usage};
use crate::cli::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// A file in any format, `-` for stdin, or a pattern's name
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// A name ending in .map, .txt, .dat, .rle, .mc, .cells or .lif (each maybe with .gz), .png, .svg or .gif; or `-` for stdout
    #[arg(value_name = "OUT")]
    output: PathBuf,

    /// The format for stdout: map, integers, rle, macrocell, plaintext or life [default: rle]
    #[arg(long)]
    format: Option<Format>,

    #[command(flatten)]
    picture: PictureArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let is_stdout = self.output.as_os_str() == "-";
        if self.format.is_some() && !is_stdout {
            return Err(usage("--format is for stdout; a file's extension chooses its format"));
        }
        let (world, _) = args::world(&self.input)?;
        if !is_stdout {
            return Ok(self.picture.save(&world, &self.output)?);
        }
        let format = self.format.unwrap_or(Format::Rle);
        terminal::output(|out| world.write(format, out).map_err(io::Error::other))?;
        if let Some(notice) = world.left_out(format) {
            terminal::notice(&notice);
        }
        Ok(())
    }
}
