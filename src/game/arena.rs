use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::referee::{Ruling, one_line};
use super::standings::{Played, Standings, Thinking};
use super::{Game, Player, Position, Side, Strategy};
use crate::error::{invalid, quoted};
use crate::format::{self, cannot_write};
use crate::{Board, Budget, Cell, Random, Result, clock, limits, parallel};

/// The side of a seeded start, and the cells that each color has on it.
const SIDE: usize = 15;
const CELLS: usize = 36;
/// Labels for the streams of the seed.
const STARTS: u64 = 0;
const CHOICES: u64 = 1;

/// Two players, by their places in the list, and their strategies. A thread keeps the two that it last used, since
/// starting a strategy can mean starting a process.
struct Opponents {
    players: [usize; 2],
    strategies: [Box<dyn Strategy + Send>; 2],
}

/// A round-robin tournament. Each start is played twice, with the sides swapped.
///
/// On a [`Budget::Work`], a seed gives the same games on any number of threads.
///
/// ```
/// use lifeloom::game::{Arena, Game, Move, Player, Strategy};
///
/// /// Takes the move of this rank.
/// struct Ranked(usize);
///
/// impl Strategy for Ranked {
///     fn choose(&mut self, game: &Game) -> lifeloom::Result<Move> {
///         Ok(*game.position().top_moves(self.0)?.last().unwrap())
///     }
/// }
///
/// let players = [Player::new("best", || Ranked(1)), Player::new("poor", || Ranked(500))];
/// let standings = Arena::new(players, 1).with_games(4).run(|_done, _total| ())?;
/// assert!(standings.players[0].elo > standings.players[1].elo);
/// # Ok::<(), lifeloom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Arena {
    players: Vec<Player>,
    seed: u64,
    games: u64,
    budget: Budget,
    start: Option<Board>,
    records: Option<PathBuf>,
}

impl Arena {
    pub(crate) const GAMES: u64 = 40;

    /// A tournament whose starts and random choices follow from `seed`. Players of one name are numbered.
    pub fn new(players: impl IntoIterator<Item = Player>, seed: u64) -> Self {
        let mut counts = FxHashMap::<String, u64>::default();
        let numbered = players.into_iter().map(|player| {
            let count = *counts.entry(player.name().to_owned()).and_modify(|count| *count += 1).or_insert(1);
            if count == 1 { player } else { player.clone().renamed(&format!("{} #{count}", player.name())) }
        });
        Self {
            players: numbered.collect(),
            seed,
            games: Self::GAMES,
            budget: Budget::default(),
            start: None,
            records: None,
        }
    }

    /// Sets the games for each two players, in place of 40.
    pub fn with_games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Sets what each may spend on a move.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Plays every game on this board, in place of seeded ones.
    pub fn with_start(self, start: Board) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Saves the record of every game in a folder, which must not hold any yet.
    pub fn with_records(self, folder: impl Into<PathBuf>) -> Self {
        Self { records: Some(folder.into()), ..self }
    }

    /// A fair start: 36 cells each on 15×15, the same after a half turn with the colors swapped.
    pub fn seeded_start(seed: u64, index: u64) -> Result<Board> {
        let mut random = Random::stream(seed, &[STARTS, index]);
        let mut squares: Vec<usize> = (0..SIDE * SIDE / 2).collect();
        random.shuffle(&mut squares);
        let mut board = Board::new(SIDE, SIDE)?;
        for &square in &squares[..CELLS] {
            let x = if random.below(2) == 0 { square } else { SIDE * SIDE - 1 - square };
            board.set(x / SIDE, x % SIDE, Cell::X)?;
            board.set(SIDE - 1 - x / SIDE, SIDE - 1 - x % SIDE, Cell::O)?;
        }
        Ok(board)
    }

    fn total_games(&self) -> u64 {
        self.games.saturating_mul((self.players.len() * self.players.len().saturating_sub(1) / 2) as u64)
    }

    /// Plays every game, on all threads. `progress` is told how many are done of how many, and in the end that all are.
    pub fn run(&self, mut progress: impl FnMut(u64, u64)) -> Result<Standings> {
        self.play_all(&mut progress)
    }

