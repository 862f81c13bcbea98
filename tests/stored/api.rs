//! The public Rust API of release 0.1.0, used as a program that depends on it might use it.
//!
//! Most of this only has to compile. If it does not, a change has broken such a program. Like all
//! that is in this folder it is never edited: pin a later release's additions in a file beside it.
//!
//! A function's type parameters stand for any argument that the release accepts, so a tighter bound fails too.

// Nothing calls most of these functions, and a lint that comes later could not be heeded here.
#![allow(warnings, clippy::all)]

use std::collections::{BTreeMap, TryReserveError};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use lifeloom::game::{Arena, Game, Move, Outcome, Player, Position, Side, Square, Standing, Standings, Strategy};
use lifeloom::script::{Console, Recorder, Runtime, Script, rhai};
use lifeloom::{
    Board, Boundary, Bounds, Budget, Cell, Census, Document, Error, Fate, Flip, Format, Identity, Kind, Neighborhood,
    Pattern, Random, Result, Rule, Settled, Symmetry, SyntaxError, UntilRepeat, World, set_interrupted,
};

/// Compiles only if each of the types has the traits.
macro_rules! implement {
    ([$($type:ty),+]: $($traits:tt)+) => {
        const _: fn() = || {
            fn check<T: $($traits)+>() {}
            $(check::<$type>();)+
        };
    };
}

