//! `sim`.

use std::io;
use std::path::{Path, PathBuf};

use crate::cli::args::{PictureArgs, WorldArgs, count, generations, usage};
use crate::cli::terminal;
use crate::format::picture::{self, Style};
use crate::format::transcript::{self, TranscriptFile};
use crate::script::Runtime;
use crate::world::FirstRepeat;
use crate::{Board, Error, Format, Result, World, format, limits};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    start: WorldArgs,

    /// Run exactly this many, as in 100, 3e12 or 2^40 [default: until just before a board repeats, or until a pattern settles]
    #[arg(long, value_name = "N", value_parser = generations)]
    generations: Option<u64>,

    /// Print, or animate, only every Kth generation and the last
    #[arg(long, value_name = "K", value_parser = count, default_value_t = 1, hide_default_value = true)]
    every: u64,

    /// Print only the last generation
    #[arg(long, conflicts_with = "quiet")]
    last: bool,

    /// Print none
    #[arg(long)]
    quiet: bool,

    /// Text to put before each generation's number, such as "Generation "
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    label: String,

    /// Write the transcript to this file
    #[arg(long, value_name = "FILE", conflicts_with = "quiet")]
    output: Option<PathBuf>,

    /// Save the final state in the format of the extension; .gif animates the whole run
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    picture: PictureArgs,
}

/// Where the run ends.
enum End {
    After(u64),
    /// Or else after so many.
    BeforeRepeat(FirstRepeat, u64),
}

impl End {
    /// `generations`, or else as many as the run has.
    fn clamp(&mut self, generations: u64) -> Result<u64> {
        match self {
            Self::After(last) => Ok(generations.min(*last)),
            Self::BeforeRepeat(first_repeat, most) => first_repeat.clamp(generations.min(*most)),
        }
    }
}

impl Args {
    pub fn run(self, runtime: &Runtime) -> anyhow::Result<()> {
        if self.save.as_deref().zip(self.output.as_deref()).is_some_and(|(a, b)| format::is_same_file(a, b)) {
            return Err(usage("--output and --save cannot be the same file"));
        }
        // A name that will be refused should not cost a whole run first.
        if let Some(path) = &self.save {
            Format::of(path)?;
            std::fs::metadata(format::folder_of(path)).map_err(format::cannot_write(path))?;
        }
        let start = self.start.world(runtime)?;
        if !self.quiet && (!self.last || matches!(start, World::Board(_))) {
            check_printable(&start)?;
        }
        let last = match &self.output {
            Some(path) if path.as_os_str() != "-" => self.simulate_to_file(&start, path)?,
            _ => self.simulate_to_stdout(&start)?,
        };
        if let Some(path) = &self.save {
            self.save(&start, &last, path)?;
        }
        Ok(())
    }

    fn simulate_to_file(&self, start: &World, path: &Path) -> Result<World> {
        let room = if self.generations.is_some() { u64::MAX } else { limits::TRANSCRIPT_BYTES };
        let mut file = TranscriptFile::create(path, self.start.file.as_slice(), room)?;
        let last = self.simulate(start, &mut |world| file.add(world, &self.label))?;
        file.flush()?;
        Ok(last)
    }

    fn simulate_to_stdout(&self, start: &World) -> Result<World> {
        terminal::output(|out| {
            let mut print = |world: &World| match transcript::write(world, &self.label, b'-', out) {
                Ok(()) => Ok(true),
                Err(cause) => Err(Error::io("cannot write the output", cause)),
            };
            self.simulate(start, &mut print).map_err(io::Error::other)
        })
    }

    fn save(&self, start: &World, last: &World, path: &Path) -> Result<()> {
        if format::extension(path) != "gif" {
            return self.picture.save(last, path);
        }
        let generations = last.generation() - start.generation();
        picture::animate_run(start, generations, self.every, path, self.picture.style(Style::default()))
    }

    /// Hands each generation that is wanted to `print`, until that is false, and returns the last.
    fn simulate(&self, start: &World, print: &mut dyn FnMut(&World) -> Result<bool>) -> Result<World> {
        let mut end = match (self.generations, start) {
            (Some(generations), _) => End::After(generations),
            (None, World::Board(board)) => End::BeforeRepeat(FirstRepeat::new(board.clone()), longest_run(board)),
            (None, pattern) => End::After(lifespan(pattern)?),
        };
        // Both count from the start of the run.
        let mut done = 0;
        let mut target = end.clamp(if self.last || self.quiet { u64::MAX } else { 0 })?;
        let mut world = start.clone();
        loop {
            let next = world.after(target - done)?;
            if !self.quiet {
                check_printable(&next)?;
                if !print(&next)? {
                    let generation = world.generation();
                    terminal::notice(&format!("The file has reached 1 GB, so it ends with generation {generation}."));
                    return Ok(world);
                }
            }
            world = next;
            done = target;
            target = end.clamp(done.saturating_add(self.every))?;
            if target == done {
                return Ok(world);
            }
        }
    }
}

/// A board without chance must repeat at last, but one with chance need never stop changing.
fn longest_run(board: &Board) -> u64 {
    if !board.rule().has_chance() {
        return u64::MAX;
    }
    let limit = limits::LOOKAHEAD;
    terminal::notice(&format!(
        "The rule has chance, so the run ends when no cell can change, or after {limit} generations."
    ));
    limit
}

/// The generations until a pattern settles, with a notice if that may surprise.
fn lifespan(pattern: &World) -> Result<u64> {
    let limit = limits::LOOKAHEAD;
    let lifespan = pattern.settle(limit)?.lifespan;
    match lifespan {
        None => terminal::notice(&format!("The pattern does not settle, so the run ends after {limit} generations.")),
        Some(0) => terminal::notice("The pattern is already settled; --generations N runs it on."),
        Some(_) => {}
    }
    Ok(lifespan.unwrap_or(limit))
}

fn check_printable(world: &World) -> Result<()> {
    world.check_printable().map_err(|error| Error::Invalid(format!("{error}; use --quiet and --save FILE instead")))
}