    fn play_all(&self, progress: &mut dyn FnMut(u64, u64)) -> Result<Standings> {
        let total = self.total_games();
        self.check()?;
        if let Some(folder) = &self.records {
            prepare_records(folder)?;
        }
        let count = self.players.len();
        let pairings: Vec<[usize; 2]> = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect();
        let play = |kept: &mut Option<Opponents>, number: u64| {
            let players = pairings[(number / self.games) as usize];
            kept.take_if(|opponents| opponents.players != players);
            let start = || Opponents { players, strategies: players.map(|player| self.players[player].strategy()) };
            let (game, played) = self.play(number % self.games, kept.get_or_insert_with(start))?;
            self.record(number, &game)?;
            Ok(played)
        };
        let mut results = Vec::new();
        let mut collect = |batch: Vec<(u64, Played)>| -> Result<()> {
            results.extend(batch);
            progress(results.len() as u64, total);
            Ok(())
        };
        let outcome = parallel::share(&mut (0..total), || None, play, &mut collect);
        progress(total, total);
        outcome?;
        results.sort_unstable_by_key(|&(number, _)| number);
        Ok(Standings::new(&self.players, results.into_iter().map(|(_, played)| played).collect()))
    }

    fn check(&self) -> Result<()> {
        let count = self.players.len();
        let total = self.total_games();
        let limit = limits::GAMES;
        if count < 2 || !(1..=limit).contains(&total) {
            return Err(invalid!(
                "a tournament has two players or more and from 1 to {limit} games, not {count} and {total}"
            ));
        }
        if let Some(start) = &self.start {
            Position::new(start, Side::X)?;
        }
        Ok(())
    }

    fn record(&self, number: u64, game: &Game) -> Result<()> {
        let Some(folder) = &self.records else { return Ok(()) };
        let plain = |side: Side| {
            game.player(side).chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect::<String>()
        };
        let digits = self.total_games().ilog10() as usize + 1;
        game.save(folder.join(format!("{:0digits$}-{}-{}.game", number + 1, plain(Side::X), plain(Side::O))))
    }

    /// Plays one of the games between two opponents. The first of them is X in the even rounds.
    fn play(&self, round: u64, opponents: &mut Opponents) -> Result<(Game, Played)> {
        let mut players = opponents.players;
        let mut strategies = opponents.strategies.each_mut();
        if round % 2 == 1 {
            players.reverse();
            strategies.reverse();
        }
        let start = match &self.start {
            Some(start) => start.clone(),
            None => Self::seeded_start(self.seed, round / 2)?,
        };
        let mut game = Game::new(&start, Side::X)?;
        let mut forfeits = [None, None];
        for side in [Side::X, Side::O] {
            game.set_player(side, self.players[players[side as usize]].name());
            let seed = Random::stream(self.seed, &[CHOICES, round, side as u64]).bits();
            let begun = strategies[side as usize].begin(seed, self.budget);
            forfeits[side as usize] = begun.as_ref().err().map(|error| one_line(&error.to_string()));
            game.forfeit_on_error(side, begun)?;
        }
        if forfeits.iter().all(Option::is_some) {
            game.ruling = Some(Ruling::DoubleForfeit);
        }
        let mut thinking = [Thinking::default(); 2];
        let outcome = loop {
            if let Some(outcome) = game.outcome() {
                break outcome;
            }
            let side = game.position().side() as usize;
            let began = clock::now();
            game.accept(strategies[side].choose(&game))?;
            thinking[side] += Thinking { time: clock::now() - began, moves: 1 };
        };
        if let Some((side, reason)) = game.forfeit() {
            forfeits[side as usize] = Some(reason.to_owned());
        }
        let fingerprint = FxBuildHasher.hash_one(game.positions());
        let played = Played { players, fingerprint, outcome, forfeits, thinking };
        Ok((game, played))
    }
}

/// Makes the folder for records, and refuses one that has some.
fn prepare_records(folder: &Path) -> Result<()> {
    format::make_folder(folder).map_err(cannot_write(folder))?;
    let mut entries = std::fs::read_dir(folder).map_err(cannot_write(folder))?.flatten();
    if entries.any(|entry| format::extension(&entry.path()) == "game") {
        let folder = quoted(&folder.to_string_lossy());
        return Err(invalid!("{folder} already holds records of games; name another folder, or clear it"));
    }
    Ok(())
}
