use std::hash::BuildHasher;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::played::{Fixture, Played, Results, Thinking};
use super::records_folder::RecordsFolder;
use super::referee::{Ruling, one_line};
use super::{Game, Origin, Player, Position, Side, Sprt, Standings, Strategy, Verdict};
use crate::error::invalid;
use crate::{Board, Boundary, Budget, Cell, Random, Result, clock, limits, parallel};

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
    /// One for all, or one for each player.
    budgets: Vec<Budget>,
    start: Option<Board>,
    boundary: Option<Boundary>,
    records: Option<RecordsFolder>,
}

/// Is told the games that have just ended, and how many are done of how many. In the end it is told that all are.
type Progress<'a> = &'a mut dyn FnMut(&[(u64, Played)], u64, u64) -> Result<()>;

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
            budgets: vec![Budget::default()],
            start: None,
            boundary: None,
            records: None,
        }
    }

    /// Sets the games for each two players, in place of 40.
    pub fn with_games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Sets what each may spend on a move.
    pub fn with_budget(self, budget: Budget) -> Self {
        self.with_budgets(vec![budget])
    }

    /// As [`Arena::with_budget`], with one for all or one for each player.
    pub(crate) fn with_budgets(self, budgets: Vec<Budget>) -> Self {
        Self { budgets, ..self }
    }

    /// Gives every start this boundary.
    pub fn with_boundary(self, boundary: Boundary) -> Self {
        Self { boundary: Some(boundary), ..self }
    }

    /// Plays every game on this board, in place of seeded ones.
    pub fn with_start(self, start: Board) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Saves the record of every game in a folder, which must not hold any yet.
    pub fn with_records(self, folder: impl Into<PathBuf>) -> Self {
        Self { records: Some(RecordsFolder { path: folder.into(), is_resumable: false }), ..self }
    }

    /// Lets the folder of records hold those of an earlier run.
    pub(crate) fn resumable(self) -> Self {
        Self { records: self.records.map(|records| RecordsFolder { is_resumable: true, ..records }), ..self }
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

    pub(crate) fn total_games(&self) -> u64 {
        self.games.saturating_mul((self.players.len() * self.players.len().saturating_sub(1) / 2) as u64)
    }

    /// The games are numbered from 0, all those of two players together.
    pub(crate) fn fixture(&self, number: u64) -> Option<Fixture> {
        let count = self.players.len();
        // Each player in turn meets all who were entered later.
        let mut pairing = usize::try_from(number / self.games).ok()?;
        let mut a = 0;
        while let Some(rest) = pairing.checked_sub(count.checked_sub(a + 1)?) {
            pairing = rest;
            a += 1;
        }
        let b = a + 1 + pairing;
        let round = number % self.games;
        Some(Fixture { players: if round.is_multiple_of(2) { [a, b] } else { [b, a] }, round })
    }

    /// Plays every game, on all threads. `progress` is told how many are done of how many, and in the end that all are.
    pub fn run(&self, mut progress: impl FnMut(u64, u64)) -> Result<Standings> {
        let mut results = Results::new();
        self.play(&mut results, &|_| true, None, &mut |_, done, total| {
            progress(done, total);
            Ok(())
        })?;
        Ok(self.standings(&results))
    }

    pub(crate) fn standings(&self, results: &Results) -> Standings {
        Standings::new(&self.players, results)
    }

    /// Adds to the `results` each game that they lack and that `is_ours`, or as many as the `sprt` needs.
    pub(crate) fn play(
        &self,
        results: &mut Results,
        is_ours: &(dyn Fn(u64) -> bool + Sync),
        mut sprt: Option<&mut Sprt>,
        progress: Progress<'_>,
    ) -> Result<()> {
        self.check()?;
        self.records.as_ref().map_or(Ok(()), RecordsFolder::prepare)?;
        let missing: Vec<u64> =
            (0..self.total_games()).filter(|&number| is_ours(number) && !results.contains_key(&number)).collect();
        let (mut done, total) = (0, missing.len() as u64);
        let mut has_verdict =
            |results: &Results| sprt.as_mut().is_some_and(|sprt| sprt.catch_up(results) != Verdict::Undecided);
        let is_decided = AtomicBool::new(has_verdict(results));
        let mut numbers = missing.into_iter().take_while(|_| !is_decided.load(Ordering::Relaxed));
        let play = |kept: &mut Option<Opponents>, number: u64| self.play_one(number, kept);
        let outcome = parallel::share(&mut numbers, || None, play, &mut |batch| {
            done += batch.len() as u64;
            progress(&batch, done, total)?;
            results.extend(batch);
            is_decided.store(has_verdict(results), Ordering::Relaxed);
            Ok(())
        });
        progress(&[], total, total)?;
        if let Some(sprt) = sprt.filter(|_| is_decided.into_inner()) {
            // Other threads went on a little. Their games are dropped, so that the number of threads does not show.
            for (number, played) in results.split_off(&sprt.games) {
                self.record_file(number, played.fixture).into_iter().for_each(|file| drop(std::fs::remove_file(file)));
            }
        }
        outcome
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
        if ![1, count].contains(&self.budgets.len()) {
            return Err(invalid!(
                "give one budget, or one for each of the {count} players, not {}",
                self.budgets.len()
            ));
        }
        if let Some(start) = &self.start {
            Position::new(start, Side::X)?;
        }
        Ok(())
    }

    /// How many of the games that were played have no record in the folder for them.
    pub(crate) fn unrecorded(&self, results: &Results) -> usize {
        let files = results.iter().filter_map(|(&number, played)| self.record_file(number, played.fixture));
        files.filter(|file| !file.exists()).count()
    }

    fn record_file(&self, number: u64, fixture: Fixture) -> Option<PathBuf> {
        let names = fixture.players.map(|player| self.players[player].name());
        Some(self.records.as_ref()?.file(number, self.total_games(), names))
    }

    fn play_one(&self, number: u64, kept: &mut Option<Opponents>) -> Result<Played> {
        let fixture = self.fixture(number).expect("only the games of the tournament are played");
        let players = fixture.pairing();
        kept.take_if(|opponents| opponents.players != players);
        let start = || Opponents { players, strategies: players.map(|player| self.players[player].strategy()) };
        let mut strategies = kept.get_or_insert_with(start).strategies.each_mut();
        if fixture.players != players {
            strategies.reverse();
        }
        let (game, played) = self.referee(fixture, strategies)?;
        if let Some((records, file)) = self.records.as_ref().zip(self.record_file(number, fixture)) {
            records.save(&game, file)?;
        }
        Ok(played)
    }

    fn start_of(&self, fixture: Fixture) -> Result<Board> {
        let start = match &self.start {
            Some(start) => start.clone(),
            None => Self::seeded_start(self.seed, fixture.start())?,
        };
        Ok(if let Some(boundary) = self.boundary { start.with_boundary(boundary) } else { start })
    }

    /// With the same seeds, copies of two players would play the same games again, and their luck would pass for skill.
    fn seed_of(&self, fixture: Fixture, side: Side) -> u64 {
        let [a, b] = fixture.pairing();
        let earlier_copies = |of: usize| {
            (0..of).filter(|&other| other != a && self.players[other].origin == self.players[of].origin).count() as u64
        };
        let mut path = vec![CHOICES, fixture.round, side as u64];
        let copies = [a, b].map(earlier_copies);
        if copies != [0, 0] {
            path.extend(copies);
        }
        Random::stream(self.seed, &path).bits()
    }

    /// Plays a game between the strategies of X and O.
    fn referee(&self, fixture: Fixture, strategies: [&mut Box<dyn Strategy + Send>; 2]) -> Result<(Game, Played)> {
        let mut game = Game::new(&self.start_of(fixture)?, Side::X)?;
        let mut forfeits = [None, None];
        for side in [Side::X, Side::O] {
            let player = fixture.players[side as usize];
            game.set_player(side, self.players[player].name());
            let seed = self.seed_of(fixture, side);
            let begun = strategies[side as usize].begin(seed, self.budgets[player % self.budgets.len()]);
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
            let is_starting = game.played().len() < 2 && self.players[fixture.players[side]].origin == Origin::Program;
            let began = clock::now();
            game.accept(strategies[side].choose(&game))?;
            if !is_starting {
                thinking[side] += Thinking { time: clock::now() - began, moves: 1 };
            }
        };
        if let Some((side, reason)) = game.forfeit() {
            forfeits[side as usize] = Some(reason.to_owned());
        }
        let fingerprint = FxBuildHasher.hash_one(game.positions());
        Ok((game, Played { fixture, fingerprint, outcome, forfeits, thinking }))
    }
}