implement!([
    Board, Boundary, Bounds, Budget, Cell, Document, Fate, Flip, Format, Game, Identity, Kind, Move, Neighborhood,
    Outcome, Pattern, Position, Random, Rule, Script, Settled<Board>, Settled<Pattern>, Settled<World>, Side, Standing,
    Standings, Symmetry, SyntaxError, UntilRepeat, World
]: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static);
implement!([Arena, Player]: Clone + Debug + Send + Sync + Unpin + 'static);
implement!([Runtime]: Clone + Send + Sync + Unpin + 'static);
implement!([Recorder]: Console + Debug + Default + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static);
implement!([Error]: std::error::Error + From<SyntaxError> + From<TryReserveError> + Send + Sync + Unpin + 'static);

implement!([Boundary, Bounds, Budget, Cell, Fate, Flip, Format, Kind, Move, Neighborhood, Outcome, Side, Symmetry]: Copy);
implement!([
    Board, Boundary, Bounds, Cell, Fate, Flip, Format, Kind, Move, Outcome, Pattern, Position, Rule, Side, Symmetry, World
]: Eq + Hash);
implement!([Budget, Identity, Neighborhood, Settled<Board>, Settled<Pattern>, Settled<World>]: Eq);
implement!([Cell]: Ord);
implement!([Boundary, Bounds, Budget, Cell, Pattern, Standing]: Default);
implement!([
    Board, Boundary, Cell, Fate, Format, Game, Kind, Move, Outcome, Pattern, Rule, Side, Symmetry, SyntaxError, World
]: Display);
implement!([Board, Boundary, Cell, Flip, Format, Game, Move, Pattern, Rule, Side, Symmetry, World]: FromStr<Err = Error>);
implement!([World]: From<Board> + From<Pattern>);
implement!([Box<rhai::EvalAltResult>]: From<Error>);
implement!([UntilRepeat]: Iterator<Item = Result<Board>>);

fn aliases<T, E>(census: Census, square: Square, ours: Result<T>, any: Result<T, E>) {
    let _: BTreeMap<String, u64> = census;
    let _: (usize, usize) = square;
    let _: std::result::Result<T, Error> = ours;
    let _: std::result::Result<T, E> = any;
}

fn free_functions() {
    let _: fn(bool) = set_interrupted;
}

// Worlds.

fn board<P: AsRef<Path>>() {
    let _: fn(&Board) -> Result<Census> = Board::census;
    let _: fn() -> Board = Board::opening;
    let _: fn(P) -> Result<Board> = Board::load;
    let _: fn(&Board, P) -> Result<()> = Board::save;
    let _: fn(usize, usize) -> Result<Board> = Board::new;
    let _: fn(&Board) -> usize = Board::rows;
    let _: fn(&Board) -> usize = Board::cols;
    let _: fn(&Board) -> &Rule = Board::rule;
    let _: fn(&Board) -> Boundary = Board::boundary;
    let _: fn(&Board) -> u64 = Board::generation;
    let _: fn(Board, Rule) -> Result<Board> = Board::with_rule;
    let _: fn(Board, Boundary) -> Board = Board::with_boundary;
    let _: fn(Board, u64) -> Result<Board> = Board::with_generation;
    let _: fn(&Board) -> u64 = Board::population;
    let _: fn(&Board, Cell) -> u64 = Board::count;
    let _: fn(&Board, usize, usize) -> Option<Cell> = Board::get;
    let _: fn(&mut Board, usize, usize, Cell) -> Result<()> = Board::set;
    let _: fn(&mut Board, &Pattern, usize, usize) -> Result<()> = Board::place;
    let _: fn(&Board, usize, usize) -> Option<usize> = Board::neighbors;
    let _: fn(&Board) -> Result<Pattern> = Board::to_pattern;
    let _: fn(&Board, u64) -> Result<Board> = Board::after;
    let _: fn(&mut Board, u64) -> Result<()> = Board::step;
    let _: fn(&Board, u64) -> Result<Settled<Board>> = Board::settle;
    let _: fn(&Board) -> UntilRepeat = Board::until_repeat;
    let _: fn(&Board) -> Result<Vec<Pattern>> = Board::objects;
    let _: fn(usize, usize, f64, &mut Random) -> Result<Board> = Board::soup;
    let _: fn(&Board, Symmetry) -> Result<Board> = Board::symmetric;
    let _: fn(&Board, f64, &mut Random) -> Result<Board> = Board::mixed;
}

fn pattern<P: AsRef<Path>, I: IntoIterator<Item = (i64, i64, Cell)>>() {
    let _: fn(I) -> Result<Pattern> = Pattern::from_cells;
    let _: fn(&Pattern) -> Result<Census> = Pattern::census;
    let _: fn(P) -> Result<Pattern> = Pattern::load;
    let _: fn(&Pattern, P) -> Result<()> = Pattern::save;
    let _: fn(&Pattern, u64) -> Result<Pattern> = Pattern::after;
    let _: fn(&mut Pattern, u64) -> Result<()> = Pattern::step;
    let _: fn(&Pattern, u64) -> Result<Settled<Pattern>> = Pattern::settle;
    let _: fn(&Pattern, u64) -> Result<Identity> = Pattern::identify;
    let _: fn(&Pattern) -> Result<Vec<Pattern>> = Pattern::objects;
    let _: fn(&Pattern) -> Bounds = Pattern::bounds;
    let _: fn(&Pattern) -> &Rule = Pattern::rule;
    let _: fn(&Pattern) -> u64 = Pattern::generation;
    let _: fn(Pattern, Rule) -> Result<Pattern> = Pattern::with_rule;
    let _: fn(Pattern, u64) -> Result<Pattern> = Pattern::with_generation;
    let _: fn(&Pattern) -> u64 = Pattern::population;
    let _: fn(&Pattern, Cell) -> u64 = Pattern::count;
    let _: fn(&Pattern, i64, i64) -> Cell = Pattern::get;
    let _: fn(&mut Pattern, i64, i64, Cell) -> Result<()> = Pattern::set;
    let _: fn(&mut Pattern, &Pattern, i64, i64) -> Result<()> = Pattern::place;
    let _: fn(&Pattern, i64, i64) -> usize = Pattern::neighbors;
    let _: fn(&Pattern, &Pattern) -> Result<Pattern> = Pattern::union;
    let _: fn(&Pattern, &Pattern) -> Result<Pattern> = Pattern::difference;
    let _: fn(&Pattern, &Pattern) -> Result<Pattern> = Pattern::intersection;
    let _: fn(&Pattern, &Pattern) -> Result<Pattern> = Pattern::xor;
    let _: fn(&Pattern, i64, i64) -> Result<Pattern> = Pattern::at;
    let _: fn(&Pattern, i64, i64) -> Result<Pattern> = Pattern::shifted;
    let _: fn(&Pattern, i64) -> Result<Pattern> = Pattern::rotated;
    let _: fn(&Pattern, Flip) -> Result<Pattern> = Pattern::flipped;
    let _: fn(&Pattern, u64, u64, u64) -> Result<Pattern> = Pattern::tiled;
    let _: fn(&Pattern, Cell) -> Result<Pattern> = Pattern::colored;
    let _: fn(&Pattern) -> Result<Pattern> = Pattern::canonical;
    let _: fn(&Pattern, &Pattern) -> Result<bool> = Pattern::touches;
    let _: fn(&Pattern, &Pattern) -> Result<Vec<(i64, i64)>> = Pattern::find;
}

fn world<P: AsRef<Path>, W: Write>() {
    let _: fn(Board) -> World = World::Board;
    let _: fn(Pattern) -> World = World::Pattern;
    let _: fn(&World) -> Result<Census> = World::census;
    let _: fn(P) -> Result<World> = World::load;
    let _: fn(&World, Format, W) -> Result<()> = World::write;
    let _: fn(&World, P) -> Result<()> = World::save;
    let _: fn(&World) -> Bounds = World::bounds;
    let _: fn(&World) -> u64 = World::population;
    let _: fn(&World, Cell) -> u64 = World::count;
    let _: fn(&World) -> u64 = World::generation;
    let _: fn(&World) -> &Rule = World::rule;
    let _: fn(&World) -> Option<Boundary> = World::boundary;
    let _: fn(&World, i64, i64) -> Option<Cell> = World::get;
    let _: fn(&mut World, i64, i64, Cell) -> Result<()> = World::set;
    let _: fn(&mut World, &Pattern, i64, i64) -> Result<()> = World::place;
    let _: fn(World, Rule) -> Result<World> = World::with_rule;
    let _: fn(World, u64) -> Result<World> = World::with_generation;
    let _: fn(World, Boundary) -> Result<World> = World::with_boundary;
    let _: fn(&mut World, u64) -> Result<()> = World::step;
    let _: fn(&World, u64) -> Result<World> = World::after;
    let _: fn(&World, u64) -> Result<Settled<World>> = World::settle;
    let _: fn(&World) -> Result<Board> = World::to_board;
    let _: fn(&World) -> Result<Pattern> = World::to_pattern;
    let _: fn(&World, usize, usize) -> Result<Board> = World::to_board_of;
    let _: fn(&World) -> Result<Vec<Pattern>> = World::objects;
}

// These return types that have no names, so no function pointer can be written for them.

fn board_cells(board: &Board) -> impl Iterator<Item = (usize, usize, Cell)> + Send + Sync {
    Board::cells(board)
}

fn pattern_cells(pattern: &Pattern) -> impl Iterator<Item = (i64, i64, Cell)> + Send + Sync {
    Pattern::cells(pattern)
}

fn world_cells(world: &World) -> impl Iterator<Item = (i64, i64, Cell)> + Send + Sync {
    World::cells(world)
}

fn pattern_names() -> impl Iterator<Item = &'static str> + Send + Sync {
    Pattern::names()
}

fn cell() {
    let _: fn(Cell) -> bool = Cell::is_alive;
}

fn bounds(bounds: Bounds) {
    let _: [i64; 4] = [bounds.top, bounds.left, bounds.rows, bounds.cols];
}

fn settled<W>(settled: Settled<W>) {
    let _: Fate = settled.fate;
    let _: Option<u64> = settled.lifespan;
    let _: Option<u64> = settled.period;
    let _: W = settled.result;
}

fn identity(identity: Identity) {
    let _: Kind = identity.kind;
    let _: Option<u64> = identity.period;
    let _: Option<(i64, i64)> = identity.displacement;
    let _: Option<String> = identity.apgcode;
    let _: Option<u64> = identity.lifespan;
}

fn random<T>() {
    let _: fn(&mut Random, &mut [T]) = Random::shuffle::<T>;
    let _: fn(u64) -> Random = Random::new;
    let _: fn(&mut Random) -> u64 = Random::bits;
    let _: fn(&mut Random, u64) -> u64 = Random::below;
    let _: fn(&mut Random) -> f64 = Random::fraction;
}

// Rules.

fn rule<Counts, Nine, Colors>()
where
    Counts: FnMut(bool, u32) -> bool,
    Nine: FnMut(Neighborhood) -> bool,
    Colors: FnMut(Cell, u32, u32) -> Cell,
{
    const _: [Rule; 2] = [Rule::CONWAY, Rule::IMMIGRATION];
    let _: fn(Counts) -> Rule = Rule::from_counts;
    let _: fn(Nine) -> Rule = Rule::from_3x3;
    let _: fn(Colors) -> Rule = Rule::from_two_color;
    let _: fn(&Rule) -> usize = Rule::colors;
}

fn neighborhood() {
    let _: fn(Neighborhood) -> bool = Neighborhood::center;
    let _: fn(Neighborhood, i64, i64) -> bool = Neighborhood::get;
    let _: fn(Neighborhood) -> u32 = Neighborhood::count;
}

// Files and errors.

fn document<P: AsRef<Path>, B: Into<Vec<u8>>>(document: Document) {
    let _: World = document.world;
    let _: Format = document.format;
    let _: Option<String> = document.notice;
    let _: fn(P) -> Result<Document> = Document::load;
    let _: fn(&str, B) -> Result<Document> = Document::parse;
}

fn error(error: Error) {
    let _: fn(String) -> Error = Error::Invalid;
    let _: fn(Box<SyntaxError>) -> Error = Error::Syntax;
    let _: [Error; 3] = [Error::OutOfMemory, Error::BudgetSpent, Error::Interrupted];
    if let Error::Io { action, cause, .. } = error {
        let _: String = action;
        let _: io::Error = cause;
    }
}

fn syntax_error() {
    let _: fn(&SyntaxError) -> &str = SyntaxError::file;
    let _: fn(&SyntaxError) -> usize = SyntaxError::line;
    let _: fn(&SyntaxError) -> usize = SyntaxError::column;
    let _: fn(&SyntaxError) -> &str = SyntaxError::message;
}

/// A function or a constant could stand in for a variant in an expression, but not in all of these patterns.
fn variants(budget: Budget, error: Error, world: World) {
    if let Budget::Work(_) | Budget::Time(_) = budget {}
    if let Error::Invalid(_) | Error::Syntax(_) | Error::OutOfMemory | Error::BudgetSpent | Error::Interrupted = error {}
    if let World::Board(_) | World::Pattern(_) = world {}
}

// The game.

fn budget() {
    let _: fn(u64) -> Budget = Budget::Work;
    let _: fn(Duration) -> Budget = Budget::Time;
}

fn side() {
    let _: fn(Side) -> Side = Side::other;
    let _: fn(Side) -> Cell = Side::cell;
}

/// These three types are exhaustive, so a new variant or field would break their users.
fn exhaustive(side: Side, outcome: Outcome, choice: Move) {
    match side {
        Side::X | Side::O => {}
    }
    let _: Option<Side> = match outcome {
        Outcome::Win(winner) => Some(winner),
        Outcome::Draw => None,
    };
    let Move { add, remove } = choice;
    let _: Option<Square> = add;
    let _: Square = remove;
    let _ = Move { add, remove };
}

fn position() {
    let _: fn(&Position) -> Result<Vec<Move>> = Position::moves;
    let _: fn(&Position, usize) -> Result<Vec<Move>> = Position::top_moves;
    let _: fn(&Position) -> Result<Option<Move>> = Position::winning_move;
    let _: fn(&Board, Side) -> Result<Position> = Position::new;
    let _: fn(&Position) -> Result<Board> = Position::board;
    let _: fn(&Position) -> (usize, usize) = Position::size;
    let _: fn(&Position, Square) -> Option<Cell> = Position::get;
    let _: fn(&Position) -> Side = Position::side;
    let _: fn(&Position) -> u64 = Position::turn;
    let _: fn(&Position) -> u32 = Position::mine;
    let _: fn(&Position) -> u32 = Position::theirs;
    let _: fn(&Position) -> Option<Outcome> = Position::outcome;
    let _: fn(&Position) -> f64 = Position::balance;
    let _: fn(&Position, usize) -> Result<f64> = Position::outlook;
    let _: fn(&Position, Cell) -> Vec<Square> = Position::squares;
    let _: fn(&Position) -> bool = Position::is_full;
    let _: fn(&Position, Move) -> Result<Position> = Position::after;
}

fn game<P: AsRef<Path>, Score: FnMut(&Position) -> Result<f64>>() {
    const _: &str = Game::PERSON;
    let _: fn(&Game, usize, usize, Budget, Score) -> Result<Move> = Game::search;
    let _: fn(P) -> Result<Game> = Game::load;
    let _: fn(&Game, P) -> Result<()> = Game::save;
    let _: fn(&Board, Side) -> Result<Game> = Game::new;
    let _: fn(&Game, Side) -> &str = Game::player;
    let _: fn(Game, Side, &str) -> Game = Game::with_player;
    let _: fn(&Game) -> &Position = Game::position;
    let _: fn(&Game) -> &[Position] = Game::positions;
    let _: fn(&Game) -> &[Move] = Game::played;
    let _: fn(&Game) -> Option<Outcome> = Game::outcome;
    let _: fn(&Game) -> Option<(Side, &str)> = Game::forfeit;
    let _: fn(&Game) -> String = Game::result;
    let _: fn(&mut Game, Move) -> Result<()> = Game::play;
    let _: fn(&mut Game, Result<Move>) -> Result<()> = Game::accept;
    let _: fn(&mut Game) -> Result<()> = Game::resign;
    let _: fn(&mut Game, usize) -> Result<()> = Game::undo;
}

fn player<S: Strategy + Send + 'static, Make: Fn() -> S + Send + Sync + 'static>() {
    let _: fn(&str, Make) -> Player = Player::new::<S>;
    let _: fn(&Player) -> &str = Player::name;
    let _: fn(&Player) -> Box<dyn Strategy + Send> = Player::strategy;
    let _: fn(&Player, &Game, u64, Budget) -> Result<Move> = Player::hint;
}

fn arena<Players: IntoIterator<Item = Player>, P: Into<PathBuf>, Progress: FnMut(u64, u64)>() {
    let _: fn(Players, u64) -> Arena = Arena::new;
    let _: fn(&Arena, Progress) -> Result<Standings> = Arena::run;
    let _: fn(Arena, u64) -> Arena = Arena::with_games;
    let _: fn(Arena, Budget) -> Arena = Arena::with_budget;
    let _: fn(Arena, Board) -> Arena = Arena::with_start;
    let _: fn(Arena, P) -> Arena = Arena::with_records;
    let _: fn(u64, u64) -> Result<Board> = Arena::seeded_start;
}

fn standings(standings: Standings, standing: Standing) {
    let _: Vec<Standing> = standings.players;
    let _: String = standing.name;
    let _: [u64; 4] = [standing.wins, standing.draws, standing.losses, standing.forfeits];
    let _: Option<String> = standing.first_forfeit;
    let _: Vec<Option<f64>> = standing.against;
    let _: [f64; 3] = [standing.elo, standing.elo_low, standing.elo_high];
    let _: Duration = standing.time_per_move;
    let _: fn(&Standing) -> f64 = Standing::score;
}

// Scripts.

fn script<P: AsRef<Path>, Name: Into<String>, Text: Into<String>>() {
    let _: fn(Name, Text) -> Script = Script::new;
    let _: fn(P) -> Result<Script> = Script::load;
    let _: fn(&str) -> Result<Script> = Script::find;
    let _: fn(&Script) -> &str = Script::name;
    let _: fn(&Script) -> &str = Script::text;
}

fn runtime<P, Name, Value, Extend>()
where
    P: Into<PathBuf>,
    Name: Into<String>,
    Value: Into<String>,
    Extend: Fn(&mut rhai::Engine) + Send + Sync + 'static,
{
    let _: fn(Runtime, Name, Value) -> Runtime = Runtime::with_param;
    let _: fn(Runtime, Extend) -> Runtime = Runtime::with_extension;
    let _: fn(Arc<dyn Console>) -> Runtime = Runtime::new;
    let _: fn(Runtime, u64) -> Runtime = Runtime::with_seed;
    let _: fn(Runtime, P) -> Runtime = Runtime::with_checkpoint;
    let _: fn(Runtime, P) -> Runtime = Runtime::with_worker;
    let _: fn(&Runtime, &Script) -> Result<()> = Runtime::run;
    let _: fn(&Runtime, &str, &Script) -> Result<Player> = Runtime::player;
}

fn recorder<'a, Answers: IntoIterator<Item = &'a str>>() {
    let _: fn(Answers) -> Recorder = Recorder::new;
    let _: fn(&Recorder) -> String = Recorder::output;
    let _: fn(&Recorder) -> String = Recorder::notices;
}

// Each trait is implemented once with only the methods that it requires, and once with all.

/// The pointer keeps it from being `Send` or `Sync`, which a strategy need not be.
struct Least(*const ());

impl Strategy for Least {
    fn choose(&mut self, _: &Game) -> Result<Move> { Err(Error::Interrupted) }
}

struct Silent;

impl Console for Silent {
    fn write(&self, _: &[u8]) -> io::Result<()> { Ok(()) }
    fn notice(&self, _: &str) {}
    fn ask(&self, _: &str) -> io::Result<Option<String>> { Ok(None) }
}

/// It borrows, since neither trait requires `'static`.
struct Whole<'a>(&'a str);

impl Strategy for Whole<'_> {
    fn begin(&mut self, _: u64, _: Budget) -> Result<()> { Ok(()) }
    fn choose(&mut self, _: &Game) -> Result<Move> { Err(Error::Interrupted) }
}

