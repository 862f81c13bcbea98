use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::standings::{Played, Standings};
use super::{Game, Player, Position, Side, Strategy};
use crate::error::invalid;
use crate::format::cannot_write;
use crate::{Board, Budget, Cell, Random, Result, limits, parallel};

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
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Arena {
    /// The entries.
    pub players: Vec<Player>,
    /// The games for each two of them: 100 at first.
    pub games: u64,
    /// What each may spend on a move.
    pub budget: Budget,
    /// The board of every game, in place of seeded ones.
    pub start: Option<Board>,
    /// A folder for the record of every game.
    pub records: Option<PathBuf>,
    /// The seed of the starts and of the players' random choices.
    pub seed: u64,
}

impl Arena {
    /// A tournament with the usual number of games, budget and starts.
    pub fn new(players: Vec<Player>, seed: u64) -> Self {
        Self { players, games: 100, budget: Budget::default(), start: None, records: None, seed }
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
            std::fs::create_dir_all(folder).map_err(cannot_write(folder))?;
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
        for side in [Side::X, Side::O] {
            game.set_player(side, self.players[players[side as usize]].name());
            let seed = Random::stream(self.seed, &[CHOICES, round, side as u64]).bits();
            game.forfeit_on_error(side, strategies[side as usize].begin(seed, self.budget))?;
        }
        let mut thinking = [(Duration::ZERO, 0); 2];
        let outcome = loop {
            if let Some(outcome) = game.outcome() {
                break outcome;
            }
            let (side, began) = (game.position().side() as usize, Instant::now());
            game.accept(strategies[side].choose(&game))?;
            thinking[side] = (thinking[side].0 + began.elapsed(), thinking[side].1 + 1);
            game.ruling = game.due_draw().or(game.ruling);
        };
        let forfeit = game.forfeit().map(|(_, reason)| reason.to_owned());
        let played = Played { players, start: round / 2, outcome, forfeit, thinking };
        Ok((game, played))
    }
}
