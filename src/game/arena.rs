use std::hash::BuildHasher;
use std::path::PathBuf;
use std::time::Duration;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::referee::{Ruling, one_line};
use super::standings::{Played, Standings};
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

/// Two players, by their places in the list, with their strategies.
type Seats = ([usize; 2], [Box<dyn Strategy + Send>; 2]);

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
        let (count, limit) = (self.players.len(), limits::GAMES);
        if count < 2 || !(1..=limit).contains(&self.total_games()) {
            return Err(invalid!(
                "a tournament has two players or more and from 1 to {limit} games, not {count} and {}",
                self.total_games()
            ));
        }
        self.start.as_ref().map(|start| Position::new(start, Side::X)).transpose()?;
        if let Some(folder) = &self.records {
            format::make_folder(folder).map_err(cannot_write(folder))?;
            let mut entries = std::fs::read_dir(folder).map_err(cannot_write(folder))?.flatten();
            if entries.any(|entry| format::extension(&entry.path()) == "game") {
                let folder = quoted(&folder.to_string_lossy());
                return Err(invalid!("{folder} already holds records of games; name another folder, or clear it"));
            }
        }
        let pairings: Vec<[usize; 2]> = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect();
        let mut results = Vec::new();
        // A thread keeps the two strategies that it last used, since starting one can mean starting a process.
        let play = |kept: &mut Option<Seats>, number: u64| {
            let (pairing, round) = (pairings[(number / self.games) as usize], number % self.games);
            kept.take_if(|(kept, _)| *kept != pairing);
            let (_, [a, b]) =
                kept.get_or_insert_with(|| (pairing, pairing.map(|player| self.players[player].strategy())));
            let [x, o] = if round.is_multiple_of(2) {
                [(pairing[0], a), (pairing[1], b)]
            } else {
                [(pairing[1], b), (pairing[0], a)]
            };
            let (game, played) = self.play(round, [x.0, o.0], [x.1.as_mut(), o.1.as_mut()])?;
            self.record(number, &game).map(|()| played)
        };
        let outcome = parallel::share(
            0..self.total_games(),
            || None,
            play,
            |batch| {
                results.extend(batch);
                progress(results.len() as u64, self.total_games());
                Ok(())
            },
        );
        progress(self.total_games(), self.total_games());
        outcome?;
        results.sort_by_key(|&(number, _)| number);
        Ok(Standings::new(&self.players, results.into_iter().map(|(_, played)| played).collect()))
    }

    fn record(&self, number: u64, game: &Game) -> Result<()> {
        let Some(folder) = &self.records else { return Ok(()) };
        let plain = |side: Side| {
            game.player(side).chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect::<String>()
        };
        let digits = self.total_games().ilog10() as usize + 1;
        game.save(folder.join(format!("{:0digits$}-{}-{}.game", number + 1, plain(Side::X), plain(Side::O))))
    }

    fn play(&self, round: u64, players: [usize; 2], strategies: [&mut dyn Strategy; 2]) -> Result<(Game, Played)> {
        let start = self.start.clone().map_or_else(|| Self::seeded_start(self.seed, round / 2), Ok)?;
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
        let mut thinking = [(Duration::ZERO, 0); 2];
        let outcome = loop {
            if let Some(outcome) = game.outcome() {
                break outcome;
            }
            let (side, began) = (game.position().side() as usize, clock::now());
            game.accept(strategies[side].choose(&game))?;
            thinking[side] = (thinking[side].0 + (clock::now() - began), thinking[side].1 + 1);
        };
        if let Some((side, reason)) = game.forfeit() {
            forfeits[side as usize] = Some(reason.to_owned());
        }
        let course = FxBuildHasher.hash_one(game.positions());
        let played = Played { players, course, outcome, forfeits, thinking };
        Ok((game, played))
    }
}