impl Console for Whole<'_> {
    fn write(&self, _: &[u8]) -> io::Result<()> { Ok(()) }
    fn notice(&self, _: &str) {}
    fn ask(&self, _: &str) -> io::Result<Option<String>> { Ok(None) }
    fn pause(&self, _: Duration) {}
    fn is_interactive(&self) -> bool { true }
    fn is_screen(&self) -> bool { true }
    fn progress(&self, _: u64, _: u64) {}
    fn view(&self, world: World) -> Result<World> { Ok(world) }
}

implement!([Box<dyn Console>]: Send + Sync);

#[test]
fn the_traits_have_their_defaults() {
    let strategy: &mut dyn Strategy = &mut Least(std::ptr::null());
    assert!(strategy.begin(1, Budget::Work(1)).is_ok());

    let console: &dyn Console = &Silent;
    console.pause(Duration::ZERO);
    console.progress(1, 1);
    assert!(!console.is_interactive());
    assert!(!console.is_screen());
    assert!(console.view(World::Pattern(Pattern::default())).is_err());
}

#[test]
fn variants_keep_their_numbers() {
    assert_eq!([Cell::Empty as u8, Cell::X as u8, Cell::O as u8], [0, 1, 2]);
    assert_eq!([Side::X as u8, Side::O as u8], [0, 1]);
    assert_eq!([Boundary::Classic as u8, Boundary::Doughnut as u8, Boundary::Mirror as u8], [0, 1, 2]);
    assert_eq!([Flip::Horizontal as u8, Flip::Vertical as u8, Flip::Diagonal as u8], [0, 1, 2]);

    let fates = [Fate::Empty, Fate::Still, Fate::Cycle, Fate::Escaping, Fate::Running];
    assert_eq!(fates.map(|fate| fate as u8), [0, 1, 2, 3, 4]);
    let kinds = [Kind::Empty, Kind::StillLife, Kind::Oscillator, Kind::Spaceship, Kind::Evolving];
    assert_eq!(kinds.map(|kind| kind as u8), [0, 1, 2, 3, 4]);
    let symmetries = [Symmetry::C2, Symmetry::C4, Symmetry::D2, Symmetry::D4, Symmetry::D8];
    assert_eq!(symmetries.map(|symmetry| symmetry as u8), [0, 1, 2, 3, 4]);
    let formats = [Format::Map, Format::Integers, Format::Rle, Format::Plaintext, Format::Life];
    assert_eq!(formats.map(|format| format as u8), [0, 1, 2, 3, 4]);
}

#[test]
fn constants_and_defaults_keep_their_values() {
    assert_eq!(Game::PERSON, "person");
    assert_eq!(Rule::CONWAY.to_string(), "B3/S23");
    assert_eq!(Rule::IMMIGRATION.to_string(), "immigration");
    assert_eq!(Cell::default(), Cell::Empty);
    assert_eq!(Boundary::default(), Boundary::Classic);
    assert_eq!(Budget::default(), Budget::Work(1_000_000));
    assert!(Cell::Empty < Cell::X && Cell::X < Cell::O);
}
