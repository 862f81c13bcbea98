//! Arguments that several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use clap::{Args, value_parser};

use super::terminal::{self, Terminal};
use crate::error::{invalid, quoted};
use crate::format::picture::{self, Style};
use crate::format::{Folders, Reading};
use crate::game::{Game, Side};
use crate::script::{Runtime, Selection, parse_density};
use crate::{Board, Boundary, Budget, Document, Format, Random, Result, Rule, World, catalog, progress, set_memory};

#[derive(Args, Clone)]
#[command(next_display_order = 100)]
pub struct Globals {
    /// The seed of everything random [default: drawn, and reported]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,

    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    /// The most memory for reaching a pattern's far generations, as in 500MB [default: 2GB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<u64>,
}

impl Globals {
    /// Sets the number of threads and the memory, and returns a runtime on the terminal.
    pub fn start(&self) -> anyhow::Result<Runtime> {
        if let Some(memory) = self.memory {
            set_memory(memory);
        }
        progress::listen(terminal::report);
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads.into())
                .build_global()
                .context("cannot start the threads")?;
        }
        let program = std::env::current_exe().context("cannot find this program's own file")?;
        let runtime = Runtime::new(Arc::new(Terminal)).with_worker(program);
        Ok(if let Some(seed) = self.seed { runtime.with_seed(seed) } else { runtime })
    }
}

/// An error that exits with status 2.
pub fn usage(message: &str) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")).into()
}

/// A flag's value that is at least 1. The top is beyond any use, and leaves room to add.
pub fn count(text: &str) -> Result<u64> {
    let count = text.parse().ok().filter(|count| (1..=10u64.pow(18)).contains(count));
    count.ok_or_else(|| invalid!("expected a whole number from 1 to 10^18"))
}

/// A number of generations: `1000000`, `1_000_000`, `1e6` or `2^20`.
pub fn generations(text: &str) -> Result<u64> {
    let digits = text.replace('_', "");
    let power = |base: u64, exponent: &str| base.checked_pow(exponent.parse().ok()?);
    let number = || match (digits.split_once('^'), digits.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(base.parse().ok()?, exponent),
        (_, Some((factor, exponent))) => power(10, exponent)?.checked_mul(factor.parse().ok()?),
        _ => digits.parse().ok(),
    };
    number().ok_or_else(|| invalid!("expected a whole number up to 10^18, such as 5000, 3e12 or 2^40"))
}

/// A size such as `500MB` or `1.5 GiB`. A bare number could mean any unit.
fn bytes(text: &str) -> Result<u64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_lowercase();
    let power = ['k', 'm', 'g', 't'].iter().position(|&prefix| unit.starts_with(prefix));
    let base: Option<f64> = match unit.get(1..) {
        Some("" | "b") => Some(1000.0),
        Some("ib") => Some(1024.0),
        _ => None,
    };
    match (number.trim().parse::<f64>(), base, power) {
        (Ok(number), Some(base), Some(power)) if number > 0.0 => Ok((number * base.powi(power as i32 + 1)) as u64),
        _ => Err(invalid!("expected a size with its unit, such as 500MB or 4GB, found {}", quoted(text))),
    }
}

/// The world in a file, or a built-in pattern, and its format. Any notice about it is shown.
pub fn world(path: &Path) -> Result<(World, Format)> {
    let document = Document::of_file(&catalog::find(path)?)?;
    let format = document.format;
    Ok((document.into_world(terminal::notice), format))
}

/// The game in a record, or a new one on a board with `first` to move.
pub fn game(path: &Path, first: Side) -> Result<Game> {
    Game::open(&catalog::find(path)?, first, terminal::notice)
}

/// Where a world comes from, and what is changed about it.
#[derive(Args)]
pub struct WorldArgs {
    /// A file in any format, `-` for stdin, or a pattern's name
    #[arg(required_unless_present = "random")]
    pub file: Option<PathBuf>,

    /// Start from a random board of this size instead
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size, conflicts_with = "file", num_args = 0..=1, default_missing_value = "64x128")]
    random: Option<(usize, usize)>,

    /// The share of the random board that is alive
    #[arg(long, value_name = "D", value_parser = parse_density, conflicts_with = "file", default_value = "0.375")]
    density: f64,

    /// classic, doughnut or mirror. It puts a pattern on a board, with a margin of 16
    #[arg(long, value_name = "B")]
    boundary: Option<Boundary>,

    /// A rule's name, notation or file, such as highlife, B36/S23, 345/2/4 or Codd.rule
    #[arg(long, value_name = "R")]
    rule: Option<String>,

    /// Center the cells on a board of this size
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size)]
    size: Option<(usize, usize)>,
}

impl WorldArgs {
    pub fn world(&self, runtime: &Runtime) -> Result<World> {
        let rule = self.rule.as_deref().map(Self::find_rule).transpose()?;
        let world = match &self.file {
            Some(file) => {
                let source = catalog::find(file)?;
                let mut reading = match &rule {
                    Some(rule) => Reading::under(&source, rule)?,
                    None => Reading::of_file(&source)?,
                };
                reading.content.world = self.placed(reading.content.world)?;
                reading.finish()?.into_world(terminal::notice)
            }
            None => {
                let (rows, cols) = self.random.unwrap_or_default();
                self.placed(Board::soup(rows, cols, self.density, &mut Random::new(runtime.seed.reported()))?.into())?
            }
        };
        let Some(rule) = rule else { return Ok(world) };
        let world = world.with_rule(rule)?.with_drawn_noise(|| runtime.seed.reported());
        if let Some(notice) = world.rule().notice() {
            terminal::notice(&notice);
        }
        Ok(world)
    }

    /// A name is looked for in the working directory.
    fn find_rule(text: &str) -> Result<Rule> {
        Folders::starting_with(Path::new("")).rule_or_path(text, &mut |path| Rule::load(path))
    }

    /// The world with any size and boundary that were asked for.
    fn placed(&self, mut world: World) -> Result<World> {
        if let Some((rows, cols)) = self.size {
            world = world.to_board_of(rows, cols)?.into();
        }
        if let Some(boundary) = self.boundary {
            world = world.with_boundary(boundary)?;
        }
        Ok(world)
    }
}

/// The limits on a size are left to the board, so that they are bad input and not wrong usage.
fn size(text: &str) -> Result<(usize, usize)> {
    let side = |digits: &str| {
        (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
            .then(|| digits.parse().unwrap_or(usize::MAX))
    };
    let size = text.split_once(['x', 'X', '×']).and_then(|(rows, cols)| side(rows).zip(side(cols)));
    size.ok_or_else(|| invalid!("expected a size such as 20x40, found {}", quoted(text)))
}

pub fn two_numbers(text: &str, between: char) -> Option<(u64, u64)> {
    text.split_once(between).and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()))
}

pub const SHARD_NEEDS: &str = "--shard needs --checkpoint and --seed, which all the shards share";

pub fn shard(text: &str) -> Result<Selection> {
    match two_numbers(text, '/') {
        Some((index, of)) if (1..=of).contains(&index) => Ok(Selection::Shard { index, of }),
        _ => Err(invalid!("expected I/N with I from 1 to N, found {}", quoted(text))),
    }
}

pub fn work(units: &str) -> Result<Budget> {
    count(units).map(Budget::Work)
}

pub fn time(millis: &str) -> Result<Budget> {
    const DAY: u64 = 86_400_000;
    let millis = millis.parse().ok().filter(|millis| (1..=DAY).contains(millis));
    Ok(Budget::Time(Duration::from_millis(millis.ok_or_else(|| invalid!("expected a whole number from 1 to {DAY}"))?)))
}

/// What a strategy may spend.
#[derive(Args)]
pub struct BudgetArgs {
    /// Units of work for each move, which makes results repeat exactly [default: 1000000]
    #[arg(long, value_name = "N", value_parser = work)]
    budget: Option<Budget>,

    /// Milliseconds for each move, instead
    #[arg(long, value_name = "MS", value_parser = time, conflicts_with = "budget")]
    time: Option<Budget>,
}

impl BudgetArgs {
    pub fn budget(&self) -> Budget {
        self.time.or(self.budget).unwrap_or_default()
    }
}

/// How pictures are drawn.
#[derive(Args)]
pub struct PictureArgs {
    /// The side of a square in a picture [default: to suit]
    #[arg(long, value_name = "PIXELS", value_parser = count)]
    cell_size: Option<u64>,
}

impl PictureArgs {
    pub fn style(&self, usual: Style) -> Style {
        Style { cell_size: self.cell_size, ..usual }
    }

    /// Saves a world or its picture, and says what the format leaves out.
    pub fn save(&self, world: &World, path: &Path) -> Result<()> {
        let Some(format) = Format::of(path)? else { return picture::save(world, path, self.style(Style::default())) };
        world.save(path)?;
        if let Some(notice) = world.left_out(format) {
            terminal::notice(&notice);
        }
        Ok(())
    }
}
